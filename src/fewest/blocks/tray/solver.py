"""What `auto` does with a tray: the planner looks for the safest board, and the exact search has
the last word on the cost, and on whether the tray can be placed at all."""

from __future__ import annotations

from math import inf

from fewest._system.errors import LimitReached
from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.blocks.tray.branch_and_bound import TraySearch
from fewest.blocks.tray.judgement import judge_for
from fewest.blocks.tray.planner import TrayPlanner
from fewest.search.limits import Limits
from fewest.search.solver import Solver


class TraySolver(Solver):
    def __init__(
        self, rules: Rules, start: Position, limits: Limits, name: str, is_exact: bool
    ) -> None:
        super().__init__(limits, name)
        self.rules, self.start, self.is_exact = rules, start, is_exact

    def run(self) -> None:
        rules = self.rules
        if sum(filter(None, self.start.counts)) > self.limits.max_depth:
            raise LimitReached("depth")
        judge = judge_for(rules.rows, rules.columns, rules.boxes)
        plan = TrayPlanner(self, rules, self.start).run(judge)
        if plan is None or self.is_exact:
            plan = TraySearch(self, rules, self.start).run(plan[2] if plan else inf) or plan
        if plan is None:
            self.unsolvable("Every order and place was ruled out: the pieces cannot all be placed.")
        else:
            self.solved(*plan, self.is_exact)
