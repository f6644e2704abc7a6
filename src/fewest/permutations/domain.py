"""A permutation puzzle, as a search needs it."""

from __future__ import annotations

from types import MappingProxyType

from fewest.permutations.dense import DenseTable, dense_table
from fewest.permutations.notation import Setup
from fewest.permutations.patterns import FIXED_SIZE, tables_for
from fewest.permutations.solver import ANYTIME, OPTIMAL, AnytimeSolver, OptimalSolver
from fewest.permutations.space import PermutationSpace
from fewest.search.domain import Domain, Heuristic
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.search.space import Space


class PermutationsDomain(Domain):
    solver_names = MappingProxyType({OPTIMAL: "auto", ANYTIME: "anytime"})
    extra_algorithms = ("anytime",)

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def heuristics(self) -> dict[str, bool]:
        return {"pattern": True, "sum": False}

    def default_heuristic(self, algorithm: str) -> str:
        return "sum" if algorithm in ("beam", "greedy") else "pattern"

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        if heuristic is None or not self.setup.rules.moves:
            return PermutationSpace(self.setup, limits)
        tables = tables_for(self.setup.rules)
        patterns = tables.overlapping if heuristic == "sum" else tables.covering(FIXED_SIZE)
        database = tables.database(patterns, limits)
        return PermutationSpace(self.setup, limits, database, heuristic == "sum")

    def solver(self, algorithm: str, limits: Limits) -> Solver:
        if algorithm == "anytime":
            return AnytimeSolver(self, self.setup, limits, ANYTIME)
        return OptimalSolver(self, self.setup, limits)

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        return "bidirectional"

    def dense_table(self, limits: Limits, max_cost: float, to_goal: bool) -> DenseTable | None:
        return dense_table(self.setup, limits, max_cost, to_goal)
