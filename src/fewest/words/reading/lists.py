"""Reads word lists as people have them (docs/ladders.md), and says what was left out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TextIO

from fewest._system.errors import InputError, counted, quoted
from fewest._system.files import named, reading
from fewest._system.monitor import Monitor
from fewest._system.threads import thread_map
from fewest.words.reading.layout import Layout, layout_of, thousands_marks, ungrouped
from fewest.words.reading.scanner import Scan
from fewest.words.spelling import MAX_LETTERS

MAX_ENTRIES = 50_000_000
MAX_LINE = 1_000_000
CHUNK = 1 << 17  # characters; their copy, four bytes each, stays in the second-level cache
THREADS_FROM = 4 * CHUNK
HEAD_LINES, HEAD_SIZE = 50, 10_000
PACKED = (".xlsx", ".xls", ".ods", ".docx", ".pdf", ".zip", ".gz")
NAME_THE_ENCODING = ", or name its encoding with `encoding` (cp1252, latin-1, utf-16, ...)"
# In an entry that is given as a string, these split nothing: they make it no word.
INERT = str.maketrans(dict.fromkeys("\t,;/ \n\"'", "_"))


class ListWarning(UserWarning):
    """Much of a list was skipped."""


class ListNote(ListWarning):
    """Some words of a list were not read."""


def read_file(path: str, encoding: str | None, monitor: Monitor) -> list[Scan]:
    if path.lower().endswith(PACKED):
        raise InputError(f"{named(path)} is not plain text; unpack it, or save it as CSV or text.")
    with reading(path, encoding or "utf-8-sig", NAME_THE_ENCODING) as file:
        if path.lower().endswith(".json"):
            return read_entries(parse_json(file, named(path)), named(path), monitor)
        pieces = chunks(file, named(path))
        head = next(pieces, "")
        if "\0" in head:
            raise InputError(
                f"{named(path)} is not plain text; save it as UTF-8{NAME_THE_ENCODING}."
            )
        if head.lstrip().startswith(('["', '{"', "[\n", "{\n")):
            raise InputError(f"{named(path)} looks like JSON; give it a name that ends in .json.")
        marks = thousands_marks(head[:HEAD_SIZE])
        head, pieces = ungrouped(head, marks), (ungrouped(piece, marks) for piece in pieces)
        layout = layout_of(head.split("\n", HEAD_LINES)[:HEAD_LINES])
        body = head.split("\n", layout.header_lines)[-1]
        large = os.fstat(file.fileno()).st_size >= THREADS_FROM
        return scan(chain([body], pieces), layout, named(path), monitor, large)


def read_entries(entries: Iterable[object], name: str, monitor: Monitor) -> list[Scan]:
    """Reads strings, or a mapping from strings to their counts."""
    counts = entries if hasattr(entries, "keys") and hasattr(entries, "__getitem__") else None
    lines = []
    for entry in entries if counts is None else counts.keys():
        if not isinstance(entry, str):
            raise InputError(f"The entry {quoted(entry)} of {name} is no string; give only words.")
        line = entry if entry.isalpha() else entry.strip().translate(INERT)
        if counts is not None and hasattr(count := counts[entry], "__float__"):
            line = f"{line}\t{max(min(count, 1e38), -1e38):.9g}".removesuffix("\tnan")
        lines.append(line)
    step = CHUNK // 8
    pieces = ("\n".join(lines[start : start + step]) for start in range(0, len(lines), step))
    return scan(pieces, Layout(0, False, False, 0), name, monitor, len(lines) > 4 * step)


def parse_json(file: TextIO, name: str) -> Iterable[object]:
    import json

    text = file.read()
    try:
        entries = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON ({error}); mend it there.") from None
    if isinstance(entries, list) and all(isinstance(entry, str) for entry in entries):
        return entries
    if isinstance(entries, dict) and all(
        isinstance(value, int | float | str) for value in entries.values()
    ):
        return entries
    raise InputError(
        f"{name} must be an array of words, or an object from words to numbers or text."
    )


def chunks(file: TextIO, name: str) -> Iterator[str]:
    """The text, in pieces of whole lines."""
    while piece := file.read(CHUNK):
        rest = file.readline(MAX_LINE)
        if len(rest) == MAX_LINE:
            raise InputError(
                f"{name} has a line of over {MAX_LINE:,} characters; put one word on each."
            )
        yield piece + rest


def scan(
    pieces: Iterable[str], layout: Layout, name: str, monitor: Monitor, large: bool
) -> list[Scan]:
    entries = 0

    def scan_piece(text: str) -> Scan:
        nonlocal entries
        monitor.check()
        piece = Scan(text, layout.stems, layout.ranks, layout.column, monitor.budget)
        entries += piece.entries
        if piece.too_long is not None:
            raise InputError(
                f"The entry {quoted(piece.too_long)} of {name} has over {MAX_LETTERS} letters, "
                "which is the limit; remove it."
            )
        if entries > MAX_ENTRIES:
            raise InputError(f"{name} has over {MAX_ENTRIES:,} entries, which is the limit.")
        return piece

    scans = thread_map(scan_piece, pieces, monitor, monitor.threads() if large else 1)
    review(scans, name)
    if not any(piece.lowercase for piece in scans):
        for piece in scans:
            piece.excuse_capitals()
    return scans


def review(scans: list[Scan], name: str) -> None:
    """Refuses a list that was hardly read, and warns of one that was read in part."""
    entries = sum(piece.entries for piece in scans)
    skipped = sum(piece.skipped for piece in scans)
    unread = sum(piece.unread for piece in scans)
    bad = next((piece.first_skipped for piece in scans if piece.first_skipped), "")
    spare = next((piece.first_unread for piece in scans if piece.first_unread), "")
    lines = entries + skipped
    if (lines == 1 and (unread or " " in bad)) or (lines <= 3 and unread + bad.count(" ") >= 10):
        raise InputError(f"The words of {name} are all on one line; put one word on each line.")
    if not entries:
        example = f" such as {quoted(bad)}" if bad else ""
        cause = f": entries{example} have more than letters in them" if bad else ""
        raise InputError(f"There are no usable words in {name}{cause}; give one word a line.")
    if unread or 10 * skipped > lines:
        import warnings

        if 10 * skipped > lines:
            warnings.warn(
                f"Skipped {skipped:,} of the {lines:,} entries of {name}, such as {quoted(bad)}, "
                "which have more than letters in them.",
                ListWarning,
                stacklevel=6,
            )
        if unread:
            warnings.warn(
                f"Read only the first column of words in {name}, and left "
                f"{counted(unread, 'word')} in other columns, such as {quoted(spare)}; "
                "put the ones to read first.",
                ListNote,
                stacklevel=6,
            )
