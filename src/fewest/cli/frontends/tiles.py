"""Sliding tiles on the command line."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, cast

from fewest._system.errors import InputError, counted, quoted
from fewest._system.files import read_text
from fewest._system.notes import Notes
from fewest.cli import console, options
from fewest.cli.frontends.base import Answer, Frontend, unquoted
from fewest.search.problem import Problem
from fewest.search.result import Result
from fewest.tiles.board import GOALS, Board, board_text, is_solvable
from fewest.tiles.domain import tiles_domain
from fewest.tiles.reading import (
    GOAL_NAMES,
    board_from,
    board_on_line,
    boards_in,
    check_size,
    drawn_goal,
    goal_from,
    is_header,
    rows_in_text,
)
from fewest.tiles.tiles import Tiles

if TYPE_CHECKING:
    from fewest.cli.frontends.all_solutions import Solutions
    from fewest.tiles.notation import Run

MAX_FILE = 100_000
LARGE_JSON = 10_000_000  # tiles
MAX_MOVES_FILE = 2_000_000


def text_or_file(text: str) -> str:
    if text == "-" or os.path.exists(text):
        return read_text(text, MAX_FILE)
    refuse_missing_file(text, "a board's file, or the board itself")
    return text


def refuse_missing_file(text: str, wanted: str) -> None:
    if os.path.splitext(text)[1][1:].isalpha() and " " not in text:
        raise InputError(f"There is no file {text!r}. Give {wanted}.")


def runs_of(moves: str) -> list[Run]:
    """Of a move string, or of a file that holds one."""
    from fewest.tiles.notation import runs_in

    is_file = moves == "-" or (os.path.isfile(moves) and moves.strip("UDLRudlr0123456789") != "")
    if not is_file:
        refuse_missing_file(moves, "a file of moves, or the moves themselves")
    return list(runs_in(read_text(moves, MAX_MOVES_FILE) if is_file else moves))


class TilesFrontend(Frontend):
    usage = "[BOARD|FILE]"
    random_flags = ("depth",)
    spreads = True

    @staticmethod
    def add_arguments(parser: options.Parser) -> None:
        parser.add_argument(
            "typed",
            nargs="*",
            metavar="BOARD|FILE",
            help="a board, a size or a file. Give - for standard input",
        )
        add = parser.add_argument_group("boards").add_argument
        add(
            "--goal",
            default=GOALS[0],
            help="the goal: blank-last (the default), blank-first, spiral, rows, fringe, "
            "split-fringe, or a board with * in the cells that do not matter",
        )
        add("--multi-tile", action="store_true", help="count sliding a line of tiles as one move")
        add(
            "--random",
            type=options.dimensions,
            metavar="4x4",
            help="make a solvable board of this size, as rows x columns",
        )
        add(
            "--depth",
            type=options.depths,
            metavar="D",
            help="the fewest moves that a --random board needs: a number, a list such as 4,8 or "
            "a range such as 2-20",
        )

    def gives_many(self) -> bool:
        return super().gives_many() or len(self.args.depth or ()) > 1

    def prepare(self) -> None:
        if self.args.goal.isdecimal() and len(self.args.goal) < 4:
            raise InputError('Put the goal in quotes, as in --goal "1 2 3/4 5 6/7 8 0".')
        named_goal = self.args.goal.lower() in GOAL_NAMES
        self.goal = self.args.goal if named_goal else text_or_file(self.args.goal)
        if any(map(str.isdecimal, self.goal)):
            self.goal = drawn_goal(self.goal, notes := Notes()).text()
            console.tell(notes, "the goal")
        self.scramble: list[Run] = []
        if (after := getattr(self.args, "after", None)) is not None:
            self.scramble = runs_of(after)
        if getattr(self.args, "all", False):
            from fewest.cli.frontends.all_solutions import Solutions

            self.complete = partial(Solutions, most=self.args.max_solutions)

    def puzzle(self, board: Board, goal: str) -> Tiles:
        if self.scramble:
            from fewest.tiles.notation import scrambled

            board = scrambled(board, self.scramble, self.args.multi_tile, "--after")
        return Tiles(board, goal=goal, multi_tile=self.args.multi_tile)

    def solved_board(self, text: str) -> Board | None:
        """Returns the goal, if the text is a size such as 4x4."""
        if os.path.exists(text) or not set(text.lower()) & set("udlrx×"):
            return None

        from fewest.tiles.notation import is_move_string, size_in

        if is_move_string(text):
            raise InputError(
                f"{quoted(text)} looks like moves, and not like a board. To scramble a solved "
                "board with them, give its size and --after, as in: fewest tiles 4x4 --after R3D2L"
            )
        if size := size_in(text):
            check_size(*size)
            return goal_from(self.goal, *size).board
        return None

    def typed(self) -> Tiles:
        if solved := self.solved_board(" ".join(self.args.typed)):
            return self.puzzle(solved, self.goal)
        if self.args.typed:
            rows = all(" " in part.strip() and "/" not in part for part in self.args.typed)
            text = text_or_file(("/" if rows else " ").join(self.args.typed))
        else:
            text = ask_for_board() if sys.stdin.isatty() else read_text("-", MAX_FILE)
        board = board_from(text, notes := Notes())
        console.tell(notes, "the board")
        return self.puzzle(board, self.goal)

    def parse(self, line: str) -> Tiles:
        text, _, goal = line.partition("--goal")
        board = board_on_line(text, self.notes)
        if not (goal := unquoted(goal).lstrip("=")):
            return self.puzzle(board, self.goal)
        solved = goal_from(goal, len(board), len(board[0]), notes := Notes())
        for kind, count in notes.counts.items():
            self.notes.add(f"{kind} in the goals", notes.examples[kind], count)
        return self.puzzle(board, solved.text())

    def is_comment(self, line: str) -> bool:
        return super().is_comment(line) and not boards_in([line.partition("--goal")[0]])

    def is_header(self, line: str) -> bool:
        return is_header(line)

    def random_lines(self, each: int) -> Iterator[str]:
        from fewest._system.seeds import seeded
        from fewest.tiles.generating import random_board

        random = seeded(self.args.seed)
        rows, columns = self.args.random
        for depth in self.args.depth or [None]:
            for _ in range(each):
                made = random_board(rows, columns, depth, self.goal, random, self.args.multi_tile)
                board = board_text(made[0])
                goal = f'"{self.goal}"' if "*" in self.goal else self.goal  # A shell expands a *.
                yield board if goal == GOALS[0] else f"{board} --goal {goal}"

    def show(self, problem: Tiles, answer: Answer) -> None:
        result = answer.result
        if self.args.all:
            self.show_all(cast("Solutions", answer))
            return
        if self.args.compact:
            print(self.example(result))
        elif self.args.show:
            from shutil import get_terminal_size

            from fewest.render.text import lines_across

            frames, columns = self.presenter(problem).frames(result), len(problem.start[0])
            digits = len(str(len(problem.start) * columns - 1))
            page = get_terminal_size().columns
            for line in lines_across(frames, digits, columns, page, console.wants_colour()):
                print(line)
        else:
            width = len(str(result.depth))
            for step, (tile, direction) in enumerate(result.moves, 1):
                print(f"{step:>{width}}. slide {tile} {direction}")
        console.note(f"{console.verdict(result)}.")

    def print_json(self, problem: Problem[Any, Any], answer: Answer) -> None:
        cells = len(answer.result.states) * len(problem.start) * len(problem.start[0])
        if cells > LARGE_JSON:
            console.note(
                f"Note: --compact, without --json, prints just the moves. The JSON has every "
                f"board on the way, which is {cells:,} numbers."
            )
        super().print_json(problem, answer)

    def show_all(self, answer: Solutions) -> None:
        for solution in answer.listed:
            print(solution)
        summary = f"{counted(answer.count or 0, 'shortest solution')} of "
        summary += counted(len(answer.result.moves), "move")
        if (answer.count or 0) > len(answer.listed):
            summary += f"; {len(answer.listed):,} shown, and --max-solutions shows more"
        console.note(f"{summary}.")

    def example(self, result: Result[Any, Any]) -> str:
        from fewest.tiles.notation import compact

        return compact(result.states[0], result.moves)

    def is_hopeless(self, problem: Tiles) -> bool:
        return not is_solvable(problem.start, tiles_domain(problem).goal)

    def one_line(self, result: Result[Any, Any]) -> str:
        if self.args.compact:
            moves = self.example(result)
        else:
            moves = ", ".join(f"{tile} {direction}" for tile, direction in result.moves)
        return f"{result.depth}{'' if result.optimal else ' (not proved)'}: {moves}".rstrip()


def ask_for_board() -> str:
    from fewest.cli.prompting import ask

    console.note(
        "Type the board one row at a time, with 0 or _ for the blank. Input ends at an empty "
        "line, or as soon\nas the rows make a square board. Type a tall board on one line, with "
        "/ between the rows."
    )
    lines: list[str] = []
    while True:
        try:
            line = ask(f"Row {len(lines) + 1}: ").strip()
            if not line:
                return "/".join(lines)
            rows = rows_in_text("/".join([*lines, line]))
            if lines and len(rows[-1]) != len(rows[0]):
                raise InputError(f"Row 1 has {len(rows[0])} numbers. Type this row again.")
            tiles = sorted(tile for row in rows for tile in row)
            if twice := [tile for tile, after in pairwise(tiles) if tile == after]:
                raise InputError(f"{twice[0]} is repeated. Type this row again.")
        except EOFError:
            return "/".join(lines)
        except InputError as error:
            console.note(str(error))
            continue
        lines.append(line)
        square = len(rows) > 1 and len(rows) == len(rows[0])
        if (square or "/" in line) and tiles == list(range(len(tiles))):
            return "/".join(lines)
