from typing import final

from fewest.search.limits import Limits
from fewest.search.space import Space
from fewest.words.graph.dictionary import Dictionary
from fewest.words.ladders.query import Query

@final
class LadderSpace(Space):
    def __init__(
        self, dictionary: Dictionary, query: Query, heuristic: str | None, limits: Limits
    ) -> None: ...
