from typing import final

from fewest.search.algorithm import Algorithm

@final
class Queue:
    def __init__(self, reached: object) -> None: ...

@final
class BreadthFirst(Algorithm): ...

@final
class Bidirectional(Algorithm): ...
