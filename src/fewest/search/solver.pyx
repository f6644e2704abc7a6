"""What the engine's algorithms and the puzzles' own solvers share: counters, and ways to end."""

from libc.math cimport INFINITY, ceil

from fewest.search.limits cimport Limits

from fewest._system.errors import LimitReached
from fewest.search.result import Result


cdef object plain_number(double value, bint whole):
    """A cost as users expect it: 3 and not 3.0, where costs are whole numbers."""
    if whole and value < INFINITY and value == ceil(value):
        return int(value)
    return value


cdef class Solver:
    """A subclass's `run` ends by calling `solved` or `unsolvable`, or by raising LimitReached."""

    def __init__(self, Limits limits not None, name, heuristic=None):
        self.limits, self.name, self.heuristic = limits, name, heuristic
        self.whole_costs = True

    def run(self):
        raise NotImplementedError

    def solved(self, states, moves, double cost, bint optimal):
        moves, total = tuple(moves), plain_number(cost, self.whole_costs)
        bound = total if optimal else min(self.proved(), total)
        self.outcome = "solved", None, None, tuple(states), moves, len(moves), total, optimal, bound
        self.finished = True

    def unsolvable(self, reason):
        self.outcome = "unsolvable", reason, None, (), (), None, None, False, None
        self.finished = True

    def stopped(self, limit, reason):
        self.outcome = "limit", reason, limit, (), (), None, None, False, self.proved()
        self.finished = True

    def proved(self):
        """The lower bound. Where costs are whole it rounds up, but not over a rounding error."""
        if self.whole_costs:
            return plain_number(ceil(self.lower_bound - 1e-9), True)
        return self.lower_bound

    def status_report(self):
        return "searching", {"expanded": self.expanded, "lower_bound": self.proved()}

    def search_seconds(self):
        return self.limits.seconds()

    def drive(self, work, problem, presenter):
        """Calls `work` under the limits. Gives the Result if the search has ended, else None."""
        self.limits.reporter = self.status_report
        try:
            work()
        except LimitReached as reached:
            advice = presenter().advice(problem, self.name, reached.limit)
            sentence = self.limits.describe(reached.limit)
            self.stopped(reached.limit, f"{sentence}; {advice}." if advice else f"{sentence}.")
        finally:
            self.limits.reporter = None
        if not self.finished:
            return None
        counters = self.expanded, self.generated, self.max_frontier, self.search_seconds()
        return Result((*self.outcome, self.name, self.heuristic, *counters), presenter)
