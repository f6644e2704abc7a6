"""What the first lines of a word list tell about the rest."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from fewest.words.reading.lines import COMMENT, Line, looks_like_definition, split_line, value_of

HEAD_LINES, MAX_HEADER_LINES = 200, 4
WORD_NAMES = re.compile(r"(?i)words?|term|entry|lemma|headword|token|mot|wort|palabra|parola|słowo")
COUNT_NAMES = re.compile(r"(?i)^(?!.*rank).*(count|fr[eé][qck]|occur|häufig|anzahl)")
OTHER_NAMES = re.compile(
    r"(?i)id|index|no|n|number|step|rank|pos|part.of.speech|tag|type|kind|class|category|level"
    r"|length|score|lang(uage)?|(meaning|definition|description|translation|example|note)s?"
    r"|gloss|comment|reason|source|ipa|pronunciation"
)


class Layout(NamedTuple):
    header_lines: int = 0
    definitions: bool = False  # only the first word of an entry counts
    ranks: bool = False  # a lower number is a more familiar word
    count_place: int = 0  # which of a line's numbers the header calls the count, from 1
    points_group: bool = False  # 1.200 is twelve hundred
    semicolons: bool = False  # they separate fields, and so one may start a row

    def is_comment(self, text: str) -> bool:
        return bool(COMMENT.match(text)) or (text.lstrip()[:1] == ";" and not self.semicolons)


def is_column_name(cell: str) -> bool:
    return bool(OTHER_NAMES.fullmatch(cell) or COUNT_NAMES.match(cell))


def word_column(cells: Sequence[str]) -> int | None:
    """Which of a header's cells names the words, from 0."""
    names = [cell.strip().lower() for cell in cells]
    named = [name for name in names if WORD_NAMES.fullmatch(name)]
    return names.index("word" if "word" in named else named[0]) if named else None


def is_named_header(cells: Sequence[str]) -> bool:
    """One name is not enough: "entry" and "term" are words too."""
    return word_column(cells) is not None and any(is_column_name(cell.strip()) for cell in cells)


def layout_of(head: str, semicolons: bool = False, names: list[str] | None = None) -> Layout:
    """With `names`, the text is a chosen column, and its header is already off."""
    texts = head.split("\n", HEAD_LINES)[:HEAD_LINES]
    semicolons = semicolons or share([";" in text for text in texts if text.strip()]) > 0.5
    is_comment = Layout(semicolons=semicolons).is_comment
    lines = {n: split_line(text) for n, text in enumerate(texts) if not is_comment(text)}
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
        semicolons
        and re.search(r"\d\.\d{3}\b", head) is not None
        and re.search(r"\d\.(?!\d{3}\b)\d|(?<![\d.])(0|\d{4,})\.\d", head) is None
    )
    ranks = ranks and not count_place
    return Layout(header_lines, definitions, ranks, count_place, points_group, semicolons)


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
        return numbered > 0.5 or is_named_header(line.texts)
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
