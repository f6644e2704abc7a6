from collections.abc import Sequence
from typing import Final, final

from fewest._system.memory import MemoryBudget
from fewest.search.solver import Solver
from fewest.words.ladders.view import GraphView

@final
class HeldKarp:
    def __init__(self, stops: Sequence[int], budget: MemoryBudget) -> None: ...

@final
class DistanceOracle:
    unreached: Final[int | None]
    def __init__(
        self, solver: Solver, view: GraphView, start: int, stops: Sequence[int]
    ) -> None: ...
    def remaining(self, word: int, pending: int) -> int: ...
    def steps(self, word: int, pending: int) -> list[tuple[int, int]]: ...
