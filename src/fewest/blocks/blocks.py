"""A Woody Block level as a search problem."""

from __future__ import annotations

from functools import cached_property, lru_cache

from fewest._system.errors import InputError, one_of
from fewest._system.hints import final
from fewest.blocks.cells import rows_from, with_diamonds
from fewest.blocks.pieces import Piece, Placement, Position, pieces_from, pieces_text
from fewest.blocks.rules import GOALS, Rules
from fewest.blocks.solver import LevelSolver
from fewest.search.puzzle import Frame, Puzzle

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Iterator, Sequence
    from random import Random
    from typing import Any, ClassVar

    from fewest.blocks.cells import RowsLike
    from fewest.blocks.pieces import PiecesLike
    from fewest.search.limits import Limits
    from fewest.search.solver import Solver
    from fewest.search.space import Space

LINE_RULES = ("vanish", "stay")
MAX_TRAY = 128
MANY_MOVES = 200  # Between 8x8 with three pieces, where `cover` guides well, and 10x10 with all.

rules_for = lru_cache(maxsize=32)(Rules)


@final
class Blocks(Puzzle[Position, Placement]):
    """A board of empty (.) and filled (# or x) cells, with diamonds in some of each (o and *).

    The board may also be a 0/1 matrix, with `diamonds` a second one. `pieces` is the name of a set
    (default, tetrominoes, full), shapes, or Pieces. `lines` vanish or stay. `goal` is diamonds,
    empty or tray; by default diamonds where there are any, else tray.

    >>> import fewest
    >>> fewest.solve(Blocks("x*.../...../.....")).moves
    (Placement(piece=0, shape=('###',), row=0, column=2),)
    """

    __module__ = "fewest"
    admissible = True
    _symbols: ClassVar = {"#": "", ".": "", "@": "●", "=": "–", "*": "◆", "o": "◇"}

    def __init__(
        self,
        board: RowsLike,
        *,
        diamonds: RowsLike | None = None,
        pieces: PiecesLike = "default",
        lines: str = "vanish",
        goal: str | None = None,
    ) -> None:
        rows = rows_from(board, "the board", ".#*o")
        if diamonds is not None:
            rows = with_diamonds(rows, diamonds)
        if goal is None:
            goal = "diamonds" if set("".join(rows)) & set("*o") else "tray"
        self._aim = one_of("goal", goal.lower() if isinstance(goal, str) else goal, GOALS)
        self._lines = one_of(
            "lines", lines.lower() if isinstance(lines, str) else lines, LINE_RULES
        )
        self._pieces = pieces_from(pieces)
        self._size = len(rows), len(rows[0])
        rules = self._rules
        if self._aim == "tray" and sum(filter(None, rules.counts)) > MAX_TRAY:
            raise InputError(f"A tray holds up to {MAX_TRAY} pieces; give lower counts.")
        self._start, self.equal_costs = Position(rows, rules.counts), rules.equal_costs

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """A move's `piece` is an index into these."""
        return self._pieces

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Blocks:
        """A level from a TOML file."""
        from fewest.blocks.level import read_level

        return cls(**read_level(path))

    @classmethod
    def random(
        cls,
        rows: int,
        columns: int,
        *,
        diamonds: int = 3,
        filled: float = 1 / 3,
        seed: int | None = None,
        pieces: PiecesLike = "default",
        lines: str = "vanish",
        goal: str | None = None,
    ) -> Blocks:
        """A level with this share of its cells filled. It may be unsolvable. A tray gets three
        pieces, drawn from `pieces`."""
        from fewest._system.chance import seeded

        return cls._deal((rows, columns), diamonds, filled, pieces, lines, goal, seeded(seed))

    @classmethod
    def _deal(
        cls,
        size: tuple[int, int],
        diamonds: int,
        filled: float,
        pieces: PiecesLike,
        lines: str,
        goal: str | None,
        random: Random,
    ) -> Blocks:
        from fewest.blocks.generating import random_board, random_tray

        board = random_board(*size, diamonds, filled, random)
        if goal == "tray" or (goal is None and not diamonds):
            pieces = random_tray(pieces_from(pieces), random)
        return cls(board, pieces=pieces, lines=lines, goal=goal)

    def __repr__(self) -> str:
        return (
            f"Blocks({self._state_text(self.start)!r}, pieces={pieces_text(self._pieces)!r}, "
            f"lines={self._lines!r}, goal={self._aim!r})"
        )

    @cached_property
    def _rules(self) -> Rules:
        return rules_for(*self._size, self._pieces, self._lines == "vanish", self._aim)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_rules"}

    def _heuristics(self) -> dict[str, bool]:
        return {"cover": True, "diamonds": False, "holes": False}

    def _space(self, heuristic: str | None, limits: Limits) -> Space:
        import fewest.blocks.space as space

        return space.BlockSpace(self._rules, self.start, heuristic, limits)

    def _solver(self, algorithm: str, limits: Limits) -> Solver | None:
        if limits.depth_limited:
            return None  # The search over clears bounds the cost, and not the number of moves.
        return LevelSolver(self._rules, self.start, self._aim, limits)

    def _usual_heuristic(self, algorithm: str) -> str:
        hurried = algorithm in ("greedy", "wastar") and self._aim != "tray"
        return "holes" if hurried and self._rules.move_count > MANY_MOVES else "cover"

    def _advice(self, algorithm: str) -> str:
        if algorithm in ("greedy", "wastar"):
            return ""
        return "the algorithm greedy or wastar finds a good solution quickly, without the proof"

    def _comparisons(self) -> list[str]:
        return ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "auto"]

    def _settings(self) -> dict[str, Any]:
        return {
            "instance": self._state_text(self.start).replace("#", "x"),
            "pieces": pieces_text(self._pieces),
            "lines": self._lines,
            "goal": self._aim,
        }

    @staticmethod
    def _state_json(state: Position) -> list[str]:
        return list(state.rows)

    @staticmethod
    def _state_text(state: Position) -> str:
        return "/".join(state.rows)

    @staticmethod
    def _frames(states: Sequence[Position], moves: Sequence[Placement]) -> Iterator[Frame]:
        from fewest.blocks.drawing import frames

        return frames(states, moves)
