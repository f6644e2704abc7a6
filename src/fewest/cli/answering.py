"""What `ladder`, `tiles` and `blocks` do alike: solve one instance or a batch, and report."""

from __future__ import annotations

import sys

from fewest._system.errors import InputError, Stop, counted
from fewest.cli import BAD_INPUT, LIMIT, SOLVED, UNSOLVABLE, console, options
from fewest.search.solving import Search, solve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Iterable
    from typing import Any

    from fewest.cli.posing import Poser
    from fewest.search.puzzle import Puzzle
    from fewest.search.result import Result

EXIT_STATUS = {"solved": SOLVED, "unsolvable": UNSOLVABLE, "limit": LIMIT}
ESTIMATE_SECONDS = 2  # for the start's h, in --stats
SEVERITY = (SOLVED, UNSOLVABLE, LIMIT, BAD_INPUT)


def parser_for(
    command: str, about: str, examples: str, poser: type[Poser], heuristics: str
) -> options.Parser:
    parser = options.Parser(command, about, examples)
    parser.usage = f"%(prog)s {poser.usage} [options]"
    poser.add_arguments(parser)
    options.add_search(parser, heuristics)
    options.add_limits(parser)
    options.add_many(parser)
    return parser


def worst(statuses: Iterable[int]) -> int:
    return max(statuses, key=SEVERITY.index, default=SOLVED)


def answer(poser: Poser) -> int:
    """Answers whatever the arguments pose."""
    args = poser.args
    poser.check_sources()
    each = 1 if args.count is None else args.count
    many = poser.poses_many()
    if many and (args.picture or args.trace):
        raise InputError("--picture and --trace take one instance; leave them out of a batch.")
    if args.scheduler and not many:
        raise InputError("--scheduler runs many instances; add --batch, or --random with --count.")
    if args.picture:
        from fewest.lab.canvas import check_target

        check_target(args.picture, poser.picture_kinds())
    poser.prepare()
    if args.print:
        for line in poser.random_lines(each):
            print(line)
        return SOLVED
    if many:
        from fewest.cli.batch import answer_batch

        return answer_batch(poser, each)
    if args.random:
        line = next(poser.random_lines(1))
        console.note(line)
        return answer_one(poser, poser.parse(line))
    return answer_one(poser, poser.typed())


def answer_one(poser: Poser, problem: Puzzle[Any, Any]) -> int:
    args = poser.args
    chosen = options.search_of(args) | {"max_memory": args.max_memory, "jobs": args.jobs}
    with poser.display as display:
        if args.trace:
            result = traced(problem, chosen | {"progress": display}, poser)
        else:
            result = solve(problem, progress=display, **chosen)
    if args.json:
        console.print_json(result.to_dict() | poser.extra_json(problem, result))
    elif result.status == "solved":
        poser.show(problem, result)
    else:
        bound = (
            f" No solution costs less than {result.lower_bound:.15g}." if result.lower_bound else ""
        )
        console.note(f"{result.reason}{bound}")
    if args.heuristic not in (None, result.heuristic):
        console.note(f"Note: {result.algorithm} ran, and made no use of --heuristic.")
    if args.weight is not None and result.algorithm != "wastar":
        console.note("Note: only --algorithm wastar makes use of --weight.")
    if args.stats:
        console.note(statistics(problem, result, args))
    if args.picture and result.status == "solved":
        poser.draw(problem, result, args.picture)
    return EXIT_STATUS[result.status]


def traced(problem: Puzzle[Any, Any], chosen: dict[str, Any], poser: Poser) -> Result[Any, Any]:
    search = Search(problem, **chosen)
    out = sys.stderr if poser.args.json else sys.stdout
    while search.step() == "ongoing":
        estimate = "" if search.h is None else f"  h={search.h:g}"
        poser.display.clear()
        print(f"g={search.g:.15g}{estimate}  {problem._state_text(search.state)}", file=out)
    assert search.result is not None
    return search.result


def verdict(result: Result[Any, Any], noun: str = "move") -> str:
    """'4 moves, the fewest possible'."""
    assert result.depth is not None
    if result.optimal:
        return f"{counted(result.depth, noun)}, the fewest possible"
    bound = f" (at least {result.lower_bound:.15g} are needed)" if result.lower_bound else ""
    return f"{counted(result.depth, noun)}, not proved to be the fewest{bound}"


def statistics(problem: Puzzle[Any, Any], result: Result[Any, Any], args: Namespace) -> str:
    from fewest.search.limits import Limits

    heuristic = args.heuristic or problem._usual_heuristic(result.algorithm)
    limits = Limits(max_seconds=ESTIMATE_SECONDS, max_memory=args.max_memory)
    try:
        estimate = f"{problem._space(heuristic, limits).measure(problem.start):g} ({heuristic})"
    except (InputError, Stop):  # too large a board
        estimate = None
    rows = {
        "algorithm": result.algorithm + (f" with {result.heuristic}" if result.heuristic else ""),
        "start's h": estimate,
        "depth": result.depth,
        "cost": result.cost,
        "expanded": f"{result.expanded:,}",
        "generated": f"{result.generated:,}",
        "largest frontier": f"{result.max_frontier:,}",
        "time": console.duration(result.seconds),
    }
    return "\n".join(f"{name:<17}{value}" for name, value in rows.items() if value is not None)
