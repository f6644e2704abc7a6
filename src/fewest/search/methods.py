"""From the options of a search to the solver that carries it out."""

from __future__ import annotations

from fewest._system.errors import InputError, listed, one_of, quoted, real_number
from fewest._system.hints import NamedTuple
from fewest.search.problem import Problem, defines, is_reversible
from fewest.search.puzzle import Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from fewest.search.algorithm import Algorithm
    from fewest.search.limits import Limits
    from fewest.search.space import Space

    Heuristic: TypeAlias = str | Callable[[Any], float] | None

ALGORITHMS = ("bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "idastar", "bidirectional")
INFORMED = ("greedy", "astar", "wastar", "idastar")
DEFAULT_WEIGHT, MAX_WEIGHT = 2.0, 1e6


class Method(NamedTuple):
    """How to search, as the caller asked."""

    algorithm: str
    heuristic: Heuristic
    admissible: bool
    weight: float | None
    tree_search: bool


class Guide(NamedTuple):
    """A heuristic: one of a puzzle's own, by name, or a Python function."""

    name: str | None
    function: Callable[[Any], float] | None
    admissible: bool


UNGUIDED = Guide(None, None, True)


def checked(problem: Problem[Any, Any], method: Method) -> Method:
    """The method, less a heuristic that `auto` must not trust."""
    if not isinstance(problem, Problem):
        raise InputError(f"{quoted(problem)} is no problem; give an instance of fewest.Problem.")
    if method.algorithm != "auto":
        own = problem._algorithms if isinstance(problem, Puzzle) else ()
        one_of("algorithm", method.algorithm, ("auto", *ALGORITHMS, *own))
    if method.weight is not None:
        real_number("weight", method.weight, 1, MAX_WEIGHT)
    trusted = method.heuristic is None or guide_for(problem, method).admissible
    return method if trusted or method.algorithm != "auto" else method._replace(heuristic=None)


def guide_for(problem: Problem[Any, Any], method: Method) -> Guide:
    chosen = method.heuristic
    if callable(chosen):
        return Guide(getattr(chosen, "__name__", "function"), chosen, method.admissible)
    if isinstance(problem, Puzzle):
        names = problem._heuristics()
        usual = problem._usual_heuristic(method.algorithm)
        name = usual if chosen is None else one_of("heuristic", chosen, names)
        return Guide(name, None, names[name])
    if not defines(problem, "heuristic"):
        if chosen is None:
            return UNGUIDED
    elif chosen in (None, "heuristic"):
        return Guide("heuristic", problem.heuristic, bool(problem.admissible) or method.admissible)
    raise InputError(f"This problem has no heuristic named {quoted(chosen)}; pass a function.")


def exact_choice(problem: Problem[Any, Any], method: Method, guide: Guide) -> str:
    """The engine's fastest algorithm that is sure to find a cheapest solution."""
    if isinstance(problem, Puzzle) and method.heuristic is None:
        return problem._engine_choice()
    if guide.name is not None and guide.admissible:
        return "astar"
    if not problem.equal_costs:
        return "ucs"
    # With a goal test of its own, a problem may have nearer goals than its `goal`.
    backwards = is_reversible(problem)
    return "bidirectional" if backwards and not defines(problem, "is_goal") else "bfs"


def space_for(problem: Problem[Any, Any], guide: Guide, limits: Limits) -> Space:
    if isinstance(problem, Puzzle) and guide.function is None:
        return problem._space(guide.name, limits)

    from fewest.search.adapters import GuidedSpace, PythonSpace

    if isinstance(problem, Puzzle) and guide.function is not None:
        return GuidedSpace(problem._space(None, limits), guide.function)
    return PythonSpace(problem, guide.function, limits)


def engine_plan(problem: Problem[Any, Any], method: Method) -> tuple[str, Guide]:
    """The algorithm of the engine that will run, and its heuristic."""
    name, guide = method.algorithm, guide_for(problem, method)
    if name == "auto":
        name = exact_choice(problem, method, guide)
    elif name not in ALGORITHMS:
        raise InputError(f"{name} cannot be stepped through; use {listed(ALGORITHMS)}.")
    return name, guide if name in INFORMED else UNGUIDED


def build(name: str, space: Space, guide: Guide, method: Method) -> Algorithm:
    # Each module is imported when first used: a short run of `auto` needs none of them.
    arguments = (space, name, guide.name, guide.admissible, method.tree_search)
    if name in ("dfs", "ids", "idastar"):
        import fewest.search.depth_first as depth_first

        return depth_first.DepthFirst(*arguments)
    if name in ("bfs", "bidirectional"):
        import fewest.search.breadth_first as breadth_first

        if name == "bfs":
            return breadth_first.BreadthFirst(*arguments)
        if not space.reversible:
            raise InputError(
                "bidirectional needs one goal state and predecessors, and this problem cannot be "
                "walked backwards; use bfs or astar."
            )
        return breadth_first.Bidirectional(*arguments)

    import fewest.search.best_first as best_first

    weight = DEFAULT_WEIGHT if method.weight is None else float(method.weight)
    return best_first.BestFirst(
        *arguments, g_weight=name != "greedy", h_weight=weight if name == "wastar" else 1
    )
