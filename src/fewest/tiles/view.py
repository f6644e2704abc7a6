"""Any goal, reduced to one of a few.

A tile is renamed for the cell where it belongs. Then the board is flipped until it is no wider
than tall, with the blank's home towards the top left. Boards of one Shape share their tables.
"""

from __future__ import annotations

from functools import lru_cache

from fewest._system.hints import NamedTuple
from fewest.tiles.board import flat, homes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fewest.tiles.board import Board


class Shape(NamedTuple):
    rows: int
    columns: int
    blank: int  # its home

    def way_home(self) -> list[int]:
        """The cells from the top left corner to the blank's home: along the top, and then down."""
        column = self.blank % self.columns
        return [*range(column), *range(column, self.blank + 1, self.columns)]


class View(NamedTuple):
    shape: Shape
    to_view: list[int]  # for each cell of the user's board
    to_user: list[int]

    def tiles(self, board: Board, goal: Board) -> list[int]:
        home = homes(board, goal)
        return [self.to_view[home[cell]] for cell in self.to_user]


def view_of(goal: Board) -> View:
    return view_for(len(goal), len(goal[0]), flat(goal).index(0))


@lru_cache
def view_for(rows: int, columns: int, blank: int) -> View:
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
    to_view = [row * columns + column for row, column in places]
    to_user = sorted(range(len(places)), key=to_view.__getitem__)
    return View(Shape(rows, columns, to_view[blank]), to_view, to_user)
