"""fewest ladder"""

import sys

from fewest._system.errors import InputError
from fewest.cli import answering, console, options
from fewest.cli.frontends.ladder import LadderFrontend

ABOUT = """\
Prints the shortest ladder between two words: each word one edit from the last. With no words,
it asks for them."""
EXAMPLES = """\
fewest ladder war peace
fewest ladder cold warm --edits substitute --all
fewest ladder black white --dict large --familiar --via green
fewest ladder chat loup --dict french.txt
fewest ladder --check my-ladder.txt
fewest ladder --random --depth 7 --print
fewest ladder --random --count 7 --length 4 --dict large --common medium --clean --seed 1
fewest ladder --batch pairs.txt --json"""
MAX_LADDERS = 100


def main(arguments: list[str]) -> int:
    heuristics = "edit; hamming (exact only with --edits substitute); letters (for --anagrams)"
    parser = answering.parser_for("ladder", ABOUT, EXAMPLES, LadderFrontend, heuristics)
    add = parser.add_argument_group("among the shortest").add_argument
    add("--familiar", action="store_true", help="the one with the most everyday words")
    add("--all", action="store_true", help="count them, and print them one a line")
    add(
        "--max-ladders",
        type=lambda text: min(options.count(text), sys.maxsize),
        default=MAX_LADDERS,
        metavar="N",
        help=f"how many --all prints (default: {MAX_LADDERS})",
    )
    add(
        "--check",
        nargs="?",
        const="",
        metavar="FILE",
        help="check that the ladder in this file is legal and shortest; with --batch, check many",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE.csv",
        help="save the puzzles of --random, with their answers",
    )
    args = parser.parse_intermixed_args(arguments)
    frontend = LadderFrontend(args, console.Display())
    given = args.batch is not None or args.random
    if args.all and not args.json and frontend.gives_many():
        raise InputError("--all in a batch needs --json, to keep to one line for each pair.")
    if args.check is not None:
        if args.random or args.output:
            raise InputError("--check takes your own ladders; leave out --random and -o.")
        from fewest.cli.ladder_check import check

        return check(frontend)
    if args.output is not None:
        from fewest.cli.study.puzzle_files import write_set

        return write_set(frontend)
    if args.typed or given:
        return answering.answer(frontend)

    from fewest.cli.ladder_prompt import converse

    return converse(frontend)
