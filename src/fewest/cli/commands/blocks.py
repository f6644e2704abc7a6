"""fewest blocks"""

from fewest.cli import answering, console
from fewest.cli.frontends.blocks import BlocksFrontend

ABOUT = """\
Prints the fewest pieces that collect every diamond, or the best way to play a tray:
--goal survive to last in a game, score to win points over a whole game, tray to leave the fewest
cells, collect to take the most diamonds. It reads a board and its tray from a screenshot too.
Cells: . empty, x or # filled, * a diamond in a filled cell, o in an empty one; / ends a row."""
EXAMPLES = """\
fewest blocks "xx*../...../..*.."
fewest blocks level.toml --picture steps.png
fewest blocks "xxx../xx.../....." --goal tray --pieces "xx,xxx,x/x"
fewest blocks --random 9x9 --seed 1 --boxes --pieces woodoku --goal survive
fewest blocks "..o../...../o...." --lines stay --pieces "xxx:rotate,xx/xx:cost=2:count=1"
fewest blocks --random 8x8 --diamonds 8 --seed 1 --pieces full"""


def main(arguments: list[str]) -> int:
    heuristics = "cover; or diamonds or holes, which can overestimate"
    parser = answering.parser_for("blocks", ABOUT, EXAMPLES, BlocksFrontend, heuristics)
    return answering.answer(
        BlocksFrontend(parser.parse_intermixed_args(arguments), console.Display())
    )
