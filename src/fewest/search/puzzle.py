"""The base of the built-in puzzles: a Problem whose methods ask its Domain's Space."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from fewest._system.errors import InputError, quoted
from fewest.search.domain import Domain, PythonDomain
from fewest.search.limits import Limits
from fewest.search.problem import Move, Problem, State
from fewest.search.result import PresenterFactory, default_presenter

if TYPE_CHECKING:
    from fewest.search.space import Space

Answer = TypeVar("Answer")
COMPILED_DOMAIN = "_fewest_domain"  # the attribute in which a user's compiled Problem has its own


class Puzzle(Problem[State, Move]):
    """Its ends are read-only, since its kernels trust what its constructor has checked."""

    def __init__(
        self, start: State, goal: State | None, domain: Domain, presenter: PresenterFactory
    ) -> None:
        self._start, self._goal, self._domain, self._presenter = start, goal, domain, presenter
        vars(self).pop("_spare", None)  # of an earlier __init__

    @property
    def start(self) -> State:
        """The first state. It is read-only."""
        return self._start

    @property
    def goal(self) -> State:
        """The only goal state, which is read-only. A puzzle with many goal states has none."""
        if self._goal is None:
            raise AttributeError(f"{type(self).__name__} has no single goal state. Use is_goal.")
        return self._goal

    def is_goal(self, state: State, /) -> bool:
        """Returns whether a state is a goal.

        Parameters
        ----------
        state : State

        Returns
        -------
        bool

        Raises
        ------
        InputError
            If it is not a state of this puzzle.

        Examples
        --------
        >>> import fewest
        >>> fewest.Ladder("cat", "dog").is_goal("dog")
        True
        """
        return self._ask(lambda space: space.test(state))

    def successors(self, state: State, /) -> list[tuple[Move, State, float]]:
        """Returns the moves from a state, in the order in which the engine tries them.

        Parameters
        ----------
        state : State

        Returns
        -------
        list of (move, next state, cost)

        Raises
        ------
        InputError
            If it is not a state of this puzzle.

        Examples
        --------
        >>> import fewest
        >>> board = fewest.Tiles("1 2/0 3")
        >>> board.successors(board.start)[1]
        (Slide(tile=3, direction='left'), ((1, 2), (3, 0)), 1)
        """
        return self._ask(lambda space: space.successors(state))

    def heuristic(self, state: State, /) -> float:
        """Returns the estimate of the puzzle's default heuristic, which never overestimates.

        Parameters
        ----------
        state : State

        Returns
        -------
        float
            A lower bound on the cost of reaching a goal.

        Raises
        ------
        InputError
            If it is not a state of this puzzle.

        Examples
        --------
        >>> import fewest
        >>> fewest.Ladder("cat", "dog").heuristic("cot")
        2
        """
        return self._ask(lambda space: space.measure(state), is_informed=True)

    def _ask(self, question: Callable[[Space], Answer], is_informed: bool = False) -> Answer:
        # A space has scratch memory, so each thread borrows its own.
        spare: list[Space] = self.__dict__.setdefault("_spare", ([], []))[is_informed]
        try:
            space = spare.pop()
        except IndexError:
            heuristic = next(iter(self._domain.heuristics())) if is_informed else None
            space = self._domain.own_space(heuristic, Limits())
        answer = question(space)
        spare.append(space)
        return answer

    def _repr_html_(self) -> str | None:
        return self._presenter().problem_html(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_spare"}


def domain_of(problem: Problem[Any, Any]) -> Domain:
    if isinstance(problem, Puzzle):
        return problem._domain
    if not isinstance(problem, Problem):
        raise InputError(f"{quoted(problem)} is not a problem. Give an instance of fewest.Problem.")
    compiled: Domain | None = vars(problem).get(COMPILED_DOMAIN)
    return compiled or PythonDomain(problem)


def presenter_factory_of(problem: Problem[Any, Any]) -> PresenterFactory:
    return problem._presenter if isinstance(problem, Puzzle) else default_presenter


def with_shared(puzzle: Puzzle[State, Move], shared: object) -> Puzzle[State, Move]:
    """A copy, with this in place of its domain's `shared`."""
    from copy import copy

    twin = copy(puzzle)
    twin._domain = copy(puzzle._domain)
    twin._domain.shared = shared
    return twin
