"""fewest compare"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from typing import Any

from fewest._system.errors import InputError, listed
from fewest.cli import console, options
from fewest.cli.cluster import cluster_at
from fewest.cli.commands import PUZZLES
from fewest.cli.frontends.base import BadLine, Frontend
from fewest.cli.statuses import BAD_INPUT, INTERRUPTED, SOLVED
from fewest.cli.study.own_code import algorithms_in
from fewest.lab import canvas
from fewest.lab.charts import LABELS, SCALES, metric_named
from fewest.lab.comparison import Comparison
from fewest.lab.export import Export
from fewest.lab.runs import DEFAULT_SECONDS, Row, rows_for
from fewest.search.options import ALGORITHMS
from fewest.search.problem import Problem

ABOUT = f"""\
Runs several algorithms on one puzzle, a batch or random puzzles, and prints how much work each
did. Each run stops after {DEFAULT_SECONDS:g} seconds, unless you give --max-seconds."""
EXAMPLES = """\
fewest compare tiles "1 6 7/5 0 3/4 8 2"
fewest compare tiles --random 3x3 --depth 4,8,12,16 --count 5 --plot study.png
fewest compare ladder --random near,far,unconnected --algorithms bfs,ids,astar -o runs.csv
fewest compare blocks "..o../...../o...." --lines stay --algorithms astar,wastar:1.5,astar:tree
fewest compare solve examples/rush_hour.py --algorithms bfs,ucs
fewest compare tiles --help"""
USUAL_COUNT = 5


def frontend_for(arguments: list[str]) -> Frontend:
    if not arguments or arguments[0] not in PUZZLES:
        parser = options.Parser("compare", ABOUT, EXAMPLES)
        parser.usage = f"%(prog)s {'|'.join(PUZZLES)} ... [options]"
        parser.add_argument(
            "puzzle",
            choices=PUZZLES,
            help=("the kind of puzzle. Give the puzzles as you would to that command"),
        )
        parser.parse_args(arguments[:1])
    name = arguments[0]
    kind = "own" if name == "solve" else name
    module = import_module(f"fewest.cli.frontends.{kind}")
    frontend: type[Frontend] = getattr(module, f"{kind.title()}Frontend")
    parser = options.Parser(f"compare {name}", ABOUT, EXAMPLES)
    parser.usage = f"%(prog)s {frontend.usage} [options]"
    frontend.add_arguments(parser)
    add = parser.add_argument_group("comparison").add_argument
    add(
        "--algorithms",
        metavar="A[:H][:WEIGHT][:tree],...",
        help="the algorithms to run, each with an optional heuristic H and weight. A or H may be "
        "your own function, as FILE.py:NAME (default: those that suit the puzzle)",
    )
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="save a row for each run (.csv or .json), or save the tables (.md)",
    )
    add("--plot", metavar="FILE", help="save charts, as .png, .svg or .pdf")
    add("--metric", type=str.lower, metavar="M", help=f"draw only this chart: {listed(LABELS)}")
    add("--scale", choices=SCALES, default=SCALES[0], help="the scale of the charts (default: log)")
    add("--json", action="store_true", help="print each run as JSON, in place of the tables")
    options.add_limits(parser)
    options.add_many(
        parser,
        frontend.has_batches,
        ("make N runs at a time (default: 1, so that runs do not slow each other)"),
    )
    parser.set_defaults(max_seconds=DEFAULT_SECONDS, jobs=1)
    if "--algorithm" in arguments:
        raise InputError("Here the flag is --algorithms, as in --algorithms bfs,astar.")
    for flag, stray in zip(arguments, arguments[2:], strict=False):
        if flag == "--algorithms" and stray.partition(":")[0].rstrip(",") in ALGORITHMS:
            raise InputError("Join the algorithms with commas, as in --algorithms bfs,astar.")
    return frontend(parser.parse_intermixed_args(arguments[1:]), console.Display())


def main(arguments: list[str]) -> int:
    frontend = frontend_for(arguments)
    args, display = frontend.args, frontend.display
    frontend.check_sources()
    if args.plot:
        canvas.check_target(args.plot)
    if args.metric is not None and metric_named(args.metric) and not args.plot:
        raise InputError("--metric picks a chart. Add --plot FILE, or leave it out.")
    algorithms = None if args.algorithms is None else algorithms_in(args.algorithms)
    export = Export(args.output) if args.output else None
    frontend.prepare()
    each = USUAL_COUNT if args.count is None else args.count
    if args.print:
        print(*frontend.random_lines(each), sep="\n")
        return SOLVED
    status = SOLVED

    def numbered() -> Iterator[tuple[int, Problem[Any, Any]]]:
        nonlocal status
        if args.batch is None and not args.random:
            yield 1, frontend.typed()
            return
        for number, problem in frontend.instances(each):
            if isinstance(problem, BadLine):
                display.clear()
                console.note(f"error: line {problem.line}: {problem.reason}")
                status = BAD_INPUT
            else:
                yield number, problem

    rows: list[Row] = []
    kinds = frontend.random_kinds()
    limits = options.limits_of(args) | {"max_memory": args.max_memory}
    try:
        with cluster_at(args.scheduler) as cluster, display:
            runs = rows_for(
                numbered(), algorithms, limits, cluster, args.jobs, display, goes_on=True
            )
            with closing(runs):
                for row in runs:
                    if kinds:
                        row["kind"] = kinds[(row["number"] - 1) // each]
                    rows.append(row)
                    if row["error"]:
                        display.clear()
                        console.note(
                            f"error: {row['run']}, instance {row['number']}: {row['error']}"
                        )
                        status = BAD_INPUT
                    if export:
                        export.add(row)
                    if args.json:
                        display.clear()
                        console.print_json(row)
                    display.prefix = f"{len(rows):,} runs done; "
                    display.show("comparing")
    except (KeyboardInterrupt, InputError) as ending:
        if not rows:
            raise
        console.note(f"Interrupted after {len(rows):,} runs. {ending}".rstrip())
        status = BAD_INPUT if isinstance(ending, InputError) else INTERRUPTED
    comparison = Comparison(rows)
    if export:
        export.finish(rows)
    if not args.json:
        print(comparison)
    if args.plot and status != INTERRUPTED:
        comparison.plot(args.plot, scale=args.scale, metric=args.metric)
    return status
