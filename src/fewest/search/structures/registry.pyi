from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space

@final
class StateRegistry:
    def __init__(
        self,
        limits: Limits,
        width: int,
        record_size: int,
        space: Space | None = None,
        indexed: bool = True,
    ) -> None: ...

def index_together(registry: StateRegistry, first: int, end: int) -> None: ...
