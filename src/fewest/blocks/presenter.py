"""A level, as it is shown. A frame has a move on its board, before the lines that it fills go."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, cast

from fewest._system.errors import listed
from fewest.blocks.domain import BlocksDomain
from fewest.blocks.pieces import Placement, Position, pieces_text
from fewest.blocks.rules import box_of
from fewest.render.frames import Cell, Frame
from fewest.render.presenter import ANYTIME, PuzzlePresenter
from fewest.search.puzzle import domain_of
from fewest.search.result import Result

LEGEND = "@ the new piece, = a line that it completes, * and o diamonds; rows and columns from 1"


class BlocksPresenter(PuzzlePresenter):
    symbols: ClassVar = {"#": "", ".": "", "@": "●", "=": "–", "*": "◆", "o": "◇"}

    def __init__(self, boxes: bool = False) -> None:
        self.boxes = boxes

    def state_json(self, state: Position) -> list[str]:
        return list(state.rows)

    def state_text(self, state: Position) -> str:
        return "/".join(state.rows)

    def frames(self, result: Result[Position, Placement]) -> Iterator[Frame]:
        plain = frames(result.states, result.moves, self.boxes)
        return (frame._replace(box_side=3 * self.boxes) for frame in plain)

    def settings(self, problem: Any) -> dict[str, Any]:
        domain = cast(BlocksDomain, domain_of(problem))
        return {
            "instance": self.state_text(domain.start).replace("#", "x"),
            "pieces": pieces_text(domain.pieces),
            "lines": domain.lines,
            "goal": domain.goal,
            "boxes": domain.boxes,
        }

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        return ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "auto"]

    def quicker_way(self, problem: Any, algorithm: str) -> str | None:
        if algorithm in ("greedy", "wastar", "anytime") or not domain_of(problem).has_optimum:
            return None
        quick = "the algorithm greedy or wastar finds a good solution quickly, without the proof"
        return f"{quick}, and {ANYTIME}" if algorithm == "auto" else quick


def frames(states: Sequence[Position], moves: Sequence[Placement], boxes: bool) -> Iterator[Frame]:
    yield still("start", states[0])
    for step, move in enumerate(moves):
        before = states[step].rows
        new = {
            (move.row + down, move.column + across)
            for down, marks in enumerate(move.shape)
            for across, mark in enumerate(marks)
            if mark == "#"
        }
        height, width = range(len(before)), range(len(before[0]))
        lines = {f"row {r + 1}": {(r, c) for c in width} for r in height}
        lines |= {f"column {c + 1}": {(r, c) for r in height} for c in width}
        for box in range(9 * boxes):
            lines[f"box {box + 1}"] = {(r, c) for r in height for c in width if box_of(r, c) == box}
        # A line that stays is news only once.
        done = {
            name: line
            for name, line in lines.items()
            if all(before[r][c] in "#*" or (r, c) in new for r, c in line)
            and (line & new or step == 0)
        }
        cleared = set().union(*done.values())
        caption = f"{'/'.join(move.shape)} at row {move.row + 1}, column {move.column + 1}"
        if done:
            caption += f"; completes {listed(done, 'and')}"
        rows = [
            [cell(before[r][c], (r, c) in new, (r, c) in cleared) for c in width] for r in height
        ]
        yield Frame(caption, rows)
    if moves:
        yield still("end", states[-1])


def still(caption: str, position: Position) -> Frame:
    return Frame(caption, [[cell(mark, False, False) for mark in row] for row in position.rows])


def cell(mark: str, new: bool, cleared: bool) -> Cell:
    if new:
        return Cell("@", "moved")
    if cleared:
        return Cell("=" if mark == "#" else mark, "cleared")
    return Cell(mark, "filled" if mark in "#*" else "empty")
