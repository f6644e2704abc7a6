from typing import final

from fewest.search.algorithm import Algorithm
from fewest.search.space import Space

@final
class BestFirst(Algorithm):
    def __init__(
        self,
        space: Space,
        name: str,
        heuristic: str | None,
        admissible: bool,
        tree_search: bool,
        g_weight: float,
        h_weight: float,
    ) -> None: ...
