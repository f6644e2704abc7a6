from typing import final

from fewest.blocks.diamonds.cover import Cover
from fewest.blocks.geometry import Geometry
from fewest.blocks.pieces import Placement, Position
from fewest.blocks.rules import Rules
from fewest.search.solver import Solver

@final
class ClearBeam:
    def __init__(
        self,
        solver: Solver,
        rules: Rules,
        start: Position,
        cover: Cover,
        smallest: Geometry,
        prices: tuple[float, float, float],
    ) -> None: ...
    def run(
        self, width: int, fill_width: int, most_clears: int, known: float
    ) -> tuple[list[Position], list[Placement], float] | None: ...
