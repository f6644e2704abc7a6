"""A user's own algorithm, in a comparison: its expansions are counted, and its path is checked."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from fewest._system.errors import InputError, LimitReached, quoted
from fewest.search.limits import Limits
from fewest.search.options import limits_in
from fewest.search.problem import Problem, defines
from fewest.search.puzzle import presenter_factory_of
from fewest.search.result import Result
from fewest.search.solver import Solver


class Counted(Problem[Any, Any]):
    """A problem that tells a solver of each expansion, and is otherwise the same."""

    def __init__(self, problem: Problem[Any, Any], solver: OwnSolver) -> None:
        own = vars(self)
        own["_original"] = problem
        for name in ("start", "admissible", "equal_costs", "reversible"):
            own[name] = getattr(problem, name)
        for name in filter(partial(defines, problem), ("is_goal", "heuristic")):
            own[name] = getattr(problem, name)
        for name in filter(partial(defines, problem), ("successors", "predecessors")):
            own[name] = partial(solver.expand, getattr(problem, name))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(vars(self)["_original"], name)


class OwnSolver(Solver):
    def __init__(
        self, problem: Problem[Any, Any], function: Callable[[Any], Any], limits: Limits
    ) -> None:
        super().__init__(limits, getattr(function, "__name__", "solver"))
        self.problem, self.function = problem, function
        self.own_seconds: float | None = None

    def expand(self, method: Callable[[Any], Iterable[Any]], state: object) -> list[Any]:
        if self.expanded >= self.limits.max_expanded:
            raise LimitReached("expanded")
        self.limits.check()
        steps = list(method(state))
        self.expanded, self.generated = self.expanded + 1, self.generated + len(steps)
        return steps

    def run(self) -> None:
        path = self.function(Counted(self.problem, self))
        self.own_seconds = self.limits.seconds()
        if path is None:
            self.stopped("solver", f"{self.name} gave up, which proves nothing.")
            return
        states = self.from_the_start(path)
        moves, costs = [], []
        for number in range(1, len(states)):
            before, after = states[number - 1 : number + 1]
            ways = [way for way in self.problem.successors(before) if way[1] == after]
            if not ways:
                raise InputError(
                    f"Step {number} of the path from {self.name} is not a move: {quoted(before)} "
                    f"to {quoted(after)}. Return the states in order."
                )
            move, states[number], cost = min(ways, key=lambda way: way[2])
            moves.append(move)
            costs.append(cost)
        if not self.problem.is_goal(states[-1]):
            raise InputError(
                f"The path from {self.name} ends at {quoted(states[-1])}, which is not a goal."
            )
        if len(moves) > self.limits.max_depth:
            raise LimitReached("depth")
        self.solved(states, moves, sum(costs), False)

    def from_the_start(self, path: Any) -> list[Any]:
        is_sequence = hasattr(path, "__iter__") and not isinstance(path, str)
        states = list(path) if is_sequence else []
        if states[:1] != [self.problem.start]:
            raise InputError(
                f"{self.name} returned {quoted(path)}. Return None, or a list of states that "
                "begins with the start."
            )
        return [self.problem.start, *states[1:]]

    def search_seconds(self) -> float:
        return self.limits.seconds() if self.own_seconds is None else self.own_seconds


def solve_with(
    problem: Problem[Any, Any], solver: Callable[[Any], Any], **options: Any
) -> Result[Any, Any]:
    own = OwnSolver(problem, solver, limits_in(options))
    result = own.drive(own.run, presenter_factory_of(problem), problem, own.name)
    assert result is not None
    return result
