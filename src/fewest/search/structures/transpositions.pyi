from typing import final

from fewest.search.space import Space

@final
class TranspositionTable:
    def __init__(
        self, space: Space, small: bool, bounds_cost: bool, bounds_depth: bool
    ) -> None: ...
