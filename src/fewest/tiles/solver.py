"""What `auto` does with a board: parity, and then IDA*, with better tables as the work grows."""

from __future__ import annotations

import sys

from fewest._system.errors import LimitReached
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.tiles.board import Board, is_solvable, replay, why_unsolvable
from fewest.tiles.grid import Grid
from fewest.tiles.idastar import MAX_BOUND, Pass
from fewest.tiles.symmetry import Shape, symmetry_of

NAME = "tiles-idastar"
GROWTH = 6  # a rough guess at how much longer each pass takes than the one before
TABLES_FROM = 0.02  # seconds; an easier board does not even look for tables
THREADS_FROM = 0.02
LONG_PASS = 120
HARD_CELLS, HARD_DISTANCE, HARD_SECONDS = 24, 55, 0.5
HOPELESS = (
    "Proving the fewest moves for this board may take hours, or far longer; "
    '`algorithm="quick"` gives a short solution at once.'
)

# By this process, so that many easy boards earn tables just as one hard board does.
seconds_searched: dict[Shape, float] = {}


class BoardSolver(Solver):
    """Answers by parity, or has `search` find the blank's path on the canonical board."""

    optimal = False

    def __init__(self, board: Board, goal: Board, limits: Limits, name: str) -> None:
        super().__init__(limits, name)
        self.board, self.goal = board, goal

    def run(self) -> None:
        if not is_solvable(self.board, self.goal):
            self.unsolvable(why_unsolvable(self.board))
            return
        symmetry = symmetry_of(self.goal)
        self.shape, self.grid = symmetry.shape, Grid(*symmetry.shape)
        self.tiles = symmetry.tiles(self.board, self.goal)
        self.lower_bound = self.grid.least_moves(self.tiles)
        blanks = self.search() if self.lower_bound else []
        if blanks is not None:
            if len(blanks) > self.limits.max_depth:
                raise LimitReached("depth")
            boards, moves = replay(self.board, [symmetry.to_user[cell] for cell in blanks])
            self.solved(boards, moves, len(moves), self.optimal)

    def search(self) -> list[int] | None:
        raise NotImplementedError


class OptimalSolver(BoardSolver):
    optimal = True
    tier: str | None = None  # of the tables in use
    table_seconds = 0.0

    def search(self) -> list[int] | None:
        limits, distance = self.limits, self.lower_bound
        self.heuristic = "manhattan"
        self.current = Pass(self, self.grid, None, self.tiles)
        expected, warned = 0.0, False
        while True:
            self.consider_tables(expected)
            bound = self.max_frontier = int(self.lower_bound)
            if bound > limits.max_depth:
                raise LimitReached("depth")
            if bound > MAX_BOUND:
                self.stopped(
                    "depth", f'This board needs over {MAX_BOUND:,} moves; try `algorithm="quick"`.'
                )
                return None
            hard = len(self.tiles) >= HARD_CELLS and distance >= HARD_DISTANCE
            if not warned and (expected > LONG_PASS or (hard and expected > HARD_SECONDS)):
                limits.report(HOPELESS)
                warned = True
            # One thread keeps a limit on expansions exact.
            alone = expected < THREADS_FROM or limits.max_expanded < sys.maxsize
            started = limits.seconds()
            blanks = self.current.run(bound, 1 if alone else limits.threads())
            spent = limits.seconds() - started
            seconds_searched[self.shape] = seconds_searched.get(self.shape, 0) + spent
            if blanks is not None:
                return blanks
            self.lower_bound += 2  # All solutions have one parity.
            expected = GROWTH * spent

    def consider_tables(self, expected: float) -> None:
        seconds = seconds_searched.get(self.shape, 0) + expected
        if seconds < TABLES_FROM or self.tier == "large" or (self.tier and expected < TABLES_FROM):
            return

        from fewest.tiles.patterns import cache

        started = self.limits.seconds()
        try:
            tier = cache.worthwhile_tier(self.shape, seconds, self.limits)
            if tier is None or tier == self.tier:
                return
            database = cache.database_for(self.shape, tier, self.limits)
        finally:
            self.table_seconds += self.limits.seconds() - started
        self.heuristic, self.tier = "pattern", tier
        self.current = Pass(self, self.grid, database, self.tiles)
        self.lower_bound = max(self.lower_bound, self.current.estimate())

    def search_seconds(self) -> float:
        return self.limits.seconds() - self.table_seconds
