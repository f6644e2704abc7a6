from typing import final

from fewest.permutations.database import Database
from fewest.permutations.notation import Setup
from fewest.search.limits import Limits
from fewest.search.space import Space

@final
class PermutationSpace(Space):
    def __init__(
        self, setup: Setup, limits: Limits, database: Database | None = None, adds_up: bool = False
    ) -> None: ...
