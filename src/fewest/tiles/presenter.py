"""A board, as it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar

from fewest.render.frames import Cell, Frame
from fewest.render.presenter import ANYTIME, PuzzlePresenter
from fewest.search.result import Result
from fewest.tiles.board import Board, Slide, board_text, flat, is_solvable
from fewest.tiles.domain import is_exhaustible, tiles_domain
from fewest.tiles.goals import CLASSIC


class TilesPresenter(PuzzlePresenter):
    symbols: ClassVar = {"_": ""}

    def state_json(self, state: Board) -> list[list[int]]:
        return list(map(list, state))

    def state_text(self, state: Board) -> str:
        return board_text(state)

    def state_lines(self, state: Board) -> list[str]:
        width = len(str(len(state) * len(state[0]) - 1))
        return [" ".join(f"{tile or '_':>{width}}" for tile in row) for row in state]

    def frames(self, result: Result[Board, Slide]) -> Iterator[Frame]:
        befores = [*result.states[:1], *result.states]
        for before, board, move in zip(befores, result.states, [None, *result.moves], strict=False):
            pairs = zip(flat(before), flat(board), strict=True)
            roles = {new: "moved" for old, new in pairs if old != new} | {0: "empty"}
            rows = [[Cell(str(t or "_"), roles.get(t, "filled")) for t in row] for row in board]
            yield Frame(f"{move.tile} {move.direction}" if move else "start", rows)

    def settings(self, problem: Any) -> dict[str, Any]:
        domain = tiles_domain(problem)
        metric = {"multi_tile": True} if domain.variant.multi_tile else {}
        return {"instance": board_text(problem.start), "goal": domain.wanted.text(), **metric}

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        if is_exhaustible(problem.start):
            names = ("misplaced", "euclidean", "manhattan", "conflict")
            return ["ucs", *(f"astar:{name}" for name in names), "idastar:manhattan"]
        if tiles_domain(problem).variant != CLASSIC:
            return ["greedy:conflict", "auto", "quick"]
        return ["greedy:conflict", "wastar:conflict", "idastar:conflict", "auto", "quick"]

    def quicker_way(self, problem: Any, algorithm: str) -> str | None:
        if not is_solvable(problem.start, tiles_domain(problem).goal):
            return "this board is unsolvable, as auto shows at once"
        if algorithm == "quick":
            return None
        quick = '`algorithm="quick"` gives a short solution, without the proof'
        return f"{quick}, and {ANYTIME}" if algorithm == "auto" else quick
