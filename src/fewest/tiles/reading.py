"""Reads boards and goals as people type and paste them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from math import isqrt
from typing import Any, TypeAlias

from fewest._system.errors import InputError, counted, listed, quoted, whole_number
from fewest.tiles.board import GOALS, Board, flat, in_rows, named_goal

BoardLike: TypeAlias = str | Iterable[Iterable[int]] | Iterable[int]

MAX_SIDE = 40
PUNCTUATION = str.maketrans(dict.fromkeys(",;|[](){}\"'", " "))


def board_from(source: Any) -> Board:
    """A checked board, from text, nested lists, a flat list or an array."""
    rows = rows_in_text(source) if isinstance(source, str) else rows_in_lists(source)
    if not rows:
        raise InputError("The board is empty; give rows of numbers, as in '1 2 3/4 5 0'.")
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
    # numpy.savetxt writes 1.200000000000000000e+01.
    if not re.fullmatch(r"\d{1,12}(\.\d+)?([eE]\+?0?\d)?", token) or float(token) % 1:
        raise InputError(f"{quoted(token)} is no tile; use numbers, and 0 or _ for the blank.")
    return int(float(token))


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


def goal_from(source: Any, rows: int, columns: int) -> Board:
    name = source.strip().lower() if isinstance(source, str) else None
    if name in GOALS:
        return named_goal(name, rows, columns)
    if name is not None and not re.search(r"\d", name):
        raise InputError(f"{quoted(source)} is no goal; give a board, or {listed(GOALS)}.")
    goal = board_from(source)
    if (len(goal), len(goal[0])) != (rows, columns):
        raise InputError(
            f"The goal is {len(goal)}x{len(goal[0])} and the board {rows}x{columns}; "
            "make them alike."
        )
    return goal
