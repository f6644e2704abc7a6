"""Reads lists whose words keep their case and have any characters, or are made of tokens.

Since anything may be part of such a word, nothing is guessed. A line is a word and perhaps a count,
and only a table's name, or a `column`, lets a comma or a semicolon split it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any
from unicodedata import normalize

from fewest._system.errors import FewestNote, FewestWarning, InputError, listed, quoted, warn
from fewest._system.files import chunks, reading
from fewest._system.monitor import Monitor
from fewest._system.notes import Notes
from fewest._system.threads import thread_map
from fewest.words.reading import records, tables
from fewest.words.reading.layout import COUNT_NAMES, is_column_name, is_named_header, word_column
from fewest.words.reading.lines import value_of
from fewest.words.reading.lists import (
    MAX_ENTRIES,
    NAME_THE_ENCODING,
    SKIPPED,
    check_plain,
    with_count,
)
from fewest.words.reading.scanner import Scan, scan_verbatim
from fewest.words.spelling import MAX_LETTERS, is_verbatim_word, verbatim

COMMENT, COMMENTS = "Left out {} comment(s)", ("# ", "// ", ";;;")
HEADER_WITHIN = 10  # rows
HEAD, MANY_LINES = 50_000, 100  # the characters that show a file's form, and enough lines to tell


def count_of(cell: str, points_group: bool = False) -> float:
    """Of what `tables.is_number` accepts."""
    return value_of("".join(cell.split()), points_group)


class VerbatimReader:
    """Reads one source, into texts in which a line is a word, and perhaps a tab and a count."""

    def __init__(self, name: str, symbols: str, column: str | int | None, monitor: Monitor) -> None:
        self.name, self.symbols, self.column, self.monitor = name, symbols, column, monitor
        self.notes = Notes()

    def read_file(self, path: str, encoding: str | None) -> list[str]:
        with reading(path, encoding or "utf-8-sig", NAME_THE_ENCODING) as file:
            if path.lower().endswith((".json", ".jsonl")):
                text = file.read()
                return self.texts(records.entries_in_json(text, self.name, self.column, self.notes))
            pieces = list(chunks(file, self.name))
        head = pieces[0] if pieces else ""
        check_plain(head, self.name)
        if self.column is not None or path.lower().endswith((".csv", ".tsv")):
            return self.texts(self.table_entries("".join(pieces)))
        self.warn_of_columns(head[:HEAD])
        if self.symbols == "tokens":
            return self.texts(self.line_entries("".join(pieces).split("\n")))
        return [self.checked(piece) for piece in pieces]

    def read_data(self, data: Any) -> list[str]:
        return self.texts(records.entries_in(data, self.name, self.column, self.notes))

    def warn_of_columns(self, head: str) -> None:
        """Where whole lines are about to be taken for words, but look like a table's rows."""
        lines = [line.strip() for line in head.split("\n") if not line.startswith(COMMENTS)]
        lines = list(filter(None, lines))
        with_counts = [line for line in lines if re.search(r"\S[,;] ?[\d.]+$", line)]
        firsts = {line.split()[0] for line in lines if " " in line and "\t" not in line}
        has_headwords = self.symbols == "tokens" and len(firsts) > max(MANY_LINES, 0.9 * len(lines))
        if has_headwords or 2 * len(with_counts) > len(lines):
            example, column = (lines[0], 2) if has_headwords else (with_counts[0], 1)
            warn(
                f"Took each whole line of {self.name} for a word, such as {quoted(example)}; "
                f"if it has columns, give {column} as the `column`.",
                FewestWarning,
            )

    def checked(self, piece: str) -> str:
        """The scanner takes a printable text as it stands."""
        if piece.replace("\n", "").replace("\t", "").isprintable():
            return normalize("NFC", piece)
        return "\n".join(self.texts(self.line_entries(piece.split("\n"))))

    def line_entries(self, lines: Iterable[str]) -> Iterator[records.Entry]:
        for line in lines:
            cells = line.strip().split("\t" if self.symbols == "tokens" else None) or [""]
            if line.lstrip().startswith(COMMENTS):
                self.notes.add(COMMENT, line)
            elif len(cells) > 2 or not all(map(tables.is_number, cells[1:])):
                self.notes.add(SKIPPED, line.strip())
            else:
                yield cells[0], count_of(cells[1]) if cells[1:] else None

    def table_entries(self, text: str) -> Iterator[records.Entry]:
        separator, text = tables.separated(text, self.notes)
        if separator is None and self.column is not None:
            rows: Iterable[list[str]] = self.spaced_rows(text)
        else:
            rows = tables.rows_in([text], separator or "\t", self.name, self.notes)
        body = [[cell.strip() for cell in row] for row in rows if "".join(row).strip()]
        index, header_rows = self.place_of_words(body)
        for row in body[:header_rows]:
            self.notes.add("Left out {} title or header line(s) at the top", " ".join(row))
        header = body[header_rows - 1] if header_rows else []
        counted = [at for at, name in enumerate(header) if at != index and COUNT_NAMES.match(name)]
        for row in body[header_rows:]:
            if not "".join(row[index : index + 1]):
                self.notes.add("Found no word in {} row(s)", " ".join(row))
                continue
            # A spreadsheet that separates with semicolons writes its decimals with commas.
            counts = {
                place: count_of(cell, points_group=separator == ";")
                for place, cell in enumerate(row)
                if place != index and tables.is_number(cell)
            }
            for place in counted:
                if place not in counts and (cell := "".join(row[place : place + 1])):
                    self.notes.add("Found no number in {} count(s)", cell)
            if header:
                named = {name: counts[at] for at, name in enumerate(header) if at in counts}
                yield row[index], records.count_in(named)
            else:
                yield row[index], next((counts[at] for at in counts if at > index), None)

    def spaced_rows(self, text: str) -> Iterator[list[str]]:
        """Tokens run from their column to the line's end, as in a pronouncing dictionary."""
        runs_on = self.symbols == "tokens"
        splits = (self.column - 1 if isinstance(self.column, int) else 0) if runs_on else -1
        for line in text.split("\n"):
            if line.lstrip().startswith(COMMENTS):
                self.notes.add(COMMENT, line)
                continue
            line, mark, comment = line.partition(" # ")
            if mark:
                self.notes.add(COMMENT, f"# {comment}")
            yield line.split(None, splits)

    def place_of_words(self, rows: list[list[str]]) -> tuple[int, int]:
        """Their column, from 0, and the rows above them."""
        if isinstance(self.column, str):
            for place, row in enumerate(rows[:HEADER_WITHIN]):
                if (wanted := self.column.strip().lower()) in (names := list(map(str.lower, row))):
                    return names.index(wanted), place + 1
            choices = listed(map(quoted, rows[0][:10])) if rows else "a number"
            raise InputError(f"{self.name} has no column {quoted(self.column)}; give {choices}.")
        headers = [place for place, row in enumerate(rows[:HEADER_WITHIN]) if is_named_header(row)]
        titles = headers[0] if headers else 0
        top, below = [*rows[titles : titles + 2], [], []][:2]
        named = word_column(top)
        if self.column is None and named is None and max(map(len, rows), default=0) > 1:
            raise InputError(
                f"Cannot tell which column of {self.name} has the words; give `column`."
            )
        has_header = (
            named is not None
            or any(map(is_column_name, top))
            or any(map(tables.is_number, below)) > any(map(tables.is_number, top))
        )
        return (named or 0 if self.column is None else self.column - 1), titles + has_header

    def texts(self, entries: Iterable[records.Entry]) -> list[str]:
        lines = []
        for entry, count in entries:
            word = verbatim(entry, self.symbols)
            if not is_verbatim_word(word, self.symbols):
                self.notes.add(SKIPPED, entry, bool(word))
            else:
                lines.append(with_count(word, count))
        return list(tables.in_pieces(lines))

    def scan(self, texts: list[str]) -> list[Scan]:
        """Tells of all that was left out."""
        monitor, notes = self.monitor, self.notes
        threads = monitor.threads() if len(texts) > 4 else 1
        scans = thread_map(
            lambda text: scan_verbatim(text, monitor.budget), texts, monitor, threads
        )
        others = self.texts(self.line_entries(line for scan in scans for line in scan.other_lines))
        scans += [scan_verbatim(text, monitor.budget) for text in others]
        entries, skipped = sum(scan.entries for scan in scans), notes.counts.pop(SKIPPED, 0)
        if any(scan.too_long for scan in scans) or entries > MAX_ENTRIES:
            raise InputError(
                f"{self.name} is past the limit of {MAX_LETTERS} symbols in a word, or of "
                f"{MAX_ENTRIES:,} entries; shorten it."
            )
        why = "white space or control characters in them"
        if self.symbols == "tokens":
            why = "control characters, or other columns (`column` picks one)"
        fault = f"such as {quoted(notes.examples.get(SKIPPED))}, which have {why}"
        if not entries:
            cause = f", but only entries {fault}" if skipped else ""
            raise InputError(f"There are no usable words in {self.name}{cause}; give one a line.")
        for sentence in notes.sentences(self.name):
            monitor.report(sentence)
        if skipped:
            warn(
                f"Skipped {skipped:,} of the {entries + skipped:,} entries of {self.name}, "
                f"{fault}.",
                FewestWarning if 9 * skipped > entries else FewestNote,
            )
        return scans
