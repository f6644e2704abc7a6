"""What `auto` does with a level."""

from __future__ import annotations

from fewest._system.errors import Stop
from fewest.search.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fewest.blocks.clears import BoundedSearch
    from fewest.blocks.pieces import Position
    from fewest.blocks.rules import Rules
    from fewest.search.limits import Limits

FIRST_ALLOWANCE = 500
PLAN_SHARE = 32  # Measured: more gains a little on roomy boards, and loses on crowded ones.
ENDLESS = 1 << 62


class LevelSolver(Solver):
    """Two exact searches take turns, with doubling allowances and one lower bound.

    On a roomy board the plan search is many times faster. On a crowded one, where few moves fit but
    there are as many plans as ever, only the open search ends; so it keeps a small share.
    """

    def __init__(self, rules: Rules, start: Position, goal: str, limits: Limits) -> None:
        super().__init__(limits, *(("dfs", None) if goal == "tray" else ("idastar", "cover")))
        self.rules, self.start, self.goal = rules, start, goal
        self.whole_costs = rules.whole_costs

    def run(self) -> None:
        if self.goal == "tray":
            import fewest.blocks.tray as tray

            if not tray.Tray(self, self.rules, self.start).run():
                self.unsolvable(
                    "Every order and place was ruled out: the pieces cannot all be placed."
                )
        elif (
            self.goal == "empty"
            and not self.rules.vanish
            and set("#*") & set("".join(self.start.rows))
        ):
            self.unsolvable("Lines stay, so the board can never be emptied.")
        else:
            self.take_turns()

    def take_turns(self) -> None:
        import fewest.blocks.cover as cover
        import fewest.blocks.open_search as open_search
        import fewest.blocks.plan_search as plan_search

        arguments = self, self.rules, self.start, cover.Cover(self.rules, self.limits)
        unplanned = open_search.OpenSearch(*arguments)
        allowance = FIRST_ALLOWANCE
        if self.ends_with(unplanned, allowance):
            return
        planned = plan_search.PlanSearch(*arguments)
        if not planned.applies():
            self.ends_with(unplanned, ENDLESS)
            return
        while not self.ends_with(planned, PLAN_SHARE * allowance):
            allowance *= 2
            if self.ends_with(unplanned, allowance):
                return

    def ends_with(self, search: BoundedSearch, allowance: int) -> bool:
        try:
            if search.attempt(allowance):
                return True
        except Stop as reached:
            if reached.limit != "allowance":
                raise
            return False
        if search.too_deep:
            self.stopped("depth", "Found no solution of up to 512 moves; astar has no such limit.")
        else:
            aim = "empties the board" if self.goal == "empty" else "collects every diamond"
            self.unsolvable(f"Every way to play these pieces was ruled out: none {aim}.")
        return True
