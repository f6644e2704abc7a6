from typing import Final, final

from fewest.blocks.pieces import Piece

GOALS: tuple[str, ...]

@final
class Rules:
    rows: Final[int]
    columns: Final[int]
    move_count: Final[int]
    goal: Final[int]
    vanish: Final[bool]
    whole_costs: Final[bool]
    equal_costs: Final[bool]
    pieces: Final[tuple[Piece, ...]]
    counts: Final[tuple[int | None, ...]]
    def __init__(
        self, rows: int, columns: int, pieces: tuple[Piece, ...], vanish: bool, goal: str
    ) -> None: ...
