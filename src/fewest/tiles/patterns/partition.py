"""Which tiles share a pattern database.

A pattern is a bit for the home of each of its tiles. The patterns of a partition have each tile
once, so their values add up.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from fewest.tiles.patterns.tables import Table, image_of, symmetries, table_for
from fewest.tiles.symmetry import Shape

Partition: TypeAlias = tuple[int, ...]

MAX_CELLS = 32

# Up to this many cells: the tiles in a pattern of each tier. The large tables stay under 200 MB.
PATTERN_SIZES = {9: (4,), 12: (6,), 16: (6, 8), 20: (5, 7), 25: (4, 6), MAX_CELLS: (4, 5)}

# For the blank in the top left corner. The one for 5x5 is Korf and Felner's.
TUNED = {
    (4, 4, "small"): [[1, 2, 3], [4, 5, 8, 9, 12, 13], [6, 7, 10, 11, 14, 15]],
    (5, 5, "large"): [
        [1, 2, 5, 6, 7, 12],
        [3, 4, 8, 9, 13, 14],
        [10, 11, 15, 16, 20, 21],
        [17, 18, 19, 22, 23, 24],
    ],
}


# Compact patterns, from which a hard board picks its own partitions: see optimal/sampling.pyx.
# Three times as many tables would save only a tenth of the nodes. Patterns of seven tiles take
# 1.5 GB, and mostly expand more.
CATALOGUES = {
    Shape(5, 5, 0): [
        *([2, 3, 4, 7, 8, 9], [1, 2, 5, 6, 7, 12], [1, 2, 3, 4, 8, 9]),
        *([1, 2, 6, 7, 11, 12], [1, 2, 3, 5, 6, 7], [2, 3, 4, 7, 8, 12]),
        *([1, 2, 3, 4, 7, 8], [1, 2, 5, 6, 7, 8], [2, 3, 4, 7, 9, 12]),
        *([1, 2, 5, 6, 7, 10], [3, 4, 7, 8, 9, 12], [2, 3, 4, 7, 8, 13]),
        *([1, 2, 3, 6, 7, 12], [2, 3, 4, 8, 9, 14], [1, 2, 5, 6, 7, 11]),
        *([2, 3, 4, 8, 9, 13], [1, 5, 6, 7, 11, 12], [3, 4, 7, 8, 9, 13]),
        *([1, 2, 3, 6, 7, 11], [1, 6, 7, 11, 12, 13], [1, 2, 3, 4, 7, 9]),
        *([1, 2, 6, 7, 12, 17], [1, 2, 3, 4, 6, 7], [1, 2, 6, 7, 8, 12]),
    ]
}


def pattern_sizes(shape: Shape) -> dict[str, int]:
    """By tier, from the least; a board of over MAX_CELLS has none."""
    cells = shape.rows * shape.columns
    sizes = next((sizes for most, sizes in PATTERN_SIZES.items() if cells <= most), ())
    if shape in CATALOGUES:
        sizes = (*sizes, len(CATALOGUES[shape][0]))
    tiers = zip(("small", "large", "catalogue"), sizes, strict=False)
    # With two tiles left out, a pattern has no parity, and so reaches its goal from any board.
    return {tier: min(size, cells - 3) for tier, size in tiers}


@cache
def partitions(shape: Shape, tier: str) -> list[Partition]:
    """One, and its reflection in the diagonal where that has the same goal; or a catalogue's."""
    rows, columns, blank = shape
    if tier == "catalogue":
        homes = (1 << rows * columns) - 1 ^ 1 << blank
        return list(exact_covers(homes, catalogue_patterns(shape)))
    groups = TUNED.get((rows, columns, tier)) or compact_groups(shape, pattern_sizes(shape)[tier])
    # Slide the blank from the corner to its home: each tile on the way moves one cell back.
    way = shape.path_home()
    moved = dict(zip(way[1:], way, strict=False))
    partition = tuple(pattern_of([moved.get(cell, cell) for cell in group]) for group in groups)
    if rows != columns or blank // columns != blank % columns:
        return [partition]
    diagonal = symmetries(rows, columns)[4]
    return [partition, tuple(image_of(pattern, diagonal) for pattern in partition)]


@cache
def tables_of(shape: Shape, tier: str) -> list[Table]:
    if tier == "catalogue":
        return [table_for(shape, pattern_of(group))[0] for group in CATALOGUES[shape]]
    return tables_in(shape, partitions(shape, tier))


def tiers_of(shape: Shape) -> dict[str, list[Table]]:
    return {tier: tables_of(shape, tier) for tier in pattern_sizes(shape)}


def tables_in(shape: Shape, some: list[Partition]) -> list[Table]:
    return sorted({table_for(shape, pattern)[0] for partition in some for pattern in partition})


def pattern_of(cells: list[int]) -> int:
    return sum(1 << cell for cell in cells)


def catalogue_patterns(shape: Shape) -> list[int]:
    """All that its tables serve, by symmetry."""
    tables = tables_of(shape, "catalogue")
    images = {image_of(t.pattern, symmetry) for t in tables for symmetry in symmetries(*shape[:2])}
    return sorted(
        p for p in images if not p >> shape.blank & 1 and table_for(shape, p)[0] in tables
    )


def exact_covers(cells: int, patterns: list[int]) -> Iterator[Partition]:
    if not cells:
        yield ()
    for pattern in patterns:
        if pattern & cells & -cells:
            rest = [other for other in patterns if not other & pattern]
            yield from ((pattern, *cover) for cover in exact_covers(cells ^ pattern, rest))


def compact_groups(shape: Shape, size: int) -> list[list[int]]:
    """Cuts up a path that snakes through bands of two rows, from the far end back."""
    rows, columns, _ = shape
    cells = [
        row * columns + column
        for band in range(0, rows, 2)
        for column in range(columns)[:: -1 if band % 4 else 1]
        for row in range(band, min(band + 2, rows))
    ][:0:-1]
    return [cells[start : start + size] for start in range(0, len(cells), size)]
