"""Seeded random boards."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from random import Random
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, whole_number
from fewest.search.limits import Limits
from fewest.search.result import default_presenter
from fewest.tiles.board import Board, beside, flat, in_rows, is_solvable, replay
from fewest.tiles.goals import CLASSIC, Goal, Variant
from fewest.tiles.optimal.auto import OptimalSolver
from fewest.tiles.reading import GoalLike, check_size, goal_from

if TYPE_CHECKING:
    from fewest.search.exploring.cost_table import CostTable

ENUMERATED_CELLS = 10
WALKS = 2000
VARIANT_SECONDS = 60  # to find one board, since a variant may have none so deep


def random_board(
    rows: int,
    columns: int,
    depth: int | None,
    goal: GoalLike,
    random: Random,
    multi_tile: bool = False,
) -> tuple[Board, Goal]:
    size = whole_number("rows", rows), whole_number("columns", columns)
    check_size(*size)
    wanted = goal_from(goal, *size)
    if depth is None:
        return shuffled(wanted, random), wanted
    variant = Variant(bool(multi_tile), wanted.groups)
    return at_depth(wanted, variant, whole_number("depth", depth), random), wanted


def shuffled(goal: Goal, random: Random) -> Board:
    """Each solvable board is equally likely."""
    tiles = flat(goal.board)
    while True:
        random.shuffle(tiles)
        board = in_rows(tiles, len(goal.board[0]))
        if is_solvable(board, goal.nearest_to(board)):
            return board


def at_depth(goal: Goal, variant: Variant, depth: int, random: Random) -> Board:
    rows, columns = len(goal.board), len(goal.board[0])
    if rows * columns <= ENUMERATED_CELLS and goal.groups is None:
        deepest = len(all_boards(goal.board, variant).counts()) - 1
        if depth > deepest:
            raise InputError(
                f"No {rows}x{columns} board needs {depth} moves. Ask for {deepest} or fewer."
            )
        packed = random.choice(boards_at(goal.board, variant, depth))
        return in_rows([packed >> 4 * cell & 15 for cell in range(rows * columns)], columns)

    feasible = 64 if rows * columns <= 25 else 40
    if variant.multi_tile:
        feasible = 36 if rows * columns <= 16 else 16
    limits = Limits(max_seconds=None if variant == CLASSIC else VARIANT_SECONDS)
    board, distance = goal.board, 0
    for _ in range(WALKS if depth <= feasible else 0):
        if distance >= depth:
            return board
        board = random_walk(board, depth - distance, random, variant.multi_tile)
        # A move adds at most one to the distance, so the walk cannot have overshot.
        solver = OptimalSolver(board, goal.nearest_to(board), limits, variant=variant)
        result = solver.drive(solver.run, default_presenter, None, "auto")
        if result is None or result.depth is None:
            break
        distance = result.depth
    raise InputError(
        f"Cannot find a {rows}x{columns} board of exactly {depth} moves in a reasonable time. Ask "
        f"for fewer ({min(feasible, depth - 1)} at most), or leave out the depth."
    )


def random_walk(board: Board, moves: int, random: Random, multi_tile: bool = False) -> Board:
    """No move undoes the last, or in the multi-tile metric goes along the same line."""
    rows, columns = len(board), len(board[0])
    stops = [flat(board).index(0)] * 2
    for _ in range(moves):
        previous, blank = stops[-2:]
        lines: list[Sequence[int]] = [[cell] for cell in beside(blank, rows, columns)]
        if multi_tile:
            row, column = divmod(blank, columns)
            lines = [
                range(row * columns, (row + 1) * columns),
                range(column, rows * columns, columns),
            ]
        open_lines = [line for line in lines if previous == blank or previous not in line]
        stops.append(random.choice([cell for line in open_lines for cell in line if cell != blank]))
    return replay(board, stops[2:])[0][-1]


@lru_cache(maxsize=4)
def all_boards(goal: Board, variant: Variant) -> CostTable:
    from fewest.search.exploring.explorers import explorer_for
    from fewest.tiles.space import tile_space

    explorer = explorer_for(tile_space(goal, goal, None, Limits(), variant), inf)
    if explorer.explore() is not None:
        raise MemoryError
    return explorer.table


@lru_cache(maxsize=64)
def boards_at(goal: Board, variant: Variant, depth: int) -> Sequence[int]:
    """Four bits a cell. They are sorted, so that a seed does not depend on the search's order."""
    return array("Q", sorted(all_boards(goal, variant).first_words_at(depth)))
