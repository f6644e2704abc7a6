"""What the solvers of a board have in common: parity first, and the board in canonical form."""

from __future__ import annotations

import sys
from functools import cached_property

from fewest._system.errors import LimitReached
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.tiles.board import Board, is_solvable, replay, why_unsolvable
from fewest.tiles.goals import CLASSIC, Variant
from fewest.tiles.grid import Grid, Targets
from fewest.tiles.symmetry import symmetry_of

BYTES_PER_MOVE = 200


class BoardSolver(Solver):
    """Answers by parity, or has `search` find the blank's path on the canonical board.

    A path has the cell at which each move leaves the blank. With a partial goal, `goal` is the
    board from `Goal.nearest_to`."""

    optimal = False
    uncounted_seconds = 0.0  # of the limit, which are no part of the search: building tables, say

    def __init__(
        self, board: Board, goal: Board, limits: Limits, name: str, variant: Variant = CLASSIC
    ) -> None:
        super().__init__(limits, name)
        self.board, self.goal, self.symmetry = board, goal, symmetry_of(goal)
        self.shape, self.tiles = self.symmetry.shape, self.symmetry.tiles(board, goal)
        self.grid, self.variant = Grid(*self.shape), variant.seen_from(self.symmetry.to_user)

    @cached_property
    def targets(self) -> Targets:
        return Targets(self.grid, self.variant)

    def least_moves(self) -> int:
        return (self.grid if self.variant == CLASSIC else self.targets).least_moves(self.tiles)

    def run(self) -> None:
        if not is_solvable(self.board, self.goal):
            self.unsolvable(why_unsolvable(self.board))
            return
        self.lower_bound = self.least_moves()
        blanks = self.search() if self.lower_bound else []
        if blanks is not None:
            if len(blanks) > self.limits.max_depth:
                raise LimitReached("depth")
            self.solved(*self.solution(blanks), self.optimal)

    def search(self) -> list[int] | None:
        raise NotImplementedError

    def solution(self, blanks: list[int]) -> tuple[list[Board], list[object], int]:
        """The user's boards and moves, and their number."""
        boards, moves = replay(self.board, [self.symmetry.to_user[cell] for cell in blanks])
        return boards, [*moves], len(moves)

    def solution_bytes(self, moves: int) -> int:
        rows, columns, _ = self.shape
        changed = rows // 2 + 1 if self.variant.multi_tile else 2
        return moves * (BYTES_PER_MOVE + 8 * rows + 8 * changed * columns)

    def may_share_out(self) -> bool:
        """One thread keeps a limit on expansions exact."""
        return self.limits.max_expanded >= sys.maxsize

    def threads(self) -> int:
        return self.limits.threads() if self.may_share_out() else 1

    def search_seconds(self) -> float:
        return self.limits.seconds() - self.uncounted_seconds
