"""Boards: reading them, the named goals, moves, and the parity that decides solvability."""

from __future__ import annotations

import re
from itertools import pairwise
from math import isqrt

from fewest._system.errors import InputError, counted, listed, quoted, whole_number
from fewest._system.hints import NamedTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, TypeAlias

    Board: TypeAlias = tuple[tuple[int, ...], ...]
    BoardLike: TypeAlias = str | Iterable[Iterable[int]] | Iterable[int]

GOALS = ("blank-last", "blank-first", "spiral")
MAX_SIDE = 40
PUNCTUATION = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))


class Slide(NamedTuple):
    """A move: the tile, and the way that it slides (up, down, left or right)."""

    tile: int
    direction: str


def board_from(source: Any) -> Board:
    """A checked board, from text, nested lists, a flat list or an array."""
    rows = rows_in_text(source) if isinstance(source, str) else rows_in_lists(source)
    if all(len(row) == 1 for row in rows):
        rows = [[row[0] for row in rows]]
    if len(rows) == 1:
        side = isqrt(len(rows[0]))
        if (side + 1) ** 2 == len(rows[0]) + 1 > 3 and 0 not in rows[0]:
            raise InputError("The blank is missing; put 0 or _ in its place.")
        if side < 2 or side * side != len(rows[0]):
            raise InputError(
                f"{counted(len(rows[0]), 'number')} cannot make a square board; "
                "split the rows with /, as in '1 2 3/4 5 0'."
            )
        rows = list(map(list, in_rows(rows[0], side)))
    lengths = [len(row) for row in rows]
    usual = max(lengths[:MAX_SIDE], key=lengths[:MAX_SIDE].count)
    for number, length in enumerate(lengths, 1):
        if length != usual:
            raise InputError(
                f"Row {number} has {counted(length, 'number')}, and row {lengths.index(usual) + 1} "
                f"has {usual}; make the rows equal, with 0 or _ for the blank."
            )
    check_size(len(rows), usual)
    check_tiles(flat(rows))
    return tuple(map(tuple, rows))


def rows_in_text(text: str) -> list[list[int]]:
    lines = [line for line in text.splitlines() if re.search(r"\w", line)]
    while len(lines) > 2 and "[" not in lines[0] and is_title(lines[0]):
        del lines[0]
    text = "/".join(lines)
    if "[" in text or "(" in text:
        # In a pasted list, or numpy's print of one, only the brackets end rows.
        text = re.sub(r"^[^\[(]*\(?(?=\[)|dtype=\w+", "", text)
        text = re.sub(r"[\])]", "/", text.replace("/", " ") if text.count("[") > 1 else text)
    elif "/" not in text and re.search(r"\w[ ,\t]+\w", text):
        text = text.replace(";", "/")
    rows = [row for part in text.split("/") if (row := part.translate(PUNCTUATION).split())]
    if all(len(row) == 1 for row in rows) and sum(len(row[0]) for row in rows) <= 10:
        rows = [list(row[0]) for row in rows]  # digits run together
    return [[tile_in(token) for token in row] for row in rows]


def is_title(line: str) -> bool:
    """A line with no digit, or with words and hardly a number. A row with one bad cell is not."""
    numbers = re.findall(r"(?<![\w./-])\d+(?![\w/-])", line)
    return not re.search(r"\d", line) or (
        len(numbers) < 2 and bool(re.search(r"[^\W\d_]{2}", line))
    )


def tile_in(token: str) -> int:
    if not token.strip("_"):
        return 0
    if not token.removesuffix(".0").isdecimal() or len(token) > 20:
        raise InputError(f"{quoted(token)} is no tile; use numbers, and 0 or _ for the blank.")
    return int(token.removesuffix(".0"))


def rows_in_lists(source: Any) -> list[list[int]]:
    source = source.tolist() if hasattr(source, "tolist") else source
    if not hasattr(source, "__iter__"):
        raise InputError(f"{quoted(source)} is no board; give text, nested lists or an array.")
    rows = [
        row if hasattr(row, "__iter__") and not isinstance(row, str) else [row] for row in source
    ]
    return [[whole_number("A tile", tile) for tile in row] for row in rows]


def check_size(rows: int, columns: int) -> None:
    if not (2 <= rows <= MAX_SIDE and 2 <= columns <= MAX_SIDE):
        raise InputError(f"The board is {rows}x{columns}; give one with sides of 2 to {MAX_SIDE}.")


def check_tiles(tiles: list[int]) -> None:
    ordered = sorted(tiles)
    if ordered == list(range(len(tiles))):
        return
    faults = {
        "repeated": {a for a, b in pairwise(ordered) if a == b},
        "too large": {tile for tile in tiles if tile >= len(tiles)},
        "missing": set(range(len(tiles))) - set(tiles),
    }
    named = [
        f"{listed(sorted(found)[:5], 'and')} {'is' if len(found) == 1 else 'are'} {fault}"
        for fault, found in faults.items()
        if found
    ]
    raise InputError(
        f"On this board {listed(named, 'and')}; "
        f"use each of 1 to {len(tiles) - 1} once, and 0 or _ for the blank."
    )


def flat(board: Iterable[Iterable[int]]) -> list[int]:
    return [tile for row in board for tile in row]


def in_rows(tiles: Sequence[int], columns: int) -> Board:
    return tuple(tuple(tiles[start : start + columns]) for start in range(0, len(tiles), columns))


def board_text(board: Board) -> str:
    return "/".join(" ".join(map(str, row)) for row in board)


def goal_from(source: Any, rows: int, columns: int) -> Board:
    name = source.strip().lower() if isinstance(source, str) else None
    size = rows * columns
    if name == "blank-last":
        return in_rows([*range(1, size), 0], columns)
    if name == "blank-first":
        return in_rows(range(size), columns)
    if name == "spiral":
        places = {cell: (step + 1) % size for step, cell in enumerate(spiral(rows, columns))}
        return in_rows([places[cell] for cell in range(size)], columns)
    if name is not None and not re.search(r"\d", name):
        raise InputError(f"{quoted(source)} is no goal; give a board, or {listed(GOALS)}.")
    goal = board_from(source)
    if (len(goal), len(goal[0])) != (rows, columns):
        raise InputError(
            f"The goal is {len(goal)}x{len(goal[0])} and the board {rows}x{columns}; "
            "make them alike."
        )
    return goal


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
    others = [name for name in GOALS if is_solvable(board, goal_from(name, rows, columns))]
    return f"{reason} (it does reach --goal {listed(others)})." if others else f"{reason}."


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
