"""Anytime search, as restarting weighted A* (Richter, Thayer and Ruml, 2010).

    for weight = 5, 3, 2, 1.5, 1.25, 1.125, 1:
        run weighted A*, and prune the nodes with g + h >= the best cost so far
        stop that run at a goal, which is the new best, or at a node with f >= the best
        if its frontier is empty, or the lower bound has met the best: the best is optimal

A run that ends proves that no solution costs less than best / weight. The last run is plain A*.

Where many states tie, beam search finds far better solutions. So a search that lasts takes turns
with ever wider beams, and both prune by the best cost of either. Beams get most of the turns while
they keep improving on it. Stepping through the search shows only weighted A*.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport stop
from fewest._system.native cimport i64, u64
from fewest.search.algorithms.algorithm cimport Algorithm, proceed, prove, solution_of
from fewest.search.algorithms.beam cimport Beam
from fewest.search.algorithms.best_first cimport BestFirst
from fewest.search.space cimport Space
from fewest.search.structures.team cimport Team

from fewest._system.errors import LimitReached

cdef double LAST_WEIGHT_OVER_ONE = 1.1
cdef enum:
    TURN = 20_000  # states generated
    WIDENING = 4
    LONGEST_BEAM = 2000  # layers, while no solution is known that would cut a beam off
# The turns that beams get for each of weighted A*: after one has improved the solution, and at
# least.
cdef double LEADING_SHARE = 12, LEAST_SHARE = 0.25


@cython.final
cdef class Anytime(BestFirst):
    cdef double best_cost
    cdef int restarts
    cdef object method, guide  # the options, and the Heuristic
    cdef Beam beam
    cdef double beam_share, beam_seconds

    def __init__(self, Space space, name, heuristic, method):
        Algorithm.__init__(self, space, name, heuristic, method)
        self.g_weight, self.h_weight = 1, method.weight if self.informed else 1
        self.best_cost, self.method, self.guide = INFINITY, method, heuristic

    def run(self):
        take_turn(self, TURN)
        try:
            if self.informed and not self.finished:
                self.start_beam(1)
                self.beam_share = LEADING_SHARE / 3
            while not self.finished:
                if self.beam is not None:
                    self.take_beam_turn()
                take_turn(self, TURN)
        finally:
            self.drop_beam()

    cdef int start_beam(self, size_t width) except -1:
        """A beam has a space of its own, since it makes that forget states."""
        self.drop_beam()
        self.beam = Beam(self.method.domain.space(self.guide, self.limits), "beam", self.guide,
                         self.method)
        self.beam.most, self.beam.admissible = width, self.admissible
        self.beam.team, self.beam_seconds = Team(self.beam.space), 0
        return 0

    cdef int drop_beam(self) except -1:
        if self.beam is not None:
            self.beam.team.disband()
        self.beam = None
        return 0

    cdef int take_beam_turn(self) except -1:
        cdef Beam beam = self.beam
        cdef bint has_ended = True
        cdef double started = self.limits.seconds()
        beam.expanded, beam.generated = self.expanded, self.generated
        beam.upper_bound = self.best_cost
        try:
            take_turn(beam, <i64>(self.beam_share * TURN))
            has_ended = beam.finished or (beam.current_depth > LONGEST_BEAM
                                          and self.best_cost == INFINITY)
        except LimitReached as reached:
            if reached.limit == "memory":
                return self.drop_beam()
            if reached.limit not in ("width", "depth"):
                raise
        finally:
            self.expanded, self.generated = beam.expanded, beam.generated
            self.beam_seconds += self.limits.seconds() - started
            self.max_frontier = max(self.max_frontier, beam.max_frontier)
        return self.end_beam() if has_ended else 0

    cdef int end_beam(self) except -1:
        outcome = self.beam.outcome
        if self.admissible and not self.beam.admissible:  # Its solution refuted the promise.
            self.exact, self.admissible, self.lower_bound = False, False, 0
            self.upper_bound = INFINITY
        if outcome and outcome["status"] == "solved" and self.beam.current_g < self.best_cost:
            self.beam_share = LEADING_SHARE
            self.take(outcome["states"], outcome["moves"], outcome["cost"], self.beam.current_g)
        else:
            self.beam_share = max(self.beam_share / 3, LEAST_SHARE)
        width = <size_t>(self.beam.most * self.next_widening())
        if self.beam.has_dropped and width > self.beam.most:
            return self.start_beam(width)
        return self.drop_beam()

    cdef double next_widening(self) except -1:
        """A beam that the time limit cuts off is wasted, so the last is made to fit."""
        cdef double taken = max(self.beam_seconds, 1e-6) * (1 + 1 / self.beam_share)
        cdef double left = self.limits.deadline - self.limits.started - self.limits.seconds()
        cdef double fitting = 0.85 * left / taken
        return WIDENING if fitting > 2 * WIDENING * WIDENING else max(fitting, 2.0)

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
        states, moves, cost = solution_of(self)
        if self.exact:  # Its priority may differ from its cost by rounding.
            prove(self, self.current_g)
        return self.take(states, moves, cost, self.current_g)

    cdef int take(self, states, moves, cost, double g) except -1:
        self.best_cost, self.upper_bound = g, g if self.admissible else INFINITY
        self.improve(states, moves, cost)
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


cdef int take_turn(Algorithm search, i64 generated) except -1:
    """Runs a search until it has generated about so many more states."""
    cdef i64 end = search.generated + generated, most = search.expanded + generated
    while not search.finished and search.generated < end and search.expanded < most:
        proceed(search, search.expanded + 32)
    return 0
