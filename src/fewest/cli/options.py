"""The parser, and the flags that several commands share."""

from __future__ import annotations

import argparse
import os
from typing import Any, NoReturn

from fewest._system.errors import InputError, listed, quoted
from fewest.search.options import ALGORITHMS, ALIASES, DEFAULT_WIDTH

LIMITS = ("max_depth", "max_expanded", "max_seconds")
MAX_DEPTHS = 1000
THREADS = "use at most N threads (default: all cores)"


class Completing(Exception):
    """Hands the parser of a command to completion.py, in place of printing its help."""


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str) -> None:
        super().__init__(
            prog=f"fewest {command}".strip(),
            description=description,
            epilog="examples:\n  " + examples.replace("\n", "\n  "),
            # A width spares argparse importing shutil. `format_help` uses another formatter.
            formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80),
            # An abbreviation that works today would break when another flag is added.
            allow_abbrev=False,
            usage="%(prog)s [options]" if command else "%(prog)s COMMAND [options]",
        )

    def format_help(self) -> str:
        if "_ARGCOMPLETE" in os.environ:
            raise Completing(self)

        from fewest.cli.help_text import Formatter

        self.formatter_class = Formatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        from fewest.cli.help_text import explained

        raise InputError(explained(message, self))


def algorithm_name(text: str) -> str:
    return ALIASES.get(text.lower(), text.lower())


def count(text: str) -> int:
    try:
        number = int(text.replace(",", "")) if "e" not in text else int(float(text))
    except (ValueError, OverflowError):
        number = -1
    if number < 0:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number, 0 or more")
    return number


def memory_size(text: str) -> int:
    number = text.upper().removesuffix("B").removesuffix("I").strip()
    power = " KMGT".find(number[-1:]) if number[-1:].isalpha() else 0
    try:
        size = int(float(number[:-1] if power > 0 else number) * 1024**power)
    except (ValueError, OverflowError):
        size = -1
    if size < 0:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a size such as 500M or 2G")
    return size


def depths(text: str) -> list[int]:
    """'12', '4,8,12' or '2-20'."""
    found: list[int] = []
    for part in text.split(","):
        first, dash, last = part.partition("-")
        found += range(count(first), count(last if dash else first) + 1)[: MAX_DEPTHS + 1]
    if not 0 < len(found) <= MAX_DEPTHS:
        raise argparse.ArgumentTypeError("give a depth, a list such as 4,8,12, or a range: 2-20")
    return found


def dimensions(text: str) -> tuple[int, int]:
    rows, times, columns = text.lower().replace("×", "x").partition("x")
    if not (times and rows.isdecimal() and columns.isdecimal()):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a size such as 4x4 (rows first)")
    return count(rows), count(columns)


def add_jobs(group: Any, about: str = THREADS) -> None:
    group.add_argument("--jobs", type=count, metavar="N", help=about)


def add_many(parser: Parser, has_batches: bool, jobs: str = THREADS) -> None:
    if not has_batches:
        parser.set_defaults(batch=None, count=None, seed=None, scheduler=None)
        parser.set_defaults(print=False, random=False)
        add_jobs(parser, jobs)
        return
    group = parser.add_argument_group("many puzzles")
    add = group.add_argument
    add(
        "--batch",
        metavar="FILE",
        help="read one puzzle from each line of this file. Give - for standard input",
    )
    add(
        "--count",
        type=count,
        metavar="N",
        help="the number of puzzles that --random makes, of each depth or kind",
    )
    add("--seed", type=int, metavar="N", help="make the same --random puzzles each time")
    add(
        "--print",
        action="store_true",
        help="print the puzzles that --random makes, and do not solve them",
    )
    add_jobs(group, jobs)
    add(
        "--scheduler",
        metavar="ADDRESS",
        help="solve the puzzles, or one hard tile board, on this Dask cluster",
    )


def add_limits(parser: Parser) -> Any:
    """Returns their group."""
    group = parser.add_argument_group("limits")
    add = group.add_argument
    add("--max-depth", type=count, metavar="N", help="allow solutions of at most N moves")
    add("--max-expanded", type=count, metavar="N", help="stop after expanding N states")
    add("--max-seconds", type=float, metavar="S", help="stop each search after this time")
    add(
        "--max-memory",
        type=memory_size,
        metavar="SIZE",
        help="use at most this much memory, such as 2G (default: half of what is free)",
    )
    return group


def add_search(parser: Parser, heuristics: str) -> None:
    add = parser.add_argument_group("search").add_argument
    add(
        "--algorithm",
        default="auto",
        type=algorithm_name,
        metavar="NAME",
        help=f"the search algorithm: {listed(['auto', *ALGORITHMS])}. The default, auto, is the "
        "fastest exact method. anytime finds better and better solutions, until a limit or "
        "Ctrl-C",
    )
    add(
        "--heuristic",
        metavar="NAME",
        help=f"{heuristics}. You can also name your own function, as FILE.py:NAME",
    )
    weights = [
        f"{name} (default: {row.weight:g})" for name, row in ALGORITHMS.items() if row.weight
    ]
    add(
        "--weight",
        type=float,
        metavar="W",
        help=f"the weight of the heuristic, for {' and '.join(weights)}",
    )
    add(
        "--width",
        type=count,
        metavar="N",
        help=f"the number of states that beam keeps in each layer (default: {DEFAULT_WIDTH:,})",
    )
    add(
        "--tree-search",
        action="store_true",
        help="do not check for repeated states, to study how much that check saves",
    )
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print one JSON object for each puzzle")
    add("--stats", action="store_true", help="print how much work the search did")
    add(
        "--picture",
        metavar="FILE",
        help="draw the solution, as .png, .svg, .pdf or an animated .gif",
    )
    add = parser.add_argument_group("study").add_argument
    add(
        "--trace",
        action="store_true",
        help="print each state that is expanded, with its g, h, f and successors",
    )
    add("--tree", metavar="FILE", help="draw the start of the search tree, as .png, .svg or .pdf")
    add(
        "--check-heuristic",
        action="store_true",
        help="check whether the heuristic is admissible and consistent",
    )


def limits_of(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in LIMITS}


def search_of(args: argparse.Namespace) -> dict[str, Any]:
    """The options of `solve` that apply to each instance."""
    chosen = {name: getattr(args, name) for name in ("algorithm", "weight", "width", "tree_search")}
    return chosen | {"heuristic": heuristic_of(args)} | limits_of(args)


def heuristic_of(args: argparse.Namespace) -> Any:
    """A name, a function, or None."""
    if args.heuristic is None or ".py" not in args.heuristic.lower():
        return args.heuristic and args.heuristic.lower()

    from fewest.cli.study.own_code import own_function

    return own_function(args.heuristic)
