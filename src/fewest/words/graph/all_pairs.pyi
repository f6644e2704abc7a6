from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.words.graph.arrays import GraphArrays

@final
class AllPairs:
    done: Final[int]
    total: Final[int]
    def __init__(self, arrays: GraphArrays, monitor: Monitor) -> None: ...
    def run(self) -> tuple[Buffer, list[int]]: ...

@final
class Searcher:
    def __init__(self, shared: AllPairs) -> None: ...
    def run(self) -> None: ...
