"""Tables with quotes, or with a column to pick. Each row becomes a line with tabs."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, groupby, islice, pairwise

from fewest._system.errors import InputError, listed, quoted
from fewest._system.notes import Notes
from fewest.words.reading.layout import HEAD_LINES, is_named_header, share, word_column
from fewest.words.reading.lines import COMMENT, NUMBER, SEMICOLON_COMMENT, SPACED_NUMBER

QUOTED_CELL = re.compile(r'(?m)(?:^|[\t,;]) *"[^\t\n]')
EXCEL_SEPARATOR = re.compile(r'"?sep=([\t,;|])"?[ \t,;]*(?:\n|$)')
WORD_AND_COLON = re.compile(r"(?m)^([^\n\t,;:|]+): +")
COMMAS_IN_COUNT = re.compile(r"(?m)(?<=[^\s,]) +[0-9]+(?:,[0-9]+)+$")
PIECE_LINES = 1 << 14
# Inside a cell these separate nothing, so private characters stand in for them.
HIDDEN, SHOWN = str.maketrans(",;", "\ue02c\ue03b"), str.maketrans("\ue02c\ue03b", ",;")


def in_pieces(lines: Iterable[str]) -> Iterator[str]:
    lines = iter(lines)
    while some := list(islice(lines, PIECE_LINES)):
        yield "\n".join(some)


def top_lines(head: str) -> list[str]:
    lines = head.split("\n", HEAD_LINES)[:HEAD_LINES]
    return [line for line in lines if line.strip() and not COMMENT.match(line)]


def separated(head: str, notes: Notes) -> tuple[str | None, str]:
    """The separator, and the text below the line in which Excel may name it."""
    if named := EXCEL_SEPARATOR.match(head):
        notes.add("Took the separator from {} line", named[0].strip("\n"))
        return named[1], head[named.end() :]
    return separator_of(head), head


def separator_of(head: str) -> str | None:
    """The one that most lines have outside quotes; None if the columns only have spaces between."""
    text = "\n".join(line for line in head[:50_000].split("\n") if not COMMENT.match(line))
    lines = top_lines(COMMAS_IN_COUNT.sub("", re.sub(r'"[^"]*"', "_", text)))
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    if not any(";" in line.lstrip(" ;") for line in lines) and 2 * counts[";"] <= len(lines):
        counts[";"] = 0  # They start comments.
    most = max(counts.values())
    if 4 * most <= len(lines):
        return None
    return next(mark for mark, count in counts.items() if count >= 0.8 * most)


def has_colons(head: str) -> bool:
    """Whether most lines are like "cot: a small bed"."""
    return share([bool(WORD_AND_COLON.match(line)) for line in top_lines(head)]) > 0.5


def without_quotes(
    pieces: Iterator[str], separator: str | None, name: str, notes: Notes
) -> Iterator[str]:
    """The text as it is, up to the first piece of a table that has a quoted cell."""
    for piece in pieces:
        if separator and '"' in piece and QUOTED_CELL.search(piece):
            yield from in_pieces(
                map(as_line, rows_in(chain([piece], pieces), separator, name, notes))
            )
        else:
            yield piece


def rows_in(pieces: Iterable[str], separator: str, name: str, notes: Notes) -> Iterator[list[str]]:
    """As `csv` reads them, except that a quote which opens no cell is a plain character."""
    source = (line for piece in pieces for line in piece.removesuffix("\n").split("\n"))
    ahead: deque[str] = deque()

    def next_line() -> str | None:
        return ahead.popleft() if ahead else next(source, None)

    for text in iter(next_line, None):
        if SEMICOLON_COMMENT.match(text) or ('"' in text and COMMENT.match(text)):
            notes.add("Left out {} comment(s)", text)
            continue
        while '"' in text and (opened := open_cell(separator).fullmatch(text)):
            more = []
            for line in iter(next_line, None):
                more.append(line)
                if '"' in line.replace('""', ""):
                    break
            if not is_one_cell(text, more, separator):
                ahead.extendleft(reversed(more))
                notes.add("Took an unclosed quote for a plain character on {} line(s)", text)
                yield cells_in(opened[1], separator, name)[:-1] + opened[2].split(separator)
                break
            notes.add("Joined the lines of {} quoted cell(s)", "\n".join([opened[2], *more]))
            text = "\n".join([text, *more])
        else:
            yield cells_in(text, separator, name)


@cache
def open_cell(separator: str) -> re.Pattern[str]:
    """Matches whole cells, and then one whose quote is still open."""
    opening = ' *"[^"]*(?:""[^"]*)*'
    cell = f'(?:{opening}"(?!")|(?! *"))[^{separator}]*[{separator}]'
    return re.compile(f"((?:{cell})*)({opening})")


def is_one_cell(first: str, more: list[str], separator: str) -> bool:
    """Whether the last line closes the quote at a cell's end, and the lines are no rows."""
    closes = more and re.match(f'[^"]*" *(?:[{separator}]|$)', more[-1].replace('""', ""))
    if not closes or any("\t" == separator in line.partition('"')[0] for line in more):
        return False
    rows = [line.split(separator) for line in (first, *more)]
    return not all(row[1:] and any(map(is_number, row)) for row in rows)


