from typing import final

from fewest.search.space import Space

@final
class Shortlist:
    def __init__(self, space: Space, most: int) -> None: ...
