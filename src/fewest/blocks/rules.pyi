from typing import Final, final

from fewest.blocks.pieces import Piece

GOALS: tuple[str, ...]
JUDGED_GOALS: tuple[str, ...]
TRAY_GOALS: tuple[str, ...]

def box_of(row: int, column: int) -> int: ...
def points_for(cells: int, lines: int, combo: float, is_emptied: bool) -> float: ...

@final
class Rules:
    rows: Final[int]
    columns: Final[int]
    move_count: Final[int]
    goal: Final[int]
    is_tray: Final[bool]
    is_judged: Final[bool]
    boxes: Final[bool]
    vanish: Final[bool]
    whole_costs: Final[bool]
    equal_costs: Final[bool]
    pieces: Final[tuple[Piece, ...]]
    counts: Final[tuple[int | None, ...]]
    def __init__(
        self,
        rows: int,
        columns: int,
        pieces: tuple[Piece, ...],
        vanish: bool,
        goal: str,
        boxes: bool = False,
    ) -> None: ...
