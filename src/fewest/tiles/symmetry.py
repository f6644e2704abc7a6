"""Any goal, reduced by symmetry to one of a few canonical ones.

A tile is renamed for the cell where it belongs. Then the board is flipped until it is no wider
than tall, with the blank's home towards the top left. Boards of one Shape share their tables.
"""

from functools import lru_cache
from typing import NamedTuple

from fewest.tiles.board import Board, flat, homes


class Shape(NamedTuple):
    rows: int
    columns: int
    blank: int  # its home

    def path_home(self) -> list[int]:
        """The cells from the top left corner to the blank's home: along the top, and then down."""
        column = self.blank % self.columns
        return [*range(column), *range(column, self.blank + 1, self.columns)]


class Symmetry(NamedTuple):
    shape: Shape
    to_canonical: list[int]  # for each cell of the user's board
    to_user: list[int]

    def tiles(self, board: Board, goal: Board) -> list[int]:
        home = homes(board, goal)
        return [self.to_canonical[home[cell]] for cell in self.to_user]


def symmetry_of(goal: Board) -> Symmetry:
    return symmetry_for(len(goal), len(goal[0]), flat(goal).index(0))


@lru_cache
def symmetry_for(rows: int, columns: int, blank: int) -> Symmetry:
    blank_row, blank_column = divmod(blank, columns)
    places = [
        (
            rows - 1 - row if 2 * blank_row >= rows else row,
            columns - 1 - column if 2 * blank_column >= columns else column,
        )
        for row in range(rows)
        for column in range(columns)
    ]
    if columns > rows or (columns == rows and places[blank][0] > places[blank][1]):
        rows, columns, places = columns, rows, [(column, row) for row, column in places]
    to_canonical = [row * columns + column for row, column in places]
    to_user = sorted(range(len(places)), key=to_canonical.__getitem__)
    return Symmetry(Shape(rows, columns, to_canonical[blank]), to_canonical, to_user)
