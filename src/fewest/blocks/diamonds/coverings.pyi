from typing import final

from fewest.blocks.rules import Rules

@final
class Coverings:
    def __init__(self, rules: Rules) -> None: ...
