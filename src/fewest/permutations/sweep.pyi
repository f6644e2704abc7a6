from collections.abc import Sequence
from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor

class Sweep:
    depths: Final[Buffer]
    depth: Final[int]
    def __init__(self, blocks: int, block_size: int, moves: int, monitor: Monitor) -> None: ...
    def count(self) -> int: ...
    def grow(self) -> int: ...
    def visit_all(self, moves: int) -> int: ...
    def visit(self, moves: int, step: int, first: int) -> int: ...

@final
class PatternSweep(Sweep):
    def __init__(
        self,
        orbits: Sequence[bytes],
        homes: Sequence[bytes],
        moves: Sequence[bytes],
        monitor: Monitor,
    ) -> None: ...
    def run(self) -> Buffer: ...
