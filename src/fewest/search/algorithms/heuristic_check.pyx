"""Checks a heuristic on all the states that can be reached.

    search by uniform cost, past any goal, and keep each move as an edge into its next state
    inconsistency = the first move with h(state) > cost + h(next state)
    search backwards from all goals, by uniform cost, over those edges
    overestimate = the first state with h(state) > its cost to a goal

A consistent heuristic that is 0 at the goals is admissible, so then the second search is spared.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, append, stop
from fewest._system.native cimport i64, u32, u64
from fewest._system.rounding cimport overestimates
from fewest.search.algorithms.best_first cimport BestFirst
from fewest.search.solver cimport plain_number
from fewest.search.space cimport Space
from fewest.search.structures.registry cimport NO_ID, StateRegistry, intern, state_of

from heapq import heappop, heappush

cdef struct Rated:
    double h, to_goal
    u32 last_edge  # into the state, or NO_ID

cdef struct Edge:
    double cost
    u32 source, previous


@cython.final
cdef class HeuristicCheck(BestFirst):
    cdef readonly object inconsistency
    cdef double max_cost
    cdef StateRegistry rated
    cdef Buffer edges
    cdef bint found_inconsistency, overestimates_a_goal

    def __init__(self, Space space, heuristic, method, double max_cost):
        BestFirst.__init__(self, space, "ucs", heuristic, method)
        self.g_weight, self.informed, self.max_cost = 1, False, max_cost
        self.rated = StateRegistry(space.limits, space.width, sizeof(Rated))
        self.edges = Buffer(space.limits.budget)

    @property
    def states(self):
        return self.rated.count

    cdef int is_at_goal(self) except -1 nogil:
        if self.current_g > self.max_cost:
            stop("cost")
        return False

    cdef int expand(self) except -1 nogil:
        cdef i64 index, before = self.generated
        cdef u32 target, source = self.rate(self.current)
        cdef double cost
        BestFirst.expand(self)
        for index in range(self.generated - before):
            target = self.rate(self.space.out.states + index * self.width)
            cost = self.space.out.costs[index]
            if self.edges.size // sizeof(Edge) == NO_ID:
                stop("memory")
            (<Edge*>append(self.edges, sizeof(Edge)))[0] = Edge(
                cost=cost, source=source, previous=self.record(target).last_edge
            )
            self.record(target).last_edge = self.edges.size // sizeof(Edge) - 1
            if not self.found_inconsistency and overestimates(
                self.record(source).h, cost + self.record(target).h, 1
            ):
                self.note_inconsistency(source, target)
        return 0

    cdef int note_inconsistency(self, u32 source, u32 target) except -1 with gil:
        self.found_inconsistency = True
        self.inconsistency = self.state(source), self.state(target)
        return 0

    cdef u32 rate(self, const u64* state) except NO_ID nogil:
        cdef bint is_new
        cdef u32 id = intern(self.rated, state, &is_new)
        if is_new:
            self.record(id)[0] = Rated(h=0, to_goal=INFINITY, last_edge=NO_ID)
            self.record(id).h = self.space.estimate(state)
            if self.space.is_goal(state):
                self.record(id).to_goal = 0
                self.overestimates_a_goal |= self.record(id).h > 0
        return id

    def overestimate(self):
        """The state, h and cost of the one nearest a goal; or None. Call it once, after `run`."""
        if not self.found_inconsistency and not self.overestimates_a_goal:
            return None
        cdef u32 id, number
        cdef Edge edge
        cdef double cost
        frontier = [(0.0, id, 0) for id in range(self.rated.count) if self.record(id).to_goal == 0]
        while frontier:
            cost, id, moves = heappop(frontier)
            if cost > self.record(id).to_goal:
                continue
            if overestimates(self.record(id).h, cost, moves):
                estimate = plain_number(self.record(id).h, True)
                return self.state(id), estimate, self.space.cost_value(cost)
            number = self.record(id).last_edge
            while number != NO_ID:
                edge = (<Edge*>self.edges.data)[number]
                if cost + edge.cost < self.record(edge.source).to_goal:
                    self.record(edge.source).to_goal = cost + edge.cost
                    heappush(frontier, (cost + edge.cost, edge.source, moves + 1))
                number = edge.previous
        return None

    cdef inline Rated* record(self, u32 id) noexcept nogil:
        return <Rated*>self.rated.records + id

    cdef object state(self, u32 id):
        return self.space.unpack(state_of(self.rated, id))
