from collections.abc import Callable
from typing import Any, final

from fewest.compiler.runtime.heap import Heap
from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.space import Space

LEAST_WASTE: float
ROLES: tuple[str, ...]

@final
class JitSpace(Space):
    def __init__(
        self,
        problem: Problem[Any, Any],
        heuristic: Callable[[Any], float] | None,
        supervisor: Any,
        limits: Limits,
    ) -> None: ...
    @property
    def heap(self) -> Heap: ...
    def rehearse(self, state: Any) -> tuple[int, int] | None: ...

@final
class Sharing: ...

@final
class JitCopy(Space):
    def __init__(self, original: JitSpace) -> None: ...
    def catch_up(self) -> None: ...
