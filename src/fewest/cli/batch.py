"""--batch, for every puzzle: a line of output for each line of input, in order."""

from __future__ import annotations

import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import starmap
from select import select
from time import monotonic
from typing import Any

from fewest._system.errors import InputError, counted
from fewest.batch.stream import stream
from fewest.batch.tasks import Task
from fewest.cli import console, options
from fewest.cli.cluster import cluster_at
from fewest.cli.frontends.base import Answer, BadLine, Frontend
from fewest.cli.statuses import BAD_INPUT, EXIT_STATUS, worst
from fewest.search.limits import Limits
from fewest.search.options import Method
from fewest.search.puzzle import domain_of
from fewest.search.solve import solve

FLUSH_EVERY = 0.02  # seconds; a write for each line of text costs a fifth of an easy ladder


def solve_line(problem: Any, line: int, complete: Callable[..., Answer], **chosen: Any) -> Any:
    if problem is None or isinstance(problem, BadLine):
        return problem
    try:
        started = monotonic()
        return complete(problem, solve(problem, **chosen), started=started, **chosen)
    except InputError as error:
        return BadLine(line, str(error))


def input_is_quiet() -> bool:
    if sys.platform == "win32":
        return sys.stdin.isatty()
    return not select([sys.stdin], [], [], 0)[0]


def answer_batch(frontend: Frontend, each: int) -> int:
    args, display = frontend.args, frontend.display
    chosen = options.search_of(args)
    Limits(**options.limits_of(args))  # checks them
    given: deque[Any] = deque()

    def tasks() -> Iterator[Task]:
        checked = False
        for line, problem in frontend.instances(each):
            if not checked and not isinstance(problem, BadLine):
                # A wrong option is one error, not one for each line.
                Method(domain_of(problem), args.algorithm, chosen["heuristic"], weight=args.weight)
                checked = True
            given.append(problem)
            yield problem, {"line": line, "complete": frontend.complete, **chosen}
            if args.batch == "-" and not args.scheduler and input_is_quiet():
                # Whoever writes the lines may be waiting. A task that is no puzzle is taken
                # only after all answers before it have been given.
                yield None, {"line": line, "complete": None}

    tally: Counter[str] = Counter()
    on_screen, next_flush = sys.stdout.isatty(), 0.0
    with cluster_at(args.scheduler) as cluster, display:
        outcomes = stream(solve_line, tasks(), cluster, args.jobs, args.max_memory, display)
        with closing(outcomes):
            for done, outcome in enumerate(filter(None, outcomes), 1):
                if on_screen:
                    display.clear()
                report(frontend, given.popleft(), outcome)
                tally["error" if isinstance(outcome, BadLine) else outcome.result.status] += 1
                if args.batch == "-" or monotonic() > next_flush:
                    sys.stdout.flush()
                    next_flush = monotonic() + FLUSH_EVERY
                display.prefix = f"{done:,} answered; "
                display.show("searching")
    if not tally and args.batch is not None:
        raise InputError("The batch has no puzzles. Put one on each line.")
    if tally and not args.json:
        console.note(", ".join(starmap(tallied, tally.items())) + ".")
    return worst(EXIT_STATUS.get(status, BAD_INPUT) for status in tally)


def tallied(status: str, count: int) -> str:
    if status == "error":
        return counted(count, "error")
    return f"{count:,} {'stopped at a limit' if status == 'limit' else status}"


def report(frontend: Frontend, problem: Any, outcome: Any) -> None:
    if isinstance(outcome, BadLine):
        if frontend.args.json:
            console.print_json({"status": "error", **vars(outcome)})
        else:
            print(f"error: line {outcome.line}: {console.worded(outcome.reason)}")
    elif frontend.args.json:
        frontend.print_json(problem, outcome)
    else:
        outcome = outcome.result
        if outcome.status == "solved":
            text = frontend.one_line(outcome)
        else:
            text = f"{outcome.status}: {console.worded(outcome.reason)}"
        if frontend.args.stats:
            text += (
                f"\texpanded {outcome.expanded}\tgenerated {outcome.generated}"
                f"\tfrontier {outcome.max_frontier}\tseconds {outcome.seconds:.6f}"
            )
        sys.stdout.write(text + "\n")
