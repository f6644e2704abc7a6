from collections.abc import Sequence
from typing import final

from fewest._system.memory import Meter
from fewest.words.spelling import Edit
from fewest.words.store import Store

@final
class Terrain:
    def __init__(
        self,
        store: Store,
        meter: Meter,
        avoided: Sequence[int] = (),
        loose: Sequence[tuple[str, Sequence[int]]] = (),
    ) -> None: ...
    def word(self, word: int) -> str: ...

def one_edit(before: str, after: str) -> Edit | None: ...
def edits_along(store: Store, words: Sequence[str]) -> list[Edit]: ...
