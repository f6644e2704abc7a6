from typing import final

from fewest.blocks.pieces import Placement, Position
from fewest.blocks.tray.clears import TrayClears
from fewest.blocks.tray.judge import Judge

@final
class TrayPlanner(TrayClears):
    def run(self, judge: Judge, combo: float = ..., effort: int = 1) -> int: ...
    def plan(self, place: int) -> tuple[list[Position], list[Placement], float]: ...
    def danger(self, place: int) -> float: ...
