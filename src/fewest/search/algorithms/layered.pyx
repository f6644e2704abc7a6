"""The breadth-first searches that `auto` runs, where all moves cost the same.

They return the solutions that breadth_first.pyx and bidirectional.pyx do. But they test a state as
it is generated, keep a third as much for it, and use threads. They cannot be stepped through: their
`pop` does the whole search, and returns only the goal.
"""

cimport cython
from libc.math cimport isnan

from fewest._system.native cimport i64, u32
from fewest.search.algorithms.algorithm cimport (
    Algorithm, label_between, note_cutoff, note_frontier, prove
)
from fewest.search.structures.registry cimport NO_ID, find, state_of
from fewest.search.structures.team cimport Team
from fewest.search.structures.threaded_layers cimport ThreadedLayers


cdef class Layered(Algorithm):
    """`current_depth` and `current_g` are those of the finished layers."""

    cdef Team team
    cdef ThreadedLayers forward, backward

    def run(self):
        self.exact, self.team = True, Team(self.space)
        try:
            Algorithm.run(self)
        finally:
            self.team.disband()

    cdef ThreadedLayers new_side(self):
        cdef ThreadedLayers side = ThreadedLayers(self, self.space, True)
        side.join(self.team)
        return side

    cdef int add_layer(self, ThreadedLayers side) except -1 nogil:
        """Returns False if the depth limit forbids it, or the side has no state to expand."""
        cdef u32 end = side.reached.count
        if side.head == end:
            return False
        prove(self, self.current_g)
        if self.current_depth == self.depth_limit:
            note_cutoff(self, self.current_g)
            return False
        while side.head < end and side.found == NO_ID:
            side.grow(end)
            note_frontier(self, frontier_size(self.forward) + frontier_size(self.backward))
        self.current_depth += 1
        self.current_g += 0 if isnan(side.step) else side.step
        return True

    cdef int is_at_goal(self) except -1 nogil:
        return True

    def states_reached(self):
        cdef ThreadedLayers side
        return sum([side.reached.count for side in (self.forward, self.backward) if side])


cdef inline i64 frontier_size(ThreadedLayers side) noexcept nogil:
    return 0 if side is None else side.reached.count - side.head


@cython.final
cdef class LayeredBreadthFirst(Layered):
    cdef int begin(self) except -1:
        self.forward = self.new_side()
        self.forward.seeks_goal = True
        self.forward.add_root(self.space.start)
        note_frontier(self, 1)
        return 0

    cdef int pop(self) except -1 nogil:
        while self.forward.found == NO_ID:
            if not self.add_layer(self.forward):
                return False
        return True

    cdef list path(self):
        return self.forward.path_to(self.forward.found)


@cython.final
cdef class LayeredBidirectional(Layered):
    cdef u32 forward_meeting, backward_meeting

    cdef int begin(self) except -1:
        self.forward, self.backward = self.new_side(), self.new_side()
        self.backward.is_backward = True
        self.backward.add_root(self.space.goal)
        self.forward.opposite, self.backward.opposite = self.backward.reached, self.forward.reached
        self.forward.add_root(self.space.start)
        note_frontier(self, 2)
        return 0

    cdef int pop(self) except -1 nogil:
        while self.forward.found == NO_ID and self.backward.found == NO_ID:
            if frontier_size(self.forward) <= frontier_size(self.backward):
                if not self.add_layer(self.forward):
                    return False
            elif not self.add_layer(self.backward):
                return False
        self.forward_meeting = meeting_in(self.forward, self.backward)
        self.backward_meeting = meeting_in(self.backward, self.forward)
        return True

    cdef list path(self):
        path = self.forward.path_to(self.forward_meeting)
        rest = self.backward.path_to(self.backward_meeting)[::-1]
        # A backward link's label belongs to the move that leaves its state.
        for (before, label, _), (state, _, _) in zip(rest, rest[1:]):
            if not self.space.forward_labels:
                label = label_between(self.space, before, state, self.backward.step, self.current_g)
            path.append((state, label, path[-1][2] + self.backward.step))
        return path


cdef u32 meeting_in(ThreadedLayers side, ThreadedLayers other) noexcept nogil:
    if side.found != NO_ID:
        return side.found
    return find(side.reached, state_of(other.reached, other.found))
