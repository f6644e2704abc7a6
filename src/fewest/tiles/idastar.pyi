from collections.abc import Sequence
from typing import final

from fewest.search.solver import Solver
from fewest.tiles.grid import Grid
from fewest.tiles.patterns.database import Database

MAX_BOUND: int

@final
class Pass:
    def __init__(
        self, solver: Solver, grid: Grid, database: Database | None, tiles: Sequence[int]
    ) -> None: ...
    def estimate(self) -> int: ...
    def run(self, bound: int, threads: int) -> list[int] | None: ...

@final
class Worker:
    def __init__(self, shared: Pass, splits: bool) -> None: ...
    def run(self) -> tuple[int, list[int]] | None: ...
