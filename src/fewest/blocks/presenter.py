"""A level, as it is shown. A frame has a move on its board, before the lines that it fills go."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, ClassVar, cast

from fewest._system.errors import listed
from fewest.blocks.domain import BlocksDomain
from fewest.blocks.pieces import Placement, Position, pieces_text
from fewest.blocks.rules import box_of, points_for
from fewest.render.frames import Cell, Frame
from fewest.render.presenter import ANYTIME, PuzzlePresenter
from fewest.search.puzzle import domain_of
from fewest.search.result import Result

LEGEND = (
    "@ is the new piece, = a line that it completes, and * or o a diamond. Rows and columns "
    "count from 1."
)


class BlocksPresenter(PuzzlePresenter):
    symbols: ClassVar = {"#": "", ".": "", "@": "●", "=": "–", "*": "◆", "o": "◇"}

    def __init__(self, boxes: bool = False, combo: int | None = None) -> None:
        self.boxes, self.combo = boxes, combo

    def to_dict(
        self, result: Result[Any, Any], collect: Callable[[Any], Any] = list
    ) -> dict[str, Any]:
        return super().to_dict(result, collect) | self.score(result)

    def score(self, result: Result[Position, Placement]) -> dict[str, int | None]:
        """The tray's points and the next combo, if the goal is `score`."""
        if self.combo is None:
            return {}
        if not result.states:
            return {"points": None, "combo": None}
        points, combo = 0, self.combo
        for step, move in enumerate(result.moves):
            lines = len(completed_lines(result.states[step].rows, move, self.boxes, step == 0))
            combo += lines > 0
            is_emptied = not set("".join(result.states[step + 1].rows)) & set("#*")
            points += int(points_for(len(cells_of(move)), lines, combo, is_emptied))
        return {"points": points, "combo": combo if combo > self.combo else 0}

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
        } | ({"combo": domain.combo} if domain.goal == "score" else {})

    def algorithms_to_compare(self, problem: Any) -> list[str]:
        return ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "auto"]

    def quicker_way(self, problem: Any, algorithm: str) -> str | None:
        if algorithm in ("greedy", "wastar", "anytime") or not domain_of(problem).has_optimum:
            return None
        quick = "the algorithm greedy or wastar finds a good solution quickly, without the proof"
        return f"{quick}, and {ANYTIME}" if algorithm == "auto" else quick


def cells_of(move: Placement) -> set[tuple[int, int]]:
    return {
        (move.row + down, move.column + across)
        for down, marks in enumerate(move.shape)
        for across, mark in enumerate(marks)
        if mark == "#"
    }


def completed_lines(
    before: Sequence[str], move: Placement, boxes: bool, is_first: bool
) -> dict[str, set[tuple[int, int]]]:
    """The cells of each, by its name. A line that stays is news only once."""
    height, width, new = range(len(before)), range(len(before[0])), cells_of(move)
    lines = {f"row {r + 1}": {(r, c) for c in width} for r in height}
    lines |= {f"column {c + 1}": {(r, c) for r in height} for c in width}
    for box in range(9 * boxes):
        lines[f"box {box + 1}"] = {(r, c) for r in height for c in width if box_of(r, c) == box}
    return {
        name: line
        for name, line in lines.items()
        if (line & new or is_first) and all(before[r][c] in "#*" or (r, c) in new for r, c in line)
    }


def frames(states: Sequence[Position], moves: Sequence[Placement], boxes: bool) -> Iterator[Frame]:
    yield still("start", states[0])
    for step, move in enumerate(moves):
        before, new = states[step].rows, cells_of(move)
        height, width = range(len(before)), range(len(before[0]))
        done = completed_lines(before, move, boxes, step == 0)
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
