"""The work behind the Tiles view."""

from __future__ import annotations

import re

from fewest import Progress, Tiles, solve
from fewest._system.notes import Notes
from fewest.tiles.board import Board, flat, is_solvable, why_unsolvable
from fewest.tiles.domain import tiles_domain
from fewest.tiles.notation import compact, is_move_string, runs_in, scrambled, size_in
from fewest.tiles.reading import GOAL_NAMES, board_from, check_size, goal_from
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import MAX_SECONDS, Job, Message
from fewest.web.results import summary

MAX_SIDE = 20
LONGEST_TEXT = 8000
SIZE_AND_MOVES = r"(?s)\s*([0-9]+ ?[xX×] ?[0-9]+)?[\s:,]*(.*)"


def goal_for(fields: Fields, rows: int, columns: int) -> str:
    if max(rows, columns) > MAX_SIDE:
        message = f"The page takes sides of up to {MAX_SIDE}; `fewest tiles` takes more."
        raise Refusal(400, message, "board")
    name = fields.choice("goal", (*GOAL_NAMES, "first-row"), GOAL_NAMES[0])
    if name != "first-row":
        return name
    return " ".join(map(str, range(1, columns + 1))) + f"/{'* ' * columns}" * (rows - 1)


def counts_lines(fields: Fields) -> bool:
    return fields.choice("metric", ("single", "multi"), "single") == "multi"


def pasted_board(fields: Fields, notes: Notes | None) -> Board:
    """Reads a board, a size, or moves that scramble a solved board, perhaps after its size."""
    text = fields.text("board", LONGEST_TEXT)
    found = re.fullmatch(SIZE_AND_MOVES, text)
    assert found is not None
    size, moves = size_in(found[1] or ""), found[2]
    if not (is_move_string(moves) or (size and not moves)):
        return board_from(text, notes)
    size = size or (fields.number("rows", 2, MAX_SIDE, 4), fields.number("columns", 2, MAX_SIDE, 4))
    check_size(*size)
    solved = goal_from(goal_for(fields, *size), *size).board
    return scrambled(solved, list(runs_in(moves)), True, "the scramble")


def tiles_from(fields: Fields, notes: Notes | None = None) -> Tiles:
    with blaming("board"):
        board = pasted_board(fields, notes)
        goal = goal_for(fields, len(board), len(board[0]))
        return Tiles(board, goal=goal, multi_tile=counts_lines(fields))


def described(tiles: Tiles, notes: Notes) -> Message:
    """A tile is home on any cell of the same group as its cell in `goal`."""
    domain = tiles_domain(tiles)
    reason = None if is_solvable(tiles.start, domain.goal) else why_unsolvable(tiles.start)
    return {
        "board": tiles.start,
        "goal": domain.goal,
        "groups": domain.variant.groups or list(range(len(flat(tiles.start)))),
        "unsolvable": reason and re.sub(r'`goal=(".*?")`', r"the goal \1", reason),
        "notes": list(notes.sentences("the board")),
    }


def read(fields: Fields, job: Job) -> Message:
    """Returns the board in pasted text, with whatever the reader left out or assumed."""
    return described(tiles_from(fields, notes := Notes()), notes)


def shuffle(fields: Fields, job: Job) -> Message:
    size = fields.number("rows", 2, MAX_SIDE), fields.number("columns", 2, MAX_SIDE)
    return described(Tiles.random(*size, goal=goal_for(fields, *size)), Notes())


def solution(fields: Fields, job: Job) -> Message:
    """The tiles to slide, in order. Meanwhile it reports the best length so far, and the bound."""

    def report(progress: Progress) -> None:
        if progress.best is not None:
            job.report({"best": progress.best, "lower_bound": progress.lower_bound})

    limits = job.limits(fields.number("seconds", 1, MAX_SECONDS, MAX_SECONDS))
    result = solve(tiles := tiles_from(fields), algorithm="anytime", progress=report, **limits)
    return summary(result) | {"moves": result.moves, "compact": compact(tiles.start, result.moves)}
