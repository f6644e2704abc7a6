"""fewest ladder"""

import sys

from fewest._system.errors import InputError
from fewest.cli import answering, console, options
from fewest.cli.frontends.ladder import LadderFrontend

ABOUT = """\
Prints the shortest ladder between two words. In a ladder, each word differs from the one before by
one letter, which is added, deleted or changed. If you give no words, it asks for them."""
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
    heuristics = (
        "the heuristic: edit, hamming (admissible only with --edits substitute) or letters (for "
        "--anagrams)"
    )
    parser = answering.parser_for("ladder", ABOUT, EXAMPLES, LadderFrontend, heuristics)
    add = parser.add_argument_group("when several ladders are shortest").add_argument
    add("--familiar", action="store_true", help="choose the one with the most everyday words")
    add("--all", action="store_true", help="count them all, and print one on each line")
    add(
        "--max-ladders",
        type=lambda text: min(options.count(text), sys.maxsize),
        default=MAX_LADDERS,
        metavar="N",
        help=f"the most ladders that --all prints (default: {MAX_LADDERS})",
    )
    add(
        "--check",
        nargs="?",
        const="",
        metavar="FILE",
        help="check that the ladder in this file is legal and shortest. With --batch, check many",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE.csv",
        help="save the puzzles that --random makes, with their answers",
    )
    args = parser.parse_intermixed_args(arguments)
    frontend = LadderFrontend(args, console.Display())
    given = args.batch is not None or args.random
    if args.all and not args.json and frontend.gives_many():
        raise InputError(
            "In a batch, --all needs --json, so that each pair of words gets one line."
        )
    if args.check is not None:
        if args.random or args.output:
            raise InputError("--check takes your own ladders. Leave out --random and -o.")
        from fewest.cli.study.ladder_check import check

        return check(frontend)
    if args.output is not None:
        from fewest.cli.study.puzzle_files import write_set

        return write_set(frontend)
    if args.typed or given:
        return answering.answer(frontend)

    from fewest.cli.ladder_prompt import converse

    return converse(frontend)
