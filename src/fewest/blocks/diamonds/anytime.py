"""Better and better solutions to a level, and at last the proof.

until the lower bound meets the best cost:
    run a wider beam, with other prices
    give the exact searches of `auto` a share of the time that the beams have had
"""

from __future__ import annotations

from math import inf
from random import Random

from fewest.blocks.cells import Rows
from fewest.blocks.diamonds.beam import ClearBeam
from fewest.blocks.diamonds.cover import Cover
from fewest.blocks.diamonds.solver import LevelSolver
from fewest.blocks.geometry import Geometry
from fewest.blocks.pieces import Piece

WIDENING = 1.15
MAX_WIDTH = 2000
BYTES_PER_WIDTH = 200_000  # mostly the steps of its paths
CLEARS_PER_LINE = 4
EXACT_SHARE = 0.5
# In the cost of the most useful piece: the prices of a hole, a gap and a dead hole.
PRICES = 0.13, 0.18, 0.7
SPREAD = 0.55  # of their logarithms, from beam to beam


class AnytimeSolver(LevelSolver):
    is_anytime = True

    def search(self) -> None:
        self.name = "blocks-anytime"
        rules, limits, random = self.rules, self.limits, Random(0)
        pieces = [piece for piece in rules.pieces if piece.count != 0]
        cover, smallest = Cover(rules, limits), Geometry(rules.rows, rules.columns, minimal(pieces))
        unit = min(
            (min(p.costs) * 4 / (size_of(p.shapes[0]) ** 0.5 + 2) for p in pieces), default=1
        )
        turns, best, width, credit = self.turns(), inf, 1.0, 0.0
        if self.ends_with(*next(turns)):
            return
        while True:
            started = limits.seconds()
            hole, gap, dead = (unit * price * random.lognormvariate(0, SPREAD) for price in PRICES)
            found = ClearBeam(self, rules, self.start, cover, smallest, (hole, gap, dead)).run(
                int(width),
                3 + int(width**0.5),
                CLEARS_PER_LINE * (rules.rows + rules.columns),
                best,
            )
            if found:
                best = found[2]
                self.improve(*found)
            width = min(width * WIDENING, MAX_WIDTH, 1 + limits.budget.spare() / BYTES_PER_WIDTH)
            credit += EXACT_SHARE * (limits.seconds() - started)
            while credit > 0 or best <= self.lower_bound:
                started = limits.seconds()
                search, work = next(turns)
                if self.ends_with(search, work, best):
                    return
                credit -= limits.seconds() - started


def size_of(shape: Rows) -> int:
    return "".join(shape).count("#")


def minimal(pieces: list[Piece]) -> list[Rows]:
    """Shapes that can fill the same cells as all the pieces."""
    shapes = list(dict.fromkeys(shape for piece in pieces for shape in piece.shapes))
    return [("#",)] if ("#",) in shapes else shapes
