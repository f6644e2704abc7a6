"""Saved graphs: a Store's sections in a sealed file. docs/formats.md gives the format."""

from __future__ import annotations

import os
from contextlib import suppress
from mmap import ACCESS_READ, mmap

from fewest._system.errors import InputError
from fewest._system.files import check_folder, failure, named, writing_atomically
from fewest._system.sealed import SealedFile, seal
from fewest.words.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    from fewest._system.files import Path

MAGIC = b"\x89FEWESTG"
VERSION = 1
VERIFIED_AT_ONCE = 1 << 22  # Up to this size, checking all of a file takes about a millisecond.


def is_saved_graph(path: Path) -> bool:
    # A pipe, which a look would drain, can only be a list.
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(len(MAGIC)) == MAGIC
    return False


def load(path: str) -> Store:
    try:
        with open(path, "rb") as file:
            contents = mmap(file.fileno(), 0, access=ACCESS_READ)
    except (OSError, ValueError) as error:
        raise failure("read", path, error) from None
    return unseal(contents, f"The saved graph {named(path)}")


def unseal(contents: ReadableBuffer, name: str) -> Store:
    file = SealedFile(contents, MAGIC, VERSION, name, "build it again with 'fewest build'")
    store = Store(file.sections, file)
    if len(memoryview(contents)) <= VERIFIED_AT_ONCE:
        store.verify_all()
    return store


def pieces(store: Store) -> list[ReadableBuffer]:
    store.verify_all()  # Fresh checksums must not vouch for damage.
    return seal(MAGIC, VERSION, store.sections)


def check_target(path: Path) -> None:
    check_folder(path)
    if os.path.isfile(path) and os.path.getsize(path) and not is_saved_graph(path):
        raise InputError(f"{named(path)} exists and is no saved graph; choose another name.")


def save(store: Store, path: Path) -> None:
    check_target(path)
    with writing_atomically(path) as file:
        for piece in pieces(store):
            file.write(piece)
