"""Breadth-first searches tuned for words: between two of them, and from one to all.

They are the engine's algorithms of those names, cut down to a graph that is all in memory.
Both count their work, and take their limits, on a Solver.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport i32, i64, prefetch, u8, u32
from fewest.search.solver cimport Solver, count_expansion
from fewest.words.graph.arrays cimport NO_WORD, Row
from fewest.words.ladders.view cimport GraphView, prefetch_row, neighbors_of

cdef enum:
    POLL_EVERY = 1024  # expansions
    LOOK_AHEAD = 4
    UNREACHED = -1  # as a distance; each of its bytes is 0xFF

cdef enum:  # the marks of a word: which sides have reached it
    FORWARD = 1
    BACKWARD = 2
    BOTH = FORWARD | BACKWARD

cdef struct QueueEntry:
    u32 word
    u32 parent  # its place in the same queue; NO_WORD for the first


@cython.final
cdef class Side:
    """A queue of all the words that one end has reached. Its frontier starts at `next`."""

    cdef Buffer memory
    cdef QueueEntry* queue
    cdef u32 next, count
    cdef u8 mark

    cdef list path_from(self, u32 place):
        words = []
        while place != NO_WORD:
            words.append(self.queue[place].word)
            place = self.queue[place].parent
        return words


cdef Side new_side(Solver solver, u32 word, u8 mark, u8* marks):
    cdef Side side = Side.__new__(Side)
    side.memory = Buffer(solver.limits.budget)
    side.queue = <QueueEntry*>side.memory.reserve(64 * sizeof(QueueEntry))
    side.queue[0] = QueueEntry(word=word, parent=NO_WORD)
    side.count, side.mark = 1, mark
    marks[word // 4] |= mark << 2 * (word % 4)
    return side


def bidirectional(Solver solver, GraphView view, u32 start, u32 end):
    """The ids along a shortest ladder, or None. The side with the smaller frontier grows.

    Two bits a word say which sides have reached it: so few that clearing them costs little beside
    the search, and they stay in the cache.
    """
    if start == end:
        solver.max_frontier = 1
        return [start]
    cdef Buffer mark_memory = Buffer(solver.limits.budget)
    cdef u8* marks = <u8*>mark_memory.zeroed(view.size // 4 + 1)
    cdef Side forward = new_side(solver, start, FORWARD, marks)
    cdef Side backward = new_side(solver, end, BACKWARD, marks)
    cdef u32 bridge = NO_WORD
    cdef bint forwards = True
    cdef i64 moves = 0
    with nogil:
        while (bridge == NO_WORD and forward.next < forward.count
               and backward.next < backward.count):
            moves += 1
            solver.lower_bound = moves
            if moves > solver.limits.max_depth:
                stop("depth")
            forwards = forward.count - forward.next <= backward.count - backward.next
            if forwards:
                bridge = grow(solver, view, forward, marks)
            else:
                bridge = grow(solver, view, backward, marks)
            solver.max_frontier = max(solver.max_frontier, <i64>forward.count - forward.next
                                      + backward.count - backward.next)
    if bridge == NO_WORD:
        return None
    cdef Side grown = forward if forwards else backward, other = backward if forwards else forward
    cdef u32 place = other.count - 1
    while other.queue[place].word != bridge:
        place -= 1
    words = grown.path_from(grown.next - 1)[::-1] + other.path_from(place)
    return words if forwards else words[::-1]


cdef u32 grow(Solver solver, GraphView view, Side side, u8* marks) except? NO_WORD nogil:
    """Adds a layer, or stops at the first word that the other side has, and gives that word."""
    cdef const u32* row_starts = view.arrays.row_starts
    cdef u32 layer_end = side.count, count = side.count, index, word, shift, seen
    cdef u8 mark = side.mark
    cdef size_t needed
    cdef QueueEntry* queue = side.queue
    cdef Row row
    while side.next < layer_end:
        prefetch_row(view, queue[min(side.next + LOOK_AHEAD, count - 1)].word)
        neighbors_of(view, queue[side.next].word, &row)
        count_expansion(solver, POLL_EVERY)
        solver.generated += row.count
        needed = (<size_t>count + row.count) * sizeof(QueueEntry)
        if needed >= side.memory.capacity:
            queue = side.queue = <QueueEntry*>side.memory.reserve(4 * needed)
        for index in range(row.count):
            word = row.words[index]
            shift = 2 * (word % 4)
            seen = marks[word // 4] >> shift & BOTH
            if seen == mark ^ BOTH:
                side.next, side.count = side.next + 1, count
                return word
            # Whether a word is new is hard to predict, so this writes it down either way.
            marks[word // 4] |= mark << shift
            queue[count] = QueueEntry(word=word, parent=side.next)
            count += seen == 0
            prefetch(row_starts + word)
        side.next += 1
    side.count = count
    return NO_WORD


def distances(Solver solver, GraphView view, u32 source, u32 far_enough=NO_WORD):
    """An i32 for each word, -1 out of reach; and how many words were reached.

    With `far_enough`, words beyond that one may be left at -1.
    """
    cdef Buffer result = Buffer(solver.limits.budget), queue_memory = Buffer(solver.limits.budget)
    cdef i32* distance = <i32*>result.resize(view.size * sizeof(i32))
    cdef u32* queue = <u32*>queue_memory.resize(view.size * sizeof(u32))
    cdef u32 head = 0, tail = 1, index, word
    cdef i32 onward
    cdef Row row
    with nogil:
        memset(distance, 0xFF, result.size)
        queue[0], distance[source] = source, 0
        while head < tail and queue[head] != far_enough:
            solver.max_frontier = max(solver.max_frontier, tail - head)
            prefetch_row(view, queue[min(head + LOOK_AHEAD, tail - 1)])
            neighbors_of(view, queue[head], &row)
            count_expansion(solver, POLL_EVERY)
            solver.generated += row.count
            onward = distance[queue[head]] + 1
            for index in range(row.count):
                word = row.words[index]
                if distance[word] == UNREACHED:
                    distance[word], queue[tail] = onward, word
                    tail += 1
                    prefetch(view.arrays.row_starts + word)
            head += 1
    return result, tail
