from collections.abc import Iterable, Sequence
from typing import final

from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules

FEATURES: tuple[str, ...]

@final
class Judge:
    def __init__(
        self,
        rules: Rules,
        shapes: Iterable[Sequence[str]],
        quick_weights: Sequence[float],
        weights: Sequence[float],
    ) -> None: ...
    def features(self, position: Position) -> list[float]: ...
