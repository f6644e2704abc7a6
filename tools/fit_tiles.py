"""Fits the weights by which a beam judges a sliding-tile board: python tools/fit_tiles.py

    weights = d(d + 3) for each tile that is d moves from home
    for each round:
        solve seeded random boards with a beam
        weights = those that best tell each board of a solution from the others of its layer

The last step is a logistic regression. It writes weights.txt, and needs the `test` extra.
"""

import textwrap
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy import optimize, sparse, special

import fewest
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.tiles.approximate import scoring
from fewest.tiles.approximate.beam import Beam
from fewest.tiles.board import flat
from fewest.tiles.grid import Grid

SIDES = (5, 6, 7, 7, 8)
ROUNDS = [(200, 1000), (300, 2000), (400, 3000), (1200, 4000)]  # boards, and the beam's width
OTHERS = 3  # from each layer
UNIT = 256  # the score for a factor of e in the odds
RIDGE = 20.0
PAIRS = np.array(scoring.pair_terms()).reshape(scoring.HEADINGS, -1, scoring.HEADINGS)
TERMS = PAIRS.max() + 1


def term_counts(boards, side, blank_home):
    """A row for each board, and a column for each term."""
    boards = np.array(boards).reshape(-1, side, side)
    is_tile = boards != blank_home
    rows, columns = np.indices((side, side))
    down, across = boards // side - rows, boards % side - columns
    moves, *squares = scoring.displacement_terms(down, across)
    far = abs(boards // side - blank_home // side) + abs(boards % side - blank_home % side)
    counts = np.zeros((len(boards), TERMS + 1), np.float32)
    for term, values in enumerate([moves, *squares, far * (moves > 0), far * moves]):
        counts[:, term] = (values * is_tile).sum((1, 2))
    reach = scoring.REACH
    clipped = np.clip([down, across], -reach, reach) + reach
    own = np.where(is_tile, clipped[0] * (2 * reach + 1) + clipped[1], scoring.BLANK)
    padded = np.pad(own, ((0, 0), (2, 2), (2, 2)), constant_values=scoring.OUTSIDE)
    first = np.arange(len(boards))[:, None, None] * (TERMS + 1)
    for place, (y, x) in enumerate(scoring.NEIGHBOURS):
        other = padded[:, 2 + y : 2 + y + side, 2 + x : 2 + x + side]
        terms = first + PAIRS[own, place, other] % (TERMS + 1)
        shares = np.where(other == scoring.OUTSIDE, 1, 0.5)  # Two tiles meet twice.
        counts += np.bincount(terms.ravel(), shares.ravel(), counts.size).reshape(counts.shape)
    return counts[:, :TERMS]


def contrasts(values, width, seed):
    """The moves of one solution, and the terms of other boards less those of its own."""
    side, random = SIDES[seed % len(SIDES)], np.random.default_rng(seed)
    tiles = flat(fewest.Tiles.random(side, side, seed=seed, goal="blank-first").start)
    beam = Beam(Solver(Limits(), "fit"), Grid(side, side, 0), tiles, scoring.Weights(values))
    others = {}
    while beam.size and not beam.arrived and beam.depth < 2 * side**3:
        beam.advance(width, 2)
        if beam.size > width // 2:
            others[beam.depth] = list(map(beam.tiles_at, random.integers(beam.size, size=OTHERS)))
    if not beam.arrived:
        return None
    own, blank = [], tiles.index(0)
    for depth, cell in enumerate(beam.blanks_to(beam.depth, beam.best()), 1):
        tiles[blank], tiles[cell], blank = tiles[cell], 0, cell
        if depth in others:
            own += [list(tiles)] * OTHERS
    rest = term_counts(list(others.values()), side, 0)
    return beam.depth, sparse.csr_matrix(rest - term_counts(own, side, 0))


def regression(differences, start):
    scale = np.sqrt(np.asarray(differences.power(2).sum(0)).ravel() / 8 + RIDGE)

    def loss(scaled):
        weights = scaled / scale
        margins = differences @ weights.astype(np.float32)
        value = np.logaddexp(0, -margins).sum(dtype=float) + RIDGE * weights @ weights / 2
        return value, (RIDGE * weights - special.expit(-margins) @ differences) / scale

    found = optimize.minimize(
        loss, start * scale, jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return found.x / scale


def main():
    values, first, data = [96, 32, 64] + [0] * (TERMS - 3), 0, []
    with ProcessPoolExecutor() as pool:
        for boards, width in ROUNDS:
            seeds, first = range(first, first + boards), first + boards
            solved = list(filter(None, pool.map(partial(contrasts, values, width), seeds)))
            moves, rows = zip(*solved, strict=True)
            print(f"width {width}: {len(moves)} of {boards} solved, in {np.mean(moves):.1f} moves")
            data = [*data[-1:], sparse.vstack(rows, "csr")]
            weights = regression(sparse.vstack(data, "csr"), np.array(values) / UNIT)
            values = [round(UNIT * weight) for weight in weights]
    with open(scoring.WEIGHTS_FILE, "w") as file:
        print(textwrap.fill(" ".join(map(str, values)), 100), file=file)


if __name__ == "__main__":
    main()
