from typing import Final, final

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
        self,
        text: str,
        budget: MemoryBudget,
        ranks: bool = False,
        count_place: int = 0,
        points_group: bool = False,
    ) -> None: ...
    def excuse_capitals(self) -> None: ...
    def ban(self) -> None: ...

def scan_verbatim(text: str, budget: MemoryBudget) -> Scan: ...
