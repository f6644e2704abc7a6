from collections.abc import Callable, Sequence
from typing import Final, final

from fewest._system.memory import Buffer

@final
class Detours:
    memory: Final[Buffer]
    def __contains__(self, directions: Sequence[int], /) -> bool: ...

all_detours: Callable[[], Detours]

@final
class Explorer:
    def __init__(self, table: Buffer) -> None: ...
