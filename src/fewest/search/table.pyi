from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space

@final
class Table:
    def __init__(
        self, limits: Limits, width: int, space: Space | None = None, indexed: bool = True
    ) -> None: ...
