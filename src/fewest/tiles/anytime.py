"""Better and better solutions to a board, and at last the proof.

best = what `quick` gives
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
from fewest.tiles.approximate.quick import quick_width
from fewest.tiles.board import Board
from fewest.tiles.optimal.idastar import MAX_BOUND
from fewest.tiles.optimal.prover import Prover
from fewest.tiles.solver import BoardSolver

if TYPE_CHECKING:
    from concurrent.futures import Executor

WIDENING = 5  # from each round to the next
FIRST_NARROWING = 8  # The first round is narrower than `quick`, to have a solution soon.
BOUND_SHARE = 0.03  # of a round's time, for IDA* while the proof is out of reach
IN_REACH = 4  # times a round's time
MARGIN = 0.03  # of the time limit, by which the last beams aim to end early


class AnytimeSolver(BoardSolver):
    optimal = True

    def __init__(
        self, board: Board, goal: Board, limits: Limits, executor: Executor | None = None
    ) -> None:
        super().__init__(board, goal, limits, "tiles-anytime")
        self.executor, self.attempts = executor, Attempts(self)
        self.seeds = count()

    def search(self) -> list[int]:
        limits, attempts, prover = self.limits, self.attempts, Prover(self, self.executor)
        deadline = inf if limits.max_seconds is None else limits.max_seconds * (1 - MARGIN)
        width = quick_width(attempts) // FIRST_NARROWING
        seconds = self.run_beams(width, inf)
        limits.budget.reserve(self.solution_bytes(attempts.layers()))
        while True:
            is_widest = attempts.widest(self.threads()) <= width
            wider = max(min(WIDENING * max(width, 1), attempts.widest(self.threads())), 1)
            each = seconds / max(width, 1)
            if blanks := self.raise_bound(prover, each * wider, deadline, is_widest):
                attempts.best = blanks
                limits.report()
                return blanks
            # The last round takes all the time that is left.
            time_left = max(deadline - limits.seconds(), 0)
            if time_left < each * wider * (1 + WIDENING):
                wider = max(min(int(time_left / each), attempts.widest(self.threads())), 1)
            width, seconds = wider, self.run_beams(wider, deadline)

    def run_beams(self, width: int, deadline: float) -> float:
        started, before = self.limits.seconds(), self.attempts.best
        self.attempts.run(width, islice(self.seeds, self.threads()), deadline)
        if self.attempts.best is not before:
            self.limits.report()
        return self.limits.seconds() - started

    def raise_bound(
        self, prover: Prover, round_seconds: float, deadline: float, is_widest: bool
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
            share = IN_REACH if in_reach else 1 if is_widest else BOUND_SHARE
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
