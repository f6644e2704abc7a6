"""What `auto` does with a tray: the planner looks for the safest board, and the exact search has
the last word on the cost, and on whether the tray can be placed at all."""

from __future__ import annotations

from math import inf

from fewest._system.errors import LimitReached
from fewest.blocks.pieces import Position
from fewest.blocks.rules import GOALS, Rules
from fewest.blocks.tray.branch_and_bound import TraySearch
from fewest.blocks.tray.games import game_for
from fewest.blocks.tray.judgement import judge_for
from fewest.blocks.tray.lookahead import safest_plan
from fewest.blocks.tray.planner import TrayPlanner
from fewest.search.limits import Limits
from fewest.search.solver import Solver


class TraySolver(Solver):
    def __init__(
        self, rules: Rules, start: Position, limits: Limits, name: str, combo: int
    ) -> None:
        super().__init__(limits, name)
        self.rules, self.start, self.combo = rules, start, combo

    def run(self) -> None:
        rules, goal, plan = self.rules, GOALS[self.rules.goal], None
        if sum(filter(None, self.start.counts)) > self.limits.max_depth:
            raise LimitReached("depth")
        board = rules.rows, rules.columns, rules.boxes
        game = game_for(*board, goal) if rules.vanish else None
        judge, planner = judge_for(*board, game), TrayPlanner(self, rules, self.start)
        if count := planner.run(judge, self.combo, game.effort if game else 1):
            place = safest_plan(game, judge, planner, count) if game and goal == "survive" else 0
            plan = planner.plan(place)
        if plan is None or not rules.is_judged:
            plan = TraySearch(self, rules, self.start).run(plan[2] if plan else inf) or plan
        if plan is None:
            self.unsolvable(
                "The pieces cannot all be placed. The search ruled out every order and every place."
            )
        else:
            self.solved(*plan, not rules.is_judged)
