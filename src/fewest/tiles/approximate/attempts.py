"""Short solutions, with no proof.

    until the board is solved:
        if the work allowed gives a beam that is wide enough for it: run one
        if none ran, or it stalled: solve an outer line as a person would, and drop that line

Work is counted in boards expanded. An attempt with an odd seed goes from the goal to the board.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from fewest._system.threads import thread_map
from fewest.tiles.approximate.beam import Beam, LineBeam, bytes_for_each
from fewest.tiles.approximate.reduction import Reduction
from fewest.tiles.approximate.scoring import fitted_weights
from fewest.tiles.goals import ANY
from fewest.tiles.grid import Grid
from fewest.tiles.solver import BoardSolver
from fewest.tiles.symmetry import Shape

LAYERS_AT_A_TIME = 8
PATIENCE = 64  # layers with no new lowest score, and more on a longer board
LEAST_WIDTH = 400  # more than a 2x3 board has states, so that the last beam arrives
MOVES_PER_STEP = 3  # towards the goal; a stalled beam that made more is no better than reduction
LINE_MOVES_PER_STEP = 0.8  # of Manhattan distance, in a beam's solution
BACKWARDS_CELLS = 100  # Larger boards stall, and reduction wants the blank's home near the corner.
WIDTH_PER_AREA = 5  # of the square on the longer side; narrower beams were measured to stall
LINE_WIDTH_PER_AREA = 2
MAX_WIDTH = 1 << 26
MAX_LINE_WIDTH = 1 << 23  # for multi-tile moves
FIXED_BYTES = 1 << 20  # of a beam


class Attempts:
    """`best` is the blank's path in the shortest solution so far."""

    def __init__(self, solver: BoardSolver) -> None:
        self.solver = solver
        self.best: list[int] | None = None
        self.was_cramped = False  # The last were narrowed to fit in memory.

    def run(self, work: float, seeds: Sequence[int], deadline: float = inf) -> None:
        """One attempt for each seed, on threads. They narrow, if need be, to end by the deadline.
        Of equal solutions, that of the first seed is kept."""
        limits, ceiling = self.solver.limits, len(self.best) if self.best else None
        memory = limits.budget.spare() // len(seeds) - FIXED_BYTES
        attempts = [Attempt(self.solver, seed, work, memory, ceiling, deadline) for seed in seeds]
        try:
            thread_map(Attempt.run, attempts, limits, min(self.solver.threads(), len(seeds)))
        finally:
            found = [self.best, *(attempt.blanks for attempt in attempts)]
            self.best = min(filter(None, found), key=len, default=None)
        self.was_cramped = any(attempt.is_cramped for attempt in attempts)


