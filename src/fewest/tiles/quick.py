"""A short solution without a proof: reduce the board line by line, and finish by beam search."""

from __future__ import annotations

from itertools import pairwise

from fewest.tiles import beam
from fewest.tiles.grid import Grid
from fewest.tiles.reduction import Reduction
from fewest.tiles.solver import BoardSolver

BEAM_WIDTH = 6000
BEAM_ROWS = 8  # In a long, narrow board the beam loses its way.
BYTES_PER_MOVE = 200


class QuickSolver(BoardSolver):
    def search(self) -> list[int]:
        rows, columns, home = self.shape
        # Reduction wants the blank's home in the corner. So aim for the goal with its blank slid
        # there, and slide it back at the end.
        way = self.shape.path_home()
        renamed = dict(pairwise(way)) | {home: 0}
        reduction = Reduction(
            Grid(rows, columns, 0), [renamed.get(tile, tile) for tile in self.tiles]
        )
        while (ending := self.finish(reduction)) is None:
            self.limits.check()
            reduction.solve_line()
        blanks = [self.tiles.index(home)]
        for cell in [*reduction.blanks, *ending, *way[1:]]:
            if len(blanks) > 1 and blanks[-2] == cell:
                blanks.pop()  # A move that undoes the last cancels it.
            else:
                blanks.append(cell)
        self.limits.budget.reserve(len(blanks) * (BYTES_PER_MOVE + 8 * rows + 16 * columns))
        return blanks[1:]

    def finish(self, reduction: Reduction) -> list[int] | None:
        """It cannot fail for ever: the beam is wider than a 2x3 board has states."""
        rows, columns = reduction.rows, reduction.columns
        if rows * columns > beam.MAX_CELLS or max(rows, columns) > BEAM_ROWS:
            return None
        grid, tiles = Grid(rows, columns, 0), reduction.remainder()
        patience = 60 + 3 * grid.least_moves(tiles)
        cells = beam.Beam(self, grid, BEAM_WIDTH).run(tiles, patience)
        if cells is None:
            return None
        return [cell // columns * self.shape.columns + cell % columns for cell in cells]
