"""Opens or builds the pattern databases of tiles, and decides when they are worth it."""

from __future__ import annotations

from contextvars import ContextVar
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from fewest._system import cache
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


VERSION = 2
SAVED_FROM = 100_000  # placements; a smaller table is built sooner than the cache is found
ANNOUNCED_FROM = 5e6  # bytes

# Rough prices on one core, for each placement. They decide only when tables are fetched.
SECONDS_TO_BUILD = 25e-9
SECONDS_TO_OPEN = 0.15e-9

BUILDING_ROOM = 2.3  # besides a table itself, in its sizes

may_build_large = ContextVar("may_build_large", default=True)  # unasked, that is
fetched: dict[Table, ReadableBuffer] = {}

shared_index = lru_cache(maxsize=16)(PatternIndex)


def index_of(table: Table) -> PatternIndex:
    return shared_index(table.shape.rows, table.shape.columns, table.pattern.bit_count())


def size_of(table: Table) -> int:
    return index_of(table).table_size


def file_name(table: Table) -> str:
    rows, columns, blank = table.shape
    return f"tiles-v{VERSION}-{rows}x{columns}-blank{blank}-{table.pattern:x}.table"


def is_worth_saving(table: Table) -> bool:
    return table.placements() >= SAVED_FROM


def is_saved(table: Table) -> bool:
    return is_worth_saving(table) and cache.is_saved(file_name(table))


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
    for table in tables:
        cache.made_once(fetched, table, partial(open_or_build, table, tables, monitor), monitor)


def build_ahead(table: Table, monitor: Monitor) -> None:
    """One that is saved is not kept, since processes that map its file share their memory."""
    bits = open_or_build(table, [table], monitor)
    if not is_saved(table):
        fetched[table] = bits


def open_or_build(table: Table, among: list[Table], monitor: Monitor) -> ReadableBuffer:
    saved = is_worth_saving(table) and cache.saved_table(file_name(table), size_of(table))
    return saved or build(table, among, monitor)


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
                f"up to {readable_size(size)}, in {cache.cache_folder()}."
            )
        bits = builder.run()
        if is_worth_saving(table):
            cache.save_table(file_name(table), bits, monitor)
    finally:
        monitor.reporter = outer
    return bits
