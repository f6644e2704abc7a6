"""--check: the verdict on a user's own solution, or on one for each line of a batch."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from fewest._system.errors import InputError, counted
from fewest._system.files import named
from fewest.cli import console, options
from fewest.cli.frontends.base import Frontend, batch_lines
from fewest.cli.statuses import BAD_INPUT, LIMIT, SOLVED, UNSOLVABLE, worst
from fewest.search.problem import Problem
from fewest.search.solve import solve


class Verdict(NamedTuple):
    kind: str
    status: int
    text: str
    fields: dict[str, Any]
    note: str | None = None  # for standard error


def rejected(moves: int, step: int | None, reason: str) -> Verdict:
    text = f"{'Not a solution' if step is None else f'Not legal at step {step}'}: {reason}"
    fields = {"legal": False, "step": step, "reason": reason, "depth": moves, "shortest": None}
    return Verdict("wrong", UNSOLVABLE, text, fields)


def compared_with_shortest(frontend: Frontend, moves: int, problem: Problem[Any, Any]) -> Verdict:
    args, limits = frontend.args, options.limits_of(frontend.args)
    with frontend.display as display:
        best = solve(
            problem, max_memory=args.max_memory, jobs=args.jobs, progress=display, **limits
        )
    if best.depth is None:
        kind, text = (
            "legal",
            f"Legal: {counted(moves, 'move')}. The shortest is not known. {best.reason}",
        )
    elif moves == best.depth:
        kind, text = "shortest", f"Legal, and as short as can be: {counted(moves, 'move')}."
    else:
        kind, text = (
            "longer",
            f"Legal: {counted(moves, 'move')}, {moves - best.depth} more than the shortest, ",
        )
        text += f"such as:\n{frontend.example(best)}"
    fields = {
        "legal": True,
        "step": None,
        "reason": best.reason,
        "depth": moves,
        "shortest": best.depth,
    }
    return Verdict(kind, LIMIT if best.limit else SOLVED, text, fields)


def announce(frontend: Frontend, verdict: Verdict) -> int:
    if frontend.args.json:
        console.print_json(verdict.fields)
    else:
        print(console.worded(verdict.text), flush=bool(verdict.note))
        if verdict.note:
            console.note(verdict.note)
    return verdict.status


def check_batch(frontend: Frontend, judge: Callable[[str | None, str], Verdict]) -> int:
    """`judge` takes an instance's line, or None, and an answer."""
    tally, statuses = Counter[str](), []
    for number, instance, answer in answers_in_batch(frontend):
        try:
            verdict = judge(instance, answer)
            verdict = verdict._replace(fields={"line": number} | verdict.fields)
        except InputError as error:
            fields = {"status": "error", "line": number, "reason": str(error)}
            verdict = Verdict("unreadable", BAD_INPUT, f"error: {error}", fields)
        text = f"line {number}: {verdict.text}".replace("\n", " ")
        statuses.append(announce(frontend, verdict._replace(text=text)))
        tally[verdict.kind] += 1
    if not tally:
        raise InputError("The batch has no answers. Put one on each line.")
    console.tell(frontend.notes, named(frontend.args.batch))
    if not frontend.args.json:
        console.note(", ".join(f"{count:,} {kind}" for kind, count in tally.items()) + ".")
    return worst(statuses)


def answers_in_batch(frontend: Frontend) -> Iterator[tuple[int, str | None, str]]:
    """A file after --check has an answer for each instance of the batch. Otherwise the batch has
    the answers."""

    def lines_of(path: str, has_instances: bool) -> list[tuple[int, str]]:
        lines: list[tuple[int, str]] = []
        for number, line in batch_lines(path):
            if frontend.is_comment(line):
                frontend.notes.add("Left out {} comment(s)", line)
            elif has_instances and not lines and frontend.is_header(line):
                frontend.notes.add("Left out {} header line", line)
            else:
                lines.append((number, line))
        return lines

    args = frontend.args
    lines = lines_of(args.batch, bool(args.check) or not args.typed)
    if not args.check:
        yield from ((number, None, line) for number, line in lines)
        return
    if args.check != "-" and not os.path.isfile(args.check):
        raise InputError(
            "With --batch, give --check a file that has one answer on each line, or give it no "
            "value."
        )
    answers = lines_of(args.check, False)
    if len(answers) != len(lines):
        raise InputError(
            f"The batch has {counted(len(lines), 'line')}, and {named(args.check)} has "
            f"{counted(len(answers), 'answer')}. Give one answer for each."
        )
    for (number, instance), (_, answer) in zip(lines, answers, strict=True):
        yield number, instance, answer
