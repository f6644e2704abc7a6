from typing import Final, final

from fewest._system.monitor import Monitor
from fewest.words.graph.arrays import GraphArrays

@final
class BoundingDiameter:
    length: Final[int]
    start: Final[int]
    end: Final[int]
    searches: Final[int]
    left: Final[int]
    def __init__(self, arrays: GraphArrays, monitor: Monitor) -> None: ...
    def run(self) -> None: ...
