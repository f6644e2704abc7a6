"""How a beam judges a board: the lower its score, the likelier it is on a short solution.

The score is a sum. Each tile has terms for how far it is from home, which rise faster than the
distance so that the beam leaves no stragglers; and terms for how far that home is from the
blank's. Each pair of tiles that lie close has a weight for their two headings: tiles that must pass
each other cost more than tiles that travel together. tools/fit_tiles.py fits all the weights.
"""

from __future__ import annotations

import os
from array import array
from collections.abc import Sequence
from functools import cache
from itertools import product

# Rows down and columns across. The first four are in the order of the blank's directions.
NEIGHBOURS = (
    *((-1, 0), (0, -1), (0, 1), (1, 0)),
    *((-1, -1), (-1, 1), (1, -1), (1, 1)),
    *((-2, 0), (0, -2), (0, 2), (2, 0)),
)
REACH = 2  # A heading tells apart displacements of up to so many rows or columns.
OUTSIDE = (2 * REACH + 1) ** 2  # the heading of what is off the board
BLANK = OUTSIDE + 1  # Its pairs weigh nothing.
HEADINGS = 32
NOISE = 2
SINGLE_TERMS = 5
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.txt")


def heading(down: int, across: int) -> int:
    """Of a tile whose home is so far away."""
    down, across = (max(-REACH, min(steps, REACH)) + REACH for steps in (down, across))
    return down * (2 * REACH + 1) + across


def displacement_terms(down: int, across: int) -> tuple[int, int, int]:
    return abs(down) + abs(across), down * down + across * across, abs(down * across)


@cache
def pair_terms() -> list[int]:
    """For each heading, neighbour and neighbour's heading, the number of its term; -1 for none.
    Pairs that a turn or a reflection of the board makes alike have the same term."""
    side = range(-REACH, REACH + 1)
    turns = []
    for swap, down, across in product((1, -1), repeat=3):
        headings = [heading(*(down * y, across * x)[::swap]) for y, x in product(side, side)]
        places = [NEIGHBOURS.index((down * y, across * x)[::swap]) for y, x in NEIGHBOURS]
        turns.append(([*headings, OUTSIDE], places))
    opposite = [NEIGHBOURS.index((-y, -x)) for y, x in NEIGHBOURS]
    terms, count = [-1] * (HEADINGS * len(NEIGHBOURS) * HEADINGS), SINGLE_TERMS
    for own, place, other in product(range(OUTSIDE), range(len(NEIGHBOURS)), range(BLANK)):
        if terms[(own * len(NEIGHBOURS) + place) * HEADINGS + other] < 0:
            for headings, places in turns:
                one, two, way = headings[own], headings[other], places[place]
                terms[(one * len(NEIGHBOURS) + way) * HEADINGS + two] = count
                terms[(two * len(NEIGHBOURS) + opposite[way]) * HEADINGS + one] = count
            count += 1
    return terms


class Weights:
    """One whole number for each term: those of single tiles, and then those of pairs."""

    def __init__(self, values: Sequence[int]) -> None:
        self.values = values
        self.pairs = array("h", map([*values, 0].__getitem__, pair_terms())).tobytes()

    def of_displacement(self, down: int, across: int) -> int:
        return sum(map(int.__mul__, self.values, displacement_terms(down, across)))

    def of_home(self, from_blanks_home: int) -> tuple[int, int]:
        """What a tile with such a home adds while it is away, and for each move that it is away."""
        return self.values[3] * from_blanks_home, self.values[4] * from_blanks_home


@cache
def fitted_weights() -> Weights:
    with open(WEIGHTS_FILE, encoding="ascii") as file:
        return Weights(list(map(int, file.read().split())))
