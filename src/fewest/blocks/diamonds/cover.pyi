from typing import final

from fewest.blocks.rules import Rules
from fewest.search.limits import Limits

@final
class Cover:
    def __init__(self, rules: Rules, limits: Limits) -> None: ...
