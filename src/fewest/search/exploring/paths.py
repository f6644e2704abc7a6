"""All the cheapest paths that an exploration knows of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any, Generic

from fewest._system.errors import InputError, OutOfMemory
from fewest.search.exploring.cheapest_paths import PathGraph
from fewest.search.exploring.explorers import explorer_for
from fewest.search.limits import Limits
from fewest.search.problem import Problem, State
from fewest.search.python_space import PythonSpace
from fewest.search.structures.paths import each_path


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

    def __init__(self, graph: PathGraph) -> None:
        count = graph.count()
        if count is None:
            raise InputError(
                "There are infinitely many cheapest paths, because they pass through a cycle of "
                "moves that cost nothing. Give one of those moves a cost."
            )
        self._graph, self._count = graph, count

    @property
    def count(self) -> int:
        """The exact number of ladders, which may be larger than `len` could return."""
        return self._count

    @cached_property
    def states(self) -> frozenset[State]:
        """The states that lie on any of them."""
        return frozenset(self._graph.states())

    def __bool__(self) -> bool:
        return self._count > 0

    def __iter__(self) -> Iterator[list[State]]:
        graph = self._graph
        return each_path(graph.starts, graph.onward, graph.state, graph.is_target)

    def __repr__(self) -> str:
        return f"<Paths: {self._count:,}>" if self._count < 10**30 else "<Paths: over 10^30>"


class Corridor(Problem[Any, Any]):
    """A problem with only the moves that `allows(state, next state, cost)`."""

    start = None

    def __init__(
        self,
        inner: Problem[Any, Any],
        allows: Callable[[Any, Any, float], bool],
        is_goal: Callable[[Any], bool],
    ) -> None:
        self.inner, self.allows = inner, allows
        vars(self)["is_goal"] = is_goal

    def successors(self, state: Any, /) -> list[tuple[Any, Any, float]]:
        return [step for step in self.inner.successors(state) if self.allows(state, *step[1:])]

    def path_graph(self, starts: Sequence[Any]) -> PathGraph:
        """Of the cheapest paths from these states to a goal."""
        explorer = explorer_for(PythonSpace(self, None, Limits()), inf)
        if explorer.explore(starts) is not None:
            raise OutOfMemory("memory")
        return PathGraph(explorer.table, None, True)
