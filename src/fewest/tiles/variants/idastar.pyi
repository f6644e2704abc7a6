from collections.abc import Sequence
from typing import Final, final

from fewest.search.solver import Solver
from fewest.tiles.variants.tables import Views

@final
class Tree:
    def __init__(self, solver: Solver, views: Views, tiles: Sequence[int]) -> None: ...
    def estimate(self) -> int: ...
    def blanks(self, path: bytes) -> list[int]: ...

@final
class Pass:
    solutions: Final[list[bytes]]
    left: Final[list[tuple[bytes, int]]]
    count: Final[int]
    def __init__(self, tree: Tree, bound: int, most: int | None = None) -> None: ...
    def run(
        self,
        subtrees: list[tuple[bytes, int]],
        threads: int = 1,
        seconds: float = ...,
        depth: int | None = None,
    ) -> None: ...

@final
class Worker:
    def __init__(self, shared: Pass) -> None: ...
    def run(self) -> None: ...
