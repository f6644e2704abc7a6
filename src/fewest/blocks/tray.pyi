from typing import final

from fewest.blocks.clears import ClearSearch

@final
class Tray(ClearSearch):
    def run(self) -> bool: ...
