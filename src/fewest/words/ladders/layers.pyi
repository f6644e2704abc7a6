from collections.abc import Callable
from typing import final

from fewest.search.solver import Solver
from fewest.words.ladders.held_karp import DistanceOracle

@final
class Layers:
    def __init__(self, solver: Solver, oracle: DistanceOracle, word: int, pending: int) -> None: ...
    def count(self) -> int: ...
    def most_familiar(self, familiarity: Callable[[int], float]) -> list[tuple[int, int]]: ...
