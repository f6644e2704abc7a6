"""The parser, and the flags that several commands share."""

from __future__ import annotations

import argparse
from typing import Any, NoReturn

from fewest._system.errors import InputError, printable, quoted
from fewest.search.options import ALGORITHMS, DEFAULT_WIDTH

LIMITS = ("max_depth", "max_expanded", "max_seconds")
MAX_DEPTHS = 1000
THREADS = "threads (default: all cores)"


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, examples: str) -> None:
        super().__init__(
            prog=f"fewest {command}".strip(),
            description=description,
            epilog="examples:\n  " + examples.replace("\n", "\n  "),
            # A width spares argparse importing shutil to ask for one.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=96),
            # An abbreviation that works today would break when another flag is added.
            allow_abbrev=False,
            usage="%(prog)s [options]" if command else "%(prog)s COMMAND [options]",
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{printable(message[:300])}; see '{self.prog} --help'.")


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
    group = parser.add_argument_group("many instances")
    add = group.add_argument
    add("--batch", metavar="FILE", help="one instance a line; - is standard input")
    add("--count", type=count, metavar="N", help="how many --random makes (of each depth or kind)")
    add("--seed", type=int, metavar="N", help="makes --random repeatable")
    add("--print", action="store_true", help="write what --random makes, and solve nothing")
    add_jobs(group, jobs)
    add("--scheduler", metavar="ADDRESS", help="run them, or one hard board, on this Dask cluster")


def add_limits(parser: Parser) -> Any:
    """Returns their group."""
    group = parser.add_argument_group("limits")
    add = group.add_argument
    add("--max-depth", type=count, metavar="N", help="moves")
    add("--max-expanded", type=count, metavar="N", help="states expanded")
    add("--max-seconds", type=float, metavar="S", help="time, for each search")
    add("--max-memory", type=memory_size, metavar="SIZE", help="such as 2G (default: half of free)")
    return group


def add_search(parser: Parser, heuristics: str) -> None:
    add = parser.add_argument_group("search").add_argument
    add(
        "--algorithm",
        default="auto",
        type=str.lower,
        metavar="A",
        help=f"auto (the default: the fastest exact method), {', '.join(ALGORITHMS)} (which finds "
        "better and better solutions, until a limit or Ctrl-C)",
    )
    add("--heuristic", metavar="H", help=f"{heuristics}; or your own function, as FILE.py:NAME")
    weights = [
        f"{name} (default: {row.weight:g})" for name, row in ALGORITHMS.items() if row.weight
    ]
    add("--weight", type=float, metavar="W", help=f"for {' and '.join(weights)}")
    add(
        "--width",
        type=count,
        metavar="N",
        help=f"for beam: states a layer (default: {DEFAULT_WIDTH:,})",
    )
    add("--tree-search", action="store_true", help="no check for repeated states, for study")
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="one JSON object for each instance")
    add("--stats", action="store_true", help="print the counters")
    add("--picture", metavar="FILE", help="draw the answer: .png, .svg, .pdf, or .gif for steps")
    add = parser.add_argument_group("study").add_argument
    add("--trace", action="store_true", help="print each expansion, with g, h, f and successors")
    add("--tree", metavar="FILE", help="draw the first expansions: .png, .svg or .pdf")
    add("--check-heuristic", action="store_true", help="is it admissible, and consistent?")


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
