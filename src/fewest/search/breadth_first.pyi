from typing import final

from fewest.search.algorithm import Algorithm

@final
class Queue: ...

@final
class BreadthFirst(Algorithm): ...

@final
class Bidirectional(Algorithm): ...
