"""A second opinion on dangerous boards: each is tried against the same sample of next trays."""

from __future__ import annotations

from functools import cache
from random import Random

from fewest.blocks.cells import Rows
from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.blocks.tray.games import Game, sample_trays
from fewest.blocks.tray.judge import Judge
from fewest.blocks.tray.planner import TrayPlanner
from fewest.search.limits import Limits
from fewest.search.solver import Solver

TRAYS = 32
RIVALRY = 1.6  # A board is worth a trial if its danger is within this factor of the least.
TRUST = 0.5  # the share of the trial in the final estimate, beside that of the network


@cache
def trial_trays(game: Game) -> list[tuple[Rules, float]]:
    return sample_trays(game, TRAYS, Random(0))


def danger_ahead(game: Game, judge: Judge, rows: Rows) -> float:
    solver, total, trays = Solver(Limits(), "lookahead"), 0.0, trial_trays(game)
    for rules, weight in trays:
        planner = TrayPlanner(solver, rules, Position(rows, rules.counts))
        total += weight * (game.discount * min(planner.danger(0), 1) if planner.run(judge) else 1)
    return total / sum(weight for _, weight in trays)


def safest_plan(game: Game, judge: Judge, planner: TrayPlanner, count: int) -> int:
    """The place of the plan to follow, among those that the planner offers."""
    least = planner.danger(0)
    if least < judge.alarm:
        return 0
    rivals = [place for place in range(count) if planner.danger(place) <= RIVALRY * least]

    def danger(place: int) -> float:
        ahead = danger_ahead(game, judge, planner.plan(place)[0][-1].rows)
        return TRUST * ahead + (1 - TRUST) * planner.danger(place)

    return min(rivals, key=danger) if len(rivals) > 1 else 0
