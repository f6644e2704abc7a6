"""A permutation puzzle, as it is shown."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from fewest._system.errors import printable
from fewest.render.frames import Cell, Frame
from fewest.render.presenter import PuzzlePresenter
from fewest.search.result import Result


class PermutationsPresenter(PuzzlePresenter):
    def state_json(self, state: tuple[Any, ...]) -> list[Any]:
        return list(state)

    def move_json(self, move: Any) -> object:
        return move

    def state_text(self, state: tuple[Any, ...]) -> str:
        return printable(" ".join(map(str, state)))

    def state_lines(self, state: tuple[Any, ...]) -> list[str]:
        return [self.state_text(state)]

    def frames(self, result: Result[Any, Any]) -> Iterator[Frame]:
        earlier = result.states[:1] + result.states[:-1]
        for move, before, state in zip(
            ["start", *result.moves], earlier, result.states, strict=True
        ):
            pairs = zip(before, state, strict=True)
            yield Frame(
                str(move), [[Cell(str(b), "filled" if a == b else "moved") for a, b in pairs]]
            )

    def settings(self, problem: Any) -> dict[str, Any]:
        return {"instance": self.state_text(problem.start), "goal": self.state_text(problem.goal)}

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        return ["bfs", "bidirectional", "astar", "idastar", "beam", "auto"]

    def speed_advice(self, problem: Any, algorithm: str, expanded: int) -> str | None:
        if algorithm == "auto":
            return 'use `algorithm="anytime"`, which finds a good solution without the proof'
        return None if algorithm in ("anytime", "beam") else 'use `algorithm="auto"`'

    def advice(self, problem: Any, algorithm: str, limit: str, expanded: int) -> str | None:
        if limit in ("depth", "cancelled", "width"):
            return super().advice(problem, algorithm, limit, expanded)
        if algorithm == "anytime":
            return "no solution has been found yet, so raise that limit"
        return self.speed_advice(problem, algorithm, expanded)
