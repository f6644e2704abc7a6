from collections.abc import Sequence
from typing import Final, final

from fewest._system.memory import Meter
from fewest.search.solver import Solver
from fewest.words.terrain import Terrain

MAX_REQUIRED: int

@final
class Tour:
    def __init__(self, stops: Sequence[int], meter: Meter) -> None: ...

@final
class Atlas:
    unreached: Final[int | None]
    def __init__(
        self, solver: Solver, terrain: Terrain, start: int, stops: Sequence[int]
    ) -> None: ...
    def remaining(self, word: int, pending: int) -> int: ...
    def steps(self, word: int, pending: int) -> list[tuple[int, int]]: ...
