"""The cache of tables, in a folder and in this process. All in it can be built again.

A table's file is named for all that decides its contents, and is verified whole when it is opened.
One that is missing or damaged is built again. One that cannot be saved is used from memory.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Hashable
from mmap import ACCESS_READ, mmap
from typing import TYPE_CHECKING, TypeVar

from fewest._system.checksummed import ChecksummedFile, with_checksums
from fewest._system.errors import InputError
from fewest._system.files import writing_atomically
from fewest._system.monitor import Monitor

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

Key = TypeVar("Key", bound=Hashable)
Made = TypeVar("Made")

MAGIC, VERSION = b"\x89FEWESTT", 2
OWN_FILE = r"(tiles|permutations)-v\d+-[\w-]+\.table(\.[0-9a-f]{8}\.partial)?"
PATIENCE = 0.25  # seconds, with a builder that is held up in its caller's progress function

builders: dict[Hashable, Monitor] = {}  # of the jobs that are making something now
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=builders.clear)


def cache_folder() -> str:
    if folder := os.environ.get("FEWEST_CACHE"):
        return os.path.expanduser(folder)
    import platformdirs

    return platformdirs.user_cache_dir("fewest", appauthor=False)


def made_once(store: dict[Key, Made], key: Key, make: Callable[[], Made], monitor: Monitor) -> Made:
    """One job makes it and puts it in the store, while the others wait. But that job's progress
    function may itself be waiting for one of them, which then makes its own."""
    while (made := store.get(key)) is None:
        monitor.check()
        builder = builders.setdefault((id(store), key), monitor)
        if builder is monitor or builder.seconds_in_report() > PATIENCE:
            try:
                if key not in store:
                    store[key] = make()
            finally:
                if builder is monitor:
                    del builders[id(store), key]
        else:
            time.sleep(0.005)
    return made


def is_saved(name: str) -> bool:
    return os.path.isfile(os.path.join(cache_folder(), name))


def saved_table(name: str, size: int) -> ReadableBuffer | None:
    """It is mapped, so that processes share it. A private copy in huge pages gains only 9%."""
    try:
        with open(os.path.join(cache_folder(), name), "rb") as file:
            return table_in(mmap(file.fileno(), 0, access=ACCESS_READ), name, size)
    except (OSError, ValueError):
        return None


def table_in(contents: ReadableBuffer, name: str, size: int) -> ReadableBuffer:
    sealed = ChecksummedFile(contents, MAGIC, VERSION, "A cached table", "clear the cache")
    sealed.verify_all()
    if [len(section) for section in sealed.sections[1:]] != [size]:
        raise sealed.damaged()
    if sealed.sections[0] != name.encode():
        raise sealed.damaged("another table under this one's name")
    return sealed.sections[1]


def save_table(name: str, table: ReadableBuffer, monitor: Monitor) -> None:
    try:
        os.makedirs(cache_folder(), exist_ok=True)
        # No flush to the disk: a table that a power cut spoils fails its checksums.
        with writing_atomically(os.path.join(cache_folder(), name), durable=False) as file:
            file.writelines(with_checksums(MAGIC, VERSION, [name.encode(), table]))
    except (OSError, InputError):
        monitor.report(
            f"Cannot save tables in {cache_folder()}, so they last only for this run. Set "
            "FEWEST_CACHE to another folder."
        )


def own_files() -> list[os.DirEntry[str]]:
    """The tables, and the drafts of killed builds."""
    try:
        entries = sorted(os.scandir(cache_folder()), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [entry for entry in entries if entry.is_file() and re.fullmatch(OWN_FILE, entry.name)]
