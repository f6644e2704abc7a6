from array import array
from collections.abc import Sequence
from typing import final

from fewest._system.memory import Buffer
from fewest.search.solver import Solver
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.database import Database

@final
class Sampler:
    def __init__(
        self, solver: Solver, grid: Grid, tiles: Sequence[int], database: Database, pruning: Buffer
    ) -> None: ...
    def sizes(self, chosen: array[int], bound: int, width: int) -> list[float]: ...
