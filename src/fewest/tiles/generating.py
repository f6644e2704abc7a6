"""Seeded random boards."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING

from fewest._system.errors import InputError, whole_number
from fewest.search.limits import Limits
from fewest.search.result import default_presenter
from fewest.tiles.board import Board, flat, in_rows, is_solvable
from fewest.tiles.reading import BoardLike, check_size, goal_from
from fewest.tiles.solver import NAME, OptimalSolver

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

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
        layers = all_layers(goal)
        if depth >= len(layers):
            raise InputError(
                f"No {rows}x{columns} board needs {depth} moves; "
                f"ask for {len(layers) - 1} or fewer."
            )
        packed = int(layers[depth][random.randrange(len(layers[depth]))])
        return in_rows([packed >> 4 * cell & 15 for cell in range(rows * columns)], columns)

    feasible = 64 if rows * columns <= 25 else 40
    if depth <= feasible:
        board, distance = goal, 0
        for _ in range(WALKS):
            if distance >= depth:
                return board
            board = random_walk(board, depth - distance, random)
            # A move adds at most one to the distance, so the walk cannot have overshot.
            solver = OptimalSolver(board, goal, Limits(), NAME)
            result = solver.drive(solver.run, None, default_presenter)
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


def beside(cell: int, rows: int, columns: int) -> list[int]:
    row, column = divmod(cell, columns)
    near = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [r * columns + c for r, c in near if 0 <= r < rows and 0 <= c < columns]


@lru_cache(maxsize=4)
def all_layers(goal: Board) -> list[NDArray[int64]]:
    """Every board, four bits a cell, by its distance from the goal."""
    import numpy

    tiles = flat(goal)
    layers = [numpy.array([sum(t << 4 * cell for cell, t in enumerate(tiles))], numpy.int64)]
    while True:
        reached = []
        for blank in range(len(tiles)):
            boards = layers[-1][layers[-1] >> 4 * blank & 15 == 0]
            for cell in beside(blank, len(goal), len(goal[0])):
                tile = boards >> 4 * cell & 15
                reached.append(boards ^ tile << 4 * cell ^ tile << 4 * blank)
        layer = numpy.setdiff1d(numpy.concatenate(reached), layers[-2:][0])
        if not len(layer):
            return layers
        layers.append(layer)
