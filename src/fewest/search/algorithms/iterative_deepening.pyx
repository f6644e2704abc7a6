"""Iterative deepening (Korf, 1985).

    for bound = 0, 1, 2, ...:
        search depth-first, and cut off the nodes of that depth
        if that finds a goal: return its path
        if it cut nothing off: return "no solution"
"""

cimport cython

from fewest.search.algorithms.algorithm cimport note_cutoff, prove
from fewest.search.algorithms.depth_first cimport DepthFirst
from fewest.search.structures.transpositions cimport TranspositionTable


@cython.final
cdef class IterativeDeepening(DepthFirst):
    cdef bint can_deepen

    cdef int begin(self) except -1:
        self.exact, self.can_deepen = self.space.equal_costs, True
        return self.set_up(
            TranspositionTable(self.space, small=True, bounds_cost=False, bounds_depth=True)
        )

    cdef int start_pass(self) except -1 nogil:
        if not self.can_deepen:
            return False
        self.depth_limit, self.can_deepen = self.pass_number, False
        return True

    cdef int is_at_goal(self) except -1 nogil:
        if self.exact:  # The earlier passes found no goal that is less deep.
            prove(self, self.current_g)
        return self.space.is_goal(self.current)

    cdef int cut_off(self) except -1 nogil:
        if self.depth_limit < self.limits.max_depth:
            self.can_deepen = True
        else:
            note_cutoff(self, self.current_g)
        return 0

    def details(self):
        # The pass to depth 0 expands nothing, and so is not counted.
        return {"pass_number": self.depth_limit, "bound": self.depth_limit}
