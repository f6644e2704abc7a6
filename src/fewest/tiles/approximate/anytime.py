"""Better and better solutions to a board, and at last the proof.

best = what a narrow beam gives
while best is longer than the lower bound:
    give IDA* a little time to raise the bound, or much if the proof is in reach
    run wider beams than before, one on each thread
"""

from __future__ import annotations

from itertools import count, islice
from math import inf
from typing import TYPE_CHECKING, Any

from fewest._system.errors import LimitReached
from fewest.search.limits import Limits
from fewest.tiles.approximate.attempts import Attempts
from fewest.tiles.approximate.quick import quick_work
from fewest.tiles.board import Board
from fewest.tiles.goals import CLASSIC, Variant
from fewest.tiles.optimal.auto import prover_for
from fewest.tiles.optimal.idastar import MAX_BOUND
from fewest.tiles.optimal.prover import Prover
from fewest.tiles.solver import BoardSolver

if TYPE_CHECKING:
    from concurrent.futures import Executor

WIDENING = 5  # from each round to the next
QUICK_SECONDS = 0.1
SECONDS_PER_BYTE = 5e-9  # of a solution's boards
MAX_WORK = 1e13
BOUND_SHARE = 0.03  # of a round's time, for IDA* while the proof is out of reach
IN_REACH = 4  # times a round's time
MARGIN = 0.03  # of the time limit, by which the last beams aim to end early


class AnytimeSolver(BoardSolver):
    optimal = True

    def __init__(
        self,
        board: Board,
        goal: Board,
        limits: Limits,
        executor: Executor | None = None,
        variant: Variant = CLASSIC,
    ) -> None:
        super().__init__(board, goal, limits, "tiles-anytime", variant)
        self.executor, self.attempts = executor, Attempts(self)

    def search(self) -> list[int]:
        limits, attempts, prover = self.limits, self.attempts, prover_for(self, self.executor)
        deadline = inf if limits.max_seconds is None else limits.max_seconds * (1 - MARGIN)
        work: float = quick_work(len(self.tiles))
        self.run_beams(work / WIDENING**2, [0], inf)  # to have a solution soon
        self.reserve_for_solution(len(attempts.best or ()))
        seeds, seconds = count(), QUICK_SECONDS  # The first round has what `quick` gives.
        while (blanks := self.raise_bound(prover, seconds, deadline)) is None:
            time_left = max(deadline - limits.seconds(), 0)
            if work > quick_work(len(self.tiles)) and time_left < seconds * WIDENING:
                work *= time_left / seconds  # The last round takes all the time that is left.
            seconds = self.run_beams(work, list(islice(seeds, self.threads())), deadline)
            if not attempts.was_cramped:
                work, seconds = min(max(work, 1) * WIDENING, MAX_WORK), seconds * WIDENING
        attempts.best = blanks
        limits.report()
        return blanks

    def reserve_for_solution(self, moves: int) -> None:
        """Making its boards comes after the search, and must fit within the limits too."""
        size = self.solution_bytes(moves)
        self.limits.budget.reserve(size)
        self.limits.spend(size * SECONDS_PER_BYTE)
        self.uncounted_seconds += size * SECONDS_PER_BYTE

    def run_beams(self, work: float, seeds: list[int], deadline: float) -> float:
        started, before = self.limits.seconds(), self.attempts.best
        self.attempts.run(work, seeds, deadline)
        if self.attempts.best is not before and self.best_allowed():
            self.limits.report()
        return self.limits.seconds() - started

    def raise_bound(
        self, prover: Prover, round_seconds: float, deadline: float
    ) -> list[int] | None:
        """Gives a solution once it is proved."""
        limits, best = self.limits, self.attempts.best
        assert best is not None
        started = self.search_seconds()
        while self.lower_bound <= MAX_BOUND:
            if self.lower_bound < len(best):
                prover.prepare()
            if self.lower_bound > limits.max_depth:
                raise LimitReached("depth")
            if self.lower_bound >= len(best):
                break
            reach = min(IN_REACH * round_seconds, deadline - limits.seconds())
            in_reach = prover.seconds_to_prove(min(len(best), limits.max_depth + 2)) < reach
            share = IN_REACH if in_reach else 1 if self.attempts.was_cramped else BOUND_SHARE
            seconds = started + share * round_seconds - self.search_seconds()
            if seconds <= 0:
                return None
            if blanks := prover.advance(seconds):
                return blanks
        return best if self.lower_bound >= len(best) else None

    def best_allowed(self) -> list[int] | None:
        best = self.attempts.best
        return best if best is not None and len(best) <= self.limits.max_depth else None

    def status_report(self) -> tuple[str, dict[str, Any]]:
        stage, fields = super().status_report()
        best = self.best_allowed()
        return stage, fields | {"best": best and len(best)}

    def stopped(self, limit: str, reason: str) -> None:
        """The boards of a solution are made only now: on a large board they take a while."""
        if best := self.best_allowed():
            self.keep(*self.solution(best))
            reason = f"{self.limits.describe(limit)}."
        super().stopped(limit, reason)
