"""A file that has just a board: typed, or saved by a spreadsheet."""

import csv
import re

from fewest._system.errors import InputError, quoted
from fewest._system.notes import Notes
from fewest.blocks.cells import check_one_board, rows_from

FLOAT = r"([01])\.0+(?:[eE]\+?0+)?"  # as pandas and numpy write 0 and 1
CELL_MARKS = ".#*xXoO01"
SIZE = r'[\s"]*([0-9]{1,3})(?:[\s,;"x×X]+([0-9]{1,3}))?[\s,;"]*'


def rows_in_file(text: str, name: str, notes: Notes, *, sized: bool = False) -> list[str]:
    every_line = re.sub(rf"(?<![^\s,;]){FLOAT}(?![^\s,;])", r"\1", text).splitlines()
    places = [place for place, line in enumerate(every_line) if line.strip(" ")]
    lines = [every_line[place] for place in places]
    separator = max(",;\t", key=text.count)
    try:
        table = [[cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator)]
    except csv.Error:
        raise InputError(f"{name} is too long for a board; is it the right file?") from None
    check_cells(table, name)
    below_titles = count_titles(["".join(row).replace(" ", "") for row in table])
    for row in filter(any, table[:below_titles]):
        notes.add("Left out {} title line(s) at the top", " ".join(row).strip())
    body = every_line[places[below_titles] : places[-1] + 1] if places[below_titles:] else []
    if not sized and (sides := sides_on_top(lines[below_titles:])):
        return rows_under_size(body, sides, name, notes)
    has_cells = [bool(line.strip(" ")) for line in body]
    check_one_board(has_cells, name)
    notes.add("Left out {} blank line(s) between the rows", "\n".join(body), has_cells.count(False))
    if len(table) != len(lines) or separator not in text:
        return [line.strip('"') for line in lines[below_titles:]]
    table = table[below_titles:]
    cells = [cell for row in table for cell in row]
    if "." in cells or "0" in cells or max(map(len, cells), default=0) > 1:
        return without_margins(table, name, notes)
    if below_titles and table and not any(table[0]):
        raise InputError(
            f"The blank row under the title of {name} may be a part of the board. Remove the "
            "title, or put . in the empty cells."
        )
    rows = ["".join(cell or "." for cell in row).replace("1", "x") for row in table]
    notes.add(
        "Read {} blank cell(s) as empty, which gives the rows",
        "/".join(rows),
        cells.count(""),
    )
    return rows


def check_cells(table: list[list[str]], name: str) -> None:
    """A row that has as many cells as the last, some of them valid, is a row and not a title."""
    for number, row in enumerate(table, 1):
        marks = [cell for cell in row if len(cell) == 1 and cell in CELL_MARKS]
        strangers = [cell for cell in row if cell.strip(CELL_MARKS + "[] ")]
        if marks and strangers and len(row) == len(table[-1]) and not "".join(row).isdecimal():
            raise InputError(
                f"Row {number}, column {row.index(strangers[0]) + 1} of {name} is "
                f"{quoted(strangers[0])}. Use . or 0 for an empty cell, and x or 1 for a full one."
            )


def pieces_in_file(text: str) -> str:
    """Pieces as text for `pieces`. The file has that very text, or else drawings of shapes with
    blank lines between them."""
    text = re.sub(r"(?m)^\s*(#|//) +[^\W\d_]{2}.*|[ \t,;]+$", "", text).strip("\n")
    if re.search(r"[/:]|[^\W\d_xX]", text):
        return ",".join(text.split("\n"))
    shapes = [re.sub(r"[,;\t]", "", shape).split("\n") for shape in re.split(r"\n\s*\n", text)]
    rows = [[row.replace("0", ".").replace("1", "x") for row in shape] for shape in shapes]
    return ",".join("/".join(shape) for shape in rows)


def sides_on_top(lines: list[str]) -> list[int]:
    """The rows and columns that the first line gives, if it is a size and no row of 0 and 1."""
    size = re.fullmatch(SIZE, lines[0]) if len(lines) > 1 else None
    if not size:
        return []
    sides = [int(size[1]), int(size[2] or size[1])]
    widths = {len(re.sub(r"[\s,;]", "", line)) for line in lines[:2]}
    counts_rows = len(lines) > 2 and len(lines) - 1 in sides and len(widths) > 1
    return sides if counts_rows or re.search("[2-9]", lines[0]) else []


def rows_under_size(lines: list[str], sides: list[int], name: str, notes: Notes) -> list[str]:
    notes.add("Read {} line(s) as the size", lines[0])
    rows = rows_in_file("\n".join(lines[1:]), name, notes, sized=True)
    board = rows_from(rows, "the board", ".#*o")
    if sorted(sides) != sorted((len(board), len(board[0]))):
        raise InputError(
            f"The line {quoted(lines[0])} of {name} looks like a size, but the board under it is "
            f"{len(board)}x{len(board[0])}. Fix that line, or remove it."
        )
    return rows


def count_titles(lines: list[str]) -> int:
    """A title has few marks of cells. A line as wide as the board may be a row with a slip."""
    width, count = len(next(filter(None, reversed(lines)), "")), 0
    for number, line in enumerate(lines[:-1], 1):
        if line:
            cells = sum(mark in CELL_MARKS for mark in line)
            may_be_row = len(line) == width and (re.search("[.#*xX]", line) or len(set(line)) < 3)
            if 2 * cells > len(line) or may_be_row or not re.search(r"[^\W\d_xXoO]", line):
                break
            count = number
    return count


def without_margins(table: list[list[str]], name: str, notes: Notes) -> list[str]:
    """Where empty cells have a mark, blanks are no cells, and must fill whole rows or columns."""
    check_one_board(list(map(any, table)), name)
    rows = list(filter(any, table))
    notes.add("Left out {} blank row(s)", ",".join(min(table, key=any)), len(table) - len(rows))
    used = {column for row in rows for column, cell in enumerate(row) if cell}
    if any(len(cell) > 1 for row in rows for cell in row):
        return ["".join(row) for row in rows]
    for number, row in enumerate(rows, 1):
        if blank := [column for column in used if not any(row[column : column + 1])]:
            raise InputError(
                f"Row {number}, column {min(blank) + 1} of {name} is blank, but other empty cells "
                "have a mark. Give this cell a mark too."
            )
    return ["".join(row) for row in rows]
