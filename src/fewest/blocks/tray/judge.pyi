from collections.abc import Iterable, Sequence
from typing import Any, Final, final

from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules

FEATURES: tuple[str, ...]
UNITS: tuple[int, int]

@final
class Judge:
    input_count: Final[int]
    alarm: Final[float]
    def __init__(
        self,
        rules: Rules,
        shapes: Iterable[Sequence[str]],
        quick_weights: Sequence[float],
        weights: Sequence[float],
    ) -> None: ...
    def features(self, position: Position) -> list[float]: ...
    def learn(self, numbers: Any) -> None: ...
    def write_risks(self, boards: Any, risks: Any) -> None: ...
    def write_inputs(self, boards: Any, rows: Any, sums: Any) -> None: ...
