"""Decides what to do when compiled code needs Python: learn, compile again, or give up."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from time import perf_counter
from typing import Any

from fewest._system.errors import warn
from fewest._system.memory import process_memory
from fewest.compiler.program import Code, Program, compiling
from fewest.compiler.refusal import Unsupported
from fewest.compiler.runtime.heap import Heap
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.runtime.snapshots import Snapshot
from fewest.compiler.runtime.space import LEAST_WASTE
from fewest.compiler.sampling import watched
from fewest.search.limits import Limits

WATCHED_REDOS = 64  # Watching makes Python several times slower, so later redos are trusted.
EXPLANATIONS = {
    Reason.WRITES_FROZEN: "it changes a state, an attribute of the problem or a global",
    Reason.TOO_LARGE: "it needs very deep recursion, or very large values",
    Reason.PYTHON_RAISES: "it catches an exception that only Python can raise",
    Reason.NEEDS_SET_ORDER: "it depends on the order of a set",
}


def explanation(code: Code, reason: int, stop: int) -> Unsupported:
    """For calls that are abandoned again and again."""
    text = EXPLANATIONS.get(Reason(reason), "it keeps meeting values that only Python can handle")
    return Unsupported(text, code.stops[stop].place)


class Supervisor:
    """Looks after one search. `code` is None once Python is to do all the rest."""

    def __init__(
        self, program: Program, anchors: list[Any], values: list[Any], limits: Limits
    ) -> None:
        self.program, self.anchors, self.values, self.limits = program, anchors, values, limits
        self.classes = program.classes
        self.code: Code | None = program.code
        self.before: Snapshot | None = None
        self.redos = 0
        self.last_stop = 0, 0
        self.redo_started = self.seconds_redoing = self.seconds_wasted = 0.0

    def roots(self) -> list[Any]:
        with compiling:
            reads = list(self.program.externals.roots)
        return [self.values[index] for index in reads[: self.code.root_count if self.code else 0]]

    def hear(self, heap: Heap, reason: int, stop: int, finished: int) -> Code | None:
        """Hears of an abandoned call, after so many finished ones. Returns the code to go on with.

        It gives up once abandoned calls have wasted more time than finished ones have saved.
        """
        assert self.code is not None
        self.redo_started, self.last_stop = perf_counter(), (reason, stop)
        with compiling:
            self.program.learn(heap, reason, self.code.stops[stop])
            is_built = self.program.code is not self.code and self.suits(self.program.code)
            if is_built or self.program.is_worth_building():
                self.improve(is_built)
                return self.code
        saved = finished * self.seconds_redoing / max(self.redos, 1)
        if not self.program.can_improve and self.seconds_wasted > max(saved, LEAST_WASTE):
            self.give_up(explanation(self.code, reason, stop))
        return self.code

    def suits(self, code: Code) -> bool:
        """The states that the search holds are in the layout that it began with."""
        return self.code is not None and code.layout is self.code.layout

    def improve(self, is_built: bool) -> None:
        with suppress(Unsupported), self.program.refusing_on_failure():
            if not is_built:
                self.program.build()
            values = self.program.values_for(self.anchors, self.program.bounds)
            if values is not None and self.suits(self.program.code):
                self.code, self.values, self.before = self.program.code, values, None
        self.redo_started = perf_counter()

    def give_up(self, why: Unsupported) -> None:
        self.code = None
        warn(f"The rest of this search runs in Python, because {why}.")

    @contextmanager
    def redoing(self, heap: Heap) -> Iterator[None]:
        """Surrounds a call that Python does again. It may never end, and it may change something
        that the machine code has a copy of."""
        assert self.code is not None
        self.redos += 1
        is_watched = self.last_stop[0] == Reason.TOO_LARGE or self.redos <= WATCHED_REDOS
        memory = process_memory() if is_watched else 0

        def check() -> None:
            self.limits.check()
            growth = max(process_memory() - memory, 0)
            self.limits.budget.reserve(growth)
            self.limits.budget.reserve(-growth)

        if self.before is None:
            self.before = self.program.snapshot(self.roots())
        started = perf_counter()
        with watched(check) if is_watched else nullcontext():
            yield
        seconds = perf_counter() - started
        if self.program.externals.has_changed(self.values) or self.before.has_changed(
            ignores_defaults=True
        ):
            self.give_up(explanation(self.code, Reason.WRITES_FROZEN, self.last_stop[1]))
        heap.add_defaults()
        lost = perf_counter() - self.redo_started
        self.seconds_redoing += seconds
        self.program.seconds_lost += lost
        self.seconds_wasted += lost - seconds
