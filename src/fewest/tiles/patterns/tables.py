"""Which table serves a pattern. Patterns that a symmetry of the board makes alike share one."""

from functools import cache, lru_cache
from itertools import product
from math import perm
from typing import NamedTuple

from fewest._system.monitor import Monitor
from fewest.tiles.board import beside
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.building import TableBuilder
from fewest.tiles.patterns.index import PatternIndex
from fewest.tiles.symmetry import Shape

VERSION = 2
SECONDS_TO_BUILD = 25e-9  # for each placement, roughly, on one core
BUILDING_ROOM = 2.3  # besides a table itself, in its sizes

shared_index = lru_cache(maxsize=16)(PatternIndex)


class Table(NamedTuple):
    shape: Shape  # Its blank stands for all the cells that it can reach while the tiles are home.
    pattern: int  # a bit for the home of each tile

    def placements(self) -> int:
        """It has up to twice this many entries, for the blank's regions."""
        return perm(self.shape.rows * self.shape.columns, self.pattern.bit_count())

    def numbering(self) -> PatternIndex:
        return shared_index(self.shape.rows, self.shape.columns, self.pattern.bit_count())

    def size(self) -> int:
        return self.numbering().table_size

    def seconds_to_build(self) -> float:
        return SECONDS_TO_BUILD * self.placements()

    def room_to_build(self) -> float:
        return BUILDING_ROOM * self.size()

    def file_name(self) -> str:
        rows, columns, blank = self.shape
        return f"tiles-v{VERSION}-{rows}x{columns}-blank{blank}-{self.pattern:x}.table"

    def builder(self, monitor: Monitor) -> TableBuilder:
        return TableBuilder(self.numbering(), Grid(*self.shape), self.pattern, monitor)


@cache
def symmetries(rows: int, columns: int) -> list[bytes]:
    """Where each one takes each cell; the identity is first."""
    cells = list(product(range(rows), range(columns)))
    flips = [
        bytes(range(rows)[::down][r] * columns + range(columns)[::across][c] for r, c in cells)
        for down, across in product((1, -1), repeat=2)
    ]
    if rows != columns:
        return flips
    return flips + [bytes(flip[c * columns + r] for r, c in cells) for flip in flips]


def image_of(pattern: int, symmetry: bytes) -> int:
    return sum([1 << image for cell, image in enumerate(symmetry) if pattern >> cell & 1])


@cache
def table_for(shape: Shape, pattern: int) -> tuple[Table, bytes]:
    """With the symmetry that takes the pattern to the table's own."""
    rows, columns, blank = shape
    region = [blank]
    for cell in region:
        free = [other for other in beside(cell, rows, columns) if not pattern >> other & 1]
        region += [other for other in free if other not in region]
    image, least_cell, symmetry = min(
        (image_of(pattern, symmetry), min(map(symmetry.__getitem__, region)), symmetry)
        for symmetry in symmetries(rows, columns)
    )
    return Table(Shape(rows, columns, least_cell), image), symmetry
