"""Rows as CSV or JSON, where the file is whole after each, so that a crash loses nothing; or their
tables as Markdown."""

from __future__ import annotations

import csv
import io
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from zlib import crc32

from fewest._system.errors import InputError
from fewest._system.files import Path, check_folder, failure, named, writing_atomically
from fewest.lab.runs import COUNTERS, OUTCOME, Row
from fewest.lab.tables import table_markdown, tables_of

MARKDOWN_MARK = "<!-- A comparison by Fewest, {:08x} -->\n"  # with the checksum of the rest
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Every export has the first, and none has more than both. Other columns are someone's own work.
USUAL_COLUMNS = {"number", "puzzle", "instance", "run", *OUTCOME, *COUNTERS, "seconds", "branching"}
OTHER_COLUMNS = {
    *("dict", "encoding", "column", "names", "edits", "via", "avoid", "loose", "goal", "pieces"),
    *("kind", "boxes", "combo", "spelling", "clean", "anagrams", "symbols"),
    *("lines", "algorithm", "heuristic", "weight", "tree_search", "repeats", "error"),
    *("max_depth", "max_expanded", "max_seconds", "max_memory"),
}


def as_text(value: object) -> object:
    """A spreadsheet shows a cell that starts with an apostrophe, and does not run it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def csv_line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


def mark_for(markdown: str) -> str:
    return MARKDOWN_MARK.format(crc32(markdown.encode()))


class Export:
    """Nothing is touched before the first row. It replaces an export, and no other file."""

    def __init__(self, path: Path, columns: Sequence[str] = ()) -> None:
        self.path, self.columns = path, list(columns)
        self.kind = os.path.splitext(path)[1].lower()
        self.size = 0  # of the rows so far, without the closing bracket
        if self.kind not in (".csv", ".json", ".md"):
            raise InputError(
                f"Cannot tell which format to write {named(path)} in. End its name with .csv, "
                ".json or .md."
            )
        check_folder(path)
        if os.path.isfile(path) and os.path.getsize(path) and not self.is_export():
            raise InputError(f"{named(path)} exists and is not an export. Choose another name.")

    def is_export(self) -> bool:
        try:
            with open(self.path, encoding="utf-8", newline="") as file:
                first, second = file.readline(10_000), file.readline(10_000_000)
                if self.kind == ".md":  # One that has been edited is someone's own work.
                    return first == mark_for(second + file.read(10_000_000))
            is_json = first == "[\n"
            found = set(json.loads(second.rstrip(",\n")) if is_json else first.strip().split(","))
        except OSError as error:
            raise failure("write", self.path, error) from None
        except (ValueError, TypeError):
            return False
        own = set(self.columns)
        return found == own or USUAL_COLUMNS <= found <= USUAL_COLUMNS | OTHER_COLUMNS | own

    def finish(self, rows: Sequence[Row]) -> None:
        if self.kind == ".md":
            text = "".join(f"\n{table_markdown(table)}" for table in tables_of(rows))
            text = text.encode(errors="backslashreplace").decode()
            with writing_atomically(self.path) as file:
                file.write((mark_for(text) + text).encode())

    def add(self, row: Row) -> None:
        if self.kind == ".md":
            return
        self.columns = self.columns or list(row)
        if self.kind == ".json":
            text, ending = (",\n" if self.size else "[\n") + json.dumps(row), b"\n]\n"
        else:
            text, ending = csv_line([row.get(column) for column in self.columns]), b""
            text = text if self.size else csv_line(self.columns) + text
        data = text.encode(errors="backslashreplace")
        try:
            with open(self.path, "r+b" if self.size else "wb") as file:
                file.seek(self.size)
                file.write(data + ending)
        except OSError as error:
            with suppress(OSError), open(self.path, "r+b") as file:  # Take back half a row.
                file.seek(self.size)
                file.write(ending if self.size else b"")
                file.truncate()
            raise failure("write", self.path, error) from None
        self.size += len(data)
