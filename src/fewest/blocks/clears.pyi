from typing import Final

from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.search.solver import Solver

class ClearSearch:
    too_deep: Final[bool]
    def __init__(self, solver: Solver, rules: Rules, start: Position) -> None: ...

class BoundedSearch(ClearSearch):
    def attempt(self, work: int, known: float = ...) -> bool: ...
