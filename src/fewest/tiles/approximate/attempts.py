"""Short solutions, with no proof.

    run a beam on the board
    while it has stalled short of the goal:
        from its best board, solve an outer line as a person would
        run a beam on the rectangle that is left

An attempt with an odd seed goes backwards, from the goal to the board.
"""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from math import inf

from fewest._system.threads import thread_map
from fewest.tiles.approximate.beam import Beam, bytes_for_each
from fewest.tiles.approximate.reduction import Reduction
from fewest.tiles.approximate.scoring import fitted_weights
from fewest.tiles.grid import Grid
from fewest.tiles.solver import BoardSolver
from fewest.tiles.symmetry import Shape

LAYERS_AT_A_TIME = 8
PATIENCE = 64  # layers with no new lowest score, and more on a longer board
SMALL_CELLS, SMALL_WIDTH = 25, 1000  # wider than a 2x3 board has states, so the last beam arrives
BACKWARDS_CELLS = 100  # Larger boards stall, and reduction wants the blank's home near the corner.
FIXED_BYTES = 1 << 20  # of a beam


class Attempts:
    """`best` is the blank's path in the shortest solution so far."""

    def __init__(self, solver: BoardSolver, best: list[int] | None = None) -> None:
        self.solver, self.best = solver, best

    def layers(self) -> int:
        """About how many a beam will have."""
        if self.best is not None:
            return len(self.best)
        return 20 + 3 * self.solver.grid.least_moves(self.solver.tiles) // 2

    def widest(self, count: int) -> int:
        """The width at which so many attempts at once fit in memory."""
        spare = self.solver.limits.budget.spare() // count - FIXED_BYTES
        return min(spare // bytes_for_each(len(self.solver.tiles), self.layers()), 1 << 26)

    def run(self, width: int, seeds: Iterable[int], deadline: float = inf) -> None:
        """One attempt for each seed, on threads. They narrow, if need be, to end by the deadline.
        Of equal solutions, that of the first seed is kept."""
        ceiling = None if self.best is None else len(self.best)
        attempts = [Attempt(self.solver, width, seed, ceiling, deadline) for seed in seeds]
        threads = min(self.solver.threads(), len(attempts))
        try:
            thread_map(Attempt.run, attempts, self.solver.limits, threads)
        finally:
            found = [self.best, *(attempt.blanks for attempt in attempts)]
            self.best = min(filter(None, found), key=len, default=None)


class Attempt:
    blanks: list[int] | None = None

    def __init__(
        self, solver: BoardSolver, width: int, seed: int, ceiling: int | None, deadline: float
    ) -> None:
        self.solver, self.width, self.seed = solver, width, seed
        self.ceiling, self.deadline = ceiling, deadline
        self.moves_made = 0

    def run(self) -> None:
        shape, tiles = self.solver.shape, self.solver.tiles
        start = tiles.index(shape.blank)
        if self.seed % 2 == 0 or len(tiles) > BACKWARDS_CELLS:
            cells = self.solve(shape, tiles)
        else:
            inverse = sorted(range(len(tiles)), key=tiles.__getitem__)
            cells = self.solve(shape._replace(blank=start), inverse)[::-1]
        self.blanks = without_returns(cells)[1:] or None

    def solve(self, shape: Shape, tiles: list[int]) -> list[int]:
        """The cells of the blank, from where it starts; none if the ceiling cannot be beaten."""
        start = tiles.index(shape.blank)
        opening, stalled = self.descend(shape, tiles, self.ceiling)
        if stalled is None:
            return [start, *opening] if opening else []
        # Reduction wants the blank's home in the corner. So aim for the goal with its blank slid
        # there, and slide it back at the end.
        way = shape.path_home()
        renamed = dict(pairwise(way)) | {shape.blank: 0}
        reduction = Reduction(
            Grid(shape.rows, shape.columns, 0), [renamed.get(tile, tile) for tile in stalled]
        )
        while stalled is not None:
            self.solver.limits.check()
            if reduction.rows * reduction.columns > 6:
                reduction.solve_line()
            rest = Shape(reduction.rows, reduction.columns, 0)
            cells, stalled = self.descend(rest, reduction.remainder(), None)
            reduction.follow(cells)
        return [start, *opening, *reduction.blanks, *way[1:]]

    def descend(
        self, shape: Shape, tiles: list[int], ceiling: int | None
    ) -> tuple[list[int], list[int] | None]:
        """The blank's path to the goal, and None; or its path to the best board, and that board."""
        if self.width == 0 and len(tiles) > SMALL_CELLS:
            return [], tiles
        beam = Beam(self.solver, Grid(*shape), tiles, fitted_weights(), self.seed // 2, ceiling)
        lowest, depth, place, board = 0, 0, 0, tiles
        patience, seconds = PATIENCE + 4 * (shape.rows + shape.columns), self.solver.limits.seconds
        while not beam.arrived and beam.size and beam.depth < depth + patience:
            width = max(self.width, SMALL_WIDTH) if len(tiles) <= SMALL_CELLS else self.width
            started, was_full = seconds(), beam.size > width // 2
            beam.advance(width, LAYERS_AT_A_TIME)
            if was_full:
                self.keep_pace(seconds() - started, self.moves_made + beam.depth)
            if beam.size and (beam.arrived or beam.lowest < lowest):
                lowest, depth, place = beam.lowest, beam.depth, beam.best()
                board = beam.tiles_at(place)
        if ceiling is not None and not beam.size:
            return [], None
        self.moves_made += depth
        return beam.blanks_to(depth, place), None if beam.arrived else board

    def keep_pace(self, seconds: float, moves: int) -> None:
        """`seconds` is the time of the last few layers."""
        if self.ceiling is not None and self.deadline < inf:
            needed = seconds * max(self.ceiling - moves, 1) / LAYERS_AT_A_TIME
            allowed = self.deadline - self.solver.limits.seconds()
            if needed > allowed:  # Gently, as one slow moment proves little.
                self.width = int(self.width * max(allowed / needed, 0.8)) + 1


def without_returns(cells: list[int]) -> list[int]:
    """A move that undoes the last cancels it."""
    kept: list[int] = []
    for cell in cells:
        if len(kept) > 1 and kept[-2] == cell:
            kept.pop()
        else:
            kept.append(cell)
    return kept
