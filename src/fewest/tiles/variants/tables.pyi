from collections.abc import Iterable, Sequence
from typing import Final, final

from _typeshed import ReadableBuffer

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.tiles.grid import Targets

MOST_LABELS: int
MOST_TILES: int
MOST_VIEWS: int

@final
class Numbering:
    orders: Final[int]
    def __init__(self, counts: Sequence[int]) -> None: ...

@final
class Views:
    def __init__(
        self,
        targets: Targets,
        tables: Iterable[tuple[Numbering, ReadableBuffer, Sequence[int], bool]],
    ) -> None: ...

@final
class LabelTableBuilder:
    done: Final[int]
    total: Final[int]
    def __init__(
        self,
        numbering: Numbering,
        targets: Targets,
        labels: Sequence[int],
        blanks: Sequence[int],
        monitor: Monitor,
    ) -> None: ...
    def run(self) -> Buffer: ...
    def sweep(self) -> None: ...
