"""A graph's nodes as CSV, or all of it as GraphML."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

import numpy
from numpy.typing import NDArray

from fewest._system.errors import InputError
from fewest._system.files import check_folder, failure, named, writing_atomically
from fewest.lab.export import as_text

CSV_HEADER = "word,familiarity,degree,component,component_size"
GRAPHML_HEADER = '<?xml version="1.0" encoding="UTF-8"?><!-- a word graph, from Fewest -->'
# GraphML's schema makes an id an NMTOKEN of XML 1.0, which has no spaces and little punctuation.
NOT_IN_ID = re.compile(
    "[^-.0-9:A-Z_a-z\xb7\xc0-\xd6\xd8-\xf6\xf8-\u037d\u037f-\u1fff\u200c\u200d\u203f\u2040"
    "\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff]"
    "|_(?=x[0-9A-F]{4})"
)
FIRST_LINES = {".csv": (CSV_HEADER, f"{CSV_HEADER},eccentricity"), ".graphml": (GRAPHML_HEADER,)}


def check_target(path: str) -> str:
    """The kind of file. It may replace one of its own kind, and no other."""
    kind = os.path.splitext(path)[1].lower()
    if kind not in FIRST_LINES:
        raise InputError(
            f"Cannot tell which format to write {named(path)} in. End its name with .csv or "
            ".graphml."
        )
    check_folder(path)
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            with open(path, encoding="utf-8", errors="replace") as file:
                first_line = file.readline(1000).strip()
        except OSError as error:
            raise failure("write", path, error) from None
        if first_line not in FIRST_LINES[kind]:
            raise InputError(
                f"{named(path)} exists and is not an export of a word graph. Choose another name."
            )
    return kind


def write(
    path: str,
    words: Sequence[str],
    columns: Mapping[str, NDArray[Any]],
    row_starts: NDArray[numpy.int32],
    neighbors: NDArray[numpy.int32],
) -> None:
    kind = check_target(path)
    with writing_atomically(path) as binary:
        file = io.TextIOWrapper(binary, encoding="utf-8", newline="")
        if kind == ".csv":
            cells = [column.astype(str).tolist() for column in columns.values()]
            table = csv.writer(file)
            table.writerow(["word", *columns])
            table.writerows(zip(map(as_text, words), *cells, strict=True))
        else:
            file.writelines(graphml(words, columns, row_starts, neighbors))
        file.detach()


def graphml(
    words: Sequence[str],
    columns: Mapping[str, NDArray[Any]],
    row_starts: NDArray[numpy.int32],
    neighbors: NDArray[numpy.int32],
) -> Iterator[str]:
    names = [NOT_IN_ID.sub(lambda found: f"_x{ord(found[0]):04X}_", word) for word in words]
    yield f'{GRAPHML_HEADER}\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    types = {key: "double" if each.dtype.kind == "f" else "int" for key, each in columns.items()}
    for key, kind in {"label": "string", **types}.items():
        yield f'<key id="{key}" for="node" attr.name="{key}" attr.type="{kind}"/>\n'
    yield '<graph edgedefault="undirected">\n'
    data = "".join(f'<data key="{key}">{{}}</data>' for key in ("label", *columns))
    node = f'<node id="{{}}">{data}</node>\n'
    yield from map(
        node.format, names, map(escape, words), *(each.tolist() for each in columns.values())
    )
    sources = numpy.repeat(numpy.arange(len(names)), numpy.diff(row_starts))
    once = sources < neighbors
    for source, target in zip(sources[once].tolist(), neighbors[once].tolist(), strict=True):
        yield f'<edge source="{names[source]}" target="{names[target]}"/>\n'
    yield "</graph>\n</graphml>\n"
