from typing import final

from fewest.search.solver import Solver
from fewest.search.space import Space

@final
class Batch:
    def __init__(self, space: Space) -> None: ...

class Layers:
    def __init__(self, solver: Solver, space: Space, keeps_links: bool) -> None: ...
