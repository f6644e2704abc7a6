"""What the first lines of a word list tell about the rest."""

import re
from itertools import pairwise
from typing import NamedTuple

from fewest.words.reading.lines import COMMENT, Line, looks_like_definition, split_line, value_of

HEAD_LINES, MAX_HEADER_LINES = 200, 4
WORD_NAMES = re.compile(r"(?i)words?|term|entry|lemma|headword|token|mot|wort|palabra|parola|słowo")
COUNT_NAMES = re.compile(r"(?i)^(?!.*rank).*(count|fr[eé][qck]|occur|häufig|anzahl)")


class Layout(NamedTuple):
    header_lines: int = 0
    definitions: bool = False  # only the first word of an entry counts
    ranks: bool = False  # a lower number is a more familiar word
    count_place: int = 0  # which of a line's numbers the header calls the count, from 1
    points_group: bool = False  # 1.200 is twelve hundred


def layout_of(head: str, semicolons: bool = False, names: list[str] | None = None) -> Layout:
    """With `names`, the text is a chosen column, and its header is already off."""
    texts = head.split("\n", HEAD_LINES)[:HEAD_LINES]
    lines = {n: split_line(text) for n, text in enumerate(texts) if not COMMENT.match(text)}
    places = [place for place, line in lines.items() if line.texts]
    body, header, header_lines = [lines[place] for place in places], "\t".join(names or ()), 0
    for place in places[: min(MAX_HEADER_LINES, len(places) // 2) if names is None else 0]:
        if not is_header(texts[place], body[0], body[1:]):
            break
        header, header_lines = texts[place], place + 1
        if names_columns(body.pop(0)):
            break  # What follows is an entry, even if it lacks its number.
    rows = [texts[place] for place in places if place >= header_lines]
    count_place = count_place_in(header, rows[0]) if header and rows else 0
    ranks = "rank" in header.lower() and all(len(line.numbers) == 1 for line in body)
    if len(body) > 1 and all(
        line.numbers and line.numbers_before == len(line.numbers) for line in body
    ):
        values = [value_of(line.numbers[-1]) for line in body]
        ranks |= values[0] <= 1 and all(a < b for a, b in pairwise(values))
    definitions = (
        names is None
        and share(list(map(is_phrase, body))) >= 0.9
        and share(list(map(looks_like_definition, rows))) > 0.5
    )
    # A spreadsheet that separates with semicolons writes its decimals with commas.
    points_group = (
        (semicolons or share([";" in row for row in rows]) > 0.5)
        and re.search(r"\d\.\d{3}\b", head) is not None
        and re.search(r"\d\.(?!\d{3}\b)\d|(?<![\d.])(0|\d{4,})\.\d", head) is None
    )
    return Layout(header_lines, definitions, ranks and not count_place, count_place, points_group)


def share(flags: list[bool]) -> float:
    return sum(flags) / max(len(flags), 1)


def is_phrase(line: Line) -> bool:
    return " " in line.texts[0]


def names_columns(line: Line) -> bool:
    return len(line.texts) > 1 and not is_phrase(line) and not line.numbers


def is_header(text: str, line: Line, below: list[Line]) -> bool:
    """Whether a line at the top is unlike those below it."""
    numbered = share([bool(other.numbers) for other in below])
    is_prose = not text.strip()[:1].islower() and not re.search(r"[\t,;/]", text.strip(" \t,;"))
    if names_columns(line):
        is_named = any(map(WORD_NAMES.fullmatch, line.texts)) and " " not in line.texts[1]
        return numbered > 0.5 or is_named
    if is_phrase(line) and not any(map(is_phrase, below[MAX_HEADER_LINES:] or below[-1:])):
        return is_prose or numbered >= 0.9
    if not line.numbers:
        return numbered >= 0.9 and bool(below[0].numbers)
    if len(line.texts) > 1:  # "Top 100 words"
        return is_prose and not any(other.texts[1:] for other in below[1:])
    return is_prose and numbered == 0 and len(below) > 2  # "Words 2024"


def count_place_in(header: str, row: str) -> int:
    separator, numbers = max("\t;,", key=header.count), 0
    for name, cell in zip(header.split(separator), row.split(separator), strict=False):
        line = split_line(f"\t{cell}")
        numbers += len(line.numbers)
        if line.numbers and not line.texts and COUNT_NAMES.match(name):
            return numbers
    return 0
