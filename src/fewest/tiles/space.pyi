from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space
from fewest.tiles.board import Board
from fewest.tiles.patterns.database import Database

HEURISTICS: tuple[str, ...]
DIRECTIONS: tuple[str, ...]

class TileSpace(Space):
    def __init__(
        self, start: Board, goal: Board, heuristic: str | None, limits: Limits
    ) -> None: ...
    def use_patterns(self, database: Database) -> None: ...

@final
class SmallTileSpace(TileSpace): ...

def tile_space(start: Board, goal: Board, heuristic: str | None, limits: Limits) -> TileSpace: ...
