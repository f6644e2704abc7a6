from typing import final

from fewest.search.algorithms.best_first import BestFirst

@final
class Anytime(BestFirst): ...
