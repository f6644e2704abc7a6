from typing import Any

from fewest.search.domain import Heuristic
from fewest.search.options import Method
from fewest.search.solver import Solver
from fewest.search.space import Space

class Algorithm(Solver):
    def __init__(self, space: Space, name: str, heuristic: Heuristic, method: Method) -> None: ...
    def step(self) -> None: ...
    def last_expanded(self) -> tuple[Any, float, float | None, int]: ...
