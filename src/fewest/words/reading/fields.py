"""Step 1 of reading a word list: one rule splits each line into fields."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from fewest._system.notes import Notes

SPACES = " "  # as a separator: the file is no table
NUMBER = re.compile(r"[-+]?(?:[0-9]+|(?=\.[0-9]))(?:[.,]+[0-9]+)*(?:[eE][-+]?[0-9]+)?%?")
SPACED_NUMBER = re.compile(r"[1-9][0-9]{0,2}(?:[ \xa0\u202f][0-9]{3})+(?:[.,][0-9]+)?")
NO_BREAK_SPACE = re.compile(r"(?<=[0-9])[\xa0\u202f](?=[0-9]{3})")
NUMBERING = re.compile(r"^\s*([0-9]+)[.)](?![0-9])")
COMMENT = re.compile(r"\s*(?:#|//|;;;|\* |;+ [^;]*$)")
VERBATIM_COMMENT = re.compile(r"\s*(?:# |// |;;;)")  # Here a word may start with # or /.
COUNT_MARK = re.compile(r"(?<=[^\W\d_]{2})[*+](?=[0-9,]+\s*$)")  # as in Knuth's list
ANY_SEPARATOR = re.compile(r"[\t;|/]|(?<![0-9,]),|,(?![0-9,])|:\s|(?<=\S) ?(?=[\[(])")
# What a table's line starts with, before its separator: one item, or a few plain words.
ITEM, WORDS = r" *[^\s,;|]*", r"(?: +[^\W\d_][\w'’-]*)*"
LONGEST_CELL = 200  # lines
COMMENTS = "Left out {} comment(s)"


class Row(NamedTuple):
    number: int  # of its first line, from 1
    text: str
    fields: list[str]


def is_number(field: str) -> bool:
    return bool(NUMBER.fullmatch(field) or SPACED_NUMBER.fullmatch(field))


def value_of(number: str, points_group: bool = False) -> float:
    """A comma before just three digits groups thousands. So does a point that is not the only one,
    or where `points_group` says so. Any other is the decimal mark."""
    number = "".join(number.split())
    marks = "[,.]" if number.count(".") > 1 or points_group else ","
    if not re.match(r"[-+]?0?[.,]", number):
        number = re.sub(rf"{marks}(?=[0-9]{{3}}(?![0-9]))", "", number)
    mantissa, _, exponent = number.lower().rstrip("%").partition("e")
    return float(f"{'.'.join(re.split('[.,]', mantissa)[:2])}e{exponent or 0}")


def separator_of(lines: Sequence[str], choices: Sequence[str], has_phrases: bool = False) -> str:
    """The first of the choices that follows the first field on most lines."""
    text = re.sub(r'(?m)(?<![^\n\t,;| ])"[^"]*"(?= *(?:[\t,;|]|$))', "_", "\n".join(lines))
    text = re.sub(r"(?m)^ *[0-9]+(?:,[0-9]+)+(?=[ \t;])|^ *[0-9]+[.)] *(?=[^\W\d])", "0", text)
    lines = [COUNT_MARK.sub(" ", line) for line in text.split("\n") if line.strip()]
    for separator in choices:
        for start, share in ((ITEM, 0.5), (".*" if has_phrases else ITEM + WORDS, 0.9)):
            pattern = re.compile(f"{start} *{re.escape(separator)}")
            if sum(bool(pattern.match(line)) for line in lines) > share * len(lines):
                return separator
    return SPACES


class Splitter(NamedTuple):
    """A table's line splits at its separator, with quotes as in CSV. Any other line splits at white
    space and, in a list of letters, at any punctuation that can separate."""

    symbols: str = "letters"
    separator: str = "\t"
    keeps_phrases: bool = True  # A space between two words does not split them.
    most_splits: int = -1  # Tokens run on from their column to the end of the line.

    def is_comment(self, line: str) -> bool:
        if self.symbols != "letters":
            return bool(VERBATIM_COMMENT.match(line))
        return bool(COMMENT.match(line)) or (line.lstrip()[:1] == ";" != self.separator)

    def rows(self, lines: Sequence[str], notes: Notes, first_number: int = 1) -> Iterator[Row]:
        """Those that have a field, and are no comment."""
        place = 0
        while place < len(lines):
            text, count = lines[place], 1
            if self.is_comment(text):
                notes.add(COMMENTS, text)
            else:
                if '"' in text and self.separator in ",;\t|":
                    fields, count = self.quoted_fields(lines, place, first_number + place, notes)
                else:
                    fields = self.fields(text, notes)
                if any(fields):
                    yield Row(first_number + place, text, fields)
            place += count

    def fields(self, line: str, notes: Notes) -> list[str]:
        if self.separator != SPACES and (self.separator in line or self.symbols == "tokens"):
            return [field.strip() for field in line.split(self.separator)]
        word, space, count = line.partition(" ")
        if word.isalpha() and (not space or (count.isascii() and count.isdigit())):
            return line.split(None, self.most_splits)  # the usual line, which no rule below changes
        if self.symbols == "letters":
            line = COUNT_MARK.sub(" ", NUMBERING.sub(r"\1 ", NO_BREAK_SPACE.sub("", line)))
            parts = ANY_SEPARATOR.split(line.strip())
            return [field for part in parts for field in self.spaced_fields(part)]
        if self.most_splits < 0:
            return self.spaced_fields(line)
        line, mark, comment = line.partition(" # ")
        notes.add(COMMENTS, f"# {comment}", bool(mark))
        return line.strip().split(None, self.most_splits)

    def spaced_fields(self, text: str) -> list[str]:
        if SPACED_NUMBER.fullmatch(text.strip()) and self.symbols == "letters":
            return [text.strip()]
        fields: list[str] = []
        for item in text.split():
            is_word = item[0].isalpha() if self.symbols == "letters" else not is_number(item)
            if self.keeps_phrases and fields and is_word and not is_number(fields[-1]):
                fields[-1] += f" {item}"
            else:
                fields.append(item)
        return fields or [""]

    def quoted_fields(
        self, lines: Sequence[str], place: int, number: int, notes: Notes
    ) -> tuple[list[str], int]:
        """Also returns the number of lines that they take."""
        text, separator = lines[place], self.separator
        is_open = text.count('"') % 2 == 1
        span = lines[place : place + (LONGEST_CELL if is_open else 1)]
        reader = csv.reader(
            (f"{line}\n" for line in span),
            delimiter=separator,
            skipinitialspace=True,
            strict=is_open,
        )
        try:
            fields = next(reader)
        except csv.Error:
            fields = []
        # Two stray quotes must not swallow the rows between them.
        taken = [line.split(separator) for line in islice(span, reader.line_num)]
        are_rows = all(row[1:] and (separator == "\t" or any(map(is_number, row))) for row in taken)
        if fields and (len(taken) == 1 or not are_rows):
            notes.add("Joined the lines of {} quoted cell(s)", text, len(taken) > 1)
            return [" ".join(field.split()) for field in fields], len(taken)
        notes.add(
            "Read an unclosed quote as a plain character on {} line(s)", f"line {number}: {text}"
        )
        return self.fields(text, notes), 1
