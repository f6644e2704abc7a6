"""`solve` runs a search to its end, and `Search` runs it an expansion at a time."""

from __future__ import annotations

from fewest._system.errors import Stop
from fewest._system.hints import Generic, Move, State
from fewest.search import methods
from fewest.search.limits import Limits
from fewest.search.methods import Method
from fewest.search.puzzle import Puzzle
from fewest.search.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Literal

    from fewest._system.watch import Cancel, Progress
    from fewest.search.algorithm import Algorithm
    from fewest.search.problem import Problem
    from fewest.search.result import Result


def solve(
    problem: Problem[State, Move],
    *,
    algorithm: str = "auto",
    heuristic: str | Callable[[State], float] | None = None,
    admissible: bool = False,
    weight: float | None = None,
    tree_search: bool = False,
    max_depth: int | None = None,
    max_expanded: int | None = None,
    max_seconds: float | None = None,
    max_memory: int | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Result[State, Move]:
    """Searches for the cheapest way from a problem's start to a goal.

    No solution is a status of the Result, and so is a limit; only bad input raises.

    >>> import fewest
    >>> result = fewest.solve(fewest.Ladder("cold", "warm"), algorithm="astar")
    >>> result.status, result.depth, result.optimal
    ('solved', 4, True)
    """
    method = methods.checked(problem, Method(algorithm, heuristic, admissible, weight, tree_search))
    limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel)
    puzzle = problem if isinstance(problem, Puzzle) else None
    solver: Solver | None = None
    if puzzle is not None and (
        algorithm in puzzle._algorithms
        or (algorithm == "auto" and method.heuristic is None and not tree_search)
    ):
        solver = puzzle._solver(algorithm, limits)
    if solver is None:
        solver = engine_solver(problem, method, limits)
    result = solver.drive(solver.run, puzzle)
    assert result is not None
    return result


class Unstarted(Solver):
    """Stands in for an algorithm that reached a limit while its space was being set up."""

    limit: str

    def run(self) -> None:
        raise Stop(self.limit)

    step = run


def engine_solver(
    problem: Problem[Any, Any], method: Method, limits: Limits
) -> Algorithm | Unstarted:
    name, guide = methods.engine_plan(problem, method)
    try:
        space = methods.space_for(problem, guide, limits)
    except Stop as reached:
        unstarted = Unstarted(limits, name, guide.name)
        unstarted.limit = reached.limit
        return unstarted
    algorithm = methods.build(name, space, guide, method)
    if isinstance(problem, Puzzle) and (warning := problem._before_engine()):
        limits.reporter = algorithm.status_report
        limits.report(warning)
    return algorithm


class Search(Generic[State, Move]):
    """A search that advances one expansion for each call of `step`. It takes `solve`'s options.

    >>> import fewest
    >>> search = fewest.Search(fewest.Ladder("cat", "cot"), algorithm="astar")
    >>> search.step(), search.state, search.g, search.h
    ('ongoing', 'cat', 0, 1)
    >>> search.step(), search.result.states
    ('solved', ('cat', 'cot'))
    """

    __module__ = "fewest"

    state: State | None = None
    """The state that was expanded last. `g`, `h` and `depth` are its own."""
    g: float | None = None
    h: float | None = None
    depth: int | None = None
    expanded = generated = max_frontier = 0
    result: Result[State, Move] | None = None
    """None until the search has ended."""

    def __init__(
        self,
        problem: Problem[State, Move],
        *,
        algorithm: str = "auto",
        heuristic: str | Callable[[State], float] | None = None,
        admissible: bool = False,
        weight: float | None = None,
        tree_search: bool = False,
        max_depth: int | None = None,
        max_expanded: int | None = None,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        method = methods.checked(
            problem, Method(algorithm, heuristic, admissible, weight, tree_search)
        )
        limits = Limits(max_depth, max_expanded, max_seconds, max_memory, jobs, progress, cancel)
        self._puzzle = problem if isinstance(problem, Puzzle) else None
        self._idle = [engine_solver(problem, method, limits)]
        limits.pause()

    def step(self) -> Literal["ongoing", "solved", "unsolvable", "limit"]:
        """Expands one state. Time between steps does not count as the search's."""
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
            if not algorithm.finished and not isinstance(algorithm, Unstarted):
                self.state, self.g, self.h, self.depth = algorithm.last_expanded()

        algorithm.limits.resume()
        self.result = algorithm.drive(advance, self._puzzle)
        algorithm.limits.pause()
        self.expanded, self.generated = algorithm.expanded, algorithm.generated
        self.max_frontier = algorithm.max_frontier
        if self.result is not None:
            return self.result.status
        self._idle.append(algorithm)
        return "ongoing"
