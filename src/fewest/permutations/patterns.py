"""Chooses the patterns of a puzzle, and replaces its tables by larger ones when that pays.

Pieces that the same moves affect are put in one pattern. Few moves then help that pattern, so its
distances are long. Every piece is in some pattern, so a state is solved just when all its tables
say 0.
"""

from __future__ import annotations

from functools import cached_property, lru_cache, partial
from hashlib import sha256
from math import prod
from typing import TYPE_CHECKING

from fewest._system import cache
from fewest._system.machine import readable_size
from fewest._system.monitor import Monitor
from fewest.permutations.database import Database
from fewest.permutations.rules import Rules, inverse
from fewest.permutations.sweep import PatternSweep

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

VERSION = 1
TABLE_SIZES = (1 << 12, 1 << 16, 1 << 20, 1 << 23, 1 << 25, 1 << 28, 1 << 30)  # at most, in bytes
FIXED_SIZE = 1 << 20  # for the heuristic "pattern", whose counters must not depend on the cache
SUMMED_SIZE, MOST_SUMMED = 1 << 16, 3
SAVED_FROM, PADDING = 1 << 24, 8
# Rough prices on one core. They decide only when tables are fetched.
SECONDS_PER_EDGE, SECONDS_PER_BYTE, SECONDS_PER_TABLE = 2e-9, 3e-9, 3e-4
FITS_CACHE = 1 << 25  # bytes; the edges of a larger table take twice as long
SECONDS_TO_OPEN = 0.2e-9  # a byte
Pattern = tuple[int, ...]


class Tables:
    """All the searches of a puzzle share one. `seconds` is their time since the tables last
    grew."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.order = rules, by_likeness(rules)
        self.tiers = list(dict.fromkeys(map(self.covering, TABLE_SIZES)))
        self.tier, self.seconds = -1, 0.0
        self.databases: dict[tuple[Pattern, ...], Database] = {}

    def longest_run(self, pieces: list[int], size: int) -> Pattern:
        """The first few, whose table is no larger than this."""
        count = 1
        while count < len(pieces) and self.size_of(tuple(pieces[: count + 1])) <= size:
            count += 1
        return tuple(pieces[:count])

    def covering(self, size: int) -> tuple[Pattern, ...]:
        patterns: list[Pattern] = []
        while (done := sum(map(len, patterns))) < len(self.order):
            # The last one is filled up with the pieces before it.
            patterns.append(self.longest_run(self.order[done:] + self.order[:done][::-1], size))
        return tuple(patterns)

    @cached_property
    def overlapping(self) -> tuple[Pattern, ...]:
        """Small patterns whose sum guides a beam. They overlap, so that it sees every neighbor."""
        order = self.order
        runs = [(order[first:] + order[:first])[:MOST_SUMMED] for first in range(len(order))]
        return tuple(self.longest_run(run, SUMMED_SIZE) for run in runs)

    def size_of(self, pattern: Pattern) -> int:
        return prod(len(self.rules.orbit_of[piece]) for piece in pattern)

    def name_of(self, pattern: Pattern) -> str:
        contents = self.rules.moves, [self.rules.homes_of(piece) for piece in pattern]
        return f"permutations-v{VERSION}-{sha256(repr(contents).encode()).hexdigest()[:32]}.table"

    def seconds_for(self, pattern: Pattern, threads: int) -> float:
        size = self.size_of(pattern)
        if size >= SAVED_FROM and cache.is_saved(self.name_of(pattern)):
            return SECONDS_TO_OPEN * size
        edges = prod(self.rules.room_for(list(pattern))) * len(self.rules.moves)
        edges *= 2 if size > FITS_CACHE else 1
        return SECONDS_PER_TABLE + (SECONDS_PER_EDGE * edges + SECONDS_PER_BYTE * size) / threads

    def worthwhile(self, ahead: float, monitor: Monitor) -> Database:
        """The best tables that cost no more than the searches have, or will in the seconds ahead.
        Paying no sooner keeps the total within a small factor of what foresight would cost."""
        best = max(self.tier, 0)
        for tier in range(best + 1, len(self.tiers)):
            patterns = self.tiers[tier]
            size = sum(map(self.size_of, patterns))
            if SECONDS_TO_OPEN * size > self.seconds + ahead or size > monitor.budget.spare() / 1.1:
                break
            price = sum(self.seconds_for(each, min(monitor.threads(), 8)) for each in patterns)
            left = (monitor.max_seconds or float("inf")) - monitor.seconds()
            if price <= min(self.seconds + ahead, left / 3):
                best = tier
        database = self.database(self.tiers[best], monitor)
        if best > self.tier:
            self.tier, self.seconds = best, 0
        for patterns in self.tiers[: self.tier]:
            if max(map(self.size_of, patterns)) > FIXED_SIZE:
                self.databases.pop(patterns, None)
        return database

    def database(self, patterns: tuple[Pattern, ...], monitor: Monitor) -> Database:
        return cache.made_once(
            self.databases, patterns, partial(self.fetch, patterns, monitor), monitor
        )

    def fetch(self, patterns: tuple[Pattern, ...], monitor: Monitor) -> Database:
        outer, tables = monitor.reporter, list["ReadableBuffer"]()
        monitor.reporter = lambda: (f"building table {len(tables) + 1} of {len(patterns)}", {})
        try:
            for pattern in patterns:
                tables.append(self.open_or_build(pattern, patterns, monitor))
        finally:
            monitor.reporter = outer
        return Database(self.rules, patterns, tables)

    def open_or_build(
        self, pattern: Pattern, among: tuple[Pattern, ...], monitor: Monitor
    ) -> ReadableBuffer:
        rules, size = self.rules, self.size_of(pattern)
        if size >= SAVED_FROM:
            if table := cache.saved_table(self.name_of(pattern), size + PADDING):
                return table
            total = readable_size(sum(map(self.size_of, among)))
            monitor.report(
                f"Building tables for this puzzle, once: {total}, in {cache.cache_folder()}."
            )
        orbits = [rules.orbit_of[piece] for piece in pattern]
        homes, backwards = list(map(rules.homes_of, pattern)), list(map(inverse, rules.moves))
        built = PatternSweep(orbits, homes, backwards, monitor).run()
        if size >= SAVED_FROM:
            cache.save_table(self.name_of(pattern), built, monitor)
        return built


def by_likeness(rules: Rules) -> list[int]:
    """The pieces, from one that few moves affect, each followed by the most alike of the rest."""
    affecting = {
        piece: sum(1 << n for n, move in enumerate(rules.moves) if move[piece] != piece)
        for piece in sorted(rules.pieces, reverse=True)
    }
    order, last = [], 0
    while affecting:
        order.append(min(affecting, key=lambda piece: (affecting[piece] ^ last).bit_count()))
        last = affecting.pop(order[-1])
    return order


tables_for = lru_cache(maxsize=4)(Tables)
