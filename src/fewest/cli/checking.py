"""--check: the verdict on a user's own solution."""

from __future__ import annotations

from typing import Any

from fewest._system.errors import counted
from fewest.cli import console, options
from fewest.cli.frontends.base import Frontend
from fewest.cli.statuses import LIMIT, SOLVED, UNSOLVABLE
from fewest.search.problem import Problem
from fewest.search.solve import solve


def reject(frontend: Frontend, moves: int, step: int | None, reason: str) -> int:
    text = f"{'Not a solution' if step is None else f'Not legal at step {step}'}: {reason}"
    announce(frontend, text, legal=False, step=step, reason=reason, depth=moves, shortest=None)
    return UNSOLVABLE


def compare_with_shortest(frontend: Frontend, moves: int, problem: Problem[Any, Any]) -> int:
    args, limits = frontend.args, options.limits_of(frontend.args)
    with frontend.display as display:
        best = solve(
            problem, max_memory=args.max_memory, jobs=args.jobs, progress=display, **limits
        )
    if best.depth is None:
        text = f"Legal: {counted(moves, 'move')}. The shortest is not known. {best.reason}"
    elif moves == best.depth:
        text = f"Legal, and as short as can be: {counted(moves, 'move')}."
    else:
        text = f"Legal: {counted(moves, 'move')}, {moves - best.depth} more than the shortest, "
        text += f"such as:\n{frontend.example(best)}"
    reason = best.reason or None
    announce(frontend, text, legal=True, step=None, reason=reason, depth=moves, shortest=best.depth)
    return LIMIT if best.limit else SOLVED


def announce(frontend: Frontend, text: str, **fields: object) -> None:
    if frontend.args.json:
        console.print_json(fields)
    else:
        print(console.worded(text))
