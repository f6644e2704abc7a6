"""What a search problem is."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import cached_property
from types import MethodType
from typing import Any, Generic, TypeVar

from fewest._system.classes import AnyTypeArguments
from fewest._system.errors import InputError, quoted

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move")
Items = TypeVar("Items", bound=tuple[int, ...])
MYPY = False


class Problem(AnyTypeArguments, Generic[State, Move]):
    """A puzzle of your own: subclass this, with a `start`, `successors`, and `goal` or `is_goal`.

    States must be hashable, and need not be orderable. A move is whatever you want to find in
    `Result.moves`. An exception in one of your methods comes out of `solve` unchanged.

    Attributes
    ----------
    start : State
        The first state. It may be set in the class or in `__init__`, or be a property.
    goal : State, optional
        The only goal. You can set it in place of defining `is_goal`, and `bidirectional` needs it.
    admissible : bool, default False
        Your promise that `heuristic` never overestimates. Without it, no search that the heuristic
        guides is called optimal.
    equal_costs : bool, default False
        Your promise that every move costs the same, which makes breadth-first search exact.
    reversible : bool, default False
        Your promise that every move can be undone at the same cost. You can set it in place of
        defining `predecessors`. With `equal_costs` and a `goal`, `auto` then searches from both
        ends.

    Examples
    --------
    >>> import fewest
    >>> class Doubling(fewest.Problem[int, str]):
    ...     start, goal = 1, 10
    ...     equal_costs = True
    ...     def successors(self, number):
    ...         yield "*2", number * 2, 1
    ...         yield "+1", number + 1, 1
    >>> fewest.solve(Doubling()).states
    (1, 2, 4, 5, 10)
    """

    # Each type checker has its own spelling of "an attribute, or else a property".
    if MYPY:

        @cached_property
        def start(self) -> State: ...
        @cached_property
        def goal(self) -> State: ...

    else:
        start: State | Any
        goal: State | Any

    admissible: bool = False
    equal_costs: bool = False
    reversible: bool = False

    def is_goal(self, state: State, /) -> bool:
        """Returns whether a state is a goal. By default, that means that it equals `goal`.

        Parameters
        ----------
        state : State

        Returns
        -------
        bool

        Raises
        ------
        InputError
            If the problem has neither a `goal` nor its own version of this method.

        Examples
        --------
        >>> import fewest
        >>> class Even(fewest.Problem):
        ...     def is_goal(self, number):
        ...         return number % 2 == 0
        >>> Even().is_goal(4)
        True
        """
        if not hasattr(self, "goal"):
            raise InputError(f"{type(self).__name__} needs an is_goal method, or a goal.")
        return state == self.goal

    def successors(self, state: State, /) -> Iterable[tuple[Move, State, float]]:
        """Returns the moves from a state. Every problem defines this.

        Parameters
        ----------
        state : State

        Returns
        -------
        iterable of (move, next state, cost)
            A cost is 0 or more. A move with an infinite cost is ignored.

        Raises
        ------
        InputError
            If the subclass does not define it.

        Examples
        --------
        >>> import fewest
        >>> class Stairs(fewest.Problem):
        ...     start, goal = 0, 5
        ...     def successors(self, stair):
        ...         return [("step", stair + 1, 2), ("leap", stair + 2, 3)]
        >>> fewest.solve(Stairs()).cost
        8
        """
        raise InputError(f"{type(self).__name__} needs a successors method.")

    def predecessors(self, state: State, /) -> Iterable[tuple[Move, State, float]]:
        """Returns the moves that lead to a state. `bidirectional` needs this, or else `reversible`.

        Parameters
        ----------
        state : State

        Returns
        -------
        iterable of (move, previous state, cost)
            Each move leads from its previous state to `state`.

        Raises
        ------
        InputError
            If the problem does not define this method.

        Examples
        --------
        >>> import fewest
        >>> class Line(fewest.Problem):
        ...     start, goal = 0, 2
        ...     def successors(self, place):
        ...         yield "on", place + 1, 1
        ...     def predecessors(self, place):
        ...         yield "on", place - 1, 1
        >>> fewest.solve(Line(), algorithm="bidirectional").moves
        ('on', 'on')
        """
        if self.reversible is not True:
            raise InputError(f"{type(self).__name__} has no predecessors method.")
        neighbors = dict.fromkeys(neighbor for _, neighbor, _ in self.successors(state))
        return [
            (move, before, cost)
            for before in neighbors
            for move, after, cost in self.successors(before)
            if after == state
        ]

    def heuristic(self, state: State, /) -> float:
        """Estimates the cost from a state to a goal. It is optional, and 0 by default.

        Parameters
        ----------
        state : State

        Returns
        -------
        float
            Infinity is a promise that no goal can be reached, so the search skips the state.

        Examples
        --------
        >>> import fewest
        >>> class Line(fewest.Problem):
        ...     start, goal, admissible = 0, 9, True
        ...     def successors(self, place):
        ...         return [("back", place - 1, 1), ("on", place + 1, 1)]
        ...     def heuristic(self, place):
        ...         return abs(self.goal - place)
        >>> fewest.solve(Line()).expanded
        9
        """
        return 0


def replaced(state: Items, index: int, value: int) -> Items:
    """Returns a tuple with one item changed.

    Parameters
    ----------
    state : tuple of int
    index : int
        A negative index counts from the end.
    value : int

    Returns
    -------
    tuple of int

    Raises
    ------
    IndexError
        If the tuple has no such place.

    Examples
    --------
    >>> import fewest
    >>> fewest.replaced((0, 0, 0), 1, 7)
    (0, 7, 0)
    """
    items = list(state)
    items[index] = value
    return tuple(items)  # type: ignore[return-value]


def defines(problem: Problem[State, Move], method: str) -> bool:
    """Whether a problem has its own version of one of Problem's methods."""
    own = getattr(problem, method)
    return own is not None and getattr(own, "__func__", own) is not getattr(Problem, method)


def start_of(problem: Problem[State, Move]) -> State:
    if not hasattr(problem, "start"):
        raise InputError(f"{type(problem).__name__} needs a start state. Set its `start`.")
    return problem.start


def unhashable(state: object) -> InputError:
    return InputError(
        f"The state {quoted(state)} is not hashable. Build it from tuples or frozensets."
    )


def has_one_goal(problem: Problem[State, Move]) -> bool:
    """Whether a state is a goal just if it equals `goal`."""
    if not hasattr(problem, "goal") or defines(problem, "is_goal"):
        return False
    if type(problem.goal) is MethodType or not isinstance(problem.goal, Hashable):
        raise InputError(
            f"The goal {quoted(problem.goal)} cannot equal any state. Give a state as the goal, "
            "or define is_goal."
        )
    return True


def is_reversible(problem: Problem[State, Move]) -> bool:
    """Whether a problem can be walked backwards from its goal."""
    return hasattr(problem, "goal") and (
        defines(problem, "predecessors") or problem.reversible is True
    )
