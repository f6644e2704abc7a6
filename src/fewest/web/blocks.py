"""The work behind the Woody Block view."""

from __future__ import annotations

from io import BytesIO

from fewest import Blocks, solve
from fewest.blocks.blocks import MAX_COMBO
from fewest.blocks.pieces import Piece, pieces_from
from fewest.blocks.tray.games import TRAY_SIZE
from fewest.blocks.tray.partial import most_of_tray
from fewest.web.fields import Fields, Refusal, blaming
from fewest.web.jobs import MAX_MEMORY, Job, Message
from fewest.web.results import frames, summary

GOALS = ("survive", "score", "tray", "collect", "diamonds")
SETS = ("full", "blast", "woodoku")
SECONDS = 5
SECONDS_FOR_A_PART = 1
LONGEST_BOARD, LONGEST_SHAPE = 1000, 40


def board_from(fields: Fields) -> tuple[str, ...]:
    with blaming("board"):
        return Blocks(fields.text("board", LONGEST_BOARD), goal="tray").start.rows


def goal_from(fields: Fields) -> str:
    return fields.choice("goal", GOALS, GOALS[0])


def level_from(fields: Fields, goal: str) -> Blocks:
    board = board_from(fields)
    with blaming("tray"):
        pieces = [Piece(shape) for shape in fields.texts("tray", TRAY_SIZE, LONGEST_SHAPE)]
    if not pieces:
        raise Refusal(400, "The tray is empty. Pick a piece for it.", "tray")
    combo = fields.number("combo", 0, MAX_COMBO, 0) if goal == "score" else 0
    with blaming("board"):
        return Blocks(board, pieces=pieces, goal=goal, boxes=fields.flag("boxes"), combo=combo)


def read(fields: Fields, job: Job) -> Message:
    """The board's rows, and the shapes for the palette, smallest first."""
    pieces = pieces_from(fields.choice("set", SETS, SETS[0]))
    shapes = ["/".join(shape) for piece in pieces for shape in piece.shapes]
    return {"rows": board_from(fields), "shapes": sorted(shapes, key=lambda s: s.count("#"))}


def screenshot(fields: Fields, job: Job) -> Message:
    from fewest.blocks.reading.screenshot.game import game_in

    rows, tray, doubt = game_in(BytesIO(fields.upload()))
    return {"rows": rows, "tray": tray, "doubt": doubt}


def plan(fields: Fields, job: Job) -> Message:
    """Where the pieces go. Of a tray that cannot be placed, it is the most that can."""
    goal = goal_from(fields)
    level, is_tray = level_from(fields, goal), goal != "diamonds"
    result = solve(level, algorithm="auto" if is_tray else "anytime", **job.limits(SECONDS))
    shown = result
    if is_tray and result.status == "unsolvable":
        shown = most_of_tray(level, SECONDS_FOR_A_PART, MAX_MEMORY).plan
    told = result.to_dict()
    return summary(result) | {
        "points": told.get("points"),
        "combo": told.get("combo"),
        "moves": [move._asdict() for move in shown.moves],
        "frames": frames(level, shown)[1:-1],
        "boards": [position.rows for position in shown.states],
    }
