from typing import Any, Final, final

from fewest.search.algorithms.best_first import BestFirst
from fewest.search.domain import Heuristic
from fewest.search.options import Method
from fewest.search.space import Space

@final
class HeuristicCheck(BestFirst):
    inconsistency: Final[tuple[Any, Any] | None]
    def __init__(
        self, space: Space, heuristic: Heuristic, method: Method, max_cost: float
    ) -> None: ...
    @property
    def states(self) -> int: ...
    def overestimate(self) -> tuple[Any, float, float] | None: ...
