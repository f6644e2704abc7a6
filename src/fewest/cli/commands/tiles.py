"""fewest tiles"""

import re

from fewest._system.errors import InputError
from fewest.cli import answering, console, options
from fewest.cli.frontends.tiles import TilesFrontend

ABOUT = """\
Prints the fewest moves that solve a sliding-tile board, such as the 15-puzzle. Each move names a
tile and the direction in which it slides.

In a board, a / or a new line ends a row, and the blank is 0 or _. Give a size, such as 3x4 for 3
rows and 4 columns, to start from the solved board. If you give no board, it asks for one. In
MOVES, R3D2L slides three tiles right, two down and one left."""
EXAMPLES = """\
fewest tiles "8 6 7/2 5 4/3 0 1"
fewest tiles 123405786 --show
fewest tiles board.txt --goal blank-first
fewest tiles "1 3 6/5 0 7/4 8 2" --algorithm astar --heuristic misplaced --stats
fewest tiles 4x4 --after R3D2L2DR2U2L --compact
fewest tiles 123405786 --check LU
fewest tiles --random 6x6 --seed 1 --quick
fewest tiles --random 7x7 --seed 1 --algorithm anytime --max-seconds 1 --compact"""
MAX_SOLUTIONS = 100


def main(arguments: list[str]) -> int:
    heuristics = "the heuristic: manhattan (the default), misplaced, euclidean, conflict or pattern"
    parser = answering.parser_for("tiles", ABOUT, EXAMPLES, TilesFrontend, heuristics)
    add = parser.add_argument_group("tiles").add_argument
    add("--show", action="store_true", help="draw the board after each move")
    add(
        "--quick",
        action="store_const",
        const="quick",
        dest="algorithm",
        help="find a short solution at once, without proving that it is the shortest",
    )
    add("--compact", action="store_true", help="print the moves as a string such as R3D2L")
    add("--after", metavar="MOVES", help="make these moves first, to scramble the board")
    add(
        "--check",
        nargs="?",
        const="",
        metavar="MOVES",
        help="check that these moves solve the board, and compare them with the fewest. With "
        "--batch, check many",
    )
    add("--all", action="store_true", help="count the shortest solutions, and print them")
    add(
        "--max-solutions",
        type=options.count,
        default=MAX_SOLUTIONS,
        metavar="N",
        help=f"the most solutions that --all prints (default: {MAX_SOLUTIONS})",
    )
    args = parser.parse_intermixed_args(arguments)
    frontend = TilesFrontend(args, console.Display())
    has_moves = args.after is not None or args.check is not None
    if has_moves and any(re.fullmatch(r"([UDLRudlr][0-9]*,?)+", part) for part in args.typed[1:]):
        raise InputError('Put moves with spaces in quotes, as in "R3 D2", or leave the spaces out.')
    if args.show and (args.compact or args.all):
        raise InputError("--show draws one solution. Leave out --compact and --all.")
    if args.all and not args.json and frontend.gives_many():
        raise InputError("In a batch, --all needs --json, so that each board gets one line.")
    if args.algorithm != "auto" and (args.all or args.check is not None):
        raise InputError(
            "--all and --check need a proved answer. Leave out --quick and --algorithm."
        )
    if args.check is None:
        return answering.answer(frontend)

    from fewest.cli.study.tiles_check import check

    return check(frontend)
