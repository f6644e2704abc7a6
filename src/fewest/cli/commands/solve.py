"""fewest solve"""

from fewest.cli import answering, console
from fewest.cli.frontends.own import OwnFrontend

ABOUT = """\
Solves your own problem, and prints each move with the state after it. The file is ordinary Python,
and defines a fewest.Problem."""
EXAMPLES = """\
fewest solve examples/rush_hour.py
fewest solve examples/rush_hour.py --jit --json
fewest solve examples/sokoban.py:make --algorithm bfs --max-seconds 10 --stats"""


def main(arguments: list[str]) -> int:
    heuristics = "by default, the heuristic is the problem's own method"
    parser = answering.parser_for("solve", ABOUT, EXAMPLES, OwnFrontend, heuristics)
    return answering.answer(OwnFrontend(parser.parse_intermixed_args(arguments), console.Display()))
