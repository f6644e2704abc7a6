"""Which fitted weights, and which network, judge a board."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache

from fewest.blocks.pieces import pieces_from
from fewest.blocks.rules import Rules
from fewest.blocks.tray.games import Game
from fewest.blocks.tray.judge import Judge
from fewest.blocks.tray.weights import GAMES, QUICK_WEIGHTS, WEIGHTS

SMALL_BOARD = 72  # cells


def game_like(rows: int, columns: int, boxes: bool) -> str:
    return "woodoku" if boxes else "8x8" if rows * columns <= SMALL_BOARD else "10x10"


def judge_with(
    rows: int,
    columns: int,
    boxes: bool,
    dealt: str,
    quick: Sequence[float],
    weights: Sequence[float],
) -> Judge:
    shapes = [shape for piece in pieces_from(dealt) for shape in piece.shapes]
    return Judge(Rules(rows, columns, (), True, "survive", boxes), shapes, quick, weights)


def judge_by_features(rows: int, columns: int, boxes: bool, dealt: str) -> Judge:
    game = GAMES.index(game_like(rows, columns, boxes))
    quick, weights = ([row[game] for row in table.values()] for table in (QUICK_WEIGHTS, WEIGHTS))
    return judge_with(rows, columns, boxes, dealt, quick, weights)


@lru_cache(maxsize=32)
def judge_for(rows: int, columns: int, boxes: bool, game: Game | None) -> Judge:
    if game is None:
        return judge_by_features(rows, columns, boxes, "woodoku" if boxes else "full")
    judge = judge_by_features(rows, columns, boxes, game.dealt)
    with open(game.network_file, "rb") as file:
        judge.learn(array("f", file.read()))
    return judge
