"""Rows as CSV or JSON. After each row the file is whole, so a crash loses nothing."""

from __future__ import annotations

import csv
import io
import json
import os
from collections.abc import Sequence
from contextlib import suppress

from fewest._system.errors import InputError
from fewest._system.files import Path, check_folder, failure, named
from fewest.lab.runs import Row

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
OWN_STARTS = (b"number,puzzle,", b'[\n{"number": ')


def as_text(value: object) -> object:
    """A spreadsheet shows a cell that starts with an apostrophe, and does not run it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value


def csv_line(cells: Sequence[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(as_text, cells))
    return line.getvalue()


class Export:
    """Nothing is touched before the first row. It replaces an export, and no other file."""

    def __init__(self, path: Path, columns: Sequence[str] = ()) -> None:
        self.path, self.columns = path, list(columns)
        self.kind = os.path.splitext(path)[1].lower()
        self.size = 0  # of the rows so far, without the closing bracket
        if self.kind not in (".csv", ".json"):
            raise InputError(
                f"Cannot tell what to write in {named(path)}; end it in .csv or .json."
            )
        check_folder(path)
        with suppress(OSError), open(path, "rb") as file:
            if (start := file.read(20)) and not start.startswith(OWN_STARTS):
                raise InputError(f"{named(path)} exists and is no export; choose another name.")

    def add(self, row: Row) -> None:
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
