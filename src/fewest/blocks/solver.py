"""What `auto` does with a level."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fewest._system.errors import LimitReached
from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.search.limits import Limits
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from fewest.blocks.clears import BoundedSearch


NAMES = IDASTAR, BRANCH_AND_BOUND = "blocks-idastar", "blocks-branch-and-bound"
FIRST_TURN = 500  # expansions
PLAN_SHARE = 32  # Measured: more gains a little on roomy boards, and loses on crowded ones.
ENDLESS = 1 << 62
END_OF_TURN = "turn"  # the limit that a BoundedSearch reaches when its work is spent


class LevelSolver(Solver):
    """Two exact searches take turns, with doubling work and one lower bound.

    On a roomy board the plan search is many times faster. On a crowded one, where few moves fit but
    there are as many plans as ever, only the open search ends; so it keeps a small share.
    """

    def __init__(self, rules: Rules, start: Position, goal: str, limits: Limits) -> None:
        super().__init__(
            limits, *((BRANCH_AND_BOUND, None) if goal == "tray" else (IDASTAR, "cover"))
        )
        self.rules, self.start, self.goal = rules, start, goal
        self.whole_costs = rules.whole_costs

    def run(self) -> None:
        if self.goal == "tray":
            import fewest.blocks.tray.branch_and_bound as branch_and_bound

            if not branch_and_bound.TraySearch(self, self.rules, self.start).run():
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
        import fewest.blocks.diamonds.cover as cover
        import fewest.blocks.diamonds.open_search as open_search
        import fewest.blocks.diamonds.plan_search as plan_search

        arguments = self, self.rules, self.start, cover.Cover(self.rules, self.limits)
        unplanned = open_search.OpenSearch(*arguments)
        work = FIRST_TURN
        if self.ends_with(unplanned, work):
            return
        planned = plan_search.PlanSearch(*arguments)
        if not planned.applies():
            self.ends_with(unplanned, ENDLESS)
            return
        while not self.ends_with(planned, PLAN_SHARE * work):
            work *= 2
            if self.ends_with(unplanned, work):
                return

    def ends_with(self, search: BoundedSearch, work: int) -> bool:
        try:
            if search.attempt(work):
                return True
        except LimitReached as reached:
            if reached.limit != END_OF_TURN:
                raise
            return False
        if search.too_deep:
            self.stopped("depth", "Found no solution of up to 512 moves; astar has no such limit.")
        else:
            aim = "empties the board" if self.goal == "empty" else "collects every diamond"
            self.unsolvable(f"Every way to play these pieces was ruled out: none {aim}.")
        return True
