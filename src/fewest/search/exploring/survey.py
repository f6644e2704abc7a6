"""What an exploration covers: the problem, where it starts, and how its states are held."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from threading import RLock
from typing import Any

from fewest._system.errors import InputError, OutOfMemory, quoted
from fewest.search.domain import NO_HEURISTIC, DenseTable
from fewest.search.exploring.backwards import costs_to_goal
from fewest.search.exploring.cost_table import CostTable
from fewest.search.exploring.explorers import explorer_for
from fewest.search.limits import Limits
from fewest.search.problem import Problem, start_of
from fewest.search.puzzle import domain_of
from fewest.search.quotient import Quotient
from fewest.search.space import Space


class Survey:
    """`starts` are real states. With `canonical`, the table holds those of the `quotient`."""

    def __init__(
        self,
        problem: Problem[Any, Any],
        starts: Iterable[Any] | None,
        canonical: Callable[[Any], Hashable] | None,
    ) -> None:
        domain_of(problem)  # refuses what is no problem
        self.problem, self.has_own_starts = problem, starts is not None
        self.starts = [start_of(problem)] if starts is None else checked_starts(starts)
        self.quotient = None if canonical is None else Quotient(problem, canonical, self.starts[0])
        self.turn = RLock()  # The space has scratch memory, and `to_goal` shares it.

    def space(self, limits: Limits) -> Space:
        domain = domain_of(self.problem)
        if not hasattr(self.problem, "start"):
            twin = copy(self.problem)
            vars(twin)["start"] = self.starts[0]
            domain = domain_of(twin)
        if self.quotient is not None:
            domain = domain_of(domain.compiled_alike(self.quotient))
        return domain.space(NO_HEURISTIC, limits)

    def dense_table(
        self, limits: Limits, max_cost: float, to_goal: bool = False
    ) -> DenseTable | None:
        if self.has_own_starts or self.quotient is not None:
            return None
        return domain_of(self.problem).dense_table(limits, max_cost, to_goal)

    def whole_table(self, max_cost: float, to_goal: bool) -> CostTable | DenseTable:
        """One that has been dense before. It is made with no limit but that on memory."""
        if dense := self.dense_table(Limits(), max_cost, to_goal):
            if dense.limit == "memory":
                raise OutOfMemory("memory")
            return dense
        explorer = explorer_for(self.space(Limits()), max_cost)
        if explorer.explore() == "memory":
            raise OutOfMemory("memory")
        return costs_to_goal(explorer.table, False) if to_goal else explorer.table

    def wrap(self, state: Any) -> Any:
        return state if self.quotient is None else self.quotient.wrap(state)

    def unwrap_all(self, states: list[Any]) -> list[Any]:
        return states if self.quotient is None else list(map(self.quotient.unwrap, states))

    def roots(self) -> list[Any] | None:
        """For an Explorer."""
        return list(map(self.wrap, self.starts)) if self.has_own_starts else None


def checked_starts(starts: Iterable[Any]) -> list[Any]:
    if isinstance(starts, str | bytes) or not isinstance(starts, Iterable):
        raise InputError(f"`starts` must be a list of states, such as [{quoted(starts)}].")
    if not (states := list(starts)):
        raise InputError("`starts` is empty. Give at least one state.")
    return states
