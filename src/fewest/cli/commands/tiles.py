"""fewest tiles"""

import re

from fewest._system.errors import InputError
from fewest.cli import answering, console, options
from fewest.cli.frontends.tiles import TilesFrontend

ABOUT = """\
Prints the fewest moves that solve a sliding-tile board: each is a tile, and the way to slide it.
Rows end at / or a line end, and the blank is 0 or _. With no board, it asks for one. A size, such
as 4x4, is that size's goal. MOVES such as R3D2L slide three tiles right, two down and one left."""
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
    heuristics = "misplaced, euclidean, manhattan (the default), conflict or pattern"
    parser = answering.parser_for("tiles", ABOUT, EXAMPLES, TilesFrontend, heuristics)
    add = parser.add_argument_group("tiles").add_argument
    add("--show", action="store_true", help="draw each board on the way")
    add(
        "--quick",
        action="store_const",
        const="quick",
        dest="algorithm",
        help="a short solution at once, without the proof; for boards up to 40x40",
    )
    add("--compact", action="store_true", help="print the moves as a string such as R3D2L")
    add("--after", metavar="MOVES", help="make these moves first")
    add(
        "--check",
        nargs="?",
        const="",
        metavar="MOVES",
        help="check that these solve the board in the fewest moves; with --batch, check many",
    )
    add("--all", action="store_true", help="count the shortest solutions, and print them")
    add(
        "--max-solutions",
        type=options.count,
        default=MAX_SOLUTIONS,
        metavar="N",
        help=f"how many --all prints (default: {MAX_SOLUTIONS})",
    )
    args = parser.parse_intermixed_args(arguments)
    frontend = TilesFrontend(args, console.Display())
    has_moves = args.after is not None or args.check is not None
    if has_moves and any(re.fullmatch(r"([UDLRudlr][0-9]*,?)+", part) for part in args.typed[1:]):
        raise InputError('Put moves with spaces in quotes, as in "R3 D2", or leave the spaces out.')
    if args.show and (args.compact or args.all):
        raise InputError("--show draws one solution; leave out --compact and --all.")
    if args.all and not args.json and frontend.gives_many():
        raise InputError("--all in a batch needs --json, to keep to one line for each board.")
    if args.algorithm != "auto" and (args.all or args.check is not None):
        raise InputError("--all and --check need the proof; leave out --quick and --algorithm.")
    if args.check is None:
        return answering.answer(frontend)

    from fewest.cli.study.tiles_check import check

    return check(frontend)
