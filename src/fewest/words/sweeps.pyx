"""Breadth-first searches tuned for words: between two of them, and from one to all.

Both count their work, and take their limits, on a Solver.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport NONE, i32, i64, prefetch, u8, u32
from fewest.search.solver cimport Solver
from fewest.words.store cimport Row
from fewest.words.terrain cimport Terrain, fetch_row, neighbors_of

cdef enum:
    POLL_EVERY = 1 << 14  # edges
    LOOK_AHEAD = 4

cdef struct Visit:
    u32 word
    u32 parent  # its place in the same queue


cdef inline int count_expansion(Solver solver, u32 successors, i64* until_poll) except -1 nogil:
    if solver.expanded == solver.limits.max_expanded:
        stop("expanded")
    if until_poll[0] <= 0:
        until_poll[0] = POLL_EVERY
        solver.limits.poll()
    until_poll[0] -= successors + 1
    solver.expanded += 1
    solver.generated += successors
    return 0


@cython.final
cdef class Side:
    """A queue of all the words that one end has reached. Its frontier starts at `next`."""

    cdef Buffer memory
    cdef Visit* visits
    cdef u32 next, count
    cdef u8 mark

    cdef list path_from(self, u32 place):
        words = []
        while place != NONE:
            words.append(self.visits[place].word)
            place = self.visits[place].parent
        return words


cdef Side new_side(Solver solver, u32 word, u8 mark, u8* marks):
    cdef Side side = Side.__new__(Side)
    side.memory = Buffer(solver.limits.meter)
    side.visits = <Visit*>side.memory.reserve(64 * sizeof(Visit))
    side.visits[0] = Visit(word=word, parent=NONE)
    side.count, side.mark = 1, mark
    marks[word // 4] |= mark << 2 * (word % 4)
    return side


def meet(Solver solver, Terrain terrain, u32 start, u32 end):
    """The ids along a shortest ladder, or None. The side with the smaller frontier grows.

    Two bits a word say which sides have reached it: so few that clearing them costs little beside
    the search, and they stay in the cache.
    """
    if start == end:
        solver.max_frontier = 1
        return [start]
    cdef Buffer mark_memory = Buffer(solver.limits.meter)
    cdef u8* marks = <u8*>mark_memory.zeroed(terrain.size // 4 + 1)
    cdef Side forward = new_side(solver, start, 1, marks)
    cdef Side backward = new_side(solver, end, 2, marks)
    cdef u32 bridge = NONE
    cdef bint forwards = True
    cdef i64 moves = 0, until_poll = 0
    with nogil:
        while bridge == NONE and forward.next < forward.count and backward.next < backward.count:
            moves += 1
            solver.lower_bound = moves
            if moves > solver.limits.max_depth:
                stop("depth")
            forwards = forward.count - forward.next <= backward.count - backward.next
            if forwards:
                bridge = grow(solver, terrain, forward, marks, &until_poll)
            else:
                bridge = grow(solver, terrain, backward, marks, &until_poll)
            solver.max_frontier = max(solver.max_frontier, <i64>forward.count - forward.next
                                      + backward.count - backward.next)
    if bridge == NONE:
        return None
    cdef Side near = forward if forwards else backward, far = backward if forwards else forward
    cdef u32 place = far.count - 1
    while far.visits[place].word != bridge:
        place -= 1
    words = near.path_from(near.next - 1)[::-1] + far.path_from(place)
    return words if forwards else words[::-1]


cdef u32 grow(Solver solver, Terrain terrain, Side side, u8* marks,
              i64* until_poll) except? NONE nogil:
    """Adds a layer, or stops at the first word that the other side has, and gives that word."""
    cdef const u32* row_starts = terrain.store.row_starts
    cdef u32 layer_end = side.count, count = side.count, index, word, shift, seen
    cdef u8 mark = side.mark
    cdef Visit* visits = side.visits
    cdef Row row
    while side.next < layer_end:
        fetch_row(terrain, visits[min(side.next + LOOK_AHEAD, count - 1)].word)
        neighbors_of(terrain, visits[side.next].word, &row)
        count_expansion(solver, row.count, until_poll)
        if (<size_t>count + row.count) * sizeof(Visit) >= side.memory.capacity:
            visits = <Visit*>side.memory.reserve(4 * (<size_t>count + row.count) * sizeof(Visit))
            side.visits = visits
        for index in range(row.count):
            word = row.words[index]
            shift = 2 * (word % 4)
            seen = marks[word // 4] >> shift & 3
            if seen == mark ^ 3:
                side.next, side.count = side.next + 1, count
                return word
            # Whether a word is new is hard to predict, so this writes it down either way.
            marks[word // 4] |= mark << shift
            visits[count] = Visit(word=word, parent=side.next)
            count += seen == 0
            prefetch(row_starts + word)
        side.next += 1
    side.count = count
    return NONE


def distances(Solver solver, Terrain terrain, u32 source, u32 far_enough=NONE):
    """An i32 for each word, -1 out of reach; and how many words were reached.

    With `far_enough`, words beyond that one may be left at -1.
    """
    cdef Buffer result = Buffer(solver.limits.meter), queue_memory = Buffer(solver.limits.meter)
    cdef i32* distance = <i32*>result.resize(terrain.size * sizeof(i32))
    cdef u32* queue = <u32*>queue_memory.resize(terrain.size * sizeof(u32))
    cdef u32 head = 0, tail = 1, index, word
    cdef i32 onward
    cdef i64 until_poll = 0
    cdef Row row
    with nogil:
        memset(distance, 0xFF, result.size)
        queue[0], distance[source] = source, 0
        while head < tail and queue[head] != far_enough:
            solver.max_frontier = max(solver.max_frontier, tail - head)
            fetch_row(terrain, queue[min(head + LOOK_AHEAD, tail - 1)])
            neighbors_of(terrain, queue[head], &row)
            count_expansion(solver, row.count, &until_poll)
            onward = distance[queue[head]] + 1
            for index in range(row.count):
                word = row.words[index]
                if distance[word] < 0:
                    distance[word], queue[tail] = onward, word
                    tail += 1
                    prefetch(terrain.store.row_starts + word)
            head += 1
    return result, tail
