from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.watch import Watch
from fewest.tiles.cohorts import Cohorts
from fewest.tiles.grid import Grid

@final
class Tabulator:
    done: Final[int]
    total: Final[int]
    def __init__(self, cohorts: Cohorts, grid: Grid, pattern: int, watch: Watch) -> None: ...
    def work_on_layer(self, _: object) -> None: ...
    def run(self) -> Buffer: ...
