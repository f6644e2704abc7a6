"""Which tiles share a label in the tables of a variant.

A goal's own groups are the best labels. If their table is too large, groups are merged until it
fits: near ones first, since tiles that belong close together lose least by being confused. Each
further table avoids the merges of those before it, so that it sees what they miss.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import comb, factorial, log, prod
from typing import NamedTuple

from fewest._system.monitor import Monitor
from fewest.tiles.goals import ANY, Variant
from fewest.tiles.grid import Grid, Targets
from fewest.tiles.patterns import cache
from fewest.tiles.symmetry import Shape
from fewest.tiles.variants.tables import (
    MOST_LABELS,
    MOST_TILES,
    LabelTableBuilder,
    Numbering,
    Views,
)

VERSION = 1
MAX_CELLS = MOST_TILES + 1
TIERS = {"small": (6e6, 3), "large": (1.3e8, 2), "largest": (4e8, 2)}  # entries, and tables
SECONDS_PER_ENTRY = {False: 30e-9, True: 70e-9}  # to build it, for single and multi-tile moves
# For multi-tile moves on 4x4, with the blank first. The large one is Tomas Rokicki's.
TUNED = {"small": "_112/1122/0022/0000", "large": "_112/1122/0022/0033"}
TUNED["largest"] = "_114/1122/0022/0033"

shared_numbering = lru_cache(maxsize=16)(Numbering)


class LabelTable(NamedTuple):
    shape: Shape
    multi_tile: bool
    labels: tuple[int, ...]  # of each cell
    blanks: tuple[int, ...]  # the cells where the blank may end

    def counts(self) -> tuple[int, ...]:
        tally = Counter(label for cell, label in enumerate(self.labels) if cell != self.shape.blank)
        return tuple(tally[label] for label in range(len(tally)))

    def size(self) -> int:
        return entries_for(self.shape, self.multi_tile, list(self.counts()))

    def placements(self) -> int:
        return self.size()

    def seconds_to_build(self) -> float:
        return self.size() * SECONDS_PER_ENTRY[self.multi_tile]

    def room_to_build(self) -> float:
        return 0

    def file_name(self) -> str:
        size, metric = "{}x{}".format(*self.shape), "multi" if self.multi_tile else "single"
        labels, blanks = "".join(map(str, self.labels)), sum(1 << cell for cell in self.blanks)
        return f"tiles-v{VERSION}-{size}-{metric}-{labels}-{blanks:x}.table"

    def builder(self, monitor: Monitor) -> LabelTableBuilder:
        targets = Targets(Grid(*self.shape), Variant(self.multi_tile))
        numbering = shared_numbering(self.counts())
        return LabelTableBuilder(numbering, targets, self.labels, self.blanks, monitor)


def entries_for(shape: Shape, multi_tile: bool, counts: list[int]) -> int:
    slots = shape.rows + shape.columns if multi_tile else shape.rows * shape.columns
    return slots * factorial(sum(counts)) // prod(map(factorial, counts))


@lru_cache(maxsize=64)
def tiers_for(shape: Shape, variant: Variant) -> dict[str, list[LabelTable]]:
    """Returns the tables of each tier, from the smallest. It ends at one that is exact."""
    cells = range(shape.rows * shape.columns)
    groups, tiers = variant.groups or cells, {}
    blanks = tuple(cell for cell in cells if groups[cell] == groups[shape.blank])
    own = [[c for c in cells if groups[c] == g and c != shape.blank] for g in dict.fromkeys(groups)]
    own = [group for group in own if group]
    for tier, (entries, count) in TIERS.items() if len(cells) <= MAX_CELLS else ():
        if shape[:2] == (4, 4) and variant.groups is None:
            found = [tuned(shape, TUNED[tier])]
        else:
            count = count - (variant.groups is None) if tier != "small" else count
            found = Merger(shape, variant, entries).labellings(own, count)
        tables = []
        for merged in sorted(found):
            label = {cell: number for number, group in enumerate(merged) for cell in group}
            label[shape.blank] = next((label[cell] for cell in blanks if cell in label), 0)
            labels = tuple(map(label.__getitem__, cells))
            tables.append(LabelTable(shape, variant.multi_tile, labels, blanks))
        tiers[tier] = list(dict.fromkeys(tables))
        if len(found[0]) == len(own):
            break
    return tiers


def tuned(shape: Shape, marks: str) -> list[list[int]]:
    labels, way = list(marks.replace("/", "")), shape.path_home()
    for cell, after in pairwise(way):  # The blank slides to its home.
        labels[cell], labels[after] = labels[after], "_"
    return [[c for c, own in enumerate(labels) if own == mark] for mark in sorted(set(labels))[:-1]]


class Merger:
    def __init__(self, shape: Shape, variant: Variant, entries: float) -> None:
        self.shape, self.variant, self.entries = shape, variant, entries
        cells = list(product(range(shape.rows), range(shape.columns)))
        # What it costs to confuse the tiles of two cells.
        self.loss = [[abs(r - row) + abs(c - column) for r, c in cells] for row, column in cells]

    def fits(self, groups: list[list[int]]) -> bool:
        size = entries_for(self.shape, self.variant.multi_tile, list(map(len, groups)))
        return len(groups) <= MOST_LABELS and size <= self.entries

    def labellings(self, own: list[list[int]], count: int) -> list[list[list[int]]]:
        if self.fits(own):
            return [own]
        groups = self.variant.groups
        unnamed = [group for group in own if groups and groups[group[0]] == ANY]
        if not unnamed:
            return [self.merged(own) for _ in range(count)]
        # Few named tiles are also served well by tables that each forget some of them.
        named = [group for group in own if group not in unnamed]
        starts = [len(named) * turn // count for turn in range(count)]
        turned = [named[start:] + named[:start] for start in starts]
        return [self.merged(own), *(self.first_of(order, unnamed[0]) for order in turned)]

    def first_of(self, named: list[list[int]], unnamed: list[int]) -> list[list[int]]:
        while not self.fits([*named, unnamed]):
            named, unnamed = named[:-1], unnamed + named[-1]
        return sorted(map(sorted, [*named, unnamed]))

    def merged(self, groups: list[list[int]]) -> list[list[int]]:
        def price(pair: tuple[list[int], list[int]]) -> float:
            loss = sum(self.loss[one][other] for one, other in product(*pair))
            return loss / log(comb(len(pair[0]) + len(pair[1]), len(pair[0])))

        while not self.fits(groups):
            pair = min(combinations(groups, 2), key=price)
            groups = [*(group for group in groups if group not in pair), sorted(pair[0] + pair[1])]
        for group in groups:
            for one, other in product(group, repeat=2):
                self.loss[one][other] *= 2
        return sorted(groups)


def views_of(
    shape: Shape, variant: Variant, targets: Targets, tier: str | None, monitor: Monitor
) -> Views:
    """Opens or builds the tables. If the goal is its own mirror image in the diagonal, each table
    also serves for the mirror image of the board."""
    tables = tiers_for(shape, variant)[tier] if tier else []
    cache.fetch(tables, monitor)
    side, cells = shape.rows, range(shape.rows * shape.columns)
    groups, mirror = variant.groups or cells, [c % side * side + c // side for c in cells]
    is_symmetric = (
        tables
        and shape.rows == shape.columns
        and groups[mirror[shape.blank]] == groups[shape.blank]
        and len({(groups[cell], groups[mirror[cell]]) for cell in cells}) == len(set(groups))
    )
    return Views(
        targets,
        [
            (shared_numbering(table.counts()), cache.fetched[table], table.labels, is_reflected)
            for is_reflected in ((False, True) if is_symmetric else (False,))
            for table in tables
        ],
    )
