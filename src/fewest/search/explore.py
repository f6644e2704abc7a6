"""`explore` finds the least cost of every state that can be reached."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cached_property
from math import inf
from threading import RLock
from typing import Any, Generic

from fewest._system.errors import InputError, LimitReached, quoted, real_number
from fewest._system.progress import Cancel, Progress
from fewest.search.algorithms.cheapest_paths import PathGraph
from fewest.search.algorithms.exploration import Explorer, explorer_for
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.problem import Problem, State
from fewest.search.puzzle import domain_of
from fewest.search.structures.paths import each_path

STATES_AT_A_TIME = 1024
NEAREST_GOALS: Any = type("NearestGoals", (), {"__repr__": lambda _: "<the nearest goals>"})()


class Paths(Generic[State]):
    """All cheapest paths to some states, from `Exploration.paths`.

    Iterating gives each as a list of states, lazily, and as often as you like. Two moves between
    the same states make one path. It is false if there are none.

    Examples
    --------
    >>> import fewest
    >>> paths = fewest.explore(fewest.Ladder("cat", "dog")).paths()
    >>> paths.count, sorted(paths.states), next(iter(paths))
    (2, ['cat', 'cog', 'cot', 'dog', 'dot'], ['cat', 'cot', 'cog', 'dog'])
    """

    def __init__(self, graph: PathGraph, count: int) -> None:
        self._graph, self._count = graph, count

    @property
    def count(self) -> int:
        """Their exact number, which may be more than `len` could return."""
        return self._count

    @cached_property
    def states(self) -> frozenset[State]:
        """The states that lie on any of them."""
        return frozenset(map(self._graph.state, range(self._graph.size)))

    def __bool__(self) -> bool:
        return self._count > 0

    def __iter__(self) -> Iterator[list[State]]:
        graph = self._graph
        return each_path([graph.start] if self else [], graph.onward, graph.state, graph.is_target)

    def __repr__(self) -> str:
        return f"<Paths: {self._count:,}>" if self._count < 10**30 else "<Paths: over 10^30>"


class Exploration(Mapping[State, float]):
    """What `explore` found: a read-only mapping from each state to its least cost, cheapest first.

    It keeps the states packed, and makes Python objects only of those that you ask for.

    Examples
    --------
    >>> import fewest
    >>> found = fewest.explore(fewest.Tiles("1 2/3 0"))
    >>> len(found), found[(1, 2), (0, 3)], found.complete, found.limit
    (12, 1, True, None)
    >>> found.counts, found.farthest
    ({0: 1, 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1}, (((0, 3), (2, 1)),))
    """

    def __init__(self, explorer: Explorer, limit: str | None) -> None:
        self._explorer, self._limit = explorer, limit
        self._turn = RLock()  # The explorer's space has scratch memory.

    @property
    def complete(self) -> bool:
        """Whether it has every state that can be reached. Its costs are exact in either case."""
        return self._limit is None

    @property
    def limit(self) -> str | None:
        """The limit that hid the other states: "cost", or one of `Result.limit`'s. Or None."""
        return self._limit

    @property
    def counts(self) -> dict[float, int]:
        """How many states have each cost, in rising order. No count is partial."""
        return self._explorer.counts()

    @cached_property
    def farthest(self) -> tuple[State, ...]:
        """The states of the greatest cost."""
        count = next(reversed(self.counts.values()), 0)
        return tuple(self._states(len(self) - count, len(self)))

    def paths(self, state: State = NEAREST_GOALS) -> Paths[State]:
        """All cheapest paths from the start.

        Parameters
        ----------
        state : State, optional
            Where they end. By default, at any of the goals that cost least.

        Returns
        -------
        Paths
            Their `count`, their `states`, and each in turn. There are none to what is out of reach.

        Raises
        ------
        InputError
            If a limit may have hidden a path, or a cycle of no cost makes them endless.

        Examples
        --------
        >>> import fewest
        >>> found = fewest.explore(fewest.Tiles("1 2/3 0"))
        >>> found.paths(found.farthest[0]).count
        2
        """
        with self._turn:
            graph = PathGraph(self._explorer, state, state is NEAREST_GOALS)
        if graph.size == 0 and not self.complete:
            wanted = "a goal" if state is NEAREST_GOALS else quoted(state)
            raise InputError(
                f"The limit on {self._limit} may have hidden paths to {wanted}; explore further."
            )
        count = graph.count()
        if count is None:
            raise InputError(
                "There is no end of cheapest paths, since they pass a cycle of moves that cost "
                "nothing; give one of those a cost."
            )
        return Paths(graph, count)

    def __getitem__(self, state: State) -> float:
        with self._turn:
            cost = self._explorer.cost(state) if isinstance(state, Hashable) else None
        if cost is None:
            raise KeyError(state)
        return cost

    def __len__(self) -> int:
        return self._explorer.size

    def __iter__(self) -> Iterator[State]:
        for start in range(0, len(self), STATES_AT_A_TIME):
            yield from self._states(start, start + STATES_AT_A_TIME)

    def _states(self, start: int, end: int) -> list[State]:
        with self._turn:
            return self._explorer.states(start, end)

    def __repr__(self) -> str:
        extent = "complete" if self.complete else f"up to the limit on {self._limit}"
        return f"<Exploration: {len(self):,} states, {extent}>"


def explore(
    problem: Problem[State, Any],
    *,
    max_cost: float | None = None,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Exploration[State]:
    """Finds the least cost from a problem's start to every state. Goals do not stop it.

    Parameters
    ----------
    problem : Problem
        It needs no goal.
    max_cost : float, optional
        Leaves out the states that cost more.
    max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel
        As for `solve`; `max_depth` needs `equal_costs`. A limit that hides any state keeps only the
        costs of which all states are known. It runs on one thread.

    Returns
    -------
    Exploration
        A mapping from state to cost, with `counts`, `farthest`, `paths`, `complete` and `limit`.

    Raises
    ------
    InputError
        If an option is wrong, or the problem gives a bad state or cost.

    Examples
    --------
    >>> import fewest
    >>> found = fewest.explore(fewest.Tiles("8 6 7/2 5 4/3 0 1"))
    >>> len(found), max(found.counts), found.paths().count
    (181440, 31, 40)
    >>> fewest.explore(fewest.Ladder("cat", "dog"), max_cost=1).counts
    {0: 1, 1: 25}
    """
    domain = domain_of(problem)
    most = inf if max_cost is None else real_number("max_cost", max_cost, 0, inf)
    if max_depth is not None and not problem.equal_costs:
        raise InputError("Here `max_depth` needs moves of equal cost; give `max_cost` instead.")
    limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel)
    try:
        explorer = explorer_for(domain.space(NO_HEURISTIC, limits), most)
    except LimitReached as reached:  # There was no room even to begin.
        return Exploration(explorer_for(domain.space(NO_HEURISTIC, Limits()), most), reached.limit)
    limits.reporter = lambda: ("exploring", {"expanded": explorer.expanded})
    return Exploration(explorer, explorer.run())
