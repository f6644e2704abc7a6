"""A board, as a search needs it."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast

from fewest._system.errors import InputError
from fewest.search.domain import Domain, Heuristic
from fewest.search.limits import Limits
from fewest.search.problem import Problem
from fewest.search.puzzle import domain_of
from fewest.search.solver import Solver
from fewest.tiles.board import Board, is_solvable
from fewest.tiles.goals import CLASSIC, Goal, Variant
from fewest.tiles.optimal.auto import NAME, OptimalSolver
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

    def __init__(self, start: Board, wanted: Goal, multi_tile: bool) -> None:
        self.start, self.wanted, self.goal = start, wanted, wanted.nearest_to(start)
        self.variant = Variant(multi_tile, wanted.groups)

    def heuristics(self) -> dict[str, bool]:
        return dict.fromkeys(("manhattan", "misplaced", "euclidean", "conflict", "pattern"), True)

    def own_space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.tiles.space as space

        tiles = space.tile_space(self.start, self.goal, heuristic, limits, self.variant)
        if heuristic == "pattern":
            limits.pause()
            try:
                tiles.use_patterns(self.small_tables(limits))
            finally:
                limits.resume()
        return tiles

    def small_tables(self, limits: Limits) -> object:
        """A named algorithm always gets these, so that its counts do not depend on the cache."""
        from fewest.tiles.grid import Grid, Targets
        from fewest.tiles.patterns import cache, partition
        from fewest.tiles.variants import labellings

        symmetry, is_classic = symmetry_of(self.goal), self.variant == CLASSIC
        shape, most = symmetry.shape, (partition if is_classic else labellings).MAX_CELLS
        if len(symmetry.to_user) > most:
            raise InputError(
                f"The heuristic pattern takes boards of up to {most} cells. Use conflict instead."
            )
        if is_classic:
            return cache.database_for(shape, partition.partitions(shape, "small"), limits)
        variant = self.variant.seen_from(symmetry.to_user)
        return labellings.views_of(shape, variant, Targets(Grid(*shape), variant), "small", limits)

    def solver(self, algorithm: str, limits: Limits) -> Solver:
        if algorithm == "quick":
            from fewest.tiles.approximate.quick import QuickSolver

            return QuickSolver(self.start, self.goal, limits, "quick", self.variant)
        return self.solver_on(None, algorithm, limits)

    def solver_on(self, executor: Executor | None, algorithm: str, limits: Limits) -> Solver:
        if executor is not None and self.variant != CLASSIC:
            raise InputError(
                "Workers cannot share a search with multi-tile moves or a partial goal. Run it on "
                "this machine, where it uses all cores."
            )
        if algorithm == "auto":
            return OptimalSolver(self.start, self.goal, limits, executor, self.variant)

        from fewest.tiles.approximate.anytime import AnytimeSolver

        return AnytimeSolver(self.start, self.goal, limits, executor, self.variant)

    def default_heuristic(self, algorithm: str) -> str:
        return "conflict" if algorithm == "anytime" else "manhattan"

    def exact_algorithm(self, heuristic: Heuristic) -> str:
        return "astar" if is_exhaustible(self.start) else "idastar"

    def before_engine(self) -> str | None:
        if is_exhaustible(self.start) or is_solvable(self.start, self.goal):
            return None
        return (
            "This board is unsolvable, which auto can prove at once. This algorithm cannot visit "
            "all its states, so it will run until it reaches a limit."
        )


def tiles_domain(puzzle: Problem[Any, Any]) -> TilesDomain:
    return cast(TilesDomain, domain_of(puzzle))
