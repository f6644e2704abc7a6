from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space
from fewest.tiles.board import Board
from fewest.tiles.goals import Variant

HEURISTICS: tuple[str, ...]
DIRECTIONS: tuple[str, ...]

class TileSpace(Space):
    def __init__(
        self, start: Board, goal: Board, heuristic: str | None, limits: Limits
    ) -> None: ...
    def use_patterns(self, database: object) -> None: ...

@final
class SmallTileSpace(TileSpace): ...

@final
class VariantSpace(TileSpace):
    def __init__(
        self, start: Board, goal: Board, heuristic: str | None, limits: Limits, variant: Variant
    ) -> None: ...

def tile_space(
    start: Board, goal: Board, heuristic: str | None, limits: Limits, variant: Variant = ...
) -> TileSpace: ...
