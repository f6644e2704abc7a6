"""A Domain is all that a search needs to know of a problem. How it is shown is no part of that."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Protocol

from fewest._system.errors import InputError, one_of, quoted, warn
from fewest.search.limits import Limits
from fewest.search.problem import Problem, defines, is_reversible
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fewest.search.space import Space


class DenseTable(Protocol):
    """A puzzle's own stand-in for a CostTable, where it has one goal and every state can reach
    every other. `limit` is the one that ended the exploration."""

    limit: str | None

    @property
    def size(self) -> int: ...
    @property
    def most_moves(self) -> int: ...
    def counts(self) -> dict[float, int]: ...
    def cost(self, state: object) -> float | None: ...
    def states(self, start: int, end: int) -> list[Any]: ...
    def on_cheapest_paths(self, target: object) -> set[Any]: ...


class Heuristic:
    """One of a domain's own, by name, or a Python function."""

    def __init__(
        self, name: str | None, admissible: bool, function: Callable[[Any], float] | None = None
    ) -> None:
        self.name, self.admissible, self.function = name, admissible, function


NO_HEURISTIC = Heuristic(None, True)
UNTRUSTED = (
    "auto ignores the heuristic {}, because it is not known to be admissible (never to "
    'overestimate). To use it anyway, give `algorithm="astar"`.'
)


class Domain:
    """A puzzle fills in `heuristics` and `own_space`, and the rest where it knows better."""

    solver_names: Mapping[str, str] = MappingProxyType({})
    """What a Result calls the puzzle's own solvers, and the algorithm that asks for each."""
    extra_algorithms: tuple[str, ...] = ()
    """The names, besides `auto`, that `solver` takes."""
    has_optimum = True
    """False where the goal is a judgement, so that a least cost proves nothing."""
    is_compiled = True
    shared: object = None
    """A large, immutable object that many instances have in common."""

    def heuristics(self) -> dict[str, bool]:
        """Each one's name, and whether it is admissible. The first is the `heuristic` method's."""
        raise NotImplementedError

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        raise NotImplementedError

    def solver(self, algorithm: str, limits: Limits) -> Solver | None:
        """The puzzle's own solver; None leaves the job to the engine."""
        return None

    def solver_on(self, executor: Executor, algorithm: str, limits: Limits) -> Solver | None:
        """One for `auto` or `anytime` that spreads its work over an executor, if there is one."""
        return None

    def default_heuristic(self, algorithm: str) -> str:
        return next(iter(self.heuristics()))

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        """The engine's fastest that is sure to find a cheapest solution."""
        return "astar"

    def before_engine(self) -> str | None:
        """Refuses a job that the engine cannot do. Gives a warning, where one is due."""
        return None

    def dense_table(self, limits: Limits, max_cost: float, to_goal: bool) -> DenseTable | None:
        """The costs from the start, or to the goal, if the puzzle can number all its states. None
        leaves the job to the engine."""
        return None

    def compiled_alike(self, wrapper: Problem[Any, Any]) -> Problem[Any, Any]:
        """Returns a problem that wraps this one, compiled if `jit` has compiled this one."""
        return wrapper

    def heuristic(self, name: str | None, algorithm: str, promised: bool) -> Heuristic:
        """`promised` is the caller's word that it is admissible; a puzzle knows for itself."""
        names = self.heuristics()
        if name is None:
            name = self.default_heuristic(algorithm)
        return Heuristic(one_of("heuristic", name, names), names[name])

    def space(self, heuristic: Heuristic, limits: Limits) -> Space:
        if heuristic.function is None:
            return self.own_space(heuristic.name, limits)

        from fewest.search.python_space import PythonHeuristicSpace

        return PythonHeuristicSpace(self.own_space(None, limits), heuristic.function)


class PythonDomain(Domain):
    """That of a user's Problem."""

    is_compiled = False

    def __init__(self, problem: Problem[Any, Any]) -> None:
        self.problem = problem

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        if heuristic.name is not None and heuristic.admissible:
            return "astar"
        # Whoever has set `admissible` to False knows.
        owners = [self.problem, *type(self.problem).__mro__]
        if heuristic.name and not any("admissible" in vars(o) for o in owners if o is not Problem):
            warn(f"{UNTRUSTED.format('method')} If it never overestimates, set admissible = True.")
        if not self.problem.equal_costs:
            return "ucs"
        # With a goal test of its own, a problem may have nearer goals than its `goal`.
        one_goal = not defines(self.problem, "is_goal")
        return "bidirectional" if one_goal and is_reversible(self.problem) else "bfs"

    def heuristic(self, name: str | None, algorithm: str, promised: bool) -> Heuristic:
        problem = self.problem
        if defines(problem, "heuristic") and name in (None, "heuristic"):
            return Heuristic("heuristic", bool(problem.admissible) or promised, problem.heuristic)
        if name is None:
            return NO_HEURISTIC
        raise InputError(f"This problem has no heuristic named {quoted(name)}. Pass a function.")

    def space(self, heuristic: Heuristic, limits: Limits) -> Space:
        import fewest.search.python_space as python_space

        return python_space.PythonSpace(self.problem, heuristic.function, limits)
