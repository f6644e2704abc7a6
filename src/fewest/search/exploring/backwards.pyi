from typing import final

from fewest.search.exploring.cost_table import CostTable
from fewest.search.space import Space

@final
class ReversedMoves(Space):
    def __init__(self, forward: CostTable) -> None: ...

def costs_to_goal(forward: CostTable, is_reversible: bool) -> CostTable: ...
