from array import array
from collections.abc import Sequence
from typing import Final, final

from fewest.permutations.database import Database
from fewest.permutations.rules import Rules
from fewest.search.solver import Solver

@final
class Pass:
    solution: Final[list[tuple[int, int]] | None]
    def __init__(
        self,
        solver: Solver,
        rules: Rules,
        database: Database,
        automata: Sequence[array[int]],
        start: bytes,
    ) -> None: ...
    def begin(self, bound: int, split: int, end: int) -> None: ...
    def run(self, thread: int) -> bool: ...

@final
class Walker:
    def __init__(self, shared: Pass) -> None: ...
    def run(self) -> int: ...
