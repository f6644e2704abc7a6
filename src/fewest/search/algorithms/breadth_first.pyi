from typing import final

from fewest.search.algorithms.algorithm import Algorithm

@final
class BreadthFirst(Algorithm):
    def run(self) -> None: ...
