from collections.abc import Sequence
from typing import Any, final

from fewest._system.monitor import Monitor
from fewest.permutations.chain import StabilizerChain
from fewest.permutations.sweep import Sweep

DEEPEST_LAYER: int

@final
class GroupSweep(Sweep):
    def __init__(
        self, chain: StabilizerChain, moves: Sequence[bytes], monitor: Monitor
    ) -> None: ...
    def depth_of(self, images: bytes) -> int: ...
    def states_at(
        self, depth: int, rank: int, skipped: int, count: int, root: tuple[Any, ...]
    ) -> tuple[list[Any], int]: ...
