from collections.abc import Sequence
from typing import final

from _typeshed import ReadableBuffer

from fewest.tiles.cohorts import Cohorts
from fewest.tiles.grid import Grid

@final
class Database:
    def __init__(
        self, grid: Grid, parts: Sequence[tuple[int, Cohorts, ReadableBuffer]]
    ) -> None: ...
