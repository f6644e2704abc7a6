"""A board, as a search needs it."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING

from fewest._system.errors import InputError
from fewest.search.domain import Domain, Heuristic
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.tiles.auto import NAME, OptimalSolver
from fewest.tiles.board import Board, is_solvable
from fewest.tiles.symmetry import symmetry_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fewest.search.space import Space

EXHAUSTIBLE_CELLS = 10  # A search can visit all the states of such a board.


def is_exhaustible(board: Board) -> bool:
    return len(board) * len(board[0]) <= EXHAUSTIBLE_CELLS


class TilesDomain(Domain):
    solver_names = MappingProxyType({NAME: "auto", "tiles-anytime": "anytime"})
    extra_algorithms = ("quick", "anytime")

    def __init__(self, start: Board, goal: Board) -> None:
        self.start, self.goal = start, goal

    def heuristics(self) -> dict[str, bool]:
        return dict.fromkeys(("manhattan", "misplaced", "euclidean", "conflict", "pattern"), True)

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.tiles.space as space

        if heuristic != "pattern":
            return space.tile_space(self.start, self.goal, heuristic, limits)

        from fewest.tiles.patterns import cache, partition

        shape = symmetry_of(self.goal).shape
        if not partition.pattern_sizes(shape):
            raise InputError(
                f"pattern takes boards of up to {partition.MAX_CELLS} cells; use conflict."
            )
        tiles = space.tile_space(self.start, self.goal, heuristic, limits)
        # Always the small tables, so that the counters do not depend on what is in the cache.
        limits.pause()
        try:
            small = partition.partitions(shape, "small")
            tiles.use_patterns(cache.database_for(shape, small, limits))
        finally:
            limits.resume()
        return tiles

    def solver(self, algorithm: str, limits: Limits) -> Solver:
        if algorithm == "quick":
            from fewest.tiles.approximate.quick import QuickSolver

            return QuickSolver(self.start, self.goal, limits, "quick")
        return self.solver_on(None, algorithm, limits)

    def solver_on(self, executor: Executor | None, algorithm: str, limits: Limits) -> Solver:
        if algorithm == "auto":
            return OptimalSolver(self.start, self.goal, limits, executor)

        from fewest.tiles.anytime import AnytimeSolver

        return AnytimeSolver(self.start, self.goal, limits, executor)

    def default_heuristic(self, algorithm: str) -> str:
        return "conflict" if algorithm == "anytime" else "manhattan"

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        return "astar" if is_exhaustible(self.start) else "idastar"

    def before_engine(self) -> str | None:
        if is_exhaustible(self.start) or is_solvable(self.start, self.goal):
            return None
        return (
            "This board is unsolvable, as auto shows at once by parity; a search cannot visit all "
            "its states, and will run until it reaches a limit."
        )
