"""Where pattern databases are kept: in this process, and in the cache folder.

A table's file is named for all that decides its contents, and is verified whole when opened. One
that is missing or damaged is built again; one that cannot be saved is used from memory.
"""

from __future__ import annotations

import os
import re
import time
from contextlib import suppress
from contextvars import ContextVar
from functools import lru_cache
from mmap import ACCESS_READ, mmap
from typing import TYPE_CHECKING

from fewest._system.cache import cache_folder
from fewest._system.checksummed import ChecksummedFile, with_checksums
from fewest._system.errors import InputError
from fewest._system.files import writing_atomically
from fewest._system.machine import readable_size
from fewest._system.monitor import Monitor
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.building import TableBuilder
from fewest.tiles.patterns.database import Database
from fewest.tiles.patterns.index import PatternIndex
from fewest.tiles.patterns.partition import Partition, pattern_sizes, tables_in, tables_of
from fewest.tiles.patterns.tables import Table, table_for
from fewest.tiles.symmetry import Shape

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


MAGIC = b"\x89FEWESTT"
VERSION = 2
OWN_FILE = r"tiles-v\d+-\d+x\d+-blank\d+-[0-9a-f]+\.table(\.[0-9a-f]{8}\.partial)?"
SAVED_FROM = 100_000  # placements; a smaller table is built sooner than the cache is found
ANNOUNCED_FROM = 5e6  # bytes

# Rough prices on one core, for each placement. They decide only when tables are fetched.
SECONDS_TO_BUILD = 25e-9
SECONDS_TO_OPEN = 0.15e-9

BUILDING_ROOM = 2.3  # besides a table itself, in its sizes

PATIENCE = 0.25  # seconds, with a builder that is held up in its caller's progress function

may_build_large = ContextVar("may_build_large", default=True)  # unasked, that is
fetched: dict[Table, ReadableBuffer] = {}
builders: dict[Table, Monitor] = {}  # of the jobs that are fetching them now

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=builders.clear)

shared_index = lru_cache(maxsize=16)(PatternIndex)


def index_of(table: Table) -> PatternIndex:
    return shared_index(table.shape.rows, table.shape.columns, table.pattern.bit_count())


def size_of(table: Table) -> int:
    return index_of(table).table_size


def file_name(table: Table) -> str:
    rows, columns, blank = table.shape
    return f"tiles-v{VERSION}-{rows}x{columns}-blank{blank}-{table.pattern:x}.table"


def path_of(table: Table) -> str:
    return os.path.join(cache_folder(), file_name(table))


def is_worth_saving(table: Table) -> bool:
    return table.placements() >= SAVED_FROM


def is_saved(table: Table) -> bool:
    return is_worth_saving(table) and os.path.isfile(path_of(table))


def missing(tables: list[Table]) -> list[Table]:
    """Those that would take time to build."""
    return [t for t in tables if t not in fetched and is_worth_saving(t) and not is_saved(t)]


def worthwhile_tier(shape: Shape, seconds: float, monitor: Monitor) -> str | None:
    """The best tables that cost no more than the search has, or is about to.

    Paying for them no sooner keeps the total within a small factor of what foresight would cost.
    """
    for tier in reversed(pattern_sizes(shape)):
        tables = [table for table in tables_of(shape, tier) if table not in fetched]
        if not tables:
            return tier
        if seconds < SECONDS_TO_OPEN * sum(map(Table.placements, tables)):
            continue
        to_build = missing(tables)
        if to_build and tier != "small" and not may_build_large.get():
            continue
        price = SECONDS_TO_BUILD * sum(map(Table.placements, to_build)) / min(monitor.threads(), 8)
        in_time = monitor.max_seconds is None or 2 * price < monitor.max_seconds - monitor.seconds()
        if seconds >= price and (in_time or not to_build):
            room = BUILDING_ROOM * max(map(size_of, to_build), default=0)
            if sum(map(size_of, tables)) + room < monitor.budget.spare():
                return tier
    return None


