from typing import final

from fewest.blocks.pieces import Placement, Position
from fewest.blocks.tray.clears import TrayClears

@final
class TraySearch(TrayClears):
    def run(self, known: float) -> tuple[list[Position], list[Placement], float] | None: ...
