from typing import final

from fewest.blocks.clears import BoundedSearch
from fewest.blocks.diamonds.cover import Cover
from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.search.solver import Solver

@final
class PlanSearch(BoundedSearch):
    def __init__(self, solver: Solver, rules: Rules, start: Position, cover: Cover) -> None: ...
    def applies(self) -> bool: ...
