from collections.abc import Sequence
from typing import final

from _typeshed import ReadableBuffer

from fewest.tiles.grid import Grid
from fewest.tiles.patterns.index import PatternIndex

@final
class Database:
    def __init__(
        self, grid: Grid, parts: Sequence[tuple[int, PatternIndex, ReadableBuffer]]
    ) -> None: ...
