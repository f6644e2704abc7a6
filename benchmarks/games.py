"""Plays Woody Block through the public library, and checks each move by the plain rules.

python benchmarks/games.py woodoku 200000     # a game, and the trays on each of two cores
python benchmarks/games.py score 256          # games for points, of at most 1,000 trays each
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean, median
from time import perf_counter

import fewest

GAMES = {"woodoku": (9, True, "woodoku"), "8x8": (8, False, "full"), "10x10": (10, False, "full")}


class Table:
    """One game's board, combo and points, by the plain rules."""

    def __init__(self, side, boxes, goal):
        self.cells = {(row, column) for row in range(side) for column in range(side)}
        keys = [lambda r, c: r, lambda r, c: c] + [lambda r, c: r // 3 * 3 + c // 3] * boxes
        self.lines = [{c for c in self.cells if key(*c) == n} for key in keys for n in range(side)]
        self.rows, self.filled, self.boxes, self.goal = ("." * side,) * side, set(), boxes, goal
        self.combo = self.points = self.seconds = 0

    def play(self, tray):
        """Whether the tray could be placed."""
        rules = {
            "goal": self.goal,
            "boxes": self.boxes,
            "combo": self.combo * (self.goal == "score"),
        }
        started = perf_counter()
        result = fewest.solve(fewest.Blocks(self.rows, pieces=tray, **rules))
        self.seconds += perf_counter() - started
        if result.status != "solved":
            assert result.status == "unsolvable"
            return False
        assert sorted(move.piece for move in result.moves) == [0, 1, 2]
        points, combo = self.points, self.combo
        for move in result.moves:
            assert move.shape == tray[move.piece].shapes[0]
            self.place(*move[1:])
        self.rows, self.combo = result.states[-1].rows, self.combo * (self.combo > combo)
        assert self.filled == {(r, c) for r, c in self.cells if self.rows[r][c] == "#"}
        if self.goal == "score":
            told = result.to_dict()
            assert (told["points"], told["combo"]) == (self.points - points, self.combo)
        return True

    def place(self, shape, top, left):
        new = {
            (top + r, left + c)
            for r, row in enumerate(shape)
            for c, m in enumerate(row)
            if m == "#"
        }
        assert new <= self.cells and not new & self.filled
        self.filled |= new
        self.points += len(new)
        if full := [line for line in self.lines if line <= self.filled]:
            self.filled.difference_update(*full)
            self.combo += 1
            self.points += self.combo * (10 if len(full) == 1 else 10 * len(full) * (len(full) - 1))
            self.points += 0 if self.filled else 300


def play(game, trays, seed, goal="survive"):
    """The deaths in so many trays, and the seconds spent in the library."""
    side, boxes, dealt = GAMES[game]
    shapes = [fewest.Piece(s) for p in fewest.Blocks(".", pieces=dealt).pieces for s in p.shapes]
    chance, tables = random.Random(f"{game} {seed}"), [Table(side, boxes, goal)]
    for _ in range(trays):
        if not tables[-1].play(chance.choices(shapes, k=3)):
            tables.append(Table(side, boxes, goal))
    return len(tables) - 1, sum(table.seconds for table in tables)


def play_for_score(seed):
    """A game's points, trays and seconds. It deals one of 15 kinds of shape, then an
    orientation."""
    kinds = {}
    for piece in fewest.Blocks(".", pieces="blast").pieces:
        mirrored = [tuple(row[::-1] for row in shape) for shape in piece.shapes]
        kinds.setdefault(min(*piece.shapes, *mirrored), []).extend(map(fewest.Piece, piece.shapes))
    assert len(kinds) == 15
    chance, table, trays = random.Random(f"score {seed}"), Table(8, False, "score"), 0
    while trays < 1000 and table.play(
        list(map(chance.choice, chance.choices([*kinds.values()], k=3)))
    ):
        trays += 1
    return table.points, trays, table.seconds


def measure_score(games):
    """The mean and the median of the points, and the seconds for a tray."""
    with ProcessPoolExecutor(2) as pool:
        points, trays, seconds = zip(*pool.map(play_for_score, range(games)), strict=True)
    return mean(points), median(points), sum(seconds) / sum(trays)


def measure(game, trays, seeds=(1, 2), goal="survive"):
    """All the trays and deaths, and the seconds for a tray. Each seed has a process."""
    with ProcessPoolExecutor(len(seeds)) as pool:
        deaths, seconds = zip(*pool.map(partial(play, game, trays, goal=goal), seeds), strict=True)
    return trays * len(seeds), sum(deaths), sum(seconds) / trays / len(seeds)


if __name__ == "__main__":
    if sys.argv[1] == "score":
        usual, middle, seconds = measure_score(int(sys.argv[2]))
        print(f"mean {usual:,.0f} points, median {middle:,.0f}, {seconds * 1000:.2f} ms a tray")
    else:
        trays, deaths, seconds = measure(sys.argv[1], int(sys.argv[2]))
        print(f"{trays:,} trays, {deaths} deaths, {seconds * 1000:.2f} ms a tray")
