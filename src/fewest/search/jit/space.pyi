from typing import Any, final

from fewest.search.limits import Limits
from fewest.search.space import Space

@final
class JitSpace(Space):
    def __init__(
        self, problem: Any, packing: Any, code: Any, words: Any, informed: bool, limits: Limits
    ) -> None: ...
