from typing import Any, final

from fewest.search.algorithms.algorithm import Algorithm
from fewest.search.space import Space

@final
class Beam(Algorithm): ...

def expand_shares(beam: Beam, space: Space, shortlist: Any, share: int) -> None: ...
