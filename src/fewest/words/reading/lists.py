"""Reads word lists as people have them (docs/ladders.md), and says what was left out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from fewest._system.errors import FewestNote, FewestWarning, InputError, counted, quoted, warn
from fewest._system.files import CHUNK, chunks, reading
from fewest._system.monitor import Monitor
from fewest._system.notes import Notes
from fewest._system.threads import thread_map
from fewest.words.reading import hunspell, records, tables
from fewest.words.reading.layout import Layout, layout_of
from fewest.words.reading.lines import split_line, value_of
from fewest.words.reading.scanner import Scan
from fewest.words.spelling import MAX_LETTERS, is_word

MAX_ENTRIES = 50_000_000
THREADS_FROM = 4 * CHUNK
PACKED = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".gz")
NAME_THE_ENCODING = ", or name its encoding with `encoding` (cp1252, latin-1, utf-16, ...)"
OTHER_SYMBOLS = 'for words of digits or other symbols, give `symbols="any"` or `symbols="tokens"`'
NUMBERS = "Left out {} line(s) with only numbers"
SKIPPED, UNREAD = "skipped", "unread"  # the two kinds of note that are warnings in Python


def check_plain(head: str, name: str) -> None:
    if "\0" in head:
        raise InputError(f"{name} is not plain text; save it as UTF-8{NAME_THE_ENCODING}.")


def with_count(word: str, count: Any) -> str:
    """A line for the scanner. What is no number is no count."""
    if count is None or not hasattr(count, "__float__") or count != count:
        return word
    return f"{word}\t{max(min(count, 1e38), -1e38):.9g}"


class ListReader:
    """Reads one source. Whatever the form, the Scan gets lines of words and numbers."""

    def __init__(
        self, name: str, column: str | int | None, monitor: Monitor, in_union: bool = False
    ) -> None:
        self.name, self.column, self.monitor, self.in_union = name, column, monitor, in_union
        self.notes, self.layout, self.entries = Notes(), Layout(), 0
        self.separator: str | None = None  # as the file has it
        self.has_columns = False  # of text, among which `column` has not chosen

    def read_file(self, path: str, encoding: str | None) -> list[Scan]:
        if path.lower().endswith(PACKED):
            raise InputError(
                f"{self.name} is not plain text; unpack it, or save it as CSV or text."
            )
        encoding = encoding or hunspell.encoding_of(path) or "utf-8-sig"
        with reading(path, encoding, NAME_THE_ENCODING) as file:
            if path.lower().endswith((".json", ".jsonl")):
                entries = records.entries_in_json(file.read(), self.name, self.column, self.notes)
                return self.read_entries(entries)
            pieces = chunks(file, self.name)
            head = next(pieces, "")
            self.check_head(head)
            if hunspell.is_hunspell(path, head):
                stems = hunspell.stems_in(chain([head], pieces), path, encoding, self.notes)
                return self.read_entries((stem, None) for stem in stems)
            large = os.fstat(file.fileno()).st_size >= THREADS_FROM
            return self.scan(self.body_of(head, pieces), large)

    def read_data(self, data: Any) -> list[Scan]:
        return self.read_entries(records.entries_in(data, self.name, self.column, self.notes))

    def read_entries(self, entries: Iterable[records.Entry]) -> list[Scan]:
        lines = [self.line_for(entry.strip(), count, self.notes) for entry, count in entries]
        return self.scan(tables.in_pieces(lines), len(lines) > 4 * tables.PIECE_LINES)

    def check_head(self, head: str) -> None:
        check_plain(head, self.name)
        if head.lstrip().startswith(('["', '{"', "[{", '[["', "[\n", "{\n")):
            raise InputError(f"{self.name} looks like JSON; give it a name that ends in .json.")

    def body_of(self, head: str, rest: Iterator[str]) -> Iterator[str]:
        """Settles the layout, and gives the text below the header."""
        separator, head = tables.separated(head, self.notes)
        self.separator = separator
        if tables.has_colons(head):
            with_tabs = partial(tables.WORD_AND_COLON.sub, r"\1\t")
            self.separator, separator, head, rest = (
                ": ",
                "\t",
                with_tabs(head),
                map(with_tabs, rest),
            )
        pieces: Iterator[str] = chain([head], rest)
        self.settle_column(head, separator)
        if self.column is None:
            pieces = tables.without_quotes(pieces, separator, self.name, self.notes)
            head = next(pieces, "")
            self.layout = layout_of(head, semicolons=separator == ";")
            *top, head = head.split("\n", self.layout.header_lines)
            for line in filter(lambda line: line.strip(" \t,;"), top):
                self.notes.add("Left out {} title or header line(s) at the top", line)
        else:
            names, pieces = tables.column_of(pieces, separator, self.column, self.name, self.notes)
            head = next(pieces, "")
            self.layout = layout_of(head, semicolons=separator == ";", names=names)
        first = head.lstrip().partition("\n")[0]
        if self.layout.ranks:
            self.notes.add("Took {} column of numbers for ranks, from the top", first)
        if self.layout.points_group:
            self.notes.add("Took the points for thousands in {} table with semicolons", first)
        return chain([head], pieces)

    def settle_column(self, head: str, separator: str | None) -> None:
        rows = tables.top_rows(head, separator, self.name)
        # The top row may be a header, or a title.
        has_columns = tables.has_columns_of_text(rows[1:] or rows, separator)
        if self.in_union and not has_columns and rows:
            names = [cell.strip().lower() for row in rows[:10] for cell in row]
            if str(self.column).lower() not in names:
                self.column = None  # It is meant for another list.
        if self.column is None:
            self.column = tables.named_column(head, separator, self.name)
        self.has_columns = self.column is None and (has_columns or separator == "|")

    def scan(self, pieces: Iterable[str], large: bool) -> list[Scan]:
        threads = self.monitor.threads() if large else 1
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
        layout, budget, notes = self.layout, self.monitor.budget, Notes()
        scans = [Scan(text, budget, layout.ranks, layout.count_place, layout.points_group)]
        if others := scans[0].other_lines:
            lines = "\n".join(self.simplified(line, notes) for line in others)
            scans.append(Scan(lines, budget, layout.ranks))
            others.clear()
        for scan in scans:
            notes.add(SKIPPED, scan.first_skipped, scan.skipped)
            self.entries += scan.entries
            if scan.too_long is not None:
                raise InputError(
                    f"The entry {quoted(scan.too_long)} of {self.name} has over {MAX_LETTERS} "
                    "letters, which is the limit; remove it."
                )
        if self.entries > MAX_ENTRIES:
            raise InputError(f"{self.name} has over {MAX_ENTRIES:,} entries, which is the limit.")
        return scans, notes

    def simplified(self, text: str, notes: Notes) -> str:
        """Any line, as one that a Scan takes."""
        if self.layout.is_comment(text):
            notes.add("Left out {} comment(s)", text)
            return ""
        line = split_line(text)
        if not line.texts:
            notes.add(NUMBERS, text, bool(line.numbers))
            return ""
        entry, count = line.texts[0], line.count_text(self.layout.count_place)
        if self.layout.definitions:
            entry, count = entry.partition(" ")[0], None if " " in entry else count
            notes.add("Took the first word, and the rest for its definition, on {} line(s)", text)
        else:
            others = list(filter(is_word, line.texts[1:]))
            notes.add(UNREAD, "".join(others[:1]), len(others))
            if len(others) < len(line.texts[1:]):
                notes.add("Left out the text after the word on {} line(s)", text)
        if line.mark and is_word(entry):
            notes.add("Took a mark off {} word(s)", entry + line.mark)
        return self.line_for(entry, count and value_of(count, self.layout.points_group), notes)

    @staticmethod
    def line_for(entry: str, count: Any, notes: Notes) -> str:
        if not is_word(entry):
            notes.add(SKIPPED, entry, bool(entry))
            return ""
        return with_count(entry, count)

    def review(self) -> None:
        """Refuses a list that was hardly read, and tells of all that was left out or assumed."""
        name, notes = self.name, self.notes
        tables.restore_examples(notes, self.separator)
        skipped, unread = notes.counts.pop(SKIPPED, 0), notes.counts.pop(UNREAD, 0)
        bad, lines = str(notes.examples.get(SKIPPED, "")), self.entries + skipped
        pick = ""
        if self.has_columns and 2 * skipped > lines:
            first = self.separator in (None, "|")
            pick = (
                "pick the first column with `column=1`" if first else "pick a column with `column`"
            )
        if (lines == 1 and (unread or " " in bad)) or (
            lines <= 3 and unread + bad.count(" ") >= 10
        ):
            raise InputError(f"The words of {name} are all on one line; put one word on each line.")
        if not self.entries:
            cause = f": entries such as {quoted(bad)} have more than letters in them" if bad else ""
            mend = f"give one a line, or {pick}" if pick else "give one a line"
            if not pick and (bad or NUMBERS in notes.counts):
                mend += f", or {OTHER_SYMBOLS}"
            raise InputError(f"There are no usable words in {name}{cause}; {mend}.")
        for sentence in notes.sentences(name):
            self.monitor.report(sentence)
        if not pick and 2 * (skipped + notes.counts.get(NUMBERS, 0)) > lines:
            self.monitor.report(f"Much of {name} is not letters; {OTHER_SYMBOLS}.")
        if skipped:
            warn(
                f"Skipped {skipped:,} of the {lines:,} entries of {name}, such as {quoted(bad)}, "
                f"which have more than letters in them{pick and f'; {pick}'}.",
                FewestWarning if 10 * skipped > lines else FewestNote,
            )
        if unread and self.column is not None:
            warn(
                f"Read only the first word of each cell of {name}, and left "
                f"{counted(unread, 'word')}, such as {quoted(notes.examples[UNREAD])}.",
                FewestNote,
            )
        elif unread:
            warn(
                f"Read only the first column of words in {name}, and left "
                f"{counted(unread, 'word')} in other columns, such as "
                f"{quoted(notes.examples[UNREAD])}; `column` picks one.",
                FewestNote,
            )
