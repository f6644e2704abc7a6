from typing import final

from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.search.limits import Limits
from fewest.search.space import Space

@final
class BlockSpace(Space):
    def __init__(
        self, rules: Rules, start: Position, heuristic: str | None, limits: Limits
    ) -> None: ...
