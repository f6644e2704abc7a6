"""A sliding-tile board as a search problem."""

from __future__ import annotations

from fewest._system.errors import InputError, whole_number
from fewest._system.hints import final
from fewest.search.puzzle import Cell, Frame, Puzzle
from fewest.tiles.board import Slide, board_text, is_solvable
from fewest.tiles.reading import board_from, check_size, goal_from
from fewest.tiles.solver import OptimalSolver
from fewest.tiles.view import view_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from random import Random
    from typing import Any, ClassVar

    from fewest.search.limits import Limits
    from fewest.search.solver import Solver
    from fewest.search.space import Space
    from fewest.tiles.board import Board
    from fewest.tiles.reading import BoardLike

EXHAUSTIBLE_CELLS = 10
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


@final
class Tiles(Puzzle["Board", Slide]):
    """Numbered tiles and a blank (0 or _), as text, nested lists or an array.

    `goal` is a board, or blank-last, blank-first or spiral. A state is a tuple of rows.

    >>> import fewest
    >>> fewest.solve(Tiles("1 2 3/4 5 6/0 7 8")).moves
    (Slide(tile=7, direction='left'), Slide(tile=8, direction='left'))
    """

    __module__ = "fewest"
    admissible = equal_costs = True
    _algorithms = ("quick",)
    _symbols: ClassVar = {"_": ""}

    def __init__(self, board: BoardLike, *, goal: BoardLike = "blank-last") -> None:
        self._start = board_from(board)
        self._goal = goal_from(goal, len(self.start), len(self.start[0]))

    @classmethod
    def random(
        cls,
        rows: int,
        columns: int,
        *,
        seed: int | None = None,
        depth: int | None = None,
        goal: BoardLike = "blank-last",
    ) -> Tiles:
        """A solvable board: any, or one whose shortest solution has exactly `depth` moves."""
        from fewest._system.chance import seeded

        return cls._deal(rows, columns, depth, goal, seeded(seed))

    @classmethod
    def _deal(
        cls, rows: int, columns: int, depth: int | None, goal: BoardLike, random: Random
    ) -> Tiles:
        from fewest.tiles.generating import at_depth, shuffled

        size = whole_number("rows", rows), whole_number("columns", columns)
        check_size(*size)
        solved = goal_from(goal, *size)
        if depth is None:
            return cls(shuffled(solved, random), goal=solved)
        return cls(at_depth(solved, whole_number("depth", depth), random), goal=solved)

    def predecessors(self, state: Board, /) -> list[tuple[Slide, Board, float]]:
        return [
            (Slide(tile, OPPOSITE[direction]), before, cost)
            for (tile, direction), before, cost in self.successors(state)
        ]

    def __repr__(self) -> str:
        return f"Tiles({board_text(self.start)!r}, goal={board_text(self.goal)!r})"

    def _heuristics(self) -> dict[str, bool]:
        return dict.fromkeys(("manhattan", "misplaced", "euclidean", "conflict", "pattern"), True)

    def _space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.tiles.space as space

        if heuristic != "pattern":
            return space.tile_space(self.start, self.goal, heuristic, limits)

        from fewest.tiles import partition, shelf

        shape = view_of(self.goal).shape
        if not partition.pattern_sizes(shape):
            raise InputError(
                f"pattern takes boards of up to {partition.MAX_CELLS} cells; use conflict."
            )
        tiles = space.tile_space(self.start, self.goal, heuristic, limits)
        # Always the small tables, so that the counters do not depend on what is in the cache.
        limits.pause()
        try:
            tiles.use_patterns(shelf.database_for(shape, "small", limits))
        finally:
            limits.resume()
        return tiles

    def _solver(self, algorithm: str, limits: Limits) -> Solver:
        if algorithm == "quick":
            from fewest.tiles.quick import QuickSolver

            return QuickSolver(self.start, self.goal, limits, "quick")
        return OptimalSolver(self.start, self.goal, limits, "idastar")

    def _engine_choice(self) -> str:
        return "astar" if self._cells <= EXHAUSTIBLE_CELLS else "idastar"

    @property
    def _cells(self) -> int:
        return len(self.start) * len(self.start[0])

    def _before_engine(self) -> str | None:
        if self._cells <= EXHAUSTIBLE_CELLS or is_solvable(self.start, self.goal):
            return None
        return (
            "This board is unsolvable, as auto shows at once by parity; a search cannot visit all "
            "its states, and will run until it reaches a limit."
        )

    def _advice(self, algorithm: str) -> str:
        if algorithm == "quick":
            return ""
        return "the quick algorithm (--quick) gives a short solution, without the proof"

    def _comparisons(self) -> list[str]:
        if self._cells <= EXHAUSTIBLE_CELLS:
            names = ("misplaced", "euclidean", "manhattan", "conflict")
            return ["ucs", *(f"astar:{name}" for name in names), "idastar:manhattan"]
        return ["greedy:conflict", "wastar:conflict", "idastar:conflict", "auto", "quick"]

    def _settings(self) -> dict[str, Any]:
        return {"instance": board_text(self.start), "goal": board_text(self.goal)}

    @staticmethod
    def _state_json(state: Board) -> list[list[int]]:
        return list(map(list, state))

    @staticmethod
    def _state_text(state: Board) -> str:
        return board_text(state)

    @staticmethod
    def _frames(states: Sequence[Board], moves: Sequence[Slide]) -> Iterator[Frame]:
        for board, move in zip(states, [None, *moves], strict=True):
            roles = {0: "empty"} | ({move.tile: "moved"} if move else {})
            rows = [[Cell(str(t or "_"), roles.get(t, "filled")) for t in row] for row in board]
            yield Frame(f"{move.tile} {move.direction}" if move else "start", rows)
