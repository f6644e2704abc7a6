"""Anytime search, as restarting weighted A* (Richter, Thayer and Ruml, 2010).

    for weight = 5, 3, 2, 1.5, 1.25, 1.125, 1:
        run weighted A*, and prune the nodes with g + h >= the best cost so far
        stop that run at a goal, which is the new best, or at a node with f >= the best
        if its frontier is empty, or the lower bound has met the best: the best is optimal

A run that ends proves that no solution costs less than best / weight. The last run is plain A*.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport stop
from fewest._system.native cimport u64
from fewest.search.algorithms.algorithm cimport Algorithm, prove, solution_of
from fewest.search.algorithms.best_first cimport BestFirst
from fewest.search.space cimport Space

cdef double LAST_WEIGHT_OVER_ONE = 1.1


@cython.final
cdef class Anytime(BestFirst):
    cdef double best_cost
    cdef int restarts

    def __init__(self, Space space, name, heuristic, method):
        Algorithm.__init__(self, space, name, heuristic, method)
        self.g_weight, self.h_weight = 1, method.weight if self.informed else 1
        self.best_cost = INFINITY

    cdef int pop(self) except -1 nogil:
        """Gives no goal: one ends a run, and the search goes on with the next."""
        while True:
            if not BestFirst.pop(self):
                if self.best_cost == INFINITY:
                    return False
                if self.admissible:
                    prove(self, self.best_cost)
            elif self.current_f < self.best_cost or self.best_cost == INFINITY:
                if not self.space.is_goal(self.current):
                    return True
                with gil:
                    self.take_solution()
            with gil:
                if not self.restart():
                    return False

    def details(self):
        return BestFirst.details(self) | {"pass_number": self.restarts + 1}

    cdef int is_at_goal(self) except -1 nogil:
        return False

    cdef int take_solution(self) except -1:
        if self.current_g >= self.best_cost < INFINITY:  # Only its priority was lower, by rounding.
            prove(self, self.best_cost if self.exact else 0)
            return 0
        solution = solution_of(self)
        self.best_cost = self.current_g
        if self.exact:  # Its priority may differ from its cost by rounding.
            prove(self, self.best_cost)
        self.upper_bound = self.best_cost if self.admissible else INFINITY
        self.improve(*solution)
        return 0

    cdef bint is_proved(self) except -1:
        return self.admissible and self.proved() >= self.best_cost

    cdef int restart(self) except -1:
        if self.h_weight == 1 or self.is_proved():
            return False
        self.h_weight = (min(self.h_weight, 9.0) + 1) / 2  # A huge one would take many runs.
        if self.h_weight < LAST_WEIGHT_OVER_ONE:
            self.h_weight = 1
        self.was_cut_off, self.cutoff_cost = False, INFINITY
        self.reached = self.frontier = None
        self.restarts += 1
        self.current = <u64*>self.current_memory.zeroed(self.width * sizeof(u64))
        self.space.pack(self.space.start, self.current)
        self.begin()
        return True

    cdef int end_with_empty_frontier(self) except -1:
        if self.incumbent is None:
            return BestFirst.end_with_empty_frontier(self)
        self.space.before_claim()
        if self.was_cut_off and self.admissible and not self.is_proved():
            stop("depth")
        self.solved(*self.incumbent, self.is_proved())
        return 0
