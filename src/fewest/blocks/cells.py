"""Reads a board or a shape: rows of cells, as text or as a matrix."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from fewest._system.errors import InputError, counted, quoted

Rows: TypeAlias = tuple[str, ...]
RowsLike: TypeAlias = str | Iterable[str] | Iterable[Iterable[int]]

MAX_CELLS = 128
SPELLINGS = str.maketrans("xXO", "##o", " \t\ufeff\xa0")
MEANINGS = {
    ".#*o": ". (empty), # or x (filled), * (a diamond in a filled cell) or o (in an empty one)",
    ".#": ". (empty), and # or x (filled)",
}


def rows_from(source: Any, name: str, allowed: str) -> Rows:
    """Equal rows of the allowed cells. `name` is how messages call the whole."""
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, str):
        source = re.split(r"[/\r\n]", source)
    if not hasattr(source, "__iter__") or hasattr(source, "keys"):
        raise InputError(f"Give {name} as text, such as '##./.##', not as {quoted(source)}.")
    rows = [text for row in source if (text := row_text(row, name).translate(SPELLINGS))]
    if not rows:
        raise InputError(f"There are no cells in {name}; a shell drops an unquoted #, so use x.")
    for number, row in enumerate(rows, 1):
        if stranger := row.lstrip(allowed)[:1]:
            raise InputError(
                f"Row {number}, column {row.index(stranger) + 1} of {name} is {quoted(stranger)}; "
                f"use {MEANINGS[allowed]}."
            )
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} of {name} has {counted(len(row), 'cell')}, and row 1 has "
                f"{len(rows[0])}; make the rows equal."
            )
    if len(rows) * len(rows[0]) > MAX_CELLS:
        raise InputError(
            f"At {len(rows)}x{len(rows[0])}, {name} is past the limit of {MAX_CELLS} cells; "
            "give a smaller one."
        )
    return tuple(rows)


def row_text(row: Any, name: str) -> str:
    if isinstance(row, str):
        return row
    if not hasattr(row, "__iter__"):
        raise InputError(f"A row of {name} is {quoted(row)}; give text, or a list of 0 and 1.")
    return "".join(cell_text(cell, name) for cell in row)


def cell_text(cell: Any, name: str) -> str:
    if isinstance(cell, str):
        return cell
    if hasattr(cell, "__len__") or cell not in (0, 1):
        raise InputError(f"A cell of {name} is {quoted(cell)}; a matrix holds only 0 and 1.")
    return "#" if cell else "."


def with_diamonds(board: Rows, matrix: Any) -> Rows:
    diamonds = rows_from(matrix, "the diamonds", ".#")
    if (len(diamonds), len(diamonds[0])) != (len(board), len(board[0])):
        raise InputError("The diamonds and the board differ in size; make them alike.")
    studded = {".": "o", "#": "*"}
    return tuple(
        "".join(studded.get(c, c) if d == "#" else c for c, d in zip(cells, marks, strict=True))
        for cells, marks in zip(board, diamonds, strict=True)
    )
