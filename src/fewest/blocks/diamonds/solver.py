"""What `auto` does with a level that is no tray."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from fewest._system.errors import LimitReached
from fewest.blocks.pieces import Position
from fewest.blocks.rules import Rules
from fewest.search.limits import Limits
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from fewest.blocks.clears import BoundedSearch


IDASTAR = "blocks-idastar"
FIRST_TURN = 500  # expansions
PLAN_SHARE = 32  # Measured: more gains a little on roomy boards, and loses on crowded ones.
ENDLESS = 1 << 56
END_OF_TURN = "turn"  # the limit that a BoundedSearch reaches when its work is spent


class LevelSolver(Solver):
    """Two exact searches take turns, with doubling work and one lower bound.

    On a roomy board the plan search is many times faster. On a crowded one, where few moves fit but
    there are as many plans as ever, only the open search ends; so it keeps a small share.
    """

    is_anytime = False

    def __init__(self, rules: Rules, start: Position, goal: str, limits: Limits) -> None:
        super().__init__(limits, IDASTAR, "cover")
        self.rules, self.start, self.goal = rules, start, goal
        self.whole_costs = rules.whole_costs

    def run(self) -> None:
        if (
            self.goal == "empty"
            and not self.rules.vanish
            and set("#*") & set("".join(self.start.rows))
        ):
            self.unsolvable("Full lines stay on the board, so it can never be emptied.")
        else:
            self.search()

    def search(self) -> None:
        for search, work in self.turns():
            if self.ends_with(search, work):
                return

    def turns(self) -> Iterator[tuple[BoundedSearch, int]]:
        import fewest.blocks.diamonds.cover as cover
        import fewest.blocks.diamonds.open_search as open_search
        import fewest.blocks.diamonds.plan_search as plan_search

        arguments = self, self.rules, self.start, cover.Cover(self.rules, self.limits)
        unplanned = open_search.OpenSearch(*arguments)
        work = FIRST_TURN
        yield unplanned, work
        planned = plan_search.PlanSearch(*arguments)
        while True:
            if planned.applies():
                yield planned, PLAN_SHARE * work
            work = min(2 * work, ENDLESS) if planned.applies() or self.is_anytime else ENDLESS
            yield unplanned, work

    def ends_with(self, search: BoundedSearch, work: int, known: float = inf) -> bool:
        try:
            if search.attempt(work, known):
                return True
        except LimitReached as reached:
            if reached.limit != END_OF_TURN:
                raise
            return False
        if search.too_deep:
            self.stopped(
                "depth",
                "Found no solution of up to 512 moves. The algorithm astar can find longer ones.",
            )
        elif known < inf:
            self.prove_incumbent()
        else:
            aim = "empties the board" if self.goal == "empty" else "collects every diamond"
            self.unsolvable(f"The search ruled out every way to play these pieces, and none {aim}.")
        return True
