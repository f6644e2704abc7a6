"""Saved graphs: the arrays of one in a checksummed file. docs/formats.md gives the format."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from fewest._system.checksummed import ChecksummedFile, with_checksums
from fewest._system.errors import InputError
from fewest._system.files import Path, check_folder, failure, named, writing_atomically
from fewest.words.graph.arrays import GraphArrays

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


MAGIC = b"\x89FEWESTG"
VERSION = 2
VERIFIED_AT_ONCE = 1 << 22  # Up to this size, checking all of a file takes about a millisecond.


def is_saved_graph(path: Path) -> bool:
    # A pipe, which a look would drain, can only be a list.
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    return False


def load(path: str, may_be_replaced: bool = True) -> GraphArrays:
    try:
        with open(path, "rb") as file:
            # A small one is not mapped, because Windows cannot replace a file that is.
            if may_be_replaced and os.fstat(file.fileno()).st_size <= VERIFIED_AT_ONCE:
                contents: ReadableBuffer = file.read()
            else:
                from mmap import ACCESS_READ, mmap

                contents = mmap(file.fileno(), 0, access=ACCESS_READ)
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None
    return from_bytes(contents, f"The saved graph {named(path)}")


def from_bytes(contents: ReadableBuffer, name: str) -> GraphArrays:
    file = ChecksummedFile(contents, MAGIC, VERSION, name, "build it again from its word list")
    arrays = GraphArrays(file.sections, file)
    if len(memoryview(contents)) <= VERIFIED_AT_ONCE:
        arrays.verify_all()
    return arrays


def pieces(arrays: GraphArrays) -> list[ReadableBuffer]:
    arrays.verify_all()  # Fresh checksums must not vouch for damage.
    if len(arrays.sections.rule) == 1:  # Any release can then open it.
        return with_checksums(MAGIC, 1, arrays.sections[:-1])
    return with_checksums(MAGIC, VERSION, arrays.sections)


def check_target(path: Path) -> None:
    check_folder(path)
    if os.path.isfile(path) and os.path.getsize(path) and not is_saved_graph(path):
        raise InputError(f"{named(path)} exists and is not a saved graph. Choose another name.")


def save(arrays: GraphArrays, path: Path) -> None:
    check_target(path)
    with writing_atomically(path) as file:
        for piece in pieces(arrays):
            file.write(piece)
