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
from fewest._system.monitor import Monitor
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.building import TableBuilder
from fewest.tiles.patterns.database import Database
from fewest.tiles.patterns.index import PatternIndex
from fewest.tiles.patterns.partition import partition, pattern_sizes, placements
from fewest.tiles.symmetry import Shape

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


MAGIC = b"\x89FEWESTT"
VERSION = 1
OWN_FILE = r"tiles-v\d+-\d+x\d+-blank\d+-[0-9a-f]+\.table(\.[0-9a-f]{8}\.partial)?"
SAVED_FROM = 100_000  # placements; a smaller table is built sooner than the cache is found

# Rough prices on one core, for each placement. They decide only when tables are fetched.
SECONDS_TO_BUILD = 25e-9
SECONDS_TO_OPEN = 0.15e-9
BYTES = 0.28

PATIENCE = 0.25  # seconds, with a builder that is held up in its caller's progress function

may_build_large = ContextVar("may_build_large", default=True)  # unasked, that is
databases: dict[tuple[Shape, str], Database] = {}
builders: dict[tuple[Shape, str], Monitor] = {}  # of the jobs that are fetching tables now

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=builders.clear)

index_for = lru_cache(maxsize=16)(PatternIndex)


def file_name(shape: Shape, pattern: int) -> str:
    return f"tiles-v{VERSION}-{shape.rows}x{shape.columns}-blank{shape.blank}-{pattern:x}.table"


def path_of(shape: Shape, pattern: int) -> str:
    return os.path.join(cache_folder(), file_name(shape, pattern))


def is_worth_saving(shape: Shape, pattern: int) -> bool:
    return placements(shape, pattern) >= SAVED_FROM


def is_saved(shape: Shape, pattern: int) -> bool:
    return is_worth_saving(shape, pattern) and os.path.isfile(path_of(shape, pattern))


def missing_tables(shape: Shape, tier: str) -> list[int]:
    """The patterns of a tier that would take time to build."""
    patterns = () if (shape, tier) in databases else partition(shape, tier)
    return [p for p in patterns if is_worth_saving(shape, p) and not is_saved(shape, p)]


def worthwhile_tier(shape: Shape, seconds: float, monitor: Monitor) -> str | None:
    """The best tables that cost no more than the search has, or is about to.

    Paying for them no sooner keeps the total within a small factor of what foresight would cost.
    """
    for tier in reversed(pattern_sizes(shape)):
        if (shape, tier) in databases:
            return tier
        sizes = {pattern: placements(shape, pattern) for pattern in partition(shape, tier)}
        if seconds < SECONDS_TO_OPEN * sum(sizes.values()):
            continue
        missing = [size for pattern, size in sizes.items() if not is_saved(shape, pattern)]
        if missing and tier == "large" and not may_build_large.get():
            continue
        price = SECONDS_TO_BUILD * sum(missing) / min(monitor.threads(), 8)
        memory = BYTES * (sum(sizes.values()) + 2 * max(missing, default=0))
        in_time = monitor.max_seconds is None or 2 * price < monitor.max_seconds - monitor.seconds()
        if seconds >= price and (in_time or not missing) and memory < monitor.budget.spare():
            return tier
    return None


def database_for(shape: Shape, tier: str, monitor: Monitor) -> Database:
    """One job builds, and the others wait. But the builder's progress function may itself be
    waiting for one of those, which then builds its own."""
    key = shape, tier
    while key not in databases:
        monitor.check()
        builder = builders.setdefault(key, monitor)
        if builder is monitor or builder.seconds_in_report() > PATIENCE:
            try:
                if key not in databases:
                    databases[key] = assemble(shape, tier, monitor)
            finally:
                if builder is monitor:
                    del builders[key]
        else:
            time.sleep(0.005)
    return databases[key]


def assemble(shape: Shape, tier: str, monitor: Monitor) -> Database:
    parts = []
    patterns = partition(shape, tier)
    for number, pattern in enumerate(patterns, 1):
        cohorts = index_for(shape.rows, shape.columns, pattern.bit_count())
        table = open_table(shape, pattern, cohorts.table_size)
        if table is None:
            stage = f"building table {number} of {len(patterns)}"
            table = build_table(shape, tier, pattern, monitor, stage)
        parts.append((pattern, cohorts, table))
        monitor.check()
    return Database(Grid(*shape), parts)


def open_table(shape: Shape, pattern: int, size: int) -> ReadableBuffer | None:
    with suppress(OSError, ValueError):
        if is_saved(shape, pattern):
            with open(path_of(shape, pattern), "rb") as file:
                return table_in(mmap(file.fileno(), 0, access=ACCESS_READ), shape, pattern, size)
    return None


def table_in(contents: ReadableBuffer, shape: Shape, pattern: int, size: int) -> ReadableBuffer:
    sealed = ChecksummedFile(contents, MAGIC, VERSION, "A cached table", "clear the cache")
    sealed.verify_all()
    if [len(section) for section in sealed.sections[1:]] != [size]:
        raise sealed.damaged()
    if sealed.sections[0] != file_name(shape, pattern).encode():
        raise sealed.damaged("another table under this one's name")
    return sealed.sections[1]


def build_table(
    shape: Shape, tier: str, pattern: int, monitor: Monitor, stage: str
) -> ReadableBuffer:
    cohorts = index_for(shape.rows, shape.columns, pattern.bit_count())
    builder = TableBuilder(cohorts, Grid(*shape), pattern, monitor)
    outer = monitor.reporter
    monitor.reporter = lambda: (stage, {"done": builder.done, "total": builder.total})
    try:
        if tier == "large":
            size = BYTES * sum(placements(shape, part) for part in partition(shape, tier))
            monitor.report(
                f"Building the large tables for {shape.rows}x{shape.columns} boards, once: about "
                f"{max(round(size / 1e7), 1) * 10} MB, in {cache_folder()}."
            )
        table = builder.run()
        if is_worth_saving(shape, pattern):
            save_table(shape, pattern, table, monitor)
    finally:
        monitor.reporter = outer
    return table


def save_table(shape: Shape, pattern: int, table: ReadableBuffer, monitor: Monitor) -> None:
    try:
        os.makedirs(cache_folder(), exist_ok=True)
        # No flush to the disk: a table that a power cut spoils fails its checksums.
        with writing_atomically(path_of(shape, pattern), durable=False) as file:
            for piece in with_checksums(
                MAGIC, VERSION, [file_name(shape, pattern).encode(), table]
            ):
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
