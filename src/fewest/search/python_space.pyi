from collections.abc import Callable, Iterator
from typing import Any, final

from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.space import Space

@final
class PythonSpace(Space):
    def __init__(
        self, problem: Problem[Any, Any], heuristic: Callable[[Any], float] | None, limits: Limits
    ) -> None: ...

@final
class PythonHeuristicSpace(Space):
    def __init__(self, inner: Space, heuristic: Callable[[Any], float]) -> None: ...

def checked_steps(
    neighbors: Callable[[Any], Any], state: Any
) -> Iterator[tuple[Any, Any, Any]]: ...
