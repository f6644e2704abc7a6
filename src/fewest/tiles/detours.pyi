from collections.abc import Sequence
from typing import final

@final
class Detours:
    def __contains__(self, directions: Sequence[int], /) -> bool: ...

@final
class Explorer:
    def __init__(self, detours: Detours) -> None: ...
