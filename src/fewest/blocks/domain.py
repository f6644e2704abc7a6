"""A level, as a search needs it."""

from __future__ import annotations

from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from fewest.blocks.cells import Rows
from fewest.blocks.diamonds.solver import IDASTAR, LevelSolver
from fewest.blocks.pieces import Piece, Position
from fewest.blocks.rules import Rules
from fewest.search.domain import Domain
from fewest.search.limits import Limits
from fewest.search.solver import Solver

if TYPE_CHECKING:
    from fewest.search.space import Space

BRANCH_AND_BOUND, BEAM = "blocks-branch-and-bound", "blocks-beam"
MANY_MOVES = 200  # Between 8x8 with three pieces, where `cover` guides well, and 10x10 with all.

rules_for = lru_cache(maxsize=32)(Rules)


class BlocksDomain(Domain):
    solver_names = MappingProxyType(
        {IDASTAR: "auto", BRANCH_AND_BOUND: "auto", BEAM: "auto", "blocks-anytime": "anytime"}
    )
    extra_algorithms = ("anytime",)
    combo = 0  # A pickle from 1.0 or 1.1 has none.

    def __init__(
        self, rows: Rows, pieces: tuple[Piece, ...], lines: str, goal: str, boxes: bool, combo: int
    ) -> None:
        self.size, self.pieces = (len(rows), len(rows[0])), pieces
        self.lines, self.goal, self.boxes = lines, goal, boxes
        self.has_optimum, self.combo = not self.rules.is_judged, combo
        self.start = Position(rows, self.rules.counts)

    @cached_property
    def rules(self) -> Rules:
        return rules_for(*self.size, self.pieces, self.lines == "vanish", self.goal, self.boxes)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rules"}

    def heuristics(self) -> dict[str, bool]:
        return {"cover": True, "diamonds": False, "holes": False}

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.blocks.space as space

        return space.BlockSpace(self.rules, self.start, heuristic, limits)

    def solver(self, algorithm: str, limits: Limits) -> Solver | None:
        if self.rules.is_tray:
            if algorithm == "anytime" and self.has_optimum:
                return None

            import fewest.blocks.tray.solver as tray

            name = BRANCH_AND_BOUND if self.has_optimum else BEAM
            return tray.TraySolver(self.rules, self.start, limits, name, self.combo)
        if limits.depth_limited:
            return None  # The search over clears bounds the cost, and not the number of moves.
        if algorithm == "anytime":
            from fewest.blocks.diamonds.anytime import AnytimeSolver

            return AnytimeSolver(self.rules, self.start, self.goal, limits)
        return LevelSolver(self.rules, self.start, self.goal, limits)

    def before_engine(self) -> str | None:
        if self.has_optimum:
            return None
        return "Only auto judges which plan is best. This algorithm only counts the filled cells."

    def default_heuristic(self, algorithm: str) -> str:
        inexact = algorithm in ("greedy", "wastar") and not self.rules.is_tray
        return "holes" if inexact and self.rules.move_count > MANY_MOVES else "cover"
