from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor

@final
class Adjacency:
    row_starts: Final[Buffer]
    neighbors: Final[Buffer]
    components: Final[Buffer]
    component_sizes: Final[Buffer]
    def __init__(
        self, cliques: list[Buffer], count: int, edges: int, monitor: Monitor, threads: int
    ) -> None: ...
    def fill_rows(self) -> None: ...
    def label_components(self) -> None: ...
