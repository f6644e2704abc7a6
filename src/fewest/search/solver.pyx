"""What the engine's algorithms and the puzzles' own solvers share: counters, and ways to end."""

from libc.math cimport INFINITY, ceil

from fewest._system.native cimport i64
from fewest._system.rounding cimport round_up
from fewest.search.limits cimport Limits

from fewest._system.errors import InputError, LimitReached
from fewest.search.result import Result

NO_SOLUTION = {
    "reason": None, "limit": None, "states": (), "moves": (), "depth": None, "cost": None,
    "optimal": False, "lower_bound": None,
}


cdef object plain_number(double value, bint whole):
    """A cost as users expect it: 3 and not 3.0, where costs are whole numbers."""
    if whole and value < INFINITY and value == ceil(value):
        return int(value)
    return value


cdef object exact_cost(double cost, bint whole):
    """The same, for a sum of a user's costs, which may be too large."""
    if cost == INFINITY or (whole and cost >= 2.0 ** 53):
        raise InputError(
            "The costs add up to more than can be compared exactly. Use smaller costs."
        )
    return plain_number(cost, whole)


cdef class Solver:
    """A subclass's `run` ends by calling `solved` or `unsolvable`, or by raising LimitReached.

    An anytime one calls `improve` with each better solution. A limit then ends it with the last.
    """

    def __init__(self, Limits limits not None, name, heuristic=None):
        self.limits, self.name, self.heuristic = limits, name, heuristic
        self.whole_costs = True

    def run(self):
        raise NotImplementedError

    def solved(self, states, moves, cost, bint optimal):
        moves, total = tuple(moves), plain_number(cost, self.whole_costs or type(cost) is int)
        optimal = optimal and not self.claims_nothing
        bound = total if optimal else min(self.proved(), total)
        self.outcome = {
            "status": "solved", "reason": None, "limit": None, "states": tuple(states),
            "moves": moves, "depth": len(moves), "cost": total, "optimal": optimal,
            "lower_bound": bound,
        }
        self.finished = True

    def keep(self, states, moves, cost):
        self.incumbent = tuple(states), tuple(moves), cost

    def improve(self, states, moves, cost):
        self.keep(states, moves, cost)
        self.limits.report()

    def delegate(self, Solver other not None, i64 expansions):
        """Lets another solver of the same problem expand so many more states, and counts its work
        and its bound. Returns the fields of its result, or None if it needs more."""
        cdef i64 allowed = self.limits.max_expanded
        cdef i64 end = self.expanded + min(expansions, allowed - self.expanded)
        other.expanded, other.generated = self.expanded, self.generated
        self.limits.max_expanded = end
        try:
            other.run()
        except LimitReached as reached:
            if reached.limit != "expanded" or end == allowed:
                raise
        finally:
            self.limits.max_expanded = allowed
            self.expanded, self.generated = other.expanded, other.generated
            self.max_frontier = max(self.max_frontier, other.max_frontier)
            self.lower_bound = max(self.lower_bound, other.lower_bound)
        return other.outcome

    def prove_incumbent(self):
        self.solved(*self.incumbent, True)

    def unsolvable(self, reason):
        self.outcome = NO_SOLUTION | {"status": "unsolvable", "reason": reason}
        self.finished = True

    def stopped(self, limit, reason):
        if self.incumbent is None:
            self.outcome = NO_SOLUTION | {"status": "limit", "lower_bound": self.proved()}
        else:
            self.solved(*self.incumbent, False)
        self.outcome.update(reason=reason, limit=limit)
        self.finished = True

    def proved(self):
        """The lower bound. Where costs are whole it rounds up, but not over a rounding error."""
        if self.claims_nothing:
            return 0
        if self.whole_costs:
            return plain_number(round_up(self.lower_bound), True)
        return self.lower_bound

    def status_report(self):
        fields = {"expanded": self.expanded, "lower_bound": self.proved()}
        if self.incumbent is not None:
            best = self.incumbent[2]
            fields.update(best=best, lower_bound=min(self.proved(), best))
        return "searching", fields

    def search_seconds(self):
        return self.limits.seconds()

    def drive(self, work, presenter, problem, asked):
        """Calls `work` under the limits. Gives the Result if the search has ended, else None. The
        problem, and the algorithm that was asked for, are for the presenter's advice."""
        self.limits.reporter = self.status_report
        self.limits.adviser = lambda: presenter().speed_advice(problem, asked, self.expanded)
        try:
            work()
        except LimitReached as reached:
            advice = None
            if self.incumbent is None:
                advice = presenter().advice(problem, asked, reached.limit, self.expanded)
            sentence = self.limits.describe(reached.limit)
            if reached.limit == "depth" and self.incumbent is not None:
                sentence = "A cheaper solution may have more moves than the limit allows"
            self.stopped(reached.limit, f"{sentence}; {advice}." if advice else f"{sentence}.")
        finally:
            self.limits.reporter = self.limits.adviser = None
        if not self.finished:
            return None
        fields = {
            "algorithm": self.name, "heuristic": self.heuristic, "expanded": self.expanded,
            "generated": self.generated, "max_frontier": self.max_frontier,
            "seconds": self.search_seconds(),
        }
        fields.update(self.outcome)
        return Result(fields, presenter)
