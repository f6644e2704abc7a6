"""Boards: the named goals, moves, and the parity that decides solvability."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from fewest._system.errors import listed

Board: TypeAlias = tuple[tuple[int, ...], ...]

GOALS = ("blank-last", "blank-first", "spiral")


class Slide(NamedTuple):
    """A move of a sliding-tile puzzle.

    Attributes
    ----------
    tile : int
        The number of the tile that moves.
    direction : str
        The way that the tile slides: "up", "down", "left" or "right".

    Examples
    --------
    >>> import fewest
    >>> fewest.solve(fewest.Tiles("1 0/3 2")).moves
    (Slide(tile=2, direction='up'),)
    """

    tile: int
    direction: str


def flat(board: Iterable[Iterable[int]]) -> list[int]:
    return [tile for row in board for tile in row]


def in_rows(tiles: Sequence[int], columns: int) -> Board:
    return tuple(tuple(tiles[start : start + columns]) for start in range(0, len(tiles), columns))


def board_text(board: Board) -> str:
    return "/".join(" ".join(map(str, row)) for row in board)


def beside(cell: int, rows: int, columns: int) -> list[int]:
    row, column = divmod(cell, columns)
    near = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [r * columns + c for r, c in near if 0 <= r < rows and 0 <= c < columns]


def named_goal(name: str, rows: int, columns: int) -> Board:
    size = rows * columns
    if name == "blank-last":
        return in_rows([*range(1, size), 0], columns)
    if name == "blank-first":
        return in_rows(range(size), columns)
    places = {cell: (step + 1) % size for step, cell in enumerate(spiral(rows, columns))}
    return in_rows([places[cell] for cell in range(size)], columns)


def spiral(rows: int, columns: int) -> list[int]:
    """The cells, clockwise from the top left."""
    grid = list(in_rows(range(rows * columns), columns))
    cells: list[int] = []
    while grid:
        cells += grid[0]
        grid = list(zip(*grid[1:], strict=True))[::-1]
    return cells


def homes(board: Board, goal: Board) -> list[int]:
    """For each cell, the cell where its tile belongs."""
    place = {tile: cell for cell, tile in enumerate(flat(goal))}
    return [place[tile] for row in board for tile in row]


def is_solvable(board: Board, goal: Board) -> bool:
    """A move swaps two cells, and takes the blank one step: so the parity of the permutation and
    that of the blank's distance from home change together. Every board where they agree can be
    solved (Johnson and Story, 1879)."""
    home, columns = homes(board, goal), len(board[0])
    row, column = divmod(flat(board).index(0), columns)
    goal_row, goal_column = divmod(home[row * columns + column], columns)
    swaps = 0
    for cell in range(len(home)):
        while (other := home[cell]) != cell:
            home[cell], home[other] = home[other], other
            swaps += 1
    return (swaps + row + column + goal_row + goal_column) % 2 == 0


def why_unsolvable(board: Board) -> str:
    reason = (
        "This board cannot reach the goal: sliding can put all but two tiles in place, and those "
        "two will always be swapped"
    )
    rows, columns = len(board), len(board[0])
    others = [name for name in GOALS if is_solvable(board, named_goal(name, rows, columns))]
    choices = (f'`goal="{name}"`' for name in others)
    return f"{reason} (it does reach {listed(choices)})." if others else f"{reason}."


def replay(board: Board, blanks: Iterable[int]) -> tuple[list[Board], list[Slide]]:
    """The boards and the moves, as the blank visits these cells. Boards share unchanged rows."""
    columns = len(board[0])
    directions = {columns: "up", -columns: "down", 1: "left", -1: "right"}
    tiles, rows = flat(board), list(board)
    blank = tiles.index(0)
    boards, moves = [board], []
    for cell in blanks:
        moves.append(Slide(tiles[cell], directions[cell - blank]))
        tiles[blank], tiles[cell] = tiles[cell], 0
        for row in {blank // columns, cell // columns}:
            rows[row] = tuple(tiles[row * columns : (row + 1) * columns])
        boards.append(tuple(rows))
        blank = cell
    return boards, moves