def database_for(shape: Shape, partitions: list[Partition], monitor: Monitor) -> Database:
    """Its tables stay open for the rest of the process."""
    fetch(tables_in(shape, partitions), monitor)
    parts = {}
    for pattern in set().union(*partitions):
        table, symmetry = table_for(shape, pattern)
        parts[pattern] = symmetry, index_of(table), fetched[table]
    return Database(Grid(*shape), partitions, parts)


def fetch(tables: list[Table], monitor: Monitor) -> None:
    """One job builds a table, and the others wait. But the builder's progress function may itself
    be waiting for one of those, which then builds its own."""
    for table in tables:
        while table not in fetched:
            monitor.check()
            builder = builders.setdefault(table, monitor)
            if builder is monitor or builder.seconds_in_report() > PATIENCE:
                try:
                    if table not in fetched:
                        fetched[table] = open_or_build(table, tables, monitor)
                finally:
                    if builder is monitor:
                        del builders[table]
            else:
                time.sleep(0.005)


def build_ahead(table: Table, monitor: Monitor) -> None:
    """One that is saved is not kept, since processes that map its file share their memory."""
    bits = open_or_build(table, [table], monitor)
    if not is_saved(table):
        fetched[table] = bits


def open_or_build(table: Table, among: list[Table], monitor: Monitor) -> ReadableBuffer:
    with suppress(OSError, ValueError):
        if is_saved(table):
            with open(path_of(table), "rb") as file:
                contents = mmap(file.fileno(), 0, access=ACCESS_READ)
            return bits_in(contents, table, size_of(table))
    return build(table, among, monitor)


def bits_in(contents: ReadableBuffer, table: Table, size: int) -> ReadableBuffer:
    sealed = ChecksummedFile(contents, MAGIC, VERSION, "A cached table", "clear the cache")
    sealed.verify_all()
    if [len(section) for section in sealed.sections[1:]] != [size]:
        raise sealed.damaged()
    if sealed.sections[0] != file_name(table).encode():
        raise sealed.damaged("another table under this one's name")
    return sealed.sections[1]


def build(table: Table, among: list[Table], monitor: Monitor) -> ReadableBuffer:
    """The progress and the note speak of all the tables that it is `among`."""
    stage = f"building table {among.index(table) + 1} of {len(among)}"
    size = sum(map(size_of, among))
    builder = TableBuilder(index_of(table), Grid(*table.shape), table.pattern, monitor)
    outer = monitor.reporter
    monitor.reporter = lambda: (stage, {"done": builder.done, "total": builder.total})
    try:
        if size >= ANNOUNCED_FROM:
            monitor.report(
                f"Building tables for {table.shape.rows}x{table.shape.columns} boards, once: "
                f"up to {readable_size(size)}, in {cache_folder()}."
            )
        bits = builder.run()
        if is_worth_saving(table):
            save(table, bits, monitor)
    finally:
        monitor.reporter = outer
    return bits


def save(table: Table, bits: ReadableBuffer, monitor: Monitor) -> None:
    try:
        os.makedirs(cache_folder(), exist_ok=True)
        # No flush to the disk: a table that a power cut spoils fails its checksums.
        with writing_atomically(path_of(table), durable=False) as file:
            for piece in with_checksums(MAGIC, VERSION, [file_name(table).encode(), bits]):
                file.write(piece)
    except (OSError, InputError):
        monitor.report(
            f"Cannot save tables in {cache_folder()}, so they last only for this run; "
            "FEWEST_CACHE names another folder."
        )


def own_files() -> list[os.DirEntry[str]]:
    """The tables, and the drafts of killed builds."""
    try:
        entries = sorted(os.scandir(cache_folder()), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [entry for entry in entries if entry.is_file() and re.fullmatch(OWN_FILE, entry.name)]
