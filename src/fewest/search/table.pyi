from typing import final

from fewest.search.space import Space

@final
class Table:
    def __init__(self, space: Space, indexed: bool) -> None: ...
