"""Fits the weights by which a Woody Block board is judged: python tools/fit_trays.py

    danger(board) = the mean, over trays, of 1 if the tray does not fit, else 0.8 danger(next board)

This is fitted value iteration on that equation, with danger = exp(weights . features + constant).
Deaths are rare, and boards close to one teach the most. So each board of a population plays a few
trays, and the next population is drawn from the boards that they leave, the dangerous ones more
often. It writes weights.py, and needs the `test` extra.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy import optimize

from fewest.blocks.pieces import Piece, Position, pieces_from
from fewest.blocks.rules import Rules
from fewest.blocks.tray import weights as weights_module
from fewest.blocks.tray.judge import FEATURES
from fewest.blocks.tray.judgement import judge_with
from fewest.blocks.tray.planner import TrayPlanner
from fewest.search.limits import Limits
from fewest.search.solver import Solver

# The side, whether there are boxes, the set, the generations in each round, and the rounds.
GAMES = {
    "woodoku": (9, True, "woodoku", 20, 12),
    "8x8": (8, False, "full", 14, 30),
    "10x10": (10, False, "full", 8, 24),
}
POPULATION, TRAYS = 150, 8
DISCOUNT = 0.8
TILTS = 0.7, 1.0  # In each population, a board is drawn in proportion to its danger to this power,
TILT_CEILING = 0.05  # up to this danger.
QUICK = 8
DEATH = [np.nan] * len(FEATURES)
FIRST_GUESS = {"filled": 0.1, "gaps": 0.1, "corners": 0.05, "squeezed": 0.05, "used_boxes": 0.1}


def play(game, quick, weights, constant, population, tilt, seed):
    """The features of many boards, and of those that their trays leave (NaN for a death); the last
    population; and the deaths for each tray of a real game.

    A population has each board's share of a real game, which undoes the tilt."""
    side, boxes, dealt, generations, _ = GAMES[game]
    judge, random = (
        judge_with(side, side, boxes, dealt, quick, weights),
        np.random.default_rng(seed),
    )
    shapes = [Piece(shape) for piece in pieces_from(dealt) for shape in piece.shapes]
    (boards, shares), before, after, death_rates = population, [], [], []
    for _ in range(generations):
        left = []
        for rows in boards:
            before.append(judge.features(Position(rows, ())))
            for tray in random.integers(len(shapes), size=(TRAYS, 3)):
                rules = Rules(side, side, tuple(shapes[i] for i in tray), True, "survive", boxes)
                planner = TrayPlanner(Solver(Limits(), "fit"), rules, Position(rows, rules.counts))
                plan = planner.plan(0) if planner.run(judge) else None
                left.append(plan and plan[0][-1].rows)
                after.append(judge.features(Position(left[-1], ())) if plan else DEATH)
        danger = np.exp(np.array(after[-len(left) :]) @ weights + constant)
        shares = np.repeat(shares / shares.sum() / TRAYS, TRAYS)
        death_rates.append(shares[np.isnan(danger)].sum())
        boost = np.nan_to_num(np.minimum(danger, TILT_CEILING) ** tilt)
        odds = np.cumsum(shares * boost)
        drawn = odds.searchsorted((np.arange(POPULATION) + random.random()) / POPULATION * odds[-1])
        boards, shares = [left[place] for place in drawn], 1 / boost[drawn]
    after = np.array(after).reshape(len(before), TRAYS, -1)
    return np.array(before), after, (boards, shares), np.mean(death_rates)


def regression(features, targets):
    """Tweedie's, with the power 1.5: between caring for all boards alike and for the worst."""
    mean, spread = features.mean(0), features.std(0) + 1e-9
    columns = np.c_[(features - mean) / spread, np.ones(len(features))]
    scale = np.sqrt(targets.mean())

    def loss(weights):
        root = np.exp(columns @ weights / 2)
        ridge = np.r_[weights[:-1], 0] * 2e-3
        value = 2 * (targets / root + root).mean() / scale + ridge @ weights / 2
        return value, (root - targets / root) @ columns / len(targets) / scale + ridge

    start = np.r_[np.zeros(features.shape[1]), np.log(targets.mean())]
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x
    return found[:-1] / spread, found[-1] - found[:-1] / spread @ mean


def fit(game, pool):
    (side, *_, rounds), data = GAMES[game], []
    weights, constant = np.array([FIRST_GUESS.get(name, 0.0) for name in FEATURES]), -14.0
    quick = weights[:QUICK]
    populations = [([("." * side,) * side] * POPULATION, np.ones(POPULATION))] * len(TILTS)
    for number in range(rounds):
        seeds = [(number, place) for place in range(len(TILTS))]
        work = partial(play, game, quick, weights, constant)
        played = list(pool.map(work, populations, TILTS, seeds))
        data += played
        latest = data[len(data) // 3 :]
        before, after = (np.concatenate([part[place] for part in latest]) for place in (0, 1))
        populations = [part[2] for part in played]
        for _ in range(2):
            danger = DISCOUNT * np.minimum(np.exp(after @ weights + constant), 1)
            weights, constant = regression(before, np.nan_to_num(danger, nan=1).mean(1))
        quick = np.linalg.lstsq(np.c_[before[:, :QUICK], np.ones(len(before))], before @ weights)[0]
        quick = quick[:QUICK]
        print(
            game,
            number,
            "deaths in a million trays:",
            [round(1e6 * p[3]) for p in played],
            flush=True,
        )
    return quick, weights


def main():
    with ProcessPoolExecutor() as pool:
        fitted = [fit(game, pool) for game in GAMES]
    with open(weights_module.__file__, "w") as file:
        print(
            '"""Each feature\'s weight in each game, as tools/fit_trays.py writes them."""\n',
            file=file,
        )
        print(f"GAMES = {tuple(GAMES)}".replace("'", '"'), file=file)
        for name, games in zip(
            ("QUICK_WEIGHTS", "WEIGHTS"), zip(*fitted, strict=True), strict=True
        ):
            rows = zip(FEATURES, np.round(np.transpose(games), 4).tolist(), strict=False)
            lines = "".join(f'    "{feature}": {tuple(row)},\n' for feature, row in rows)
            print(f"{name} = {{\n{lines}}}", file=file)


if __name__ == "__main__":
    main()
