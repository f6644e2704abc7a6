from typing import final

from fewest.blocks.rules import Rules
from fewest.search.limits import Limits

@final
class Coverings:
    def __init__(self, rules: Rules) -> None: ...

@final
class Cover:
    def __init__(self, rules: Rules, limits: Limits) -> None: ...
