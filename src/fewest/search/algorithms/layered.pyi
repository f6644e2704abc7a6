from typing import final

from fewest.search.algorithms.algorithm import Algorithm

class Layered(Algorithm): ...

@final
class LayeredBreadthFirst(Layered): ...

@final
class LayeredBidirectional(Layered): ...
