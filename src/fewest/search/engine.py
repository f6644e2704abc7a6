"""From a Method to the algorithm of the engine that carries it out."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, LimitReached, listed
from fewest.search.domain import NO_HEURISTIC
from fewest.search.limits import Limits
from fewest.search.options import ALGORITHMS, INFORMED, Method
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from fewest.search.algorithms.algorithm import Algorithm

CLASSES = {
    "bfs": ("breadth_first", "BreadthFirst"),
    "dfs": ("depth_first", "DepthFirst"),
    "ids": ("iterative_deepening", "IterativeDeepening"),
    "ucs": ("best_first", "UniformCost"),
    "greedy": ("best_first", "Greedy"),
    "astar": ("best_first", "AStar"),
    "wastar": ("best_first", "WeightedAStar"),
    "idastar": ("idastar", "IDAStar"),
    "anytime": ("anytime", "Anytime"),
    "bidirectional": ("bidirectional", "Bidirectional"),
}


class StoppedAtSetUp(Solver):
    """Stands in for an algorithm that reached a limit while its space was being made."""

    limit: str

    def run(self) -> None:
        raise LimitReached(self.limit)

    step = run


@cache
def algorithm_class(name: str) -> type[Algorithm]:
    """Each module is imported when first used."""
    module, member = CLASSES[name]
    found: type[Algorithm] = getattr(
        __import__(f"fewest.search.algorithms.{module}", fromlist=[member]), member
    )
    return found


def engine_solver(method: Method, limits: Limits) -> Algorithm | StoppedAtSetUp:
    domain, name, heuristic = method.domain, method.algorithm, method.heuristic()
    if name == "auto":
        name = domain.exact_algorithm(heuristic) if method.asked_heuristic is None else "astar"
    elif name not in ALGORITHMS:
        raise InputError(f"{name} cannot be stepped through; use {listed(ALGORITHMS)}.")
    if name not in INFORMED:
        heuristic = NO_HEURISTIC
    try:
        space = domain.space(heuristic, limits)
    except LimitReached as reached:
        stopped = StoppedAtSetUp(limits, name, heuristic.name)
        stopped.limit = reached.limit
        return stopped
    algorithm = algorithm_class(name)(space, name, heuristic, method)
    algorithm.claims_nothing = not domain.has_optimum
    if warning := domain.before_engine():
        limits.reporter = algorithm.status_report
        limits.report(warning)
    return algorithm
