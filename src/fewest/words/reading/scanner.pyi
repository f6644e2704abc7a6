from typing import Final, final

from fewest._system.memory import MemoryBudget

@final
class Scan:
    entries: Final[int]
    skipped: Final[int]
    lowercase: Final[int]
    with_numbers: Final[int]
    unread: Final[int]
    first_skipped: Final[str | None]
    first_unread: Final[str | None]
    too_long: Final[str | None]
    def __init__(
        self, text: str, stems: bool, ranks: bool, column: int, budget: MemoryBudget
    ) -> None: ...
    def excuse_capitals(self) -> None: ...
