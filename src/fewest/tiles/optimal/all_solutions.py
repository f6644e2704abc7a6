"""All shortest solutions of a board: one whole pass of IDA*, with no move pruning."""

from __future__ import annotations

from fewest.search.limits import Limits
from fewest.tiles.board import Board, Slide, replay
from fewest.tiles.goals import CLASSIC, Variant
from fewest.tiles.optimal.auto import prover_for
from fewest.tiles.solver import BoardSolver

BYTES_PER_MOVE = 80


class AllSolutions(BoardSolver):
    def __init__(
        self, board: Board, goal: Board, limits: Limits, variant: Variant = CLASSIC
    ) -> None:
        super().__init__(board, goal, limits, "all", variant)

    def find(self, most: int) -> tuple[int, list[list[Slide]]]:
        """Their number, and the first so many. The board must be solvable. Raises LimitReached."""
        self.lower_bound = self.least_moves()
        if not self.lower_bound:
            return 1, [[]] if most else []
        self.limits.reporter = self.status_report
        prover = prover_for(self, most=max(most, 1))
        while True:
            prover.prepare()
            if prover.advance():
                break
        solutions = []
        for path in prover.current.solutions[:most]:
            self.limits.check()
            self.limits.budget.reserve(BYTES_PER_MOVE * len(path))
            cells = map(self.symmetry.to_user.__getitem__, prover.tree.blanks(path))
            solutions.append(replay(self.board, cells)[1])
        return prover.current.count, solutions
