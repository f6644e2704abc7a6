from collections.abc import Callable, Sequence
from typing import Final, final

from fewest._system.memory import Buffer

@final
class DuplicateSequences:
    memory: Final[Buffer]
    def __contains__(self, directions: Sequence[int], /) -> bool: ...

duplicate_sequences: Callable[[], DuplicateSequences]

@final
class SequenceEnumerator:
    def __init__(self, table: Buffer) -> None: ...
