"""From a Method to the algorithm of the engine that carries it out."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, LimitReached, listed
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.options import ALGORITHMS, Method
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from fewest.search.algorithms.algorithm import Algorithm


class StoppedAtSetUp(Solver):
    """Stands in for an algorithm that reached a limit while its space was being made."""

    limit: str

    def run(self) -> None:
        raise LimitReached(self.limit)

    step = run


@cache
def algorithm_class(home: str) -> type[Algorithm]:
    """Each module is imported when first used."""
    module, member = home.split(".")
    found: type[Algorithm] = getattr(
        __import__(f"fewest.search.algorithms.{module}", fromlist=[member]), member
    )
    return found


def engine_solver(
    method: Method, limits: Limits, in_steps: bool = False
) -> Algorithm | StoppedAtSetUp:
    domain, name, heuristic = method.domain, method.algorithm, method.heuristic()
    may_be_lean = name == "auto" and not (in_steps or method.tree_search)
    if name == "auto":
        name = domain.exact_algorithm(heuristic) if method.asked_heuristic is None else "astar"
    elif name not in ALGORITHMS:
        raise InputError(f"Search cannot run {name} step by step. Use {listed(ALGORITHMS)}.")
    listing = ALGORITHMS[name]
    if not listing.is_informed:
        heuristic = NO_HEURISTIC
    try:
        space = domain.space(heuristic, limits)
    except LimitReached as reached:
        stopped = StoppedAtSetUp(limits, name, heuristic.name)
        stopped.limit = reached.limit
        return stopped
    home = (may_be_lean and listing.lean_home) or listing.home
    algorithm = algorithm_class(home)(space, name, heuristic, method)
    algorithm.claims_nothing = not domain.has_optimum
    if warning := domain.before_engine():
        limits.reporter = algorithm.status_report
        limits.report(warning)
    return algorithm
