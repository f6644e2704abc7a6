"""Finds a Program for a problem: one that is already built, or a new and rehearsed one."""

from __future__ import annotations

from collections import Counter, deque
from contextlib import suppress
from time import perf_counter
from typing import Any

from fewest._system.errors import InputError, LimitReached
from fewest.compiler.program import Program, compiling, heuristic_in
from fewest.compiler.refusal import Unsupported
from fewest.compiler.runtime.space import JitSpace
from fewest.compiler.sampling import watched
from fewest.compiler.supervisor import Supervisor, explanation
from fewest.search.limits import Limits

MOST_LAYOUTS = 2  # for one class; after that, a layout must suit all the instances so far
REHEARSAL_SECONDS = 1  # The sample has not tried is_goal or the heuristic, which may never end.
recent: deque[Program] = deque(maxlen=64)


def supervisor_for(
    anchors: list[Any], bounds: tuple[int, ...] | None, limits: Limits
) -> Supervisor | None:
    """For a new search. None if Python is faster. Raises Unsupported."""
    with compiling:
        program, values = program_for(anchors, bounds)
        return None if program.is_slower else Supervisor(program, anchors, values, limits)


def program_for(anchors: list[Any], bounds: tuple[int, ...] | None) -> tuple[Program, list[Any]]:
    """Returns it with the values that it reads from outside. Hold `compiling`."""
    start, unsuited = anchors[0].start, []
    for program in recent:
        if (values := program.values_for(anchors, bounds)) is not None:
            if program.refusal or bounds or program.code.layout.root.holds(start):
                break
            unsuited.append(program)
    else:
        earlier = [state for each in unsuited for state in each.states[::8]]
        program = Program(anchors, bounds, earlier if len(unsuited) >= MOST_LAYOUTS else [])
        try:
            with program.refusing_on_failure():
                prepare(program)
        except Unsupported as refusal:
            program.refusal = refusal
        recent.appendleft(program)
        values = program.externals.values
    if program.refusal:
        raise Unsupported(program.refusal.reason, program.refusal.place)
    return program, list(values)


def prepare(program: Program) -> None:
    """Builds it, and tries it on a sample, until it has nothing more to learn from that."""
    sample = program.sample()
    while True:
        program.build()
        rehearsal = Rehearsal(program, program.anchors, sample.expanded)
        if not program.can_improve:
            break
    if 2 * rehearsal.failures.total() > len(sample.expanded):
        # If Python raises too, the search should meet that error, and not a warning.
        if python_seconds(program, sample.expanded) is not None:
            raise explanation(program.code, *rehearsal.failures.most_common(1)[0][0])
    elif rehearsal.calls_python and not rehearsal.failures:
        seconds = python_seconds(program, rehearsal.timed)
        program.is_slower = seconds is not None and seconds < rehearsal.seconds


class Rehearsal:
    """Runs the machine code on a sample. The second half is timed, when the memo is warm."""

    def __init__(self, program: Program, anchors: list[Any], states: list[Any]) -> None:
        limits = Limits(max_seconds=REHEARSAL_SECONDS)
        supervisor = Supervisor(
            program,
            anchors,
            program.values_for(anchors, program.bounds) or program.externals.values,
            limits,
        )
        self.program, self.space = program, JitSpace(anchors[0], None, supervisor, limits)
        self.failures: Counter[tuple[int, int]] = Counter()
        half = len(states) // 2
        self.timed = states[half:]
        self.run(states[:half])
        calls, started = self.space.heap.python_calls, perf_counter()
        self.run(self.timed)
        self.seconds = perf_counter() - started
        self.calls_python = self.space.heap.python_calls - calls > len(self.timed)

    def run(self, states: list[Any]) -> None:
        with suppress(LimitReached, InputError):  # A state may be out of `bounds`.
            for state in states:
                if failure := self.space.rehearse(state):
                    self.failures[failure] += 1
                    stop = self.program.code.stops[failure[1]]
                    self.program.learn(self.space.heap, failure[0], stop)


def python_seconds(program: Program, states: list[Any]) -> float | None:
    """How long Python takes for the same calls, or None if it raises or does not end."""
    functions = {role: getattr(program.problem, role) for role in program.roles}
    if (heuristic := heuristic_in(program.anchors)) is not None:
        functions["heuristic"] = heuristic

    def run() -> None:
        for state in states:
            for role, function in functions.items():
                result = function(state)
                if role in ("successors", "predecessors"):
                    hash(tuple(step[1] for step in result))

    before = program.snapshot(program.roots())
    try:
        with watched(Limits(max_seconds=REHEARSAL_SECONDS).check):
            run()
        started = perf_counter()
        run()
    except Exception:
        return None
    finally:
        if before.has_changed(ignores_defaults=True):
            before.restore()
    return perf_counter() - started
