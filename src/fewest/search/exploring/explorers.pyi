from collections.abc import Sequence
from typing import Final, final

from fewest._system.memory import Buffer
from fewest.search.exploring.cost_table import CostTable
from fewest.search.solver import Solver
from fewest.search.space import Space

class Explorer(Solver):
    table: Final[CostTable]
    def __init__(self, space: Space, max_cost: float) -> None: ...
    def explore(self, starts: Sequence[object] | None = None) -> str | None: ...

@final
class BreadthFirstExplorer(Explorer): ...

@final
class DijkstraExplorer(Explorer):
    def list_cheaper(
        self, level: float, space: Space, first: int, end: int, cheaper: Buffer
    ) -> None: ...

def explorer_for(space: Space, max_cost: float) -> Explorer: ...
