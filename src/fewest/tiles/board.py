"""Boards: the named goals, moves, and the parity that decides solvability."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from fewest._system.errors import listed

Board: TypeAlias = tuple[tuple[int, ...], ...]

GOALS = ("blank-last", "blank-first", "spiral")
BLANK_STEPS = {"up": (1, 0), "down": (-1, 0), "left": (0, 1), "right": (0, -1)}  # as a tile slides
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Slide(NamedTuple):
    """A move of a sliding-tile puzzle.

    Attributes
    ----------
    tile : int
        The number of the tile that moves. In a multi-tile move, it is the one farthest from the
        blank, which pushes the others.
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


def pushed_back(board: Board, move: Slide) -> Slide:
    """Returns the move that undoes this one. It names the tile that was nearest the blank."""
    row, column = divmod(flat(board).index(0), len(board[0]))
    down, across = BLANK_STEPS[move.direction]
    return Slide(board[row + down][column + across], OPPOSITE[move.direction])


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
    """Returns the boards and the moves, as the blank stops at these cells. Boards share the rows
    that a move leaves unchanged."""
    columns = len(board[0])
    directions = {columns: "up", -columns: "down", 1: "left", -1: "right"}
    tiles, rows = flat(board), list(board)
    blank = tiles.index(0)
    boards, moves = [board], []
    for cell in blanks:
        step = (columns if abs(cell - blank) >= columns else 1) * (1 if cell > blank else -1)
        moves.append(Slide(tiles[cell], directions[step]))
        for passed in range(blank, cell, step):
            tiles[passed], tiles[passed + step] = tiles[passed + step], 0
        for row in range(min(blank, cell) // columns, max(blank, cell) // columns + 1):
            rows[row] = tuple(tiles[row * columns : (row + 1) * columns])
        boards.append(tuple(rows))
        blank = cell
    return boards, moves
