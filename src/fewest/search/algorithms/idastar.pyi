from typing import final

from fewest.search.algorithms.depth_first import DepthFirst

@final
class IDAStar(DepthFirst): ...
