from typing import Final, final

from fewest._system.watch import Watch
from fewest.words.store import Store

@final
class Survey:
    length: Final[int]
    start: Final[int]
    end: Final[int]
    searches: Final[int]
    left: Final[int]
    def __init__(self, store: Store, watch: Watch) -> None: ...
    def run(self) -> None: ...
