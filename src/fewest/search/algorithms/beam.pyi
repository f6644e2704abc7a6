from typing import final

from fewest.search.algorithms.algorithm import Algorithm

@final
class Beam(Algorithm): ...