def cells_in(text: str, separator: str, name: str) -> list[str]:
    if '"' not in text:
        return text.split(separator)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise InputError(
            f"Cannot read the row {quoted(text)} of {name}; mend its quotes."
        ) from None


def as_line(row: Iterable[str]) -> str:
    """What the quotes held together stays one field."""
    cells = (" ".join(cell.split()) for cell in row)
    return "\t".join(cell if is_number(cell) else cell.translate(HIDDEN) for cell in cells)


def restore_examples(notes: Notes, separator: str | None) -> None:
    """Shows rows as the file has them."""
    for kind, example in notes.examples.items():
        if isinstance(example, str):
            notes.examples[kind] = example.replace("\t", separator or "\t").translate(SHOWN)


def is_number(cell: str) -> bool:
    return bool(NUMBER.fullmatch(cell := " ".join(cell.split())) or SPACED_NUMBER.fullmatch(cell))


def texts_in(row: list[str]) -> int:
    return sum(bool(cell.strip()) and not is_number(cell) for cell in row)


def top_rows(head: str, separator: str | None, name: str) -> list[list[str]]:
    if separator is None:
        return [line.split() for line in top_lines(head)]
    return list(rows_in(top_lines(head), separator, name, Notes()))


def has_columns_of_text(rows: list[list[str]], separator: str | None) -> bool:
    """Spaces make columns only if nearly all lines have them; else they are those of phrases."""
    several = share([texts_in(row) > 1 for row in rows])
    return several > 0 if separator else several >= 0.9


def named_column(head: str, separator: str | None, name: str) -> str | None:
    """What a header calls the column of words, where there are others of text."""
    rows = top_rows(head, separator, name)
    for place, (row, below) in enumerate(pairwise(rows[:5])):
        if any(map(is_number, row)) and (separator or len(row) == len(below)):
            break
        index = word_column(row)
        is_header = is_named_header(row) or (separator and any(map(is_number, below)))
        if index is not None and is_header and len(row) == len(below):
            return row[index] if has_columns_of_text(rows[place + 1 :], separator) else None
    return None


def with_phrases(row: list[str]) -> list[str]:
    """The cells of a line in which only a space beside a number separates."""
    runs = groupby(row, is_number)
    return [cell for numbers, run in runs for cell in (run if numbers else [" ".join(run)])]


def column_of(
    pieces: Iterator[str], separator: str | None, column: str | int, name: str, notes: Notes
) -> tuple[list[str], Iterator[str]]:
    """The names in the header, if any; and the text of one column, with the numbers beside it."""
    rows: Iterator[list[str]]
    if separator is None:
        lines = (line.strip() for piece in pieces for line in piece.split("\n"))
        rows = ([line] if line.lower() == str(column).lower() else line.split() for line in lines)
    else:
        rows = rows_in(pieces, separator, name, notes)
    top = list(islice(rows, HEAD_LINES))
    place, names = header_in(top, column, name)
    between = separator or " "
    for row in filter(any, top[:place]):
        notes.add("Left out {} title or header line(s) at the top", between.join(row))
    index = column - 1 if isinstance(column, int) else names.index(column.strip().lower())
    body = [row for row in top[place:] if row and not COMMENT.match(f"{row[0]} ")]
    rows = chain(top[place:], rows)
    if separator is None:
        if len(names) == 1 or not has_columns_of_text(body, None):
            body, rows = list(map(with_phrases, body)), map(with_phrases, rows)
        else:
            notes.add("Took the spaces for separators in {} table", " ".join(body[0]))
    if not any(row[index:] for row in body):
        raise InputError(f"{name} has no column {column}; count its columns from 1.")

    def line_for(row: list[str]) -> str:
        word = " ".join("".join(row[index : index + 1]).split())
        if row and COMMENT.match(f"{row[0]} "):
            notes.add("Left out {} comment(s)", between.join(row))
        elif not word:
            notes.add("Found no word in {} row(s)", between.join(row), any(row))
        else:
            cells = [cell.strip() if is_number(cell) else "" for cell in row]
            cells[index] = word.translate(HIDDEN)
            return "\t".join(cells)
        return ""

    return names, in_pieces(map(line_for, rows))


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
            if any(map(is_number, chain(*top[place + 1 : place + 2]))) or is_named_header(names):
                return place + 1, names
            break
    if isinstance(column, int):
        return 0, []
    first = max(top[:10], key=len, default=[])
    known = listed(map(quoted, first[:8]), "and") if first else "nothing"
    raise InputError(
        f"There is no column {quoted(column)} in {name}, which starts with {known}; "
        "give `column` a name from the header, or a number."
    )
