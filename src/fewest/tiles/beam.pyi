from collections.abc import Sequence
from typing import final

from fewest.search.solver import Solver
from fewest.tiles.grid import Grid

MAX_CELLS: int

@final
class Beam:
    def __init__(self, solver: Solver, grid: Grid, width: int) -> None: ...
    def run(self, tiles: Sequence[int], most_moves: int) -> list[int] | None: ...
