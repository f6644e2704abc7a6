"""Which fitted weights judge a board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from fewest.blocks.pieces import pieces_from
from fewest.blocks.rules import Rules
from fewest.blocks.tray.judge import Judge
from fewest.blocks.tray.weights import GAMES, QUICK_WEIGHTS, WEIGHTS

SMALL_BOARD = 72  # cells


def game_like(rows: int, columns: int, boxes: bool) -> str:
    return "woodoku" if boxes else "8x8" if rows * columns <= SMALL_BOARD else "10x10"


def judge_with(
    rows: int, columns: int, boxes: bool, quick: Sequence[float], weights: Sequence[float]
) -> Judge:
    dealt = pieces_from("woodoku" if boxes else "full")
    shapes = [shape for piece in dealt for shape in piece.shapes]
    return Judge(Rules(rows, columns, (), True, "survive", boxes), shapes, quick, weights)


@lru_cache(maxsize=32)
def judge_for(rows: int, columns: int, boxes: bool) -> Judge:
    game = GAMES.index(game_like(rows, columns, boxes))
    quick, weights = ([row[game] for row in table.values()] for table in (QUICK_WEIGHTS, WEIGHTS))
    return judge_with(rows, columns, boxes, quick, weights)
