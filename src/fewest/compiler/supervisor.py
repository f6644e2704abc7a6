"""Decides what to do when compiled code abandons calls: learn, compile again, or leave it to Python."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import perf_counter
from typing import Any

from fewest._system.errors import LimitReached
from fewest._system.memory import process_memory
from fewest.compiler.program import Code, Program, compiling, recent
from fewest.compiler.refusal import Unsupported
from fewest.compiler.runtime.heap import Heap
from fewest.compiler.runtime.loans import Abandoned
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.runtime.snapshots import Snapshot
from fewest.compiler.runtime.space import JitSpace
from fewest.compiler.sampling import Sample, watched
from fewest.search.limits import Limits

MOST_LAYOUTS = 2  # for one class; after that, a layout must suit all the instances so far
WATCHED_REDOS = 64  # Watching makes Python several times slower.
LONG_STREAK, MOST_SKIPPED = 8, 256
EXPLANATIONS = {
    Reason.WRITES_FROZEN: "it changes a state, an attribute of the problem or a global",
    Reason.TOO_LARGE: "it needs very deep recursion, or very large values",
    Reason.PYTHON_RAISES: "it catches an exception that only Python can raise",
}


class Supervisor:
    """Looks after one search. `code` is None once Python is to do all the rest."""

    def __init__(self, program: Program, anchors: list[Any], values: list[Any], limits: Limits) -> None:
        self.program, self.anchors, self.values, self.limits = program, anchors, values, limits
        self.classes = program.classes
        self.code: Code | None = program.code
        self.roots = [values[index] for index in program.externals.roots]
        self.before: Snapshot | None = None
        self.started = perf_counter()
        self.redos = self.streak = self.last_call = 0
        self.needs_watching = self.can_improve = False
        self.seconds_lost = self.seconds_verifying = 0.0

    def hear(self, heap: Heap, reason: int, stop: int, call: int) -> tuple[Code | None, int]:
        """Hears of an abandoned call. Returns the code to go on with, and how many calls should go
        straight to Python. Compiling again waits until as much time has been lost as it takes."""
        assert self.code is not None
        self.redos += 1
        self.needs_watching = reason == Reason.TOO_LARGE or self.redos <= WATCHED_REDOS
        self.streak = self.streak + 1 if self.last_call else 0
        with compiling:
            self.can_improve |= self.program.learn(heap, reason, self.code.stops[stop])
            is_outdated = self.program.code is not self.code and self.suits(self.program.code)
            if is_outdated or (self.can_improve and self.seconds_lost > self.code.seconds / 2):
                self.improve(is_outdated)
        return self.code, 0

    def suits(self, code: Code) -> bool:
        """The states that the search holds are in the layout that it began with."""
        return self.code is not None and code.layout is self.code.layout

    def improve(self, is_built: bool) -> None:
        self.can_improve, self.seconds_lost = False, 0
        with suppress(Unsupported):
            if not is_built:
                self.program.build()
            values = self.program.values_for(self.anchors, self.program.bounds)
            if values is not None and self.suits(self.program.code):
                self.code, self.values, self.before = self.program.code, values, None
                self.roots = [values[index] for index in self.program.externals.roots]

    @contextmanager
    def redoing(self, heap: Heap) -> Iterator[None]:
        """Surrounds a call that Python does. That may change what the machine code has copies of."""
        started, memory = perf_counter(), process_memory() if self.needs_watching else 0

        def check() -> None:
            self.limits.check()
            growth = max(process_memory() - memory, 0)
            self.limits.budget.reserve(growth)
            self.limits.budget.reserve(-growth)

        if self.before is None:
            with compiling:
                self.before = self.program.snapshot(self.values)
        with watched(check) if self.needs_watching else nullcontext():
            yield
        self.needs_watching, ended = False, perf_counter()
        with compiling:
            has_changed = self.program.externals.has_changed(self.values)
        if has_changed or self.before.has_changed(ignores_defaults=True):
            self.code = None
        else:
            heap.add_defaults()
        now = perf_counter()
        self.seconds_lost += now - started
        self.seconds_verifying += now - ended


def supervisor_for(anchors: list[Any], bounds: tuple[int, ...] | None, limits: Limits) -> Supervisor | None:
    """None if Python is faster."""
    with compiling:
        program, values = program_for(anchors, bounds)
        return None if program.is_slower else Supervisor(program, anchors, values, limits)


def program_for(anchors: list[Any], bounds: tuple[int, ...] | None) -> tuple[Program, list[Any]]:
    """Compiles, unless an earlier program will do. Returns it with the values that it reads, or
    raises Unsupported."""
    with compiling:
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
                prepare(program)
            except Unsupported as refusal:
                program.refusal = refusal
            except (Abandoned, RecursionError):
                import os, traceback
                if os.environ.get('V'): traceback.print_exc()
                program.refusal = Unsupported("its data is too large, or is nested too deeply", program.first_place())
            recent.appendleft(program)
            values = program.externals.values
        if program.refusal:
            raise Unsupported(program.refusal.reason, program.refusal.place)
        return program, list(values)


def prepare(program: Program) -> None:
    """Builds it, and tries it on the sample, until it has nothing more to learn from that."""
    sample = program.sample()
    can_improve = True
    while can_improve:
        program.build()
        supervisor = Supervisor(program, program.anchors, program.externals.values, limits := Limits(max_seconds=1))
        space = JitSpace(program.problem, None, supervisor, limits)
        failures: Counter[tuple[int, int]] = Counter()
        can_improve, started = False, perf_counter()
        with suppress(LimitReached):  # The sample has not tried the other methods.
            for state in sample.expanded:
                if failure := space.rehearse(state):
                    failures[failure] += 1
                    can_improve |= program.learn(space.heap, failure[0], program.code.stops[failure[1]])
    if 2 * failures.total() > len(sample.expanded) and not raises_in_python(program, sample):
        [((reason, stop), _)] = failures.most_common(1)
        explanation = EXPLANATIONS.get(Reason(reason), "Python would have to do most of its work again")
        raise Unsupported(explanation, program.code.stops[stop].place or program.first_place())
    if space.heap.python_calls and not failures:
        seconds, started = perf_counter() - started, perf_counter()
        run_in_python(program, sample)
        program.is_slower = seconds > perf_counter() - started and is_slower_when_warm(program, space, sample)


def run_in_python(program: Program, sample: Sample) -> None:
    functions = [getattr(program.problem, role) for role in program.roles]
    functions[-1] = program.anchors[1] if len(program.anchors) > 1 else functions[-1]
    for state in sample.expanded:
        for role, function in zip(program.roles, functions, strict=True):
            result = function(state)
            if role.endswith("cessors"):
                {step[1] for step in result}


def raises_in_python(program: Program, sample: Sample) -> bool:
    """If it does, the search should meet the error, and not a warning about compiling."""
    before = program.snapshot(program.externals.values)
    try:
        run_in_python(program, sample)
    except Exception:
        return True
    finally:
        if before.has_changed(ignores_defaults=True):
            before.restore()
    return False


def is_slower_when_warm(program: Program, space: JitSpace, sample: Sample) -> bool:
    """The memo may have learnt the calls of Python that the first states needed."""
    return space.heap.python_calls > len(sample.expanded)
