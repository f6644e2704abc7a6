"""The result of `explore`."""

from __future__ import annotations

from collections.abc import Callable, Hashable, ItemsView, Iterator, Mapping, ValuesView
from functools import cached_property
from itertools import chain, repeat, starmap
from math import inf, isclose
from typing import TYPE_CHECKING, Any, TypeVar

from fewest._system.errors import InputError, quoted
from fewest._system.files import Path
from fewest._system.lazy import LazyModule
from fewest.search.domain import DenseTable
from fewest.search.exploring import saved
from fewest.search.exploring.arrays import int_array, object_array
from fewest.search.exploring.backwards import costs_to_goal
from fewest.search.exploring.cheapest_paths import PathGraph
from fewest.search.exploring.cost_table import CostTable
from fewest.search.exploring.paths import Corridor, Paths
from fewest.search.exploring.survey import Survey
from fewest.search.limits import Limits
from fewest.search.problem import Problem, State

if TYPE_CHECKING:
    import numpy
else:
    numpy = LazyModule("numpy")

Loaded = TypeVar("Loaded", bound=Hashable)
STATES_AT_A_TIME = 1024
NEAREST_GOALS: Any = type("NearestGoals", (), {"__repr__": lambda _: "<the nearest goals>"})()


class Exploration(Mapping[State, float]):
    """What `explore` found: a read-only mapping from each state to its least cost, cheapest first.

    It keeps the states packed, and makes Python objects only of those that you ask for. A problem
    that `jit` has compiled can look states up in it, so it can serve as a pattern database: a table
    of costs that is used as a heuristic.

    Examples
    --------
    >>> import fewest
    >>> found = fewest.explore(fewest.Tiles("1 2/3 0"))
    >>> len(found), found[(1, 2), (0, 3)], found.complete, found.limit
    (12, 1, True, None)
    >>> found.counts, found.farthest
    ({0: 1, 1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1}, (((0, 3), (2, 1)),))
    """

    def __init__(
        self,
        survey: Survey,
        table: CostTable | DenseTable,
        limit: str | None,
        is_to_goal: bool = False,
    ) -> None:
        self._survey, self._table, self._limit, self._is_to_goal = survey, table, limit, is_to_goal
        self._turn = survey.turn

    @property
    def complete(self) -> bool:
        """Whether it has every state that can be reached. Its costs are exact in either case."""
        return self._limit is None

    @property
    def limit(self) -> str | None:
        """The limit that stopped it, if any: "cost", or one of the values of `Result.limit`."""
        return self._limit

    @property
    def counts(self) -> dict[float, int]:
        """The number of states that have each cost, from the lowest cost. Every count is whole."""
        return self._table.counts()

    @cached_property
    def farthest(self) -> tuple[State, ...]:
        """The states of the greatest cost. After `to_goal`, these are the hardest starts."""
        count = next(reversed(self.counts.values()), 0)
        return tuple(self._states(len(self) - count, len(self)))

    def paths(self, state: State = NEAREST_GOALS) -> Paths[State]:
        """Returns all the cheapest paths from the starts.

        Parameters
        ----------
        state : State, optional
            The state at which the paths end. By default, they end at the cheapest goals. With
            `canonical`, they end at any equivalent state. After `to_goal`, they lead from this
            state to a goal.

        Returns
        -------
        Paths
            Iterate over it for the paths. It also has their `count`, and the `states` on them. It
            is empty if the state cannot be reached.

        Raises
        ------
        InputError
            If a limit may have hidden a path, or if a cycle that costs nothing makes their number
            infinite.

        Examples
        --------
        >>> import fewest
        >>> found = fewest.explore(fewest.Tiles("1 2/3 0"))
        >>> found.paths(found.farthest[0]).count
        2
        """
        with self._turn:
            graph = self._graph_from(state) if self._is_to_goal else self._graph_to(state)
        if graph.size == 0 and not self.complete:
            wanted = "a goal" if state is NEAREST_GOALS else quoted(state)
            raise InputError(
                f"The limit on {self._limit} may have hidden paths to {wanted}. Explore further."
            )
        return Paths(graph)

    def _graph_to(self, state: Any) -> PathGraph:
        survey, to_goals = self._survey, state is NEAREST_GOALS
        target = None if to_goals else survey.wrap(state)
        if isinstance(self._table, CostTable):
            graph = PathGraph(self._table, target, to_goals)
            if survey.quotient is None:
                return graph
            kept = set(graph.states())
        else:
            kept = self._table.on_cheapest_paths(survey.problem.goal if to_goals else state)
        return Corridor(
            survey.problem,
            lambda _, after, cost: survey.wrap(after) in kept,
            survey.problem.is_goal if to_goals else lambda each: survey.wrap(each) == target,
        ).path_graph(survey.starts)

    def _graph_from(self, state: Any) -> PathGraph:
        def leads_nearer(before: Any, after: Any, cost: float) -> bool:
            return after in self and isclose(cost + self[after], self[before])

        problem = self._survey.problem
        starts = self._survey.starts if state is NEAREST_GOALS else [state]
        corridor = Corridor(problem, leads_nearer, problem.is_goal)
        return corridor.path_graph([start for start in starts if start in self])

    def to_goal(self) -> Exploration[State]:
        """Returns the least cost from each of these states to its nearest goal.

        The problem needs no `predecessors` for this.

        Returns
        -------
        Exploration
            A state that cannot reach a goal is absent from it, and `farthest` has the hardest
            starts.

        Raises
        ------
        InputError
            If this exploration is not complete, or the problem has no goal.

        Examples
        --------
        >>> import fewest
        >>> back = fewest.explore(fewest.Tiles("0 3/2 1")).to_goal()
        >>> back[(0, 3), (2, 1)], back[(1, 2), (3, 0)]
        (6, 0)
        """
        if not self.complete:
            raise InputError(
                f"to_goal needs a complete exploration, but this one stopped at the limit on "
                f"{self._limit}. Explore again with a higher limit."
            )
        if self._is_to_goal:
            return self
        return Exploration(self._survey, self._table_to_goal(), None, is_to_goal=True)

    def _table_to_goal(self) -> CostTable | DenseTable:
        survey = self._survey
        if isinstance(self._table, CostTable):
            with self._turn:
                return costs_to_goal(self._table, survey.problem.reversible is True)
        if survey.problem.goal not in self:
            return CostTable(survey.space(Limits()))
        return survey.whole_table(inf, to_goal=True)

    def to_numpy(self) -> tuple[numpy.ndarray[Any, Any], numpy.ndarray[Any, Any]]:
        """Returns the states and their costs as two arrays, in the order of iteration.

        Returns
        -------
        states : numpy.ndarray
            Flat tuples of ints become the rows of a 2-D array of int64, and ints a 1-D one. Any
            other states become a 1-D array of objects.
        costs : numpy.ndarray
            Its type is int64 if every cost is an int, and otherwise float64.

        Examples
        --------
        >>> import fewest
        >>> class Halving(fewest.Problem):
        ...     start = 4
        ...     def successors(self, number):
        ...         yield "/2", number // 2, 1
        >>> fewest.explore(Halving()).to_numpy()
        (array([4, 2, 1, 0]), array([0, 1, 2, 3]))
        """
        states, counts = int_array(self._chunks(), len(self), lenient=True), self.counts
        return (
            object_array(self._chunks(), len(self)) if states is None else states,
            numpy.repeat(list(counts) or numpy.zeros(0, int), list(counts.values())),
        )

    def save(self, path: Path) -> None:
        """Writes it to a file that `load` can read. If that fails, an older file stays whole.

        Parameters
        ----------
        path : str or os.PathLike

        Raises
        ------
        InputError
            If the file cannot be written, or a state cannot be saved. States may be built from
            None, numbers, strings, bytes, tuples, frozensets, named tuples, dataclasses and enums.

        Examples
        --------
        >>> import fewest
        >>> fewest.explore(fewest.Tiles("1 2/3 0")).save("small.exploration")
        """
        saved.write(path, self._survey, self._table, self._chunks, self._limit, self._is_to_goal)

    @staticmethod
    def load(
        path: Path,
        problem: Problem[Loaded, Any],
        *,
        canonical: Callable[[Loaded], Hashable] | None = None,
    ) -> Exploration[Loaded]:
        """Reads a file that `save` wrote. It runs no code from the file.

        Parameters
        ----------
        path : str or os.PathLike
        problem : Problem
            The problem that was explored, with or without `jit`.
        canonical : callable, optional
            The function that `explore` was given, if any. The file cannot hold it.

        Returns
        -------
        Exploration

        Raises
        ------
        InputError
            If the file is damaged, or a sample of its states shows that it is for another problem.

        Examples
        --------
        >>> import fewest
        >>> board = fewest.Tiles("1 2/3 0")
        >>> fewest.explore(board).save("small.exploration")
        >>> fewest.Exploration.load("small.exploration", board)
        <Exploration: 12 states, complete>
        """
        return Exploration(*saved.read(path, problem, canonical))

    def __getitem__(self, state: State) -> float:
        with self._turn:
            is_state = isinstance(state, Hashable)
            cost = self._table.cost(self._survey.wrap(state)) if is_state else None
        if cost is None:
            raise KeyError(state)
        return cost

    def __len__(self) -> int:
        return self._table.size

    def __iter__(self) -> Iterator[State]:
        return chain.from_iterable(self._chunks())

    def values(self) -> ValuesView[float]:
        """Returns the costs, from the lowest.

        Returns
        -------
        collections.abc.ValuesView

        Examples
        --------
        >>> import fewest
        >>> sum(fewest.explore(fewest.Tiles("1 2/3 0")).values())
        36
        """
        return Costs(self)

    def items(self) -> ItemsView[State, float]:
        """Returns each state with its cost, from the lowest cost.

        Returns
        -------
        collections.abc.ItemsView

        Examples
        --------
        >>> import fewest
        >>> next(iter(fewest.explore(fewest.Tiles("1 2/3 0")).items()))
        (((1, 2), (3, 0)), 0)
        """
        return Items(self)

    def _chunks(self) -> Iterator[list[State]]:
        for start in range(0, len(self), STATES_AT_A_TIME):
            yield self._states(start, start + STATES_AT_A_TIME)

    def _states(self, start: int, end: int) -> list[State]:
        with self._turn:
            return self._survey.unwrap_all(self._table.states(start, end))

    def __repr__(self) -> str:
        extent = "complete" if self.complete else f"up to the limit on {self._limit}"
        return f"<Exploration: {len(self):,} states, {extent}>"


def has_classes(exploration: Exploration[Any]) -> bool:
    """Whether it was made with `canonical`."""
    return exploration._survey.quotient is not None


class Costs(ValuesView[float]):
    """These views read the costs from the counts, and look no state up."""

    _mapping: Exploration[Any]

    def __iter__(self) -> Iterator[float]:
        return chain.from_iterable(starmap(repeat, self._mapping.counts.items()))

    def __contains__(self, cost: object) -> bool:
        return cost in list(self._mapping.counts)


class Items(ItemsView[Any, float]):
    _mapping: Exploration[Any]

    def __iter__(self) -> Iterator[tuple[Any, float]]:
        return zip(self._mapping, self._mapping.values(), strict=True)
