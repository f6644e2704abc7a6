from collections.abc import Iterable, Sequence
from typing import final

@final
class Geometry:
    def __init__(self, rows: int, columns: int, shapes: Iterable[Sequence[str]]) -> None: ...
