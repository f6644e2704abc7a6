"""Reads a board or a shape: rows of cells, as text or as a matrix."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any, TypeAlias

from fewest._system.errors import FewestNote, InputError, counted, quoted, warn

Rows: TypeAlias = tuple[str, ...]
RowsLike: TypeAlias = str | Iterable[str] | Iterable[Iterable[int]]

MAX_CELLS = 128
SPELLINGS = str.maketrans("xXO", "##o", " \t\ufeff\xa0")
DIGITS = str.maketrans("01", ".#", ",[]")
NOUGHTS = (
    "The board has no . for an empty cell, so each {} would be a diamond. Write . for the empty "
    'cells, or give `goal="diamonds"` if they really are diamonds.'
)
MEANINGS = {
    ".#*o": ". (empty), # or x (filled), * (a diamond in a filled cell) or o (in an empty one)",
    ".#": ". (empty), and # or x (filled)",
}


def rows_from(source: Any, name: str, allowed: str) -> Rows:
    """Equal rows of the allowed cells. `name` is how messages call the whole."""
    source = source.to_numpy() if hasattr(source, "to_numpy") else source  # not its column names
    source = source.tolist() if hasattr(source, "tolist") else source
    if isinstance(source, str):
        source = re.split(r" / |[/\r\n]|\], *\[", source)
    if not hasattr(source, "__iter__") or hasattr(source, "keys"):
        raise InputError(f"Give {name} as text, such as '##./.##', not as {quoted(source)}.")
    typed = [text for row in source if (text := row_text(row, name)).strip(" \t\ufeff\xa0")]
    if re.fullmatch(r"[01*o,\[\]\s]*[01][01*o,\[\]\s]*", "".join(typed)[: 50 * MAX_CELLS]):
        typed = [text.translate(DIGITS) for text in typed if text.strip("[] ")]
        spaces_in_doubt = False
    else:
        spaces_in_doubt = check_gaps(typed, name, may_indent=allowed != ".#")
    rows = [text.translate(SPELLINGS) for text in typed]
    if not rows:
        raise InputError(
            f"There are no cells in {name}. A shell drops an unquoted #, so write x for a filled "
            "cell."
        )
    for number, row in enumerate(rows, 1):
        if stranger := row.lstrip(allowed)[:1]:
            raise InputError(
                f"Row {number}, column {row.index(stranger) + 1} of {name} is {quoted(stranger)}. "
                f"Use {MEANINGS[allowed]}."
            )
        if len(row) != len(rows[0]):
            raise InputError(
                f"Row {number} of {name} has {counted(len(row), 'cell')}, and row 1 has "
                f"{len(rows[0])}. Make the rows equal."
            )
    if len(rows) * len(rows[0]) > MAX_CELLS:
        raise InputError(
            f"The size of {name} is {len(rows)}x{len(rows[0])}, which is over the limit of "
            f"{MAX_CELLS} cells. Give a smaller one."
        )
    if spaces_in_doubt:
        warn(
            f"A space is not a cell, so {name} is read as {quoted('/'.join(rows))}. Write . for "
            "an empty cell.",
            FewestNote,
        )
    return tuple(rows)


def check_gaps(rows: list[str], name: str, *, may_indent: bool) -> bool:
    """Whether spaces may be meant as gaps, since nothing else marks one. Where they also leave the
    rows out of line, they probably are, and that is refused."""
    if "." in "".join(rows):
        return False
    indents = {len(row) - len(row.lstrip()) for row in rows}
    if may_indent and len(set(map(len, rows))) > 1:  # With their spaces they are no rectangle.
        rows = [row.lstrip() for row in rows]
    columns = [[at for at, mark in enumerate(row) if not mark.isspace()] for row in rows]
    for number, own in enumerate(columns, 1):
        if any(one != other for one, other in zip(own, columns[0], strict=False)):
            raise InputError(
                f"Row {number} of {name} does not line up with row 1. A space is not a cell, so "
                "write . for each empty cell."
            )
    return len(indents) > 1 or any(len(row.split()) > 1 for row in rows)


def check_one_board(has_cells: list[bool], name: str) -> None:
    """Takes a flag for each line. Single rows between blank lines are just widely spaced."""
    boards = sum(filled and len(list(run)) > 1 for filled, run in groupby(has_cells))
    if boards > 1:
        raise InputError(
            f"Blank lines split {name} into {boards:,} boards. Put each board in its own file, or "
            "remove those lines if it is all one board."
        )


def row_text(row: Any, name: str) -> str:
    if isinstance(row, str):
        return row
    if not hasattr(row, "__iter__"):
        raise InputError(f"A row of {name} is {quoted(row)}. Give text, or a list of 0 and 1.")
    return "".join(cell_text(cell, name) for cell in row)


def cell_text(cell: Any, name: str) -> str:
    if isinstance(cell, str):
        return cell.strip() or "."
    if hasattr(cell, "__len__") or cell not in (0, 1):
        raise InputError(f"A cell of {name} is {quoted(cell)}; a matrix holds only 0 and 1.")
    return "#" if cell else "."


def is_noughts_and_crosses(source: Any, nought: str) -> bool:
    """Whether a board may use this letter for an empty cell: it has no . and no *."""
    if isinstance(source, list | tuple) and all(isinstance(row, str) for row in source):
        source = "".join(source)
    return isinstance(source, str) and nought in source and not re.search("[.*0]", source)


def with_diamonds(board: Rows, matrix: Any) -> Rows:
    diamonds = rows_from(matrix, "the diamonds", ".#")
    if (len(diamonds), len(diamonds[0])) != (len(board), len(board[0])):
        raise InputError(
            "The matrix of diamonds is not the same size as the board. Make the sizes equal."
        )
    studded = {".": "o", "#": "*"}
    return tuple(
        "".join(studded.get(c, c) if d == "#" else c for c, d in zip(cells, marks, strict=True))
        for cells, marks in zip(board, diamonds, strict=True)
    )


def check_boxes(boxes: object, rows: int, columns: int) -> None:
    if not isinstance(boxes, bool):
        raise InputError(f"`boxes` must be true or false, not {quoted(boxes)}.")
    if boxes and (rows, columns) != (9, 9):
        raise InputError(
            f"Only a 9x9 board has boxes, and this is {rows}x{columns}. Leave out `boxes`."
        )
