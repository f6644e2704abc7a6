"""What a search problem is."""

from __future__ import annotations

from fewest._system.errors import InputError
from fewest._system.hints import Generic, Move, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Problem(Generic[State, Move]):
    """Subclass this to describe a puzzle. States must be hashable, and need not be orderable.

    >>> import fewest
    >>> class Doubling(fewest.Problem):
    ...     start, goal = 1, 10
    ...     def successors(self, number):
    ...         yield "+1", number + 1, 1
    ...         yield "*2", number * 2, 1
    >>> fewest.solve(Doubling()).cost
    4
    """

    __module__ = "fewest"

    start: State
    goal: State
    """Optional: the only goal. It stands in for `is_goal`, and `bidirectional` needs it."""
    admissible: bool = False
    """A promise that `heuristic` never overestimates."""
    equal_costs: bool = False
    """A promise that every move costs the same."""

    def is_goal(self, state: State, /) -> bool:
        if not hasattr(self, "goal"):
            raise InputError(f"{type(self).__name__} needs an is_goal method, or a goal.")
        return state == self.goal

    def successors(self, state: State, /) -> Iterable[tuple[Move, State, float]]:
        """Each (move, next state, cost). Costs are zero or more."""
        raise InputError(f"{type(self).__name__} needs a successors method.")

    def predecessors(self, state: State, /) -> Iterable[tuple[Move, State, float]]:
        """Optional: each (move, previous state, cost), where the move leads to `state`."""
        raise InputError(f"{type(self).__name__} has no predecessors method.")

    def heuristic(self, state: State, /) -> float:
        """Optional: an estimate of the cost to a goal. Infinity promises that there is no way."""
        return 0


def defines(problem: Problem[State, Move], method: str) -> bool:
    """Whether a problem has its own version of one of Problem's methods."""
    own = getattr(problem, method)
    return own is not None and getattr(own, "__func__", own) is not getattr(Problem, method)


def is_reversible(problem: Problem[State, Move]) -> bool:
    """Whether a problem can be walked backwards from its goal."""
    return hasattr(problem, "goal") and defines(problem, "predecessors")
