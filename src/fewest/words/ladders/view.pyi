from collections.abc import Sequence
from typing import final

from fewest._system.memory import MemoryBudget
from fewest.words.graph.arrays import GraphArrays
from fewest.words.ladders.moves import Edit

@final
class GraphView:
    def __init__(
        self,
        arrays: GraphArrays,
        budget: MemoryBudget,
        avoided: Sequence[int] = (),
        loose: Sequence[tuple[str, Sequence[int]]] = (),
        mask: bytes | None = None,
    ) -> None: ...
    def word(self, word: int) -> str: ...

def move_between(arrays: GraphArrays, before: str, after: str) -> Edit | None: ...
def edits_along(arrays: GraphArrays, words: Sequence[str]) -> list[Edit]: ...
