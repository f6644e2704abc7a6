"""What `auto` does with a board: IDA*, whose last pass a beam may spare.

The last pass is the longest, and only has to find a solution as long as the bound. On boards of
about 5x5 a beam finds one far sooner. Which beams may answer depends only on the solution's length,
and the first of them that can always does; so the moves do not depend on time, threads or tables.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from fewest._system.errors import LimitReached
from fewest.search.limits import Limits
from fewest.tiles.board import Board
from fewest.tiles.goals import CLASSIC, Variant
from fewest.tiles.optimal.idastar import MAX_BOUND
from fewest.tiles.optimal.prover import Prover
from fewest.tiles.solver import BoardSolver

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fewest.tiles.approximate.attempts import Attempts

NAME = "tiles-idastar"
BEAM_CELLS = range(24, 33)
BEAM_WORK = {70: 5e5, 80: 3e6, 88: 1.5e7}  # by the fewest moves that each is tried for
SECONDS_PER_WORK = 4e-7  # of the next pass, to be worth a beam before it: thrice the beam's own
LONG_PASS, LONG_WITHOUT_TABLES = 5.0, 0.5  # seconds; the caller is told of a longer one


class OptimalSolver(BoardSolver):
    optimal = True

    def __init__(
        self,
        board: Board,
        goal: Board,
        limits: Limits,
        executor: Executor | None = None,
        variant: Variant = CLASSIC,
    ) -> None:
        super().__init__(board, goal, limits, NAME, variant)
        self.executor = executor
        has_beams = len(self.tiles) in BEAM_CELLS and variant == CLASSIC
        self.beams = list(BEAM_WORK.items()) if has_beams else []
        self.attempts: Attempts | None = None
        self.pass_size: tuple[int, int] | None = None  # the expansions before it, and in it

    def search(self) -> list[int] | None:
        prover = prover_for(self, self.executor)
        while (blanks := self.by_beam(prover.expected)) is None:
            prover.prepare()
            if self.lower_bound > self.limits.max_depth:
                raise LimitReached("depth")
            if self.lower_bound > MAX_BOUND:
                self.stopped(
                    "depth",
                    f'This board needs over {MAX_BOUND:,} moves. Try `algorithm="quick"`.',
                )
                return None
            self.announce(prover)
            if blanks := prover.advance():
                return self.by_beam(inf) or blanks
        return blanks

    def by_beam(self, seconds: float) -> list[int] | None:
        """A solution as long as the bound, from the beams that are worth so much time."""
        while not self.attempts or len(self.attempts.best or ()) > self.lower_bound:
            least_moves, work = self.beams[0] if self.beams else (inf, 0)
            if self.lower_bound < least_moves or seconds < work * SECONDS_PER_WORK:
                return None

            from fewest.tiles.approximate.attempts import Attempts

            self.attempts = self.attempts or Attempts(self)
            self.attempts.run(work, [2 * len(self.beams), 2 * len(self.beams) + 1])
            del self.beams[0]
        return self.attempts.best

    def announce(self, prover: Prover) -> None:
        self.pass_size = None
        if not prover.expected_size:
            return
        self.pass_size = self.expanded, int(prover.expected_size) + 1
        if prover.expected > (LONG_PASS if prover.tier else LONG_WITHOUT_TABLES):
            self.limits.report(
                f"Looking for a solution of {self.lower_bound:.0f} moves may take "
                f"{roughly(prover.expected)}. If there is none, each further try takes about "
                f'{prover.growth():.0f} times as long as the last. `algorithm="quick"` gives a '
                "short solution at once."
            )

    def status_report(self) -> tuple[str, dict[str, Any]]:
        stage, fields = super().status_report()
        if self.pass_size is not None:
            before, total = self.pass_size
            fields.update(done=min(self.expanded - before, total), total=total)
        return stage, fields


def prover_for(
    solver: BoardSolver, executor: Executor | None = None, most: int | None = None
) -> Prover:
    if solver.variant == CLASSIC:
        return Prover(solver, executor, most)

    from fewest.tiles.variants.prover import VariantProver

    return VariantProver(solver, None, most)


def roughly(seconds: float) -> str:
    for unit, length in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"about {seconds / length:,.0f} {unit}"
    return f"about {max(seconds, 1):.0f} s"
