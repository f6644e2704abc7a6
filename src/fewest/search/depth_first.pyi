from typing import final

from fewest.search.algorithm import Algorithm

@final
class DepthFirst(Algorithm): ...
