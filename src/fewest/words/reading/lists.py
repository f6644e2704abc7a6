"""Reads a word list (docs/ladders.md), and says what it took and what it left out.

fields.py splits the lines, and layout.py chooses the columns. The compiled Scan then takes the
lines that are plain, and this module turns each of the others into plain ones.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any
from unicodedata import normalize

from fewest._system.errors import FewestNote, FewestWarning, InputError, listed, quoted, warn
from fewest._system.files import CHUNK, chunks, reading
from fewest._system.monitor import Monitor
from fewest._system.notes import Notes
from fewest._system.threads import thread_map
from fewest.words.reading import hunspell, records
from fewest.words.reading.fields import SPACES, Row, is_number, value_of
from fewest.words.reading.layout import (
    SAMPLED_LINES,
    Column,
    Layout,
    entry_in,
    field_at,
    layout_of,
    share,
)
from fewest.words.reading.scanner import Scan
from fewest.words.spelling import MAX_LETTERS, is_word

MAX_ENTRIES, PIECE_LINES = 50_000_000, 1 << 14
THREADS_FROM = 4 * CHUNK
PACKED = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".gz")
QUOTED_CELL = re.compile(r'(?m)(?:^|[\t,;|]) *"')
NAME_THE_ENCODING = ", or name its encoding with `encoding` (cp1252, latin-1, utf-16, ...)"
OTHER_SYMBOLS = 'for words of digits or other symbols, give `symbols="any"` or `symbols="tokens"`'
NUMBERS, SKIPPED = "Left out {} line(s) with only numbers", "skipped"
FAULTS = {
    "letters": "more than letters in them",
    "any": "white space or control characters in them",
    "tokens": "control characters in them",
}


class Plain(str):
    """Lines that each have a word, and perhaps a tab and its count."""


def plain_pieces(lines: Iterable[str]) -> Iterator[Plain]:
    lines = iter(lines)
    while some := list(islice(lines, PIECE_LINES)):
        yield Plain("\n".join(some))


def with_count(word: str, count: Any) -> str:
    """What is no number is no count."""
    if count is None or not hasattr(count, "__float__") or count != count:
        return word
    return f"{word}\t{max(min(count, 1e38), -1e38):.9g}"


def has_table_name(path: str) -> bool:
    return path.lower().endswith((".csv", ".tsv"))


class ListReader:
    """Reads one source: first into pieces of text, and then those into scans."""

    def __init__(
        self, name: str, symbols: str, column: Column, monitor: Monitor, in_union: bool = False
    ) -> None:
        self.name, self.symbols, self.column = name, symbols, column
        self.monitor, self.in_union = monitor, in_union
        self.notes, self.entries, self.is_large = Notes(), 0, False
        self.layout: Layout | None = None  # of a text
        self.sample: list[Row] = []

    def pieces_of_file(self, path: str, encoding: str | None) -> Iterator[str]:
        if path.lower().endswith(PACKED):
            raise InputError(
                f"{self.name} is not plain text. Unpack it, or save it as CSV or text."
            )
        encoding = encoding or hunspell.encoding_of(path) or "utf-8-sig"
        with reading(path, encoding, NAME_THE_ENCODING) as file:
            self.is_large = os.fstat(file.fileno()).st_size >= THREADS_FROM
            if records.is_json(path):
                text = file.read()
                entries = records.entries_in_json(text, path, self.name, self.column, self.notes)
                yield from self.pieces_of_entries(entries)
                return
            pieces = chunks(file, self.name)
            head = next(pieces, "")
            if "\0" in head:
                raise InputError(
                    f"{self.name} is not plain text. Save it as UTF-8{NAME_THE_ENCODING}."
                )
            has_letters = self.symbols == "letters"
            if has_letters and head.lstrip().startswith(('["', '{"', "[{", '[["', "[\n", "{\n")):
                raise InputError(f"{self.name} looks like JSON. Give it a name that ends in .json.")
            if has_letters and self.column is None and hunspell.is_hunspell(path, head):
                stems = hunspell.stems_in(chain([head], pieces), path, encoding, self.notes)
                yield from self.pieces_of_entries((stem, None) for stem in stems)
            else:
                yield from self.pieces_of_text(head, pieces, has_table_name(path))

    def pieces_of_data(self, data: Any) -> Iterator[str]:
        self.is_large = hasattr(data, "__len__") and len(data) > 4 * PIECE_LINES
        return self.pieces_of_entries(records.entries_in(data, self.name, self.column, self.notes))

    def pieces_of_entries(self, entries: Iterable[records.Entry]) -> Iterator[Plain]:
        def line_for(entry: str, count: Any) -> str:
            word, is_usable = entry_in(entry.strip(), self.symbols, self.notes, is_whole=True)
            self.notes.add(SKIPPED, entry, bool(word) and not is_usable)
            return with_count(word, count) if is_usable else ""

        return plain_pieces(line_for(entry, count) for entry, count in entries)

    def pieces_of_text(self, head: str, rest: Iterator[str], is_table: bool) -> Iterator[str]:
        lines = head.split("\n", SAMPLED_LINES)
        self.layout = layout_of(
            lines, self.name, self.symbols, self.column, is_table, self.in_union
        )
        splitter, number = self.layout.splitter, self.layout.top_lines
        for row in splitter.rows(lines[:number], self.notes):
            self.notes.add("Left out {} title or header line(s) at the top", row.text)
        self.sample = list(splitter.rows(lines[number : min(number + 200, SAMPLED_LINES)], Notes()))
        pieces = chain(["\n".join(lines[number:])], rest)
        is_scanned = len(self.layout.word_columns) == 1 and len(splitter.separator) == 1
        for piece in pieces:
            # A quoted cell may run on into the next piece.
            has_quotes = '"' in piece and splitter.separator != SPACES and QUOTED_CELL.search(piece)
            if has_quotes or self.symbols == "tokens" or not is_scanned:
                lines = "".join([piece, *pieces]).split("\n")
                yield from plain_pieces(self.plain_lines(lines, self.notes, number + 1))
            elif self.symbols == "letters":
                yield piece
            elif piece.replace("\n", "").replace("\t", "").isprintable():
                yield normalize("NFC", piece)
            else:
                yield from plain_pieces(self.plain_lines(piece.split("\n"), self.notes))
            number += piece.count("\n")

    def plain_lines(self, lines: list[str], notes: Notes, first_number: int = 1) -> Iterator[str]:
        layout = self.layout
        assert layout is not None
        for row in layout.splitter.rows(lines, notes, first_number):
            columns, count = layout.word_columns, count_in(row, layout, notes)
            if self.symbols == "letters" and not layout.is_chosen:
                # A line that lacks the number before its word still has that word.
                field = field_at(row, columns[0])
                is_absent = columns[0] >= len(row.fields) or not (field or layout.other_columns)
                if is_absent or (not field.isalpha() and is_number(field)):
                    texts = [n for n, each in enumerate(row.fields) if each and not is_number(each)]
                    notes.add(NUMBERS, row.text, not texts)
                    columns = tuple(texts[:1])
            fields = [field_at(row, column) for column in columns]
            notes.add("Found no word in {} row(s)", row.text, bool(columns) and not any(fields))
            if columns and len(row.fields) > 1 and not layout.other_columns:
                used = (*columns, layout.count_column)
                is_left = any(field for n, field in enumerate(row.fields) if n not in used)
                notes.add("Left out the text after the word on {} line(s)", row.text, is_left)
            for field in filter(None, fields):
                word, is_usable = entry_in(field, self.symbols, notes, is_quoted='"' in row.text)
                if is_usable:
                    yield with_count(word, count)
                else:
                    notes.add(SKIPPED, field)

    def scan(self, pieces: Iterable[str]) -> list[Scan]:
        pieces = iter(pieces)
        pieces = chain([next(pieces, Plain())], pieces)  # That opens the file, and tells its size.
        threads = self.monitor.threads() if self.is_large else 1
        scans = []
        for some, notes in thread_map(self.scan_piece, pieces, self.monitor, threads):
            scans += some
            self.notes.update(notes)
        self.review()
        if not any(scan.lowercase for scan in scans):
            for scan in scans:
                scan.excuse_capitals()
        return scans

    def scan_piece(self, text: str) -> tuple[list[Scan], Notes]:
        self.monitor.check()
        budget, notes, is_verbatim = self.monitor.budget, Notes(), self.symbols != "letters"
        scans = [Scan(text, budget, is_verbatim, None if isinstance(text, Plain) else self.layout)]
        if others := scans[0].other_lines:
            scans.append(Scan("\n".join(self.plain_lines(others, notes)), budget, is_verbatim))
            others.clear()
        for scan in scans:
            notes.add(SKIPPED, scan.first_skipped, scan.skipped)
            self.entries += scan.entries
            if scan.too_long is not None:
                raise InputError(
                    f"The entry {quoted(scan.too_long)} of {self.name} has over {MAX_LETTERS} "
                    f"{'symbols' if is_verbatim else 'letters'}, which is the limit. Remove it."
                )
        if self.entries > MAX_ENTRIES:
            raise InputError(f"{self.name} has over {MAX_ENTRIES:,} entries, which is the limit.")
        return scans, notes

    def review(self) -> None:
        """Step 3: refuses a list that was hardly read, and tells what was taken and left out."""
        name, notes, faults = self.name, self.notes, FAULTS[self.symbols]
        skipped = notes.counts.pop(SKIPPED, 0)
        bad, entries = quoted(notes.examples.get(SKIPPED)), self.entries + skipped
        if self.symbols == "letters" and self.column is None and is_one_line(self.sample):
            raise InputError(f"The words of {name} are all on one line. Put one word on each line.")
        has_symbols = (
            self.symbols == "letters" and 2 * (skipped + notes.counts.get(NUMBERS, 0)) > entries
        )
        if not self.entries:
            cause = f": entries such as {bad} have {faults}" if skipped else ""
            other = f", or {OTHER_SYMBOLS}" if has_symbols else ""
            raise InputError(
                f"There are no usable words in {name}{cause}. Put one word on each line{other}."
            )
        sentences = [*columns_taken(self.layout, name), *notes.sentences(name)]
        sentences += [f"Much of {name} is not letters; {OTHER_SYMBOLS}."] * has_symbols
        if sentences:
            self.monitor.report(" ".join(sentences))
        if skipped:
            warn(
                f"Skipped {skipped:,} of the {entries:,} entries of {name}, such as {bad}, which "
                f"have {faults}.",
                FewestWarning if 10 * skipped > entries else FewestNote,
            )
        if self.layout is not None and not self.layout.is_chosen:
            self.warn_of_other_columns(self.layout)

    def warn_of_other_columns(self, layout: Layout) -> None:
        firsts = [row.fields[0] for row in self.sample]
        words = [each for each in layout.other_columns if is_word(each)]
        if words and (
            layout.splitter.separator != SPACES or len(words) == len(layout.other_columns)
        ):
            warn(
                f"Read only one column of words in {self.name}, and left others, such as "
                f"{quoted(words[0])}; `column` picks one or several.",
                FewestNote,
            )
        elif self.symbols != "letters" and len(layout.splitter.separator.strip()) == 0:
            heads = {first.split()[0] for first in firsts if " " in first}
            has_headwords = self.symbols == "tokens" and len(heads) > max(100, 0.9 * len(firsts))
            if has_headwords or share(re.search(r"\S[,;] ?[\d.]+$", each) for each in firsts) > 0.5:
                warn(
                    f"Read each whole line of {self.name} as a word, such as {quoted(firsts[0])}. "
                    f"If it has columns, give {1 + has_headwords} as the `column`."
                )


def count_in(row: Row, layout: Layout, notes: Notes) -> float | None:
    """A rank becomes 10^9 / rank, which is how often words occur by Zipf's law."""
    field = "" if layout.count_column is None else field_at(row, layout.count_column)
    if not is_number(field):
        notes.add("Found no number in {} count(s)", field, bool(field) and bool(layout.header))
        return None
    value = value_of(field, layout.points_group)
    return 1e9 / max(value, 0.5) if layout.are_ranks else value


def is_one_line(rows: list[Row]) -> bool:
    words = [sum(map(is_word, " ".join(row.fields).split())) for row in rows]
    return (len(rows) == 1 and words[0] > 2) or (
        0 < len(rows) <= 3 and sum(words) >= 10 * len(rows)
    )


def columns_taken(layout: Layout | None, name: str) -> list[str]:
    """Nothing needs saying of a list with one column."""
    if layout is None or (layout.count_column is None and not layout.other_columns):
        return []

    def column(place: int) -> str:
        label = "".join(layout.header[place : place + 1])
        return f"column {place + 1}" + (f" ({quoted(label)})" if label else "")

    parts = [f"the words of {name} from {listed(map(column, layout.word_columns), 'and')}"]
    if layout.count_column is not None:
        kind = "ranks" if layout.are_ranks else "counts"
        points = ", where a point groups thousands" if layout.points_group else ""
        parts.append(f"their {kind} from {column(layout.count_column)}{points}")
    others = layout.other_columns
    rest = f", and left out the rest of each line, such as {quoted(others[0])}" if others else ""
    return [f"Took {listed(parts, 'and')}{rest}."]
