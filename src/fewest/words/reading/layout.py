"""Step 2 of reading a word list: its first lines choose the columns, once for the whole file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from fewest._system.errors import InputError, listed, quoted
from fewest._system.notes import Notes
from fewest.words.reading.fields import (
    NUMBERING,
    SPACES,
    Row,
    Splitter,
    is_number,
    separator_of,
    value_of,
)
from fewest.words.spelling import is_verbatim_word, is_word, verbatim

Column: TypeAlias = str | int | None
SAMPLED_LINES, TOP_ROWS, MOST_TITLES = 1000, 10, 4
NEARLY_ALL, ONLY_A_FEW = 0.9, 0.1
EXCEL_SEPARATOR = re.compile(r'"?sep=([\t,;|])"?[ \t,;]*$')
WORD_NAMES = re.compile(
    r"(?i)words?|term|entry|lemma|headword|token|expression|mot|wort|palabra|parola|słowo"
)
COUNT_NAMES = re.compile(r"(word)?counts?|fr[eé](q|cuen|kw|kv)\w*|occurr?\w*|\w*häufigkeit|anzahl")
OTHER_NAMES = re.compile(
    r"(?i)id|index|no|n|number|step|rank|pos|part.of.speech|tag|type|kind|class|category|level"
    r"|length|score|lang(uage)?|(meaning|definition|description|translation|example|note|reading)s?"
    r"|gloss|comment|reason|source|ipa|pronunciation"
)
INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))
QUOTED = re.compile(r"""["'“‘](.*)["'”’]""")
MARK = re.compile(
    r"^\*(?=[^\W\d_]+$)|(?<=[^\W\d_]{2})[%*+&!^~#=<]$"
)  # as textbooks and 12dicts have


class Layout(NamedTuple):
    """Columns count from 0. By default, a line is a word, and perhaps a tab and its count."""

    splitter: Splitter = Splitter()
    word_columns: tuple[int, ...] = (0,)
    count_column: int | None = 1
    are_ranks: bool = False  # A lower number is a more familiar word.
    points_group: bool = False  # 1.200 is twelve hundred.
    other_columns: tuple[str, ...] = ()  # an example from each
    is_chosen: bool = False  # by the caller, or by a header
    header: tuple[str, ...] = ()
    top_lines: int = 0  # above the first entry


def name_parts(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def names_ranks(name: str) -> bool:
    return not {"rank", "ranking"}.isdisjoint(name_parts(name))


def names_counts(name: str) -> bool:
    return any(map(COUNT_NAMES.fullmatch, name_parts(name))) and not names_ranks(name)


def is_column_name(name: str) -> bool:
    return bool(OTHER_NAMES.fullmatch(name)) or names_counts(name)


def word_column(names: Sequence[str]) -> int | None:
    """Which of a header's fields names the words."""
    names = [name.strip().lower() for name in names]
    named = list(filter(WORD_NAMES.fullmatch, names))
    return names.index("word" if "word" in named else named[0]) if named else None


def entry_in(
    field: str, symbols: str, notes: Notes, is_quoted: bool = False, is_whole: bool = False
) -> tuple[str, bool]:
    """A field as an entry, and whether that is a word. A word of letters ends at a slash, a bracket
    or another separator, unless it `is_whole`, as a string in JSON is."""
    if symbols != "letters":
        return (entry := verbatim(field, symbols)), is_verbatim_word(entry, symbols)
    if field.isalpha():
        return field, True
    visible = field.translate(INVISIBLE).strip()
    entry = NUMBERING.sub("", inner[1] if (inner := QUOTED.fullmatch(visible)) else visible).strip()
    start = re.split(r"[/\[(]" if is_quoted else r"[/\[(\t,;]", entry, maxsplit=1)[0].strip()
    if not is_word(word := MARK.sub("", start)) or (is_whole and word != visible):
        return field, False
    notes.add("Removed invisible characters from {} word(s)", field, visible != field)
    notes.add("Left out the text after the word on {} line(s)", field, start != entry)
    notes.add("Removed a mark from {} word(s)", field, word != start)
    return word, True


def field_at(row: Row, column: int) -> str:
    return row.fields[column] if column < len(row.fields) else ""


def share(flags: Iterable[object]) -> float:
    flags = list(flags)
    return sum(map(bool, flags)) / max(len(flags), 1)


def layout_of(
    lines: list[str],
    name: str,
    symbols: str,
    column: Column,
    is_table: bool,
    in_union: bool = False,
) -> Layout:
    """`is_table` says that the file's name ends in .csv or .tsv."""
    named = EXCEL_SEPARATOR.match(lines[0])
    lines = ["" if named else lines[0], *lines[1:SAMPLED_LINES]]
    splitter = splitter_for(lines, symbols, column, is_table, named and named[1])
    rows = list(splitter.rows(lines, Notes()))
    if in_union and not has_column(rows, column):
        return layout_of(lines, name, symbols, None, is_table)  # It is meant for another list.
    top, header = top_of(rows, column, splitter)
    body = rows[top:]
    width = max((len(row.fields) for row in body), default=0)
    columns = [[field_at(row, place) for row in body] for place in range(min(width, 1000))]
    words = chosen_columns(column, header, rows, name) or [usual_column(header, columns, symbols)]
    if column is not None and max(words) >= width > 0:
        raise InputError(f"{name} has no column {max(words) + 1}; its columns are 1 to {width}.")
    count = count_column(header, columns, words, symbols)
    numbers = [] if count is None else list(filter(is_number, columns[count]))
    return Layout(
        splitter,
        tuple(words),
        count,
        count is not None
        and are_ranks(numbers, "".join(header[count : count + 1]), count < words[0]),
        splitter.separator == ";" and points_group_thousands(numbers),
        tuple(
            next(filter(None, fields))
            for place, fields in enumerate(columns)
            if place not in (*words, count) and share(fields) > 0.5
        ),
        column is not None or word_column(header) is not None,
        tuple(header),
        body[0].number - 1 if body else len(lines) if top else bool(named),
    )


def splitter_for(
    lines: list[str], symbols: str, column: Column, is_table: bool, separator: str | None
) -> Splitter:
    """Where anything may be a symbol, only a table's name or a `column` lets a comma separate."""
    splitter = Splitter(symbols, ";")
    choices = ["\t", *[": "] * (symbols == "letters"), ";", "|", ","]
    if symbols != "letters" and not is_table and column is None:
        choices = ["\t"]
    sample = [line for line in lines if not splitter.is_comment(line)]
    separator = separator or separator_of(sample, choices, has_phrases=symbols != "letters")
    if separator != SPACES or (symbols == "tokens" and column is None):
        return Splitter(symbols, "\t" if separator == SPACES else separator)
    if symbols == "tokens":
        return Splitter(symbols, SPACES, False, column - 1 if isinstance(column, int) else 0)
    # Spaces split words only if nearly all the lines have several. Otherwise those are phrases.
    splitter = Splitter(symbols, SPACES, keeps_phrases=False)
    texts = [texts_in(row) for row in splitter.rows(lines, Notes())]
    has_columns = share(count > 1 for count in texts[len(texts) > 2 :]) >= NEARLY_ALL
    return splitter._replace(keeps_phrases=not has_columns or (symbols != "letters" and not column))


def texts_in(row: Row) -> int:
    return sum(bool(field) and not is_number(field) for field in row.fields)


def has_column(rows: list[Row], column: Column) -> bool:
    names = {field.lower() for row in rows[:TOP_ROWS] for field in row.fields}
    return (
        column is None
        or str(column).lower() in names
        or any(texts_in(row) > 1 for row in rows[1:] or rows)
    )


def top_of(rows: list[Row], column: Column, splitter: Splitter) -> tuple[int, list[str]]:
    """The number of rows that are titles or a header, and the header's names."""
    text = column.strip().lower() if isinstance(column, str) else ""
    asked = {text, *map(str.strip, text.split(","))}
    for place, row in enumerate(rows[:TOP_ROWS]):
        has_names = not text.strip("0123456789,") and place <= MOST_TITLES and is_header(row, [])
        if has_names or any(
            name.lower() in asked for name in row.fields if name.strip("0123456789")
        ):
            return place + 1, row.fields
    titles = 0
    while titles < min(MOST_TITLES, len(rows) - 1):
        if is_header(rows[titles], rows[titles + 1 :]):
            return titles + 1, rows[titles].fields
        if not is_title(rows[titles], rows[MOST_TITLES + 1 :] or rows[-1:], splitter):
            break
        titles += 1
    return titles, []


def is_header(row: Row, below: list[Row]) -> bool:
    """It has two known names, or has text above a column of numbers. One name is not enough, since
    "entry" and "term" are words too."""
    if any(map(is_number, row.fields)) or texts_in(row) < 2:
        return False
    if word_column(row.fields) is not None and any(map(is_column_name, row.fields)):
        return True
    return any(
        field and share(is_number(field_at(each, place)) for each in below) >= NEARLY_ALL
        for place, field in enumerate(row.fields)
    )


def is_title(row: Row, below: list[Row], splitter: Splitter) -> bool:
    """It starts with no small letter, and has a form that the rows below it lack."""

    def form(each: Row) -> list[int]:
        return [
            2 if is_number(field) else entry_in(field, "letters", Notes())[1]
            for field in each.fields
            if field
        ]

    text = row.text.strip(' \t,;"')
    if splitter.symbols != "letters" or form(row) in map(form, below):
        return False
    if form(row) == [True]:  # One word is an entry, unless it is a name or has a title's capital.
        has_capital = (
            text[0].isupper() and share(each.text.islower() for each in below) >= NEARLY_ALL
        )
        return has_capital or bool(WORD_NAMES.fullmatch(text))
    if not any(form(row)):
        return not text[:1].islower()
    return (
        text[:1].isupper()
        and " " in text
        and not re.search(r"[\t,;/\[(]", text)
        and (
            splitter.keeps_phrases or share(each.text[:1].islower() for each in below) >= NEARLY_ALL
        )
    )


def chosen_columns(column: Column, header: list[str], rows: list[Row], name: str) -> list[int]:
    if column is None or isinstance(column, int):
        return [] if column is None else [column - 1]
    names = [field.lower() for field in header]
    whole = column.strip().lower()
    places = []
    for part in [whole] if whole in names else map(str.strip, whole.split(",")):
        if part not in names and not (part.isdecimal() and int(part[:9]) > 0):
            first = max((row.fields for row in rows[:TOP_ROWS]), key=len, default=[])
            known = listed(map(quoted, (header or first)[:8]), "and") if first else "nothing"
            raise InputError(
                f"There is no column {quoted(part)} in {name}, which starts with {known}. Give "
                "`column` a name from the header, or a number."
            )
        places.append(names.index(part) if part in names else int(part[:9]) - 1)
    return list(dict.fromkeys(places))


def usual_column(header: list[str], columns: list[list[str]], symbols: str) -> int:
    """The one that a header calls words, or else the first that is mostly words."""
    if (named := word_column(header)) is not None or symbols != "letters":
        return named or 0
    texts = [
        n
        for n, fields in enumerate(columns)
        if share(map(is_number, filter(None, fields))) < 0.5 < share(fields)
    ]
    words = (
        n for n in texts if share(entry_in(f, symbols, Notes())[1] for f in columns[n]) > ONLY_A_FEW
    )
    return next(words, texts[0] if texts else 0)


def count_column(
    header: list[str], columns: list[list[str]], words: list[int], symbols: str
) -> int | None:
    """Of the columns that are nearly all numbers: the one that a header calls counts or ranks, or
    else the first after the words, or else the last before them."""
    places = []
    for place, fields in enumerate(columns):
        numbers = sum(map(is_number, fields))
        texts = sum(map(bool, fields)) - numbers
        name = "".join(header[place : place + 1])
        # Among letters, one odd line such as "catch 22" must not make a column.
        least = (
            min(max(1, ONLY_A_FEW * len(fields)), len(fields) / 2) if symbols == "letters" else 0
        )
        is_numbers = numbers > max(least, texts) and texts <= max(1, ONLY_A_FEW * numbers)
        if place in words or name.lower() in ("id", "index"):
            continue
        if is_numbers or (names_counts(name) and numbers >= max(texts, 1)):
            places.append(place)
    named = [
        p
        for test in (names_counts, names_ranks)
        for p in places
        if any(map(test, header[p : p + 1]))
    ]
    return next(
        iter([*named, *(place for place in places if place > words[0]), *places[::-1]]), None
    )


def are_ranks(numbers: list[str], name: str, is_before_words: bool) -> bool:
    if names_ranks(name) or names_counts(name):
        return names_ranks(name)
    values = list(map(value_of, numbers))
    return (
        is_before_words
        and len(values) > 1
        and values[0] <= 1
        and all(a < b for a, b in pairwise(values))
    )


def points_group_thousands(numbers: list[str]) -> bool:
    """A spreadsheet that separates with semicolons writes its decimals with commas."""
    with_points = [number for number in numbers if "." in number]
    grouped = r"[-+]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+)?"
    return bool(with_points) and all(re.fullmatch(grouped, number) for number in with_points)
