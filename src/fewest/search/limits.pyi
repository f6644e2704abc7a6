from collections.abc import Callable
from typing import final

from fewest._system.errors import LimitReached
from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel, Progress

@final
class Limits(Monitor):
    def __init__(
        self,
        max_depth: int | None = None,
        max_expanded: int | None = None,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> None: ...
    @property
    def max_depth(self) -> int: ...
    @property
    def max_expanded(self) -> int: ...
    @property
    def depth_limited(self) -> bool: ...
    def describe(self, limit: str) -> str: ...
    def explain(self, reached: LimitReached) -> None: ...
