"""The passes of IDA* for a variant, with the tables of labellings.py."""

from __future__ import annotations

from typing import Any

from fewest.tiles.goals import ANY
from fewest.tiles.optimal.prover import Prover
from fewest.tiles.variants.idastar import Pass, Tree
from fewest.tiles.variants.tables import Views


class VariantProver(Prover):
    pass_class: Any = Pass

    def begin(self) -> Tree:
        solver, (rows, columns, home) = self.solver, self.solver.shape
        groups = solver.variant.groups
        if solver.variant.multi_tile or (groups and groups[home] == ANY):
            self.step = 1
        else:  # The blank takes one step with each move, and must end at home.
            blank = solver.tiles.index(home)
            steps = sum(divmod(blank, columns)) - sum(divmod(home, columns))
            solver.lower_bound += (steps - solver.lower_bound) % 2
        self.usual_growth = (rows * columns) ** 0.5 - 0.5 if solver.variant.multi_tile else 4.0
        return Tree(solver, Views(solver.targets, []), solver.tiles)

    def best_tree(self, seconds: float) -> Tree:
        from fewest.tiles.patterns.cache import worthwhile_tier
        from fewest.tiles.variants.labellings import tiers_for, views_of

        solver = self.solver
        tier = worthwhile_tier(tiers_for(solver.shape, solver.variant), seconds, solver.limits)
        if tier != self.tier:
            self.tier, self.passes, self.expected_size = tier, [], 0.0
        views = views_of(solver.shape, solver.variant, solver.targets, tier, solver.limits)
        return Tree(solver, views, solver.tiles)
