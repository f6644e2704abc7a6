from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.words.reading.scanner import Scan

@final
class Sorter:
    def __init__(self, scans: list[Scan], monitor: Monitor) -> None: ...
    def sort_scan(self, task: tuple[Scan, int]) -> None: ...
    def merge_runs(self, bounds: list[int]) -> None: ...

@final
class Lexicon:
    count: Final[int]
    merged: Final[int]
    merged_example: Final[int]
    merged_odd_case: Final[bool]
    names_left_out: Final[Buffer]
    text: Final[Buffer]
    offsets: Final[Buffer]
    familiarity: Final[Buffer]
    def __init__(self, scans: list[Scan], names: bool, monitor: Monitor, threads: int) -> None: ...
