"""`Search` runs a search an expansion at a time."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Unpack, overload

from fewest._system.classes import AnyTypeArguments
from fewest._system.errors import whole_number
from fewest._system.progress import Cancel, Progress
from fewest.search.engine import StoppedAtSetUp, engine_solver
from fewest.search.limits import Limits
from fewest.search.options import AlgorithmName, Method
from fewest.search.problem import Move, Problem, State
from fewest.search.puzzle import domain_of, presenter_factory_of
from fewest.search.result import Result

if TYPE_CHECKING:
    from typing_extensions import deprecated

    from fewest.search.algorithms.algorithm import Algorithm
    from fewest.search.options import Misspelling, SearchOptions


class Details(NamedTuple):
    """Of a search's last expansion. Where there is an f, it is g_weight * g + h_weight * h."""

    successors: list[Any]
    costs: list[float]  # of the moves to them
    f: float | None = None
    g_weight: float = 1
    h_weight: float = 0
    pass_number: int = 1
    bound: float | None = None  # of the pass
    is_backward: bool = False


class Search(AnyTypeArguments, Generic[State, Move]):
    """A search that expands one state for each call of `step`, to watch or to animate.

    Parameters
    ----------
    problem : Problem
    algorithm, heuristic, admissible, weight, width, tree_search
        As for `solve`. Here `auto` is the engine's best exact algorithm, and never a puzzle's own
        solver, which cannot be stepped through.
    max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel
        As for `solve`. The time between steps does not count.

    Attributes
    ----------
    state : State or None
        The state that was expanded last; None before the first.
    g, h, depth : number or None
        Its cost from the start, its estimate (None without a heuristic), and its moves.
    expanded, generated, max_frontier : int
        The counters so far, as in `Result`.
    result : Result or None
        None until the search has ended.

    Raises
    ------
    InputError
        If an option is wrong.

    Examples
    --------
    >>> import fewest
    >>> search = fewest.Search(fewest.Ladder("cat", "cot"), algorithm="astar")
    >>> search.step(), search.state, search.g, search.h, search.depth
    ('ongoing', 'cat', 0, 1, 0)
    >>> search.expanded, search.generated, search.max_frontier
    (1, 25, 25)
    >>> search.step(), search.result.states
    ('solved', ('cat', 'cot'))
    """

    state: State | None = None
    g: float | None = None
    h: float | None = None
    depth: int | None = None
    expanded = generated = max_frontier = 0
    result: Result[State, Move] | None = None

    if TYPE_CHECKING:

        @overload
        def __init__(
            self,
            problem: Problem[State, Move],
            *,
            algorithm: AlgorithmName,
            **options: Unpack[SearchOptions[State]],
        ) -> None: ...
        @overload
        @deprecated("No algorithm has this name. See help(fewest.solve).")
        def __init__(
            self,
            problem: Problem[State, Move],
            *,
            algorithm: Misspelling,
            **options: Unpack[SearchOptions[State]],
        ) -> None: ...
        @overload
        def __init__(
            self,
            problem: Problem[State, Move],
            *,
            algorithm: str = "auto",
            **options: Unpack[SearchOptions[State]],
        ) -> None: ...

    def __init__(
        self,
        problem: Problem[State, Move],
        *,
        algorithm: AlgorithmName | str = "auto",
        heuristic: str | Callable[[State], float] | None = None,
        admissible: bool = False,
        weight: float | None = None,
        width: int | None = None,
        tree_search: bool = False,
        max_depth: int | None = None,
        max_expanded: int | None = None,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        domain = domain_of(problem)
        method = Method(domain, algorithm, heuristic, admissible, weight, tree_search, width)
        limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel)
        self._about = presenter_factory_of(problem), problem, method.algorithm
        self._idle = [engine_solver(method, limits, in_steps=True)]
        self._path: list[State] = []
        self._path_finder: Callable[[], list[State]] | None = None
        limits.pause()

    @property
    def path(self) -> list[State]:
        """The states from the start to `state`. In a backward step, they start at the goal."""
        return list(self._path) if self._path_finder is None else self._path_finder()

    def frontier(self, count: int = 10) -> list[tuple[State, float, float | None]]:
        """Returns the states that are waiting to be expanded, starting with the next.

        Parameters
        ----------
        count : int, default 10
            The largest number of states to return.

        Returns
        -------
        list of (state, g, h)
            It is empty between two passes, and after the end. Without a heuristic, h is None.

        Examples
        --------
        >>> import fewest
        >>> search = fewest.Search(fewest.Ladder("cat", "dog"), algorithm="astar")
        >>> search.step(), search.path, search.frontier(1)
        ('ongoing', ['cat'], [('cot', 1, 2)])
        """
        count = min(whole_number("count", count), sys.maxsize)
        with self._borrowed() as algorithm:
            return [] if algorithm is None else algorithm.next_entries(count)

    @contextmanager
    def _borrowed(self) -> Iterator[Algorithm | None]:
        """The algorithm, unless the search has ended or a step is running."""
        try:
            algorithm = self._idle.pop()
        except IndexError:
            yield None
            return
        algorithm.limits.resume()
        try:
            yield None if isinstance(algorithm, StoppedAtSetUp) else algorithm
        finally:
            algorithm.limits.pause()
            self._idle.append(algorithm)

    def step(self) -> Literal["ongoing", "solved", "unsolvable", "limit"]:
        """Expands one state, or ends the search.

        Returns
        -------
        str
            "ongoing" or, once the search has ended, the status of `result`.

        Raises
        ------
        InputError
            If the problem gives a bad state, cost or estimate.
        RuntimeError
            If an earlier step raised an exception, or is still running.

        Examples
        --------
        >>> import fewest
        >>> search = fewest.Search(fewest.Ladder("cat", "dog"), algorithm="astar")
        >>> while search.step() == "ongoing":
        ...     print(search.state)
        cat
        cot
        dot
        """
        if self.result is not None:
            return self.result.status
        # Taken out for the step, and put back only after a whole one: half an expansion, cut
        # short by an exception, could lose states and so "prove" what is false.
        try:
            algorithm = self._idle.pop()
        except IndexError:
            raise RuntimeError("A step of this Search failed, or is still running.") from None

        def advance() -> None:
            algorithm.step()
            if not algorithm.finished and not isinstance(algorithm, StoppedAtSetUp):
                self.state, self.g, self.h, self.depth = algorithm.last_expanded()
                if node := algorithm.last_node():
                    self._path_finder = partial(algorithm.states_to, *node)
                else:  # Depth-first, a state's parent is the last that was expanded a move earlier.
                    self._path[self.depth :] = [self.state]

        algorithm.limits.resume()
        self.result = algorithm.drive(advance, *self._about)
        algorithm.limits.pause()
        self.expanded, self.generated = algorithm.expanded, algorithm.generated
        self.max_frontier = algorithm.max_frontier
        if self.result is not None:
            self._path, self._path_finder = self.path, None  # That lets the nodes go.
            return self.result.status
        self._idle.append(algorithm)
        return "ongoing"


def details_of(search: Search[Any, Any]) -> Details:
    """Call it after a step that gave "ongoing"."""
    with search._borrowed() as algorithm:
        if algorithm is None or search.depth is None:
            return Details([], [])
        steps = algorithm.successors_of(search.state)
        return Details([s for s, _ in steps], [cost for _, cost in steps], **algorithm.details())
