from collections.abc import Sequence
from typing import Final, final

from fewest.search.solver import Solver
from fewest.tiles.approximate.scoring import Weights
from fewest.tiles.grid import Grid

def bytes_for_each(cells: int, layers: int, branching: int = 3) -> int: ...

class Beam:
    size: Final[int]
    depth: Final[int]
    lowest: Final[int]
    arrived: Final[bool]
    def __init__(
        self,
        solver: Solver,
        grid: Grid,
        tiles: Sequence[int],
        weights: Weights,
        seed: int = 0,
        ceiling: int | None = None,
        unnamed: Sequence[int] = (),
    ) -> None: ...
    def advance(self, width: int, layers: int) -> None: ...
    def best(self) -> int: ...
    def tiles_at(self, place: int) -> list[int]: ...
    def blanks_to(self, last_depth: int, place: int) -> list[int]: ...

@final
class LineBeam(Beam):
    def __init__(self, solver: Solver, grid: Grid, *others: object) -> None: ...
