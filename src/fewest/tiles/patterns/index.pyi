from typing import Final, final

@final
class PatternIndex:
    count: Final[int]
    def __init__(self, rows: int, columns: int, tiles: int) -> None: ...
    @property
    def table_size(self) -> int: ...
