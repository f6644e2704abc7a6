from collections.abc import Sequence
from typing import final

from fewest.tiles.goals import Variant

@final
class Grid:
    def __init__(self, rows: int, columns: int, blank_home: int) -> None: ...
    def least_moves(self, board: Sequence[int]) -> int: ...

@final
class Targets:
    def __init__(self, grid: Grid, variant: Variant) -> None: ...
    def least_moves(self, board: Sequence[int]) -> int: ...
