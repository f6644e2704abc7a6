"""fewest blocks"""

from fewest.cli import answering, console
from fewest.cli.frontends.blocks import BlocksFrontend

ABOUT = """\
Plans moves in a block puzzle, such as Woody Block, Block Blast or Woodoku. If the board has
diamonds, it finds the fewest pieces that collect them all. Otherwise it finds the best way to
place a tray, which is the set of pieces that the game has dealt. It can read the board and the
tray from a screenshot.

In a board, . is an empty cell, x or # a filled cell, * a diamond in a filled cell, and o a diamond
in an empty cell. A / ends a row."""
EXAMPLES = """\
fewest blocks "xx*../...../..*.."
fewest blocks level.toml --picture steps.png
fewest blocks "xxx../xx.../....." --goal tray --pieces "xx,xxx,x/x"
fewest blocks --random 9x9 --seed 1 --boxes --pieces woodoku --goal survive
fewest blocks "..o../...../o...." --lines stay --pieces "xxx:rotate,xx/xx:cost=2:count=1"
fewest blocks --random 8x8 --diamonds 8 --seed 1 --pieces full"""


def main(arguments: list[str]) -> int:
    heuristics = "the heuristic: cover (the default), or diamonds or holes, which can overestimate"
    parser = answering.parser_for("blocks", ABOUT, EXAMPLES, BlocksFrontend, heuristics)
    return answering.answer(
        BlocksFrontend(parser.parse_intermixed_args(arguments), console.Display())
    )