class Attempt:
    blanks: list[int] | None = None
    width = 0  # until a beam has run
    is_cramped = False

    def __init__(
        self,
        solver: BoardSolver,
        seed: int,
        work: float,
        memory: int,
        ceiling: int | None,
        deadline: float,
    ) -> None:
        self.solver, self.seed, self.work, self.memory = solver, seed, work, memory
        self.ceiling, self.deadline = ceiling, deadline
        self.multi_tile = solver.variant.multi_tile
        self.unnamed = [
            cell for cell, group in enumerate(solver.variant.groups or ()) if group == ANY
        ]

    def run(self) -> None:
        shape, tiles = self.solver.shape, self.solver.tiles
        start = tiles.index(shape.blank)
        if self.seed % 2 == 0 or len(tiles) > BACKWARDS_CELLS or self.unnamed:
            cells = self.solve(shape, tiles)
        else:
            inverse = sorted(range(len(tiles)), key=tiles.__getitem__)
            cells = self.solve(shape._replace(blank=start), inverse)[::-1]
        cells = without_returns(cells)
        if cells and self.solver.variant.groups:
            cells = up_to_goal(cells, tiles, self.solver.variant.groups)
        self.blanks = (turning_points(cells) if self.multi_tile else cells)[1:] or None

    def solve(self, shape: Shape, tiles: list[int]) -> list[int]:
        """The cells of the blank, from where it starts; none if the ceiling cannot be beaten."""
        start = tiles.index(shape.blank)
        opening, stalled = self.descend(shape, tiles, self.ceiling, self.unnamed)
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
            cells, stalled = self.descend(rest, reduction.remainder(), None, [])
            reduction.follow(cells)
        return [start, *opening, *reduction.blanks, *way[1:]]

    def descend(
        self, shape: Shape, tiles: list[int], ceiling: int | None, unnamed: list[int]
    ) -> tuple[list[int], list[int] | None]:
        """The blank's path to the goal, and None; or its path to the best board, and that board."""
        grid, seconds = Grid(*shape), self.solver.limits.seconds
        distance = grid.least_moves(tiles)
        share = min(1, 3 * (1 - len(unnamed) / len(tiles)))  # of the whole board's work
        layers = int(share * distance * (LINE_MOVES_PER_STEP if self.multi_tile else 1.5))
        layers = min(20 + layers, ceiling or MAX_WIDTH)
        if not self.choose_width(shape, layers):
            return [], tiles
        beam = (LineBeam if self.multi_tile else Beam)(
            self.solver, grid, tiles, fitted_weights(), self.seed // 2, ceiling, unnamed
        )
        lowest, depth, place, board = 0, 0, 0, tiles
        patience = PATIENCE + 4 * (shape.rows + shape.columns)
        while not beam.arrived and beam.size and beam.depth < depth + patience:
            started, was_full = seconds(), beam.size > self.width // 2
            beam.advance(max(self.width, LEAST_WIDTH), LAYERS_AT_A_TIME)
            if was_full:
                self.keep_pace((seconds() - started) * (layers - beam.depth) / LAYERS_AT_A_TIME)
            if beam.size and (beam.arrived or beam.lowest < lowest):
                lowest, depth, place = beam.lowest, beam.depth, beam.best()
                board = beam.tiles_at(place)
        if beam.arrived:
            return beam.blanks_to(depth, place), None
        if ceiling is not None and not beam.size:
            return [], None
        if depth > MOVES_PER_STEP * (distance - grid.least_moves(board)):
            return [], tiles
        return beam.blanks_to(depth, place), board

    def choose_width(self, shape: Shape, layers: int) -> bool:
        """False if the beam would be too narrow to be worth running."""
        if self.width:
            return True
        cells = shape.rows * shape.columns
        side, work, most, branching = max(shape.rows, shape.columns), self.work, MAX_WIDTH, 3
        least = WIDTH_PER_AREA * side**2
        if self.multi_tile:  # Each board has more children, and a narrower beam will do.
            work, most, branching = 3 * work / side, MAX_LINE_WIDTH, shape.rows + shape.columns
            least = LINE_WIDTH_PER_AREA * side**2
        wanted = min(int(work / layers), most)
        width = min(wanted, self.memory // bytes_for_each(cells, layers, branching))
        self.is_cramped = width < wanted or width == most
        if max(width, LEAST_WIDTH) >= least:
            self.width = max(width, 1)
        return self.width > 0

    def keep_pace(self, needed: float) -> None:
        allowed = self.deadline - self.solver.limits.seconds()
        if needed > max(allowed, 0):  # Gently, as one slow moment proves little.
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


def up_to_goal(cells: list[int], tiles: list[int], groups: tuple[int, ...]) -> list[int]:
    """Cuts the blank's path where it first meets a partial goal."""
    board = [groups[tile] for tile in tiles]
    wrong = {cell for cell, group in enumerate(groups) if board[cell] != group}
    for made, (blank, cell) in enumerate(pairwise(cells)):
        if not wrong:
            return cells[: made + 1]
        board[blank], board[cell] = board[cell], board[blank]
        for changed in blank, cell:
            (wrong.discard if board[changed] == groups[changed] else wrong.add)(changed)
    return cells


def turning_points(cells: list[int]) -> list[int]:
    """Returns the ends of the path's straight stretches."""
    triples = zip(cells, cells[1:], cells[2:], strict=False)
    return [*cells[:1], *(b for a, b, c in triples if b - a != c - b), *cells[1:][-1:]]
