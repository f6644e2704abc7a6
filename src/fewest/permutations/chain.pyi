from collections.abc import Iterable, Sequence
from typing import final

from fewest._system.monitor import Monitor

@final
class StabilizerChain:
    def __init__(
        self,
        samples: Sequence[bytes],
        generators: Iterable[bytes],
        size: int,
        base: Sequence[int],
        most: Sequence[int],
        monitor: Monitor,
    ) -> None: ...
    def order(self) -> int: ...
    def factors(self, level: int) -> list[bytes]: ...
