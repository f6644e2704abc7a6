"""A short solution at once: one attempt, with a fixed amount of work, so that it repeats."""

from __future__ import annotations

from fewest.tiles.approximate.attempts import Attempts
from fewest.tiles.solver import BoardSolver

WORK = 600_000  # boards expanded: about a tenth of a second
WORK_PER_CELL = 24_000  # for a small board, which needs less


def quick_work(cells: int) -> int:
    return min(WORK, WORK_PER_CELL * cells)


class QuickSolver(BoardSolver):
    def search(self) -> list[int]:
        attempts = Attempts(self)
        attempts.run(quick_work(len(self.tiles)), [0])
        assert attempts.best is not None
        self.limits.budget.reserve(self.solution_bytes(len(attempts.best)))
        return attempts.best
