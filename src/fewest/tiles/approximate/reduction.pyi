from collections.abc import Sequence
from typing import Final, final

from fewest.tiles.grid import Grid

@final
class Reduction:
    rows: Final[int]
    columns: Final[int]
    blanks: Final[list[int]]
    def __init__(self, grid: Grid, tiles: Sequence[int]) -> None: ...
    def remainder(self) -> list[int]: ...
    def solve_line(self) -> None: ...
    def follow(self, cells: Sequence[int]) -> None: ...
