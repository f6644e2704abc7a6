"""The rule for one line of a word list, as docs/ladders.md gives it."""

import re
from itertools import groupby
from typing import NamedTuple

from fewest.words.spelling import is_word

NUMBER = re.compile(r"[-+]?(?:[0-9]+|(?=\.[0-9]))(?:[.,][0-9]+)*(?:[eE][-+]?[0-9]+)?%?")
SPACED_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?")
NO_BREAK_SPACE = re.compile(r"(?<=[0-9])[\xa0\u202f](?=[0-9]{3})")
NUMBERING = re.compile(r"^\s*([0-9]+)[.)](?![0-9])")
SEMICOLON_COMMENT = re.compile(r"\s*;+ [^;]*$")
COMMENT = re.compile(rf"\s*(?:#|//|;;;|\* )|{SEMICOLON_COMMENT.pattern}")
# Those of 12dicts end a field. Knuth's counts follow his * and + with no space.
MARK = re.compile(r"(?<=[^\W\d_]{2})(?:[%*+&!^~#=<](?=$|\s)|[*+](?=[0-9,]+\s*$))")
ANY_SEPARATOR = re.compile(r"[\t,;/]")
SEPARATOR_OUTSIDE_NUMBERS = re.compile(r"[\t;/]|(?<![0-9]),|,(?![0-9])")
QUOTED = re.compile(r"""["'“‘](.*)["'”’]""")


class Line(NamedTuple):
    texts: list[str]  # the fields that are no numbers; the first is the entry
    numbers: list[str]
    numbers_before: int  # the entry
    mark: str  # that was taken off the entry

    def count_text(self, place: int = 0) -> str | None:
        """The number in this place, from 1; else the first after the entry, or the last before."""
        if place:
            return self.numbers[place - 1] if place <= len(self.numbers) else None
        return (
            self.numbers[min(self.numbers_before, len(self.numbers) - 1)] if self.numbers else None
        )


def split_line(text: str) -> Line:
    text = NUMBERING.sub(r"\1\t", NO_BREAK_SPACE.sub("", text.replace("\ufeff", " ")))
    first_separator = ANY_SEPARATOR.search(text)
    end_of_field = first_separator.start() if first_separator else len(text)
    # A comma is part of a number only where something else has already split the line.
    commas_split = text[end_of_field:].startswith(",") and not re.search(
        r"\S +[0-9]+$", text[:end_of_field]
    )
    texts: list[str] = []
    numbers: list[str] = []
    before, mark = 0, ""
    for field in (ANY_SEPARATOR if commas_split else SEPARATOR_OUTSIDE_NUMBERS).split(text):
        if (
            not texts
            and (marked := MARK.search(field))
            and " " not in field[: marked.start()].strip()
        ):
            mark, field = marked[0], f"{field[: marked.start()]} {field[marked.end() :]}"
        tokens = (
            [field.replace(" ", "")] if SPACED_NUMBER.fullmatch(field.strip()) else field.split()
        )
        for is_number, run in groupby(tokens, lambda token: bool(NUMBER.fullmatch(token))):
            if is_number:
                numbers += run
            elif whole := unquoted(" ".join(run)):
                texts.append(whole)
            before = before if texts else len(numbers)
    return Line(texts, numbers, before, mark)


def looks_like_definition(text: str) -> bool:
    """A word and at least two more, where something sets it apart: capitals, a wide space, or what
    is no word after it. Without that it may be a phrase, or just several words."""
    first, *rest = re.findall(r"\S*[^\W\d_]\S*", text.partition("\t")[0]) or [""]
    return len(rest) > 1 and (
        (first.isupper() and not "".join(rest).isupper())
        or text.lstrip().startswith((f"{first}  ", f"{first} - ", f"{first} – "))
        or not all(is_word(re.sub("['’,-]", "", word)) for word in rest)
    )


def unquoted(field: str) -> str:
    return inner[1].strip() if (inner := QUOTED.fullmatch(field)) else field


def value_of(number: str, points_group: bool = False) -> float:
    """A comma before just three digits groups thousands, and so does a point that is not the only
    one, or where the layout says so. Any other is the decimal mark."""
    marks = "[,.]" if number.count(".") > 1 or points_group else ","
    if not re.match(r"[-+]?0?[.,]", number):
        number = re.sub(rf"{marks}(?=[0-9]{{3}}(?![0-9]))", "", number)
    mantissa, _, exponent = number.lower().rstrip("%").partition("e")
    return float(f"{'.'.join(re.split('[.,]', mantissa)[:2])}e{exponent or 0}")
