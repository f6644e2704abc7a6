"""The work behind the Tiles view."""

from __future__ import annotations

from fewest import Progress, Tiles, solve
from fewest._system.notes import Notes
from fewest.tiles.board import GOALS
from fewest.tiles.notation import compact
from fewest.tiles.reading import board_from
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import MAX_SECONDS, Job, Message
from fewest.web.results import summary

MAX_SIDE = 20
LONGEST_TEXT = 8000


def tiles_from(fields: Fields, notes: Notes | None = None) -> Tiles:
    with blaming("board"):
        board = board_from(fields.text("board", LONGEST_TEXT), notes)
        if max(len(board), len(board[0])) > MAX_SIDE:
            message = f"The page takes sides of up to {MAX_SIDE}; `fewest tiles` takes more."
            raise Refusal(400, message, "board")
        return Tiles(board, goal=fields.choice("goal", GOALS, GOALS[0]))


def read(fields: Fields, job: Job) -> Message:
    """A board from pasted text, with whatever the reader left out or assumed."""
    notes = Notes()
    tiles = tiles_from(fields, notes)
    return {"board": tiles.start, "goal": tiles.goal, "notes": list(notes.sentences("the board"))}


def shuffle(fields: Fields, job: Job) -> Message:
    rows, columns = fields.number("rows", 2, MAX_SIDE), fields.number("columns", 2, MAX_SIDE)
    tiles = Tiles.random(rows, columns, goal=fields.choice("goal", GOALS, GOALS[0]))
    return {"board": tiles.start, "goal": tiles.goal, "notes": []}


def solution(fields: Fields, job: Job) -> Message:
    """The tiles to slide, in order. Meanwhile it reports the best length so far, and the bound."""

    def report(progress: Progress) -> None:
        if progress.best is not None:
            job.report({"best": progress.best, "lower_bound": progress.lower_bound})

    limits = job.limits(fields.number("seconds", 1, MAX_SECONDS, MAX_SECONDS))
    result = solve(tiles_from(fields), algorithm="anytime", progress=report, **limits)
    return summary(result) | {"moves": result.moves, "compact": compact(tiles.start, result.moves)}
