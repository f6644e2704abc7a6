from typing import final

from fewest.blocks.clears import ClearSearch

@final
class TraySearch(ClearSearch):
    def run(self) -> bool: ...
