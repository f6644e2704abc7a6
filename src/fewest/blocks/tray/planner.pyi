from typing import final

from fewest.blocks.pieces import Placement, Position
from fewest.blocks.tray.clears import TrayClears
from fewest.blocks.tray.judge import Judge

@final
class TrayPlanner(TrayClears):
    def run(self, judge: Judge) -> tuple[list[Position], list[Placement], float] | None: ...
