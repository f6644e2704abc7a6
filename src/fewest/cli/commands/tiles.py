"""fewest tiles"""

from fewest.cli import answering, console
from fewest.cli.frontends.tiles import TilesFrontend

ABOUT = """\
Prints the fewest moves that solve a sliding-tile board: each is a tile, and the way to slide it.
Rows end at / or a line end, and the blank is 0 or _. With no board, it asks for one."""
EXAMPLES = """\
fewest tiles "8 6 7/2 5 4/3 0 1"
fewest tiles 123405786 --show
fewest tiles board.txt --goal blank-first
fewest tiles "1 3 6/5 0 7/4 8 2" --algorithm astar --heuristic misplaced --stats
fewest tiles --random 6x6 --seed 1 --quick"""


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
    return answering.answer(
        TilesFrontend(parser.parse_intermixed_args(arguments), console.Display())
    )
