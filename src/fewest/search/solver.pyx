"""What the engine's algorithms and the puzzles' own solvers share: counters, and ways to end."""

from libc.math cimport INFINITY, ceil

from fewest.search.limits cimport Limits
from fewest.search.result cimport Result

from fewest._system.errors import Stop


cdef object plain_number(double value, bint whole):
    """A cost as users expect it: 3 and not 3.0, where costs are whole numbers."""
    if whole and value < INFINITY and value == ceil(value):
        return int(value)
    return value


cdef class Solver:
    """A subclass's `run` ends by calling `solved` or `unsolvable`, or by raising Stop."""

    def __init__(self, Limits limits not None, name, heuristic=None):
        self.limits, self.name, self.heuristic = limits, name, heuristic
        self.whole_costs = True

    def run(self):
        raise NotImplementedError

    def solved(self, states, moves, double cost, bint optimal):
        cdef Result result = end(self, "solved")
        result.states, result.moves = tuple(states), tuple(moves)
        result.depth = len(result.moves)
        result.cost = plain_number(cost, self.whole_costs)
        result.optimal = optimal
        result.lower_bound = result.cost if optimal else min(self.proved(), result.cost)

    def unsolvable(self, reason):
        end(self, "unsolvable").reason = reason

    def stopped(self, limit, reason):
        cdef Result result = end(self, "limit")
        result.limit, result.reason, result.lower_bound = limit, reason, self.proved()

    def proved(self):
        """The lower bound. Where costs are whole it rounds up, but not over a rounding error."""
        if self.whole_costs:
            return plain_number(ceil(self.lower_bound - 1e-9), True)
        return self.lower_bound

    def status_report(self):
        return "searching", {"expanded": self.expanded, "lower_bound": self.proved()}

    def search_seconds(self):
        return self.limits.seconds()

    def drive(self, work, puzzle):
        """Calls `work` under the limits. Gives the Result if the search has ended, else None."""
        self.limits.reporter = self.status_report
        try:
            work()
        except Stop as reached:
            advice = "" if puzzle is None else puzzle._advice(self.name)
            if not advice and reached.limit == "memory":
                frugal = "a better heuristic" if self.name in ("ids", "idastar") else "idastar"
                advice = f"try {frugal}, which needs less, or allow more"
            if reached.limit in ("depth", "cancelled"):
                advice = ""
            sentence = self.limits.describe(reached.limit)
            self.stopped(reached.limit, f"{sentence}; {advice}." if advice else f"{sentence}.")
        finally:
            self.limits.reporter = None
        cdef Result result = self.outcome
        if result is not None:
            result.algorithm, result.heuristic = self.name, self.heuristic
            result.expanded, result.generated = self.expanded, self.generated
            result.max_frontier, result.seconds = self.max_frontier, self.search_seconds()
            result._puzzle = None if puzzle is None else type(puzzle)
        return result


cdef Result end(Solver solver, status):
    cdef Result result = Result.__new__(Result)
    result.status, result.states, result.moves, result.optimal = status, (), (), False
    solver.outcome, solver.finished = result, True
    return result
