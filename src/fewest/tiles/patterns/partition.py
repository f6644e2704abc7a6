"""Which tiles share a pattern database."""

from __future__ import annotations

from math import perm

from fewest.tiles.symmetry import Shape

TIERS = ("small", "large")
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


def pattern_sizes(shape: Shape) -> dict[str, int]:
    """By tier; a board of over MAX_CELLS has none."""
    cells = shape.rows * shape.columns
    sizes = next((sizes for most, sizes in PATTERN_SIZES.items() if cells <= most), ())
    # With two tiles left out, a pattern has no parity, and so reaches its goal from any board.
    return {tier: min(size, cells - 3) for tier, size in zip(TIERS, sizes, strict=False)}


def partition(shape: Shape, tier: str) -> list[int]:
    """Each pattern, as a bit for the home of each of its tiles."""
    rows, columns, _ = shape
    groups = TUNED.get((rows, columns, tier)) or compact_groups(shape, pattern_sizes(shape)[tier])
    # Slide the blank from the corner to its home: each tile on the way moves one cell back.
    way = shape.path_home()
    moved = dict(zip(way[1:], way, strict=False))
    return [sum(1 << moved.get(cell, cell) for cell in group) for group in groups]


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


def placements(shape: Shape, pattern: int) -> int:
    """A table has up to twice this many entries, for the blank's regions."""
    return perm(shape.rows * shape.columns, pattern.bit_count())
