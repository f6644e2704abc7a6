"""Opens or builds the pattern databases of tiles, and decides when they are worth it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from fewest._system import cache
from fewest._system.machine import readable_size
from fewest._system.monitor import Monitor
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.database import Database
from fewest.tiles.patterns.partition import Partition, tables_in
from fewest.tiles.patterns.tables import table_for
from fewest.tiles.symmetry import Shape

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


SAVED_FROM = 100_000  # placements; a smaller table is built sooner than the cache is found
ANNOUNCED_FROM = 5e6  # bytes
SECONDS_TO_OPEN = 0.15e-9  # for each placement, roughly


class Table(Protocol):
    """A table of tables.py, or of variants/labellings.py. Its sizes are in bytes."""

    @property
    def shape(self) -> Shape: ...
    def __hash__(self) -> int: ...
    def placements(self) -> int: ...
    def size(self) -> int: ...
    def seconds_to_build(self) -> float: ...
    def room_to_build(self) -> float: ...
    def file_name(self) -> str: ...
    def builder(self, monitor: Monitor) -> Any: ...


may_build_large = ContextVar("may_build_large", default=True)  # unasked, that is
fetched: dict[Table, ReadableBuffer] = {}


def is_worth_saving(table: Table) -> bool:
    return table.placements() >= SAVED_FROM


def is_saved(table: Table) -> bool:
    return is_worth_saving(table) and cache.is_saved(table.file_name())


def missing(tables: Sequence[Table]) -> Sequence[Table]:
    """Those that would take time to build."""
    return [t for t in tables if t not in fetched and is_worth_saving(t) and not is_saved(t)]


def worthwhile_tier(
    tiers: Mapping[str, Sequence[Table]], seconds: float, monitor: Monitor
) -> str | None:
    """The best tables that cost no more than the search has, or is about to.

    Paying for them no sooner keeps the total within a small factor of what foresight would cost.
    """
    for tier in reversed(list(tiers)):
        tables = [table for table in tiers[tier] if table not in fetched]
        if not tables:
            return tier
        if seconds < SECONDS_TO_OPEN * sum(table.placements() for table in tables):
            continue
        to_build = missing(tables)
        if to_build and tier != "small" and not may_build_large.get():
            continue
        price = sum(table.seconds_to_build() for table in to_build) / min(monitor.threads(), 8)
        in_time = monitor.max_seconds is None or 2 * price < monitor.max_seconds - monitor.seconds()
        if seconds >= price and (in_time or not to_build):
            room = max((table.room_to_build() for table in to_build), default=0)
            if sum(table.size() for table in tables) + room < monitor.budget.spare():
                return tier
    return None


def database_for(shape: Shape, partitions: list[Partition], monitor: Monitor) -> Database:
    """Its tables stay open for the rest of the process."""
    fetch(tables_in(shape, partitions), monitor)
    parts = {}
    for pattern in set().union(*partitions):
        table, symmetry = table_for(shape, pattern)
        parts[pattern] = symmetry, table.numbering(), fetched[table]
    return Database(Grid(*shape), partitions, parts)


def fetch(tables: Sequence[Table], monitor: Monitor) -> None:
    for table in tables:
        cache.made_once(fetched, table, partial(open_or_build, table, tables, monitor), monitor)


def build_ahead(table: Table, monitor: Monitor) -> None:
    """One that is saved is not kept, since processes that map its file share their memory."""
    bits = open_or_build(table, [table], monitor)
    if not is_saved(table):
        fetched[table] = bits


def open_or_build(table: Table, among: Sequence[Table], monitor: Monitor) -> ReadableBuffer:
    saved = is_worth_saving(table) and cache.saved_table(table.file_name(), table.size())
    return saved or build(table, among, monitor)


def build(table: Table, among: Sequence[Table], monitor: Monitor) -> ReadableBuffer:
    """The progress and the note speak of all the tables that it is `among`."""
    stage = f"building table {among.index(table) + 1} of {len(among)}"
    size = sum(each.size() for each in among)
    builder = table.builder(monitor)
    outer = monitor.reporter
    monitor.reporter = lambda: (stage, {"done": builder.done, "total": builder.total})
    try:
        if size >= ANNOUNCED_FROM:
            monitor.report(
                f"Building tables for {table.shape.rows}x{table.shape.columns} boards, once: "
                f"up to {readable_size(size)}, in {cache.cache_folder()}."
            )
        bits: ReadableBuffer = builder.run()
        if is_worth_saving(table):
            cache.save_table(table.file_name(), bits, monitor)
    finally:
        monitor.reporter = outer
    return bits
