"""IDA*: iterative deepening on f = g + h (Korf, 1985).

    bound = h(start)
    while the bound is finite:
        search depth-first, and prune the nodes with f > bound
        if that finds a goal: return its path
        bound = the least f that was pruned
"""

cimport cython
from libc.math cimport INFINITY, ceil

from fewest._system.native cimport u64
from fewest.search.algorithms.algorithm cimport note_cutoff, prove
from fewest.search.algorithms.depth_first cimport DepthFirst
from fewest.search.structures.transpositions cimport TranspositionTable

cdef double ROUNDING = 1e-9  # Costs may be whole where the heuristic, a sum of roots, is not.


@cython.final
cdef class IDAStar(DepthFirst):
    cdef double bound, next_bound

    cdef int begin(self) except -1:
        self.exact = self.admissible
        self.set_up(
            TranspositionTable(self.space, small=True, bounds_cost=True, bounds_depth=False)
        )
        self.next_bound = self.h(self.current)
        self.pruned = self.next_bound == INFINITY
        return 0

    cdef int start_pass(self) except -1 nogil:
        if self.next_bound == INFINITY:
            return False
        self.bound, self.next_bound = self.next_bound, INFINITY
        if self.space.whole_costs:
            self.bound = max(ceil(self.bound - ROUNDING), 0.0)
        if self.exact:
            prove(self, self.bound)
        return True

    cdef int is_within_bound(self, const u64* state, double g) except -1 nogil:
        cdef double f = g + self.h(state)
        if f <= self.bound or (self.space.whole_costs and f <= self.bound + ROUNDING):
            return True
        self.pruned |= f == INFINITY
        self.next_bound = min(self.next_bound, f)
        return False

    cdef int cut_off(self) except -1 nogil:
        note_cutoff(self, self.current_g + (self.h(self.current) if self.admissible else 0))
        return 0

    cdef inline double h(self, const u64* state) except -1 nogil:
        return self.space.estimate(state) if self.informed else 0
