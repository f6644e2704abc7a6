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
from fewest.tiles.auto import OptimalSolver
from fewest.tiles.board import Board, beside, flat, in_rows, is_solvable
from fewest.tiles.reading import BoardLike, check_size, goal_from

if TYPE_CHECKING:
    from fewest.search.exploring.cost_table import CostTable

ENUMERATED_CELLS = 10
WALKS = 2000


def random_board(
    rows: int, columns: int, depth: int | None, goal: BoardLike, random: Random
) -> tuple[Board, Board]:
    """A board, and its goal."""
    size = whole_number("rows", rows), whole_number("columns", columns)
    check_size(*size)
    solved = goal_from(goal, *size)
    if depth is None:
        return shuffled(solved, random), solved
    return at_depth(solved, whole_number("depth", depth), random), solved


def shuffled(goal: Board, random: Random) -> Board:
    """Each solvable board is equally likely."""
    tiles = flat(goal)
    while True:
        random.shuffle(tiles)
        if is_solvable(board := in_rows(tiles, len(goal[0])), goal):
            return board


def at_depth(goal: Board, depth: int, random: Random) -> Board:
    rows, columns = len(goal), len(goal[0])
    if rows * columns <= ENUMERATED_CELLS:
        deepest = len(all_boards(goal).counts()) - 1
        if depth > deepest:
            raise InputError(
                f"No {rows}x{columns} board needs {depth} moves; ask for {deepest} or fewer."
            )
        packed = random.choice(boards_at(goal, depth))
        return in_rows([packed >> 4 * cell & 15 for cell in range(rows * columns)], columns)

    feasible = 64 if rows * columns <= 25 else 40
    if depth <= feasible:
        board, distance = goal, 0
        for _ in range(WALKS):
            if distance >= depth:
                return board
            board = random_walk(board, depth - distance, random)
            # A move adds at most one to the distance, so the walk cannot have overshot.
            solver = OptimalSolver(board, goal, Limits())
            result = solver.drive(solver.run, default_presenter, None, "auto")
            assert result is not None and result.depth is not None
            distance = result.depth
    raise InputError(
        f"Cannot find a {rows}x{columns} board of exactly {depth} moves in good time; "
        f"ask for fewer ({feasible} at most), or leave out the depth."
    )


def random_walk(board: Board, moves: int, random: Random) -> Board:
    columns, tiles = len(board[0]), flat(board)
    previous = blank = tiles.index(0)
    for _ in range(moves):
        cell = random.choice([c for c in beside(blank, len(board), columns) if c != previous])
        tiles[blank], tiles[cell] = tiles[cell], 0
        previous, blank = blank, cell
    return in_rows(tiles, columns)


@lru_cache(maxsize=4)
def all_boards(goal: Board) -> CostTable:
    from fewest.search.exploring.explorers import explorer_for
    from fewest.tiles.space import tile_space

    explorer = explorer_for(tile_space(goal, goal, None, Limits()), inf)
    if explorer.explore() is not None:
        raise MemoryError
    return explorer.table


@lru_cache(maxsize=64)
def boards_at(goal: Board, depth: int) -> Sequence[int]:
    """Four bits a cell. They are sorted, so that a seed does not depend on the search's order."""
    return array("Q", sorted(all_boards(goal).first_words_at(depth)))
