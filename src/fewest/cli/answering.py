"""What `ladder`, `tiles` and `blocks` do alike: solve one instance or a batch, and report."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from fewest._system.errors import InputError, LimitReached
from fewest.cli import console, options
from fewest.cli.frontends.base import Frontend
from fewest.cli.statuses import EXIT_STATUS, INTERRUPTED, SOLVED
from fewest.search.limits import Limits
from fewest.search.options import default_weight
from fewest.search.problem import Problem
from fewest.search.puzzle import domain_of
from fewest.search.result import Result
from fewest.search.solve import solve

ESTIMATE_SECONDS = 2  # for the start's h, in --stats


def parser_for(
    command: str, about: str, examples: str, frontend: type[Frontend], heuristics: str
) -> options.Parser:
    parser = options.Parser(command, about, examples)
    parser.usage = f"%(prog)s {frontend.usage} [options]"
    frontend.add_arguments(parser)
    options.add_search(parser, heuristics)
    options.add_limits(parser)
    options.add_many(parser, frontend.has_batches)
    return parser


def answer(frontend: Frontend) -> int:
    """Answers whatever the arguments ask."""
    args = frontend.args
    frontend.check_sources()
    each = 1 if args.count is None else args.count
    many = frontend.gives_many()
    if many and (args.picture or args.trace or args.tree or args.check_heuristic):
        raise InputError(
            "--picture, --trace, --tree and --check-heuristic work on one puzzle at a time. "
            "Leave them out of a batch."
        )
    if args.scheduler and not many and (args.trace or not frontend.spreads):
        raise InputError("--scheduler is for many puzzles. Add --batch, or --random with --count.")
    if args.picture or args.tree:
        from fewest.lab.canvas import STILLS, check_target

        for path, kinds in ((args.picture, frontend.picture_kinds()), (args.tree, STILLS)):
            if path:
                check_target(path, kinds)
    frontend.prepare()
    if args.print:
        for line in frontend.random_lines(each):
            print(line)
        return SOLVED
    if many:
        from fewest.cli.batch import answer_batch

        return answer_batch(frontend, each)
    return answer_one(frontend, one_instance(frontend))


def one_instance(frontend: Frontend) -> Problem[Any, Any]:
    if not frontend.args.random:
        return frontend.typed()
    line = next(frontend.random_lines(1))
    console.note(line)
    return frontend.parse(line)


def answer_one(frontend: Frontend, problem: Problem[Any, Any]) -> int:
    args = frontend.args
    chosen = options.search_of(args) | {"max_memory": args.max_memory, "jobs": args.jobs}
    if args.check_heuristic:
        from fewest.cli.study.heuristics import check

        return check(frontend, problem, chosen)
    if args.tree:
        from fewest.cli.study.tracing import draw_tree

        draw_tree(frontend, problem, chosen)
    with frontend.display as display:
        started = monotonic()
        result = searched(problem, chosen | {"progress": display}, frontend)
        answer = frontend.complete(problem, result, started=started, progress=display, **chosen)
    result = answer.result
    if args.json:
        frontend.print_json(problem, answer)
    elif result.status == "solved":
        frontend.show(problem, answer)
        if result.limit is not None and result.reason:
            console.note(result.reason)
    elif result.status == "unsolvable" or frontend.is_hopeless(problem):
        console.note(f"{result.reason}")
        frontend.show_fallback(problem)
    else:
        bound = (
            f" No solution costs less than {result.lower_bound:.15g}." if result.lower_bound else ""
        )
        console.note(f"{result.reason}{bound}")
    asked = getattr(chosen["heuristic"], "__name__", chosen["heuristic"])
    if asked not in (None, result.heuristic) and args.algorithm != "auto":
        console.note(f"Note: --heuristic was ignored, because {result.algorithm} does not use it.")
    if args.weight is not None and default_weight(result.algorithm) is None:
        console.note(f"Note: --weight was ignored, because {result.algorithm} does not use it.")
    if args.width is not None and result.algorithm != "beam":
        console.note(f"Note: --width was ignored, because {result.algorithm} does not use it.")
    if args.stats:
        console.note(statistics(problem, result, chosen))
    if args.picture and answer.result.status == "solved":
        frontend.draw(problem, answer, args.picture)
    # Showing an answer may itself have reached a limit.
    return INTERRUPTED if answer.limit == "cancelled" else EXIT_STATUS[answer.result.status]


def searched(
    problem: Problem[Any, Any], chosen: dict[str, Any], frontend: Frontend
) -> Result[Any, Any]:
    run: Callable[..., Result[Any, Any]] = solve
    if frontend.args.trace:
        from fewest.cli.study.tracing import traced

        run = partial(traced, frontend=frontend)
    if chosen["algorithm"] != "anytime" and not frontend.args.scheduler:
        return run(problem, **chosen)

    from contextlib import ExitStack

    from fewest.cli.cluster import cluster_at
    from fewest.cli.interrupts import interrupt_as_cancel

    with ExitStack() as stack:
        if frontend.args.scheduler:
            chosen["executor"] = stack.enter_context(cluster_at(frontend.args.scheduler))
        if chosen["algorithm"] == "anytime":
            chosen["cancel"] = stack.enter_context(interrupt_as_cancel())
        return run(problem, **chosen)


def statistics(problem: Problem[Any, Any], result: Result[Any, Any], chosen: dict[str, Any]) -> str:
    domain = domain_of(problem)
    h = chosen["heuristic"]
    if not callable(h):
        heuristic = domain.heuristic(h, result.algorithm, False)
        h = heuristic.function or heuristic.name
    limits = Limits(max_seconds=ESTIMATE_SECONDS, max_memory=chosen["max_memory"])
    try:
        measure = h if callable(h) or not h else domain.own_space(h, limits).measure
        estimate = h and f"{measure(problem.start):g} ({getattr(h, '__name__', h)})"
    except (ValueError, TypeError, LimitReached):  # too large a board, or no number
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
