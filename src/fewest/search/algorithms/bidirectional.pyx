"""Bidirectional breadth-first search (Pohl, 1971).

    forward = a queue of the start; backward = a queue of the goal
    while neither is empty:
        expand a whole layer of the one that is shorter
        if it reaches a state that the other has reached: return the two paths, joined

While the sides have not met, every path is longer than their two depths together. So the first
state that both reach, one move further, lies on a path with the fewest moves.
"""

cimport cython

from fewest._system.native cimport i64, u32
from fewest.search.algorithms.algorithm cimport (
    Algorithm, label_between, note_cutoff, note_frontier, prove, set_current
)
from fewest.search.space cimport Space
from fewest.search.structures.fifo cimport FifoQueue, dequeue, enqueue_successors, length
from fewest.search.structures.nodes cimport Node, nodes_of, path_to
from fewest.search.structures.registry cimport NO_ID, look_up, reserve, state_of

from fewest._system.errors import InputError


@cython.final
cdef class Bidirectional(Algorithm):
    cdef FifoQueue forward, backward
    cdef bint growing_forward
    cdef i64 left_in_layer
    cdef u32 forward_meeting, backward_meeting  # each side's node of the state that both reached

    def __init__(self, Space space not None, name, heuristic, method):
        if not space.reversible:
            raise InputError(
                "bidirectional needs one goal state, and predecessors or reversible = True. This "
                "problem cannot be walked backwards. Use bfs or astar."
            )
        Algorithm.__init__(self, space, name, heuristic, method)

    cdef int begin(self) except -1:
        self.exact = self.space.equal_costs
        self.forward = FifoQueue(self.space, self.space.start, True, is_searched=True)
        self.backward = FifoQueue(self.space, self.space.goal, True, is_searched=True)
        self.backward_meeting = look_up(self.backward.reached, self.current).id
        note_frontier(self, 2)
        return 0

    cdef inline bint have_met(self) noexcept nogil:
        return self.backward_meeting != NO_ID

    cdef int pop(self) except -1 nogil:
        if self.have_met():
            self.current_g = (nodes_of(self.forward.reached)[self.forward_meeting].g
                              + nodes_of(self.backward.reached)[self.backward_meeting].g)
            return True
        if self.left_in_layer == 0 and not self.start_layer():
            return False
        self.left_in_layer -= 1
        if self.growing_forward:
            self.pop_from(self.forward)
        else:
            self.pop_from(self.backward)
        return True

    cdef bint start_layer(self) noexcept nogil:
        if length(self.forward) == 0 or length(self.backward) == 0:
            return False
        cdef Node ahead = nodes_of(self.forward.reached)[self.forward.head]
        cdef Node behind = nodes_of(self.backward.reached)[self.backward.head]
        if self.exact:
            prove(self, ahead.g + behind.g)
        if <i64>ahead.depth + behind.depth == self.depth_limit:
            note_cutoff(self, ahead.g + behind.g)
            return False
        self.growing_forward = length(self.forward) <= length(self.backward)
        self.left_in_layer = min(length(self.forward), length(self.backward))
        return True

    cdef inline void pop_from(self, FifoQueue side) noexcept nogil:
        cdef u32 id = dequeue(side)
        cdef const Node* node = nodes_of(side.reached) + id
        set_current(self, state_of(side.reached, id), node.g, node.depth)

    cdef int is_at_goal(self) except -1 nogil:
        if self.have_met():
            return True
        # The one goal would have been met, and not popped.
        if self.growing_forward and self.space.is_goal(self.current):
            with gil:
                raise InputError(
                    "is_goal accepts a state other than the goal, and bidirectional needs just "
                    "one. Use bfs or astar."
                )
        return False

    cdef int expand(self) except -1 nogil:
        if self.growing_forward:
            self.grow(self.forward, self.space.expand(self.current), self.backward,
                      &self.forward_meeting, &self.backward_meeting)
        else:
            self.grow(self.backward, self.space.expand_backward(self.current), self.forward,
                      &self.backward_meeting, &self.forward_meeting)
        note_frontier(self, length(self.forward) + length(self.backward))
        return 0

    cdef int grow(self, FifoQueue side, int count, FifoQueue other, u32* meeting,
                  u32* other_meeting) except -1 nogil:
        cdef u32 id, twin, first_new = side.reached.count
        self.generated += count
        enqueue_successors(side, count)
        reserve(other.reached, 0)
        for id in range(first_new, side.reached.count):
            twin = look_up(other.reached, state_of(side.reached, id)).id
            if twin != NO_ID:
                meeting[0], other_meeting[0] = id, twin
                break
        return 0

    cdef list path(self):
        rest = path_to(self.backward.reached, self.backward_meeting)[::-1]
        # A backward node's label belongs to the move that leaves it.
        path = path_to(self.forward.reached, self.forward_meeting)
        for (before, label, left), (state, _, then_left) in zip(rest, rest[1:]):
            if not self.space.forward_labels:
                label = label_between(self.space, before, state, left - then_left, self.current_g)
            path.append((state, label, self.current_g - then_left))
        return path

    cdef list waiting(self, Py_ssize_t count):
        """The side whose turn it is, and then the other."""
        cdef FifoQueue side
        cdef bint forwards = (self.growing_forward if self.left_in_layer
                              else length(self.forward) <= length(self.backward))
        found = []
        for side in (self.forward, self.backward)[::1 if forwards else -1]:
            ids = range(side.head, side.reached.count)
            found += self.entries(side.reached, ids[:count - len(found)])
        return found

    def last_node(self):
        cdef FifoQueue side = self.forward if self.growing_forward else self.backward
        return side.reached, side.head - 1

    def details(self):
        return {"is_backward": not self.growing_forward}

    def states_reached(self):
        return self.forward.reached.count + self.backward.reached.count if self.backward else 0
