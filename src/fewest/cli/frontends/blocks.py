"""Woody Block on the command line."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from fewest._system.errors import InputError, counted
from fewest._system.files import named, read_text
from fewest._system.notes import Notes
from fewest.blocks.blocks import LINE_RULES, Blocks
from fewest.blocks.cells import NOUGHTS, is_noughts_and_crosses
from fewest.blocks.domain import BEAM
from fewest.blocks.pieces import SETS
from fewest.blocks.presenter import LEGEND, BlocksPresenter
from fewest.blocks.reading.level import is_picture, overruled, parse_level, read_level
from fewest.blocks.rules import GOALS, TRAY_GOALS
from fewest.cli import console, options
from fewest.cli.frontends.base import Answer, Frontend, unquoted
from fewest.render.text import lines_down
from fewest.search.result import Result

SETTINGS = ("pieces", "lines", "goal", "combo")
SHORT_LIST = 5  # pieces
PARTIAL_SECONDS = 2.0
MAX_FILE = 1_000_000
BOARD_AND_PIECES = r"(\S*[^\s/]/\S*[^\s/])[\s,;]+([^\s/].*)"


def level_in(text: str, notes: Notes, goal: str | None) -> dict[str, Any]:
    """A screenshot, a level's file, a file with just a board, a board, or a board and its
    pieces."""
    if is_picture(text):
        return level_shown(text)
    if text == "-" or os.path.isfile(text) or text.lower().endswith((".toml", ".txt", ".csv")):
        from fewest.blocks.reading.board_file import rows_in_file

        contents = read_text(text, MAX_FILE)
        if "=" in contents.removeprefix("sep=") or text.lower().endswith(".toml"):
            return parse_level(contents, named(text))
        rows = rows_in_file(contents, named(text), notes)
        if goal is None and is_noughts_and_crosses(rows, "o"):
            cells = re.findall("[o#xX]", "".join(rows))
            if 2 * cells.count("o") > len(cells):
                raise InputError(NOUGHTS.format("o"))
            note_noughts("/".join(rows), notes)
        return {"board": rows}
    level = {"board": text}
    both = re.fullmatch(BOARD_AND_PIECES, text)
    if both and len(set(map(len, both[1].split("/")))) == 1 and len(both[1].split("/")[0]) > 1:
        level = {"board": both[1], "pieces": ",".join(both[2].split())}
    if goal is None and is_noughts_and_crosses(level["board"], "o"):
        note_noughts(level["board"], notes)
    return level


def level_shown(path: str) -> dict[str, Any]:
    """Says what was read, in a form that the player can correct and run."""
    level = read_level(path)
    board, pieces = ("/".join(level["board"]).replace("#", "x"), level["pieces"].replace("#", "x"))
    boxes = " If its 3x3 boxes clear too, add --boxes." * (len(level["board"]) == 9)
    console.note(f'Read {named(path)} as "{board}" --pieces "{pieces}". Please check it.{boxes}')
    return level


def pieces_or_file(text: str) -> str:
    """What can be a shape or the name of a set is that, even if a file has the same name."""
    is_path = os.path.isfile(text) and text.strip("xX.#/") != "" and text.lower() not in SETS
    if not is_path and not text.lower().endswith((".txt", ".csv")):
        return text

    from fewest.blocks.reading.board_file import pieces_in_file

    return pieces_in_file(read_text(text, MAX_FILE))


def note_noughts(board: str, notes: Notes) -> None:
    row = next(row for row in board.split("/") if "o" in row)
    notes.add("Read o as a diamond (an empty cell is .) in {} cell(s)", row, board.count("o"))


def goal_of(level: Blocks) -> str:
    return str(BlocksPresenter().settings(level)["goal"])


def may_be_meant_as_tray(level: Blocks, given: object) -> bool:
    pieces = level.pieces
    is_short = len(pieces) <= SHORT_LIST and all(piece.count is None for piece in pieces)
    return goal_of(level) == "diamonds" and is_short and given not in (None, "default")


class BlocksFrontend(Frontend):
    usage = "BOARD|LEVEL.toml|SHOT.png"
    random_flags = ("diamonds", "filled")

    @staticmethod
    def add_arguments(parser: options.Parser) -> None:
        parser.add_argument(
            "typed",
            nargs="*",
            metavar="BOARD|LEVEL.toml|SHOT.png",
            help=("a board, a level's file or a screenshot. Give - for standard input"),
        )
        add = parser.add_argument_group("levels").add_argument
        add(
            "--pieces",
            action="append",
            metavar="SHAPE,...",
            help="the pieces, joined by commas. Each is a set (default, tetrominoes, full, blast "
            "or woodoku) or SHAPE[:rotate][:cost=C][:count=N]. You can also name a file of "
            "them",
        )
        add(
            "--lines",
            choices=LINE_RULES,
            help="whether full lines vanish or stay on the board (default: vanish)",
        )
        add(
            "--goal",
            choices=GOALS,
            help="diamonds collects them all, and empty clears the board. The other goals place "
            "a tray: tray leaves the fewest cells, collect takes the most diamonds, survive "
            "makes the game last, and score wins the most points (default: diamonds if the "
            "board has any, and otherwise tray)",
        )
        add("--combo", type=options.count, metavar="N", help="the combo so far, for --goal score")
        add(
            "--boxes",
            action="store_true",
            help="count the 3x3 boxes of a 9x9 board as lines, as Woodoku does",
        )
        add(
            "--random",
            type=options.dimensions,
            metavar="8x8",
            help="make a level of this size, as rows x columns",
        )
        add(
            "--diamonds",
            type=options.count,
            metavar="N",
            help="the number of diamonds on a --random board (default: 3)",
        )
        add(
            "--filled",
            type=float,
            metavar="SHARE",
            help="the share of cells that --random fills (default: 0.33)",
        )

    def prepare(self) -> None:
        self.given = {key: getattr(self.args, key) for key in SETTINGS}
        self.given = {key: value for key, value in self.given.items() if value is not None}
        if self.args.boxes:
            self.given["boxes"] = True
        if self.args.pieces:
            self.given["pieces"] = ",".join(map(pieces_or_file, self.args.pieces))

    def typed(self) -> Blocks:
        if not self.args.typed:
            raise InputError('Give a board in quotes, such as "xx*../.....", or a level\'s file.')
        text = " ".join(self.args.typed)
        level = level_in(text, notes := Notes(), self.args.goal)
        if self.args.pieces and "pieces" in level and text != "-" and not os.path.isfile(text):
            raise InputError(
                "Some pieces are not part of --pieces. Join them all with commas, and no spaces."
            )
        blocks = Blocks(**overruled(level, self.given))
        console.tell(notes, "the board")
        settings = level | self.given
        if "pieces" not in settings and goal_of(blocks) in TRAY_GOALS:
            console.note("This tray has the default pieces. Name your own with --pieces.")
        elif "goal" not in settings and may_be_meant_as_tray(blocks, settings.get("pieces")):
            console.note(
                "Each of these pieces may be used any number of times. To place each piece once "
                "and take as many diamonds as possible, add --goal collect."
            )
        return blocks

    def parse(self, line: str) -> Blocks:
        line, has_boxes = re.subn(r"\s*--boxes\b", "", line)
        text, *flags = re.split(rf"--({'|'.join(SETTINGS)})[= ]", line)
        own: dict[str, Any] = {"boxes": True} if has_boxes else {}
        own |= zip(flags[::2], map(unquoted, flags[1::2]), strict=True)
        if own.get("combo", "").isdecimal():
            own["combo"] = int(own["combo"][:20])
        text = text.strip() if os.path.isfile(text.strip()) else unquoted(text).strip()
        if text == "-":
            raise InputError("A batch line cannot read standard input. Give the board itself.")
        level = level_in(text, self.notes, own.get("goal", self.args.goal))
        # The command's flags outrank a level's file, and what is typed on the line outranks both.
        return Blocks(
            **overruled(level, self.given | ({} if os.path.isfile(text) else level) | own)
        )

    def is_comment(self, line: str) -> bool:
        return False  # A # is a filled cell.

    def random_lines(self, each: int) -> Iterator[str]:
        from fewest._system.seeds import seeded
        from fewest.blocks.generating import random_level

        args, random = self.args, seeded(self.args.seed)
        usual = 0 if args.goal in ("tray", "survive", "score", "empty") else 3
        for _ in range(each):
            board, pieces = random_level(
                args.random,
                usual if args.diamonds is None else args.diamonds,
                1 / 3 if args.filled is None else args.filled,
                self.given.get("pieces", "default"),
                args.goal,
                args.boxes,
                random,
            )
            chosen: dict[str, Any] = self.given | {"pieces": pieces}
            settings = BlocksPresenter().settings(Blocks(board, **chosen))
            flags = [f"--{key} {settings[key]}" for key in SETTINGS if key in settings]
            yield " ".join([settings["instance"], *flags, *["--boxes"] * args.boxes])

    def show(self, problem: Blocks, answer: Answer) -> None:
        result = answer.result
        self.print_steps(problem, result)
        assert result.depth is not None and result.cost is not None
        proof = "possible" if result.optimal else "found, with no proof that it is the least"
        if (goal := goal_of(problem)) in TRAY_GOALS:
            left = counted(int(result.cost), "diamond" if goal == "collect" else "filled cell")
            summary = f"All {counted(result.depth, 'piece')} placed, and {left} left"
            if goal == "score":
                summary += ". {points:,} points; the combo for the next tray is {combo}".format(
                    **result.to_dict()
                )
            elif goal != "survive":
                summary += f": the fewest {proof}"
            elif result.algorithm == BEAM:
                summary += ", on the board that is judged likeliest to last"
        elif result.cost == result.depth and problem.equal_costs:
            summary = console.verdict(result, "piece")
        else:
            summary = (
                f"{counted(result.depth, 'piece')} that cost {result.cost:.15g}: the least {proof}"
            )
        console.note(f"{LEGEND}\n{summary}.")

    def print_steps(self, problem: Blocks, result: Result[Any, Any]) -> None:
        print(*lines_down(self.presenter(problem).frames(result), console.wants_colour()), sep="\n")

    def show_fallback(self, problem: Blocks) -> None:
        if goal_of(problem) not in TRAY_GOALS:
            return

        from fewest.blocks.tray.partial import most_of_tray

        seconds = PARTIAL_SECONDS if self.args.max_seconds is None else self.args.max_seconds
        plan, is_most = most_of_tray(problem, min(seconds, PARTIAL_SECONDS), self.args.max_memory)
        whole = counted(sum(filter(None, problem.start.counts)), "piece")
        if plan.moves:
            self.print_steps(problem, plan)
            most = "The most that can be placed is" if is_most else "It is possible to place"
            console.note(f"{LEGEND}\n{most} {plan.depth} of the {whole}, as shown.")
        elif is_most:
            console.note("No piece fits anywhere.")

    def one_line(self, result: Result[Any, Any]) -> str:
        moves = "; ".join(
            f"{'/'.join(move.shape)} at {move.row + 1},{move.column + 1}" for move in result.moves
        )
        doubt = "" if result.optimal or result.algorithm == BEAM else " (not proved)"
        return f"{result.cost:.15g}{doubt}: {moves}".rstrip()
