"""Plays Woody Block through the public library, and checks each move by the plain rules.

python benchmarks/games.py woodoku 200000     # a game, and the trays on each of two cores
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import perf_counter

import fewest

GAMES = {"woodoku": (9, True, "woodoku"), "8x8": (8, False, "full"), "10x10": (10, False, "full")}


def play(game, trays, seed, goal="survive"):
    """The deaths in so many trays, and the seconds spent in the library."""
    side, boxes, dealt = GAMES[game]
    shapes = [fewest.Piece(s) for p in fewest.Blocks(".", pieces=dealt).pieces for s in p.shapes]
    cells = [(row, column) for row in range(side) for column in range(side)]
    keys = [lambda r, c: r, lambda r, c: c] + [lambda r, c: r // 3 * 3 + c // 3] * boxes
    lines = [{cell for cell in cells if key(*cell) == n} for key in keys for n in range(side)]
    chance, board, empty = random.Random(f"{game} {seed}"), set(cells), ("." * side,) * side
    rows, filled, deaths, seconds = empty, set(), 0, 0.0
    for _ in range(trays):
        tray, started = chance.choices(shapes, k=3), perf_counter()
        result = fewest.solve(fewest.Blocks(rows, pieces=tray, goal=goal, boxes=boxes))
        seconds += perf_counter() - started
        if result.status != "solved":
            assert result.status == "unsolvable"
            rows, filled, deaths = empty, set(), deaths + 1
            continue
        assert sorted(move.piece for move in result.moves) == [0, 1, 2]
        for piece, shape, top, left in result.moves:
            new = {
                (top + r, left + c)
                for r, row in enumerate(shape)
                for c, m in enumerate(row)
                if m == "#"
            }
            assert shape == tray[piece].shapes[0] and new <= board and not new & filled
            filled |= new
            filled.difference_update(*[line for line in lines if line <= filled])
        rows = result.states[-1].rows
        assert filled == {(r, c) for r, c in cells if rows[r][c] == "#"}
    return deaths, seconds


def measure(game, trays, seeds=(1, 2), goal="survive"):
    """All the trays and deaths, and the seconds for a tray. Each seed has a process."""
    with ProcessPoolExecutor(len(seeds)) as pool:
        deaths, seconds = zip(*pool.map(partial(play, game, trays, goal=goal), seeds), strict=True)
    return trays * len(seeds), sum(deaths), sum(seconds) / trays / len(seeds)


if __name__ == "__main__":
    trays, deaths, seconds = measure(sys.argv[1], int(sys.argv[2]))
    print(f"{trays:,} trays, {deaths} deaths, {seconds * 1000:.2f} ms a tray")
