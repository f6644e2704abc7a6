"""fewest explore"""

from __future__ import annotations

from typing import Any

from fewest._system.errors import counted
from fewest.cli import console, options
from fewest.cli.frontends.own import OwnFrontend
from fewest.cli.statuses import LIMIT, SOLVED
from fewest.search.exploring.exploration import Exploration
from fewest.search.exploring.explore import explore

ABOUT = """\
Visits every state that your own problem can reach, and prints how many states have each cost.
The file is ordinary Python, and defines a fewest.Problem."""
EXAMPLES = """\
fewest explore examples/rush_hour.py
fewest explore examples/sokoban.py --jit --json
fewest explore examples/rush_hour.py --max-seconds 10"""


def main(arguments: list[str]) -> int:
    parser = options.Parser("explore", ABOUT, EXAMPLES)
    parser.usage = f"%(prog)s {OwnFrontend.usage} [options]"
    OwnFrontend.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    limits = options.add_limits(parser)
    limits.add_argument(
        "--max-cost", type=float, metavar="C", help="leave out the states that cost more"
    )
    options.add_jobs(limits)
    args = parser.parse_intermixed_args(arguments)
    with console.Display() as display:
        found = explore(
            OwnFrontend(args, display).typed(),
            max_cost=args.max_cost,
            max_memory=args.max_memory,
            jobs=args.jobs,
            progress=display,
            **options.limits_of(args),
        )
    if args.json:
        fields = {"states": len(found), "complete": found.complete, "limit": found.limit}
        console.print_json(fields | {"counts": list(found.counts.items())})
    else:
        show(found)
    return SOLVED if found.complete else LIMIT


def show(found: Exploration[Any]) -> None:
    rows = [("cost", "states"), *((f"{cost:.15g}", f"{n:,}") for cost, n in found.counts.items())]
    left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
    print(*(f"{cost:>{left}}  {count:>{right}}" for cost, count in rows), sep="\n")
    total = counted(len(found), "state")
    if found.complete:
        console.note(f"{total} can be reached.")
    else:
        console.note(f"Stopped at the limit --max-{found.limit}, after {total}.")
