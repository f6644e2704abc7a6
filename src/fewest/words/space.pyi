from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space
from fewest.words.ladder import Ladder

@final
class LadderSpace(Space):
    def __init__(self, ladder: Ladder, heuristic: str | None, limits: Limits) -> None: ...
