"""Breadth-first search, from the start alone or from both ends.

The table keeps nodes in the order that they were reached, so it is its own queue: the frontier is
the nodes from `next` on.
"""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport NONE, i64, u32, u64
from fewest.search.algorithm cimport Algorithm, note_frontier, prove
from fewest.search.space cimport Successors, copy_state
from fewest.search.table cimport (
    Node, Place, Table, add, enter, locate, reserve, shortlist, state_of
)

from fewest._system.errors import InputError

cdef enum:
    LOOK_AHEAD = 4


@cython.final
cdef class Queue:
    cdef Table reached
    cdef u32 next

    def __init__(self, Table reached):
        self.reached = reached


cdef Queue new_queue(Algorithm search, const u64* root, bint indexed):
    cdef Table reached = Table(search.limits, search.width, search.space, indexed)
    reserve(reached, 1)
    add(reached, root, Node(g=0, parent=NONE, label=0, depth=0, link=0))
    if indexed:
        enter(locate(reached, root), 0)
    return Queue(reached)


cdef inline i64 waiting(Queue queue) noexcept nogil:
    return queue.reached.count - queue.next


cdef inline void dequeue(Algorithm search, Queue queue) noexcept nogil:
    copy_state(search.current, state_of(queue.reached, queue.next), search.width)
    search.current_g = queue.reached.nodes[queue.next].g
    search.current_depth = queue.reached.nodes[queue.next].depth
    queue.next += 1
    if search.space.prefetches and waiting(queue) > 2 * LOOK_AHEAD:
        search.space.foresee(state_of(queue.reached, queue.next + LOOK_AHEAD),
                             state_of(queue.reached, queue.next + 2 * LOOK_AHEAD))


cdef inline int enqueue_successors(Algorithm search, Queue queue, int count,
                                   bint looked_up) except -1 nogil:
    cdef const Successors* out = &search.space.out
    cdef const u64* state
    cdef Place place
    cdef int pick, index
    cdef u32 parent = queue.next - 1
    search.generated += count
    reserve(queue.reached, count)
    # With a direct index the shortlist is exact, so only another side has use for the slots.
    cdef bint locates = queue.reached.indexed and (looked_up or not queue.reached.direct)
    for pick in range(shortlist(queue.reached, out, count, parent, True)):
        index = out.picks[pick]
        state = out.states + index * search.width
        if locates:
            place = locate(queue.reached, state)
            if place.node != NONE:
                continue
            enter(place, queue.reached.count)
        add(queue.reached, state, Node(g=search.current_g + out.costs[index], parent=parent,
                                       label=out.labels[index], depth=search.current_depth + 1,
                                       link=0))
    return 0


@cython.final
cdef class BreadthFirst(Algorithm):
    cdef Queue queue

    cdef int begin(self) except -1:
        self.exact = self.space.equal_costs
        self.queue = new_queue(self, self.current, not self.tree_search)
        note_frontier(self, 1)
        return 0

    cdef int take(self) except -1 nogil:
        if waiting(self.queue) == 0:
            return self.exhausted()
        dequeue(self, self.queue)
        if self.exact:
            prove(self, self.current_g)
        if self.space.is_goal(self.current):
            with gil:
                return self.found(self.queue.reached.path_to(self.queue.next - 1), self.current_g)
        if self.current_depth == self.limits.max_depth:
            self.cut(self.current_g)
            return False
        return True

    cdef int expand(self) except -1 nogil:
        enqueue_successors(self, self.queue, self.space.expand(self.current), False)
        note_frontier(self, waiting(self.queue))
        return 0


@cython.final
cdef class Bidirectional(Algorithm):
    """Grows the side with the smaller frontier, by a whole layer at a time.

    While the sides have not met, every path is longer than their two depths together. So the
    first state that both reach, one move further, lies on a path with the fewest moves.
    """

    cdef Queue forward, backward
    cdef bint growing_forward
    cdef i64 left_in_layer
    cdef u32 forward_meeting, backward_meeting

    cdef int begin(self) except -1:
        cdef Buffer goal = Buffer(self.limits.meter)
        self.space.pack(self.space.goal, <u64*>goal.zeroed(self.width * sizeof(u64)))
        self.exact = self.space.equal_costs
        self.forward = new_queue(self, self.current, True)
        self.backward = new_queue(self, <u64*>goal.data, True)
        self.backward_meeting = locate(self.backward.reached, self.current).node
        note_frontier(self, 2)
        return 0

    cdef int take(self) except -1 nogil:
        cdef Node ahead, behind
        if self.backward_meeting != NONE:
            with gil:
                return self.join()
        if self.left_in_layer == 0:
            if waiting(self.forward) == 0 or waiting(self.backward) == 0:
                return self.exhausted()
            ahead = self.forward.reached.nodes[self.forward.next]
            behind = self.backward.reached.nodes[self.backward.next]
            if self.exact:
                prove(self, ahead.g + behind.g)
            if <i64>ahead.depth + behind.depth == self.limits.max_depth:
                self.cut(ahead.g + behind.g)
                return self.exhausted()
            self.growing_forward = waiting(self.forward) <= waiting(self.backward)
            self.left_in_layer = min(waiting(self.forward), waiting(self.backward))
        if self.growing_forward:
            dequeue(self, self.forward)
            if self.space.is_goal(self.current):  # Its one goal would have been met, not taken.
                with gil:
                    raise InputError(
                        "is_goal accepts a state other than `goal`, and bidirectional needs just "
                        "one; use bfs or astar."
                    )
        else:
            dequeue(self, self.backward)
        self.left_in_layer -= 1
        return True

    cdef int expand(self) except -1 nogil:
        if self.growing_forward:
            self.grow(self.forward, self.space.expand(self.current), self.backward,
                      &self.forward_meeting, &self.backward_meeting)
        else:
            self.grow(self.backward, self.space.expand_backward(self.current), self.forward,
                      &self.backward_meeting, &self.forward_meeting)
        note_frontier(self, waiting(self.forward) + waiting(self.backward))
        return 0

    cdef int grow(self, Queue side, int count, Queue other, u32* meeting,
                  u32* other_meeting) except -1 nogil:
        cdef u32 node, twin, first_new = side.reached.count
        enqueue_successors(self, side, count, True)
        reserve(other.reached, 0)
        for node in range(first_new, side.reached.count):
            twin = locate(other.reached, state_of(side.reached, node)).node
            if twin != NONE:
                meeting[0], other_meeting[0] = node, twin
                break
        return 0

    cdef int join(self) except -1:
        path = self.forward.reached.path_to(self.forward_meeting)
        rest = self.backward.reached.path_to(self.backward_meeting)[::-1]
        # A backward node's label belongs to the move that leaves it.
        path += [(state, label) for (_, label), (state, _) in zip(rest, rest[1:])]
        return self.found(path, self.forward.reached.nodes[self.forward_meeting].g
                          + self.backward.reached.nodes[self.backward_meeting].g)
