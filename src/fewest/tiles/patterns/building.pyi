from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.index import PatternIndex

@final
class TableBuilder:
    done: Final[int]
    total: Final[int]
    def __init__(
        self, cohorts: PatternIndex, grid: Grid, pattern: int, monitor: Monitor
    ) -> None: ...
    def work_on_layer(self, _: object) -> None: ...
    def run(self) -> Buffer: ...
