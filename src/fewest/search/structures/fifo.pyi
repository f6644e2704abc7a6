from typing import final

from fewest.search.space import Space

@final
class FifoQueue:
    def __init__(
        self, space: Space, root: object, drops_repeats: bool, is_searched: bool = False
    ) -> None: ...
