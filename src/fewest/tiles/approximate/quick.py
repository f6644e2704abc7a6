"""A short solution at once: one attempt, with a fixed amount of work, so that it repeats."""

from __future__ import annotations

from fewest.tiles.approximate.attempts import Attempts
from fewest.tiles.solver import BoardSolver

WORK = 600_000  # boards expanded: about a tenth of a second
WIDEST, NARROWEST = 5000, 8


def quick_width(attempts: Attempts) -> int:
    return min(max(WORK // attempts.layers(), NARROWEST), WIDEST)


class QuickSolver(BoardSolver):
    def search(self) -> list[int]:
        attempts = Attempts(self)
        attempts.run(quick_width(attempts), [0])
        assert attempts.best is not None
        self.limits.budget.reserve(self.solution_bytes(len(attempts.best)))
        return attempts.best
