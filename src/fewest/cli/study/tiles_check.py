"""fewest tiles --check"""

from __future__ import annotations

import re
from itertools import groupby
from typing import Any

from fewest._system.errors import InputError, counted
from fewest.cli import answering
from fewest.cli.checking import Verdict, announce, check_batch, compared_with_shortest, rejected
from fewest.cli.frontends.base import unquoted
from fewest.cli.frontends.tiles import TilesFrontend, runs_of
from fewest.search.problem import Problem
from fewest.tiles.board import board_text
from fewest.tiles.notation import Run, play, runs_in

COUNTS = "single_moves", "multi_tile_moves"  # in the JSON
# The moves follow --check, or else start at the first letter of a move.
BOARD_AND_MOVES = (
    r"(?i)(.*?)(?:--check[ =]?(.*?)(--goal.*)?|(?<=[\s,;])[\"']?(?=[udlr])(?!.*--)(.*))"
)


def check(frontend: TilesFrontend) -> int:
    args = frontend.args
    if args.all or args.scheduler or (args.batch is None and frontend.gives_many()):
        raise InputError(
            "--check takes one board or a --batch. Leave out --all, --count and --scheduler."
        )
    if args.batch is None or args.check or not args.typed:
        frontend.check_sources()
    frontend.prepare()
    if args.batch is None:
        runs = runs_of(args.check)
        return announce(frontend, judge(frontend, answering.one_instance(frontend), runs))
    typed = frontend.typed() if args.typed else None

    def judge_line(board: str | None, moves: str) -> Verdict:
        if board is None and typed is None:
            if not (found := re.fullmatch(BOARD_AND_MOVES, moves)):
                raise InputError("The line has no moves. Write BOARD --check MOVES.")
            board, moves = (
                found[1].rstrip(" \t,;:") + f" {found[3] or ''}",
                found[2] or found[4] or "",
            )
        return judge(frontend, typed or frontend.parse(board or ""), list(runs_in(unquoted(moves))))

    return check_batch(frontend, judge_line)


def judge(frontend: TilesFrontend, problem: Problem[Any, Any], runs: list[Run]) -> Verdict:
    multi_tile = frontend.args.multi_tile
    replay = play(problem.start, runs, multi_tile)
    if replay.fault:
        ways = [run.direction or run.place for run in runs]
        moves = len(list(groupby(ways))) if multi_tile else sum(run.tiles for run in runs)
        verdict = rejected(moves, replay.moves(multi_tile) + 1, replay.fault)
        return verdict._replace(fields=verdict.fields | dict.fromkeys(COUNTS))
    moves, counts = replay.moves(multi_tile), (replay.moves(False), replay.moves(True))
    if problem.is_goal(replay.board):
        verdict = compared_with_shortest(frontend, moves, problem)
    else:
        verdict = rejected(
            moves, None, f"It ends at {board_text(replay.board)}, which is not the goal."
        )
    return verdict._replace(
        fields=verdict.fields | dict(zip(COUNTS, counts, strict=True)),
        note=f"That is {counted(counts[0], 'single move')}, or "
        f"{counted(counts[1], 'multi-tile move')}.",
    )
