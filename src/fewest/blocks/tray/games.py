"""The games that have a network of their own, and how they deal their trays."""

from __future__ import annotations

import os
from collections import Counter
from functools import cache, lru_cache
from math import prod
from random import Random
from typing import NamedTuple

from fewest.blocks.pieces import Piece, pieces_from
from fewest.blocks.rules import Rules

NETWORKS = os.path.join(os.path.dirname(__file__), "networks")
TRAY_SIZE = 3


class Game(NamedTuple):
    side: int
    boxes: bool
    goal: str
    dealt: str
    discount: float  # A danger counts this much less for each tray that it lies ahead.
    stress: float  # A sample draws a shape more often, by its size to this power.
    effort: int  # how many times as wide the beams are in play as in training

    @property
    def network_file(self) -> str:
        return os.path.join(NETWORKS, f"{self.dealt}-{self.goal}.bin")


GAMES = (
    Game(8, False, "survive", "full", 0.85, 1.5, 1),
    Game(9, True, "survive", "woodoku", 0.85, 2, 1),
    Game(8, False, "score", "blast", 0.75, 0, 4),
)


def game_for(rows: int, columns: int, boxes: bool, goal: str) -> Game | None:
    return next((g for g in GAMES if g[:3] == (rows, boxes, goal) and rows == columns), None)


@cache
def deal_of(game: Game) -> tuple[list[Piece], list[float], list[float]]:
    """The shapes, the chance of each in the game, and its chance in a sample.

    For `score`, a game draws a kind of shape and then its orientation. Mirror images are one
    kind."""
    pieces = pieces_from(game.dealt)
    kinds = [
        min(min(shape, tuple(row[::-1] for row in shape)) for shape in piece.shapes)
        for piece in pieces
        for _ in piece.shapes
    ]
    shapes, sizes = [shape for piece in pieces for shape in piece.shapes], Counter(kinds)
    real = [1 / sizes[kind] if game.goal == "score" else 1 for kind in kinds]
    drawn = [r * "".join(s).count("#") ** game.stress for r, s in zip(real, shapes, strict=True)]
    return (
        [Piece(s) for s in shapes],
        [r / sum(real) for r in real],
        [d / sum(drawn) for d in drawn],
    )


@lru_cache(maxsize=20_000)
def tray_of(game: Game, numbers: tuple[int, ...]) -> tuple[Rules, float]:
    shapes, real, drawn = deal_of(game)
    pieces = tuple(shapes[number] for number in numbers)
    weight = prod(real[number] / drawn[number] for number in numbers)
    return Rules(game.side, game.side, pieces, True, game.goal, game.boxes), weight


def sample_trays(game: Game, count: int, random: Random) -> list[tuple[Rules, float]]:
    """Hard trays come more often than in a game. Each has a weight that makes up for this."""
    drawn = deal_of(game)[2]
    numbers = random.choices(range(len(drawn)), drawn, k=TRAY_SIZE * count)
    return [tray_of(game, tuple(sorted(numbers[at::count]))) for at in range(count)]
