from collections.abc import Mapping, Sequence
from typing import final

from _typeshed import ReadableBuffer

from fewest.tiles.grid import Grid
from fewest.tiles.patterns.index import PatternIndex

@final
class Database:
    def __init__(
        self,
        grid: Grid,
        partitions: Sequence[Sequence[int]],
        sources: Mapping[int, tuple[bytes, PatternIndex, ReadableBuffer]],
    ) -> None: ...
