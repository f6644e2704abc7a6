"""The loop of every algorithm: take a state, and expand it, until the search ends.

An algorithm keeps all that it knows in fields, never on the C stack, so it can stop after any
expansion and go on later. `run` and `step` differ only in their budget.
"""

from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport NO_LIMIT, i64, u64
from fewest.search.solver cimport Solver, plain_number
from fewest.search.space cimport Space


cdef class Algorithm(Solver):
    def __init__(self, Space space not None, name, heuristic, bint admissible, bint tree_search):
        Solver.__init__(self, space.limits, name, heuristic)
        self.space, self.width, self.whole_costs = space, space.width, space.whole_costs
        self.informed = heuristic is not None
        self.admissible = admissible or not self.informed
        self.tree_search = tree_search
        self.cut_off_cost = INFINITY
        self.current_memory = Buffer(space.limits.meter)

    def run(self):
        proceed(self, NO_LIMIT)

    def step(self):
        proceed(self, 1)

    def last_expanded(self):
        """The state, its g, its h (None without a heuristic), and its depth."""
        estimate = None
        if self.informed:
            estimate = plain_number(self.space.estimate(self.current), True)
        g = self.space.cost_value(self.current_g)
        return self.space.unpack(self.current), g, estimate, self.current_depth

    cdef int advance(self, i64 budget) except -1 nogil:
        while budget > 0 and not self.finished:
            self.until_poll -= 1
            if self.take():
                if self.expanded == self.limits.max_expanded:
                    stop("expanded")
                if self.until_poll < 0:
                    self.until_poll = self.space.stride - 1
                    self.limits.poll()
                self.expand()
                self.expanded += 1
                budget -= 1
            elif self.until_poll < -self.space.stride and not self.finished:
                self.until_poll = 0
                self.limits.poll()
        return 0

    cdef int begin(self) except -1:
        raise NotImplementedError

    cdef int take(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int expand(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef void cut(self, double least_cost) noexcept nogil:
        self.cut_off = True
        self.cut_off_cost = min(self.cut_off_cost, least_cost)

    cdef int found(self, list path, double cost) except -1:
        """Ends with a path, given as (state, label of the move to it) from the start on."""
        states = [state for state, _ in path]
        moves = [
            self.space.move(before, after, label)
            for before, (after, label) in zip(states, path[1:])
        ]
        self.whole_costs = isinstance(self.space.cost_value(cost), int)
        if self.whole_costs and not self.space.whole_costs:
            # Moves that were never generated may cost fractions, so the bound may not round up.
            self.lower_bound = int(self.lower_bound)
        self.solved(states, moves, cost, self.exact and cost <= self.cut_off_cost)
        return False

    cdef int exhausted(self) except -1 nogil:
        """Ends a search that has nothing left to take."""
        if self.cut_off:
            if self.exact:
                prove(self, self.cut_off_cost)
            stop("depth")
        with gil:
            self.unsolvable(
                "Every state within reach was searched"
                f"{', or ruled out by the heuristic' if self.pruned else ''}, and none is a goal."
            )
        return False


cdef proceed(Algorithm algorithm, i64 budget):
    if not algorithm.begun:
        algorithm.begun = True
        algorithm.current = <u64*>algorithm.current_memory.zeroed(algorithm.width * sizeof(u64))
        algorithm.space.pack(algorithm.space.start, algorithm.current)
        algorithm.begin()
    if algorithm.space.calls_python:
        algorithm.advance(budget)
    else:
        with nogil:
            algorithm.advance(budget)
