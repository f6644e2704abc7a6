from typing import final

from fewest.search.algorithms.algorithm import Algorithm

class BestFirst(Algorithm): ...

@final
class UniformCost(BestFirst): ...

@final
class Greedy(BestFirst): ...

@final
class AStar(BestFirst): ...

@final
class WeightedAStar(BestFirst): ...
