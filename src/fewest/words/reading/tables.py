"""Tables with quotes, or with a column to pick. Each row becomes a line with tabs."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from fewest._system.errors import InputError, listed, quoted
from fewest._system.notes import Notes
from fewest.words.reading.layout import HEAD_LINES, WORD_NAMES
from fewest.words.reading.lines import COMMENT, NUMBER, SPACED_NUMBER

QUOTED_CELL = re.compile(r'(?m)(?:^|[\t,;]) *"[^\t\n]')
LONE_QUOTE = re.compile(r'(^|\t)"(?=\t|$)')
PIECE_LINES = 1 << 14
END = "\uffff"  # as a line after the last, which only an unclosed quote can take into a cell


def in_pieces(lines: Iterable[str]) -> Iterator[str]:
    lines = iter(lines)
    while some := list(islice(lines, PIECE_LINES)):
        yield "\n".join(some)


def without_quotes(pieces: Iterator[str], separator: str, name: str, notes: Notes) -> Iterator[str]:
    """The text as it is, up to the first piece that has a quoted cell."""
    for piece in pieces:
        if '"' in piece and QUOTED_CELL.search(piece):
            rows = rows_in(chain([piece], pieces), separator, name, notes)
            yield from in_pieces(as_line(row, separator) for row in rows)
        else:
            yield piece


def separator_of(head: str) -> str | None:
    """The one that most lines have outside quotes; None if the columns only have spaces between."""
    lines = re.sub(r'"[^"]*"', "", head[:50_000]).split("\n")[:HEAD_LINES]
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    most = max(counts.values())
    if 4 * most <= sum(map(bool, lines)):
        return None
    return next(mark for mark, count in counts.items() if count >= 0.8 * most)


def rows_in(pieces: Iterable[str], separator: str, name: str, notes: Notes) -> Iterator[list[str]]:
    lines = (line for piece in pieces for line in piece.removesuffix("\n").split("\n"))
    if separator == "\t":  # Frequency lists count the quotation mark too.
        lines = (
            LONE_QUOTE.sub(r'\1""""', line) if line.count('"') == 1 else line for line in lines
        )
    ended = (f"{line}\n" for line in lines)
    row: list[str] = []
    try:
        for row in csv.reader(chain(ended, [END]), delimiter=separator, skipinitialspace=True):
            if row and row[-1].endswith(END):
                break
            for cell in filter(lambda cell: "\n" in cell, row):
                notes.add("Read {} cell(s) across line ends, between the quotes", cell)
            yield row
    except csv.Error:
        row = [f"after {row[0]}" if row else "at the top"]
    if row != [END]:
        raise InputError(f"A quote in {name} never closes, near {quoted(row[0])}; mend it there.")


def as_line(row: list[str], separator: str) -> str:
    """What the quotes held together stays one field."""
    cells = (" ".join(cell.split()) for cell in row)
    return "\t".join(cell if is_number(cell) else cell.replace(separator, " ") for cell in cells)


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell := " ".join(cell.split())) or SPACED_NUMBER.fullmatch(cell))


def column_of(
    pieces: Iterator[str], separator: str | None, column: str | int, name: str, notes: Notes
) -> tuple[list[str], Iterator[str]]:
    """The names in the header, if any; and the text of one column, with the numbers beside it."""
    if separator is None:
        rows = (line.split() for piece in pieces for line in piece.split("\n"))
    else:
        rows = (row for row in rows_in(pieces, separator, name, notes))
    top = list(islice(rows, HEAD_LINES))
    place, names = header_in(top, column, name)
    for row in filter(any, top[:place]):
        notes.add("Left out {} title or header line(s) at the top", " ".join(row))
    index = column - 1 if isinstance(column, int) else names.index(column.strip().lower())
    if not any(row[index:] for row in top[place:]):
        raise InputError(f"{name} has no column {column}; count its columns from 1.")

    def line_for(row: list[str]) -> str:
        word = " ".join(re.sub("[,;]", " ", "".join(row[index : index + 1])).split())
        if not word or (COMMENT.match(f"{row[0]} ") and row[0] != word):
            notes.add("Left out {} row(s) with no word in that column", " ".join(row), any(row))
            return ""
        cells = (cell.strip() if is_number(cell) else "" for cell in row)
        return "\t".join(word if at == index else cell for at, cell in enumerate(cells))

    return names, in_pieces(map(line_for, chain(top[place:], rows)))


def header_in(top: list[list[str]], column: str | int, name: str) -> tuple[int, list[str]]:
    """How many rows are titles and header, and the header's names."""
    for place, row in enumerate(top[:10]):
        names = [cell.strip().lower() for cell in row]
        if isinstance(column, str):
            if column.strip().lower() in names:
                return place + 1, names
        elif any(map(is_number, row)):
            break
        elif len(list(filter(None, names))) > 1:
            numbered = any(map(is_number, chain(*top[place + 1 : place + 2])))
            if numbered or any(map(WORD_NAMES.fullmatch, names)):
                return place + 1, names
            break
    if isinstance(column, int):
        return 0, []
    first = max(top[:10], key=len, default=[])
    known = listed(map(quoted, first[:8]), "and") if first else "nothing"
    raise InputError(
        f"{name} has no column {quoted(column)}, but {known}; name one, or its number."
    )
