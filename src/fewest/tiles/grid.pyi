from collections.abc import Sequence
from typing import final

@final
class Grid:
    def __init__(self, rows: int, columns: int, blank_home: int) -> None: ...
    def least_moves(self, board: Sequence[int]) -> int: ...
