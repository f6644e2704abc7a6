"""Tells, from the first lines of a word list, how to read the rest."""

import re
from itertools import pairwise
from typing import NamedTuple

from fewest.words.reading.fields import shape_of

MAX_HEADER_LINES = 4
COUNT_NAMES = "count|fr[eé][qck]|occur|häufig|anzahl"


class Shape(NamedTuple):
    has_entry: bool
    is_phrase: bool  # the entry has a space in it
    numbers: int
    number: float  # the one that counts
    leading: bool  # it stands before the entry
    has_more: bool  # text follows the entry


class Layout(NamedTuple):
    header_lines: int
    stems: bool
    ranks: bool
    column: int  # which of a line's numbers the header calls a count, from 1; else 0


def layout_of(head: list[str]) -> Layout:
    """Tells from the first lines which of them are headers, and what the numbers mean."""
    lines = [(index, Shape(*shape_of(line))) for index, line in enumerate(head)]
    lines = [(index, shape) for index, shape in lines if shape.has_entry or shape.numbers]
    stems = bool(lines) and head[lines[0][0]].strip().isdecimal()  # Hunspell starts with a count.
    lines = [(index, shape) for index, shape in lines if shape.has_entry]
    shapes = [shape for _, shape in lines]

    headers = 0
    for count in range(1, min(MAX_HEADER_LINES, len(shapes) // 2) + 1):
        below = shapes[count:]
        titles = not any(shape.is_phrase for shape in below)
        if all(
            (titles and shape.is_phrase) or (not stems and is_header(head[index], shape, below))
            for index, shape in lines[:count]
        ):
            headers = count
            if names_columns(shapes[count - 1]):
                break  # What follows is an entry, even if it lacks its number.
    body = shapes[headers:]
    header = head[lines[headers - 1][0]].lower() if headers else ""
    ranks = all(shape.numbers == 1 for shape in body) and "rank" in header
    if len(body) > 1 and all(shape.numbers and shape.leading for shape in body):
        ranks |= body[0].number <= 1 and all(a.number < b.number for a, b in pairwise(body))
    column = count_column(header, head[lines[headers][0]]) if headers else 0
    return Layout(lines[headers - 1][0] + 1 if headers else 0, stems, ranks and not column, column)


def thousands_marks(head: str) -> str:
    """What may stand between thousands, besides a comma. A spreadsheet that separates its fields
    with semicolons writes 1 200 or 1.200, unless some other number shows a point to be decimal."""
    if 2 * head.count(";") <= head.count("\n"):
        return "\xa0\u202f" if re.search("[\xa0\u202f]", head) else ""
    decimal = re.search(r"\d\.(?!\d{3}\b)\d|(?<![\d.])(0|\d{4,})\.\d", head)
    return " \xa0\u202f" if decimal else " \xa0\u202f."


def ungrouped(text: str, marks: str) -> str:
    """The text, with those marks taken out of its numbers."""
    if not marks:
        return text
    number = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+(?!\d)"
    return re.sub(number, lambda found: re.sub(r"\D", "", found[0]), text)


def count_column(header: str, line: str) -> int:
    separator = max("\t;,", key=header.count)
    numbers = 0
    for name, field in zip(header.split(separator), line.split(separator), strict=False):
        shape = Shape(*shape_of(field))
        numbers += shape.numbers
        if shape.numbers and not shape.has_entry and re.search(COUNT_NAMES, name):
            return 0 if "rank" in name else numbers
    return 0


def names_columns(line: Shape) -> bool:
    return line.has_more and not line.is_phrase and not line.numbers


def is_header(text: str, line: Shape, below: list[Shape]) -> bool:
    numbered = sum(shape.numbers > 0 for shape in below)
    if not line.numbers:
        if names_columns(line):
            return 2 * numbered > len(below)
        return below[0].numbers > 0 and numbered >= 0.9 * len(below)
    # A title such as "Top 100 words" or "Words 2024" is prose: no separators, and no lower case.
    title = text.strip(" \t,;")
    if title[:1].islower() or set(title) & set("\t,;/"):
        return False
    if line.has_more:
        return not any(shape.has_more for shape in below)
    return numbered == 0 and len(below) > 2
