from typing import Any, Final, final

from fewest._system.memory import MemoryBudget

@final
class Scan:
    entries: Final[int]
    skipped: Final[int]
    lowercase: Final[int]
    with_numbers: Final[int]
    first_skipped: Final[str | None]
    too_long: Final[str | None]
    other_lines: Final[list[str]]
    def __init__(
        self, text: str, budget: MemoryBudget, is_verbatim: bool = False, layout: Any = None
    ) -> None: ...
    def excuse_capitals(self) -> None: ...
    def ban(self) -> None: ...
