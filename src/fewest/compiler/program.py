"""Takes a problem through the stages of the compiler."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from threading import RLock
from time import perf_counter
from typing import Any

from fewest._system.errors import quoted
from fewest.compiler import library
from fewest.compiler.layout import Layout
from fewest.compiler.machine import Machine
from fewest.compiler.operations import entry_points
from fewest.compiler.operations.members import users_method
from fewest.compiler.refusal import Place, Unsupported
from fewest.compiler.runtime.classes import Classes, Kind, Rule, Structure
from fewest.compiler.runtime.explorations import is_exploration
from fewest.compiler.runtime.heap import Heap
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.runtime.snapshots import Snapshot
from fewest.compiler.sampling import Sample
from fewest.compiler.translation import set_order
from fewest.compiler.translation.builder import PREAMBLE
from fewest.compiler.translation.externals import Externals
from fewest.compiler.translation.facts import Facts
from fewest.compiler.translation.translator import Stop, Translator
from fewest.compiler.translation.types import Value, constant
from fewest.search.problem import Problem, defines, has_one_goal
from fewest.search.quotient import Quotient

MOST_PASSES, MOST_LINES = 40, 60_000
HINTED_BUILDS, MOST_BUILDS = 6, 12
WIDENINGS = (
    "<<",
    "*",
    "+",
    "box",
)  # in the order in which they are tried, for an int too large to box
compiling = RLock()


@dataclass
class Code:
    """Machine code, and what it assumes."""

    machine: Machine
    entries: dict[str, int]
    callbacks: dict[tuple[type, str], int]
    stops: list[Stop]
    layout: Layout
    root_count: int
    exceptions: list[type]
    seconds: float


class Program:
    """`anchors` come from `anchors_of`. Hold `compiling` to use it."""

    def __init__(
        self, anchors: list[Any], bounds: tuple[int, ...] | None, earlier: list[Any]
    ) -> None:
        """`earlier` has states of other instances, which the layout should suit too."""
        self.problem: Problem[Any, Any] = anchors[0]
        self.anchors, self.bounds, self.earlier = anchors, bounds, earlier
        self.real = self.problem.inner if isinstance(self.problem, Quotient) else self.problem
        self.classes = Classes(type(self.real).__module__.partition(".")[0])
        self.facts, self.externals = Facts(self.classes), Externals(self.classes, anchors)
        self.roles = roles_of(anchors)
        self.states: list[Any] = [self.problem.start]
        self.layout: Layout | None = None
        self.code: Code
        self.builds = 0
        self.can_improve = False  # It has learnt something since the last build.
        self.seconds_lost = 0.0  # on redoing calls since then, in all searches
        self.refusal: Unsupported | None = None
        self.is_slower = False  # than Python, which it calls too often

    def sample(self) -> Sample:
        """A pass of translation comes first, since code with side effects must not be run."""
        self.translate(Layout(self.facts, self.states, self.bounds))
        self.facts.types.clear()
        before = self.snapshot(self.roots())
        sample = Sample(self.problem)
        if before.has_changed(ignores_defaults=True):
            before.restore()
            raise Unsupported(
                "it changes an attribute of the problem or a global", self.first_place()
            )
        self.states = sample.states + self.earlier
        return sample

    def roots(self) -> list[Any]:
        return [self.externals.values[index] for index in self.externals.roots]

    def snapshot(self, roots: list[Any]) -> Snapshot:
        return Snapshot(roots, self.is_open)

    def is_open(self, thing: Any) -> bool:
        return self.classes.of(thing).kind == Kind.INSTANCE and not is_exploration(type(thing))

    def first_place(self) -> Place | None:
        code = getattr(self.real.successors, "__code__", None)
        return code and Place(code.co_filename, code.co_firstlineno)

    @contextmanager
    def refusing_on_failure(self) -> Iterator[None]:
        """A problem that Python can run is never stopped by a failure to compile it."""
        try:
            yield
        except Unsupported:
            raise
        except RecursionError:
            raise Unsupported("its data is nested too deeply", self.first_place()) from None
        except Exception as error:
            if os.environ.get("FEWEST_DEBUG"):
                raise
            raise Unsupported(
                f"compiling it failed with {quoted(error)}", self.first_place()
            ) from error

    def build(self) -> None:
        started = perf_counter()
        self.builds, self.can_improve, self.seconds_lost = self.builds + 1, False, 0
        if self.builds > HINTED_BUILDS:
            self.facts.set("no hints")
        for _ in range(MOST_PASSES):
            if self.layout is None or self.layout.is_faithful != ("faithful" in self.facts.flags):
                self.layout = Layout(self.facts, self.states, self.bounds)
                continue
            t, callbacks = self.translate(self.layout)
            if not self.facts.is_stale:
                break
        else:
            raise Unsupported("the types of its variables keep changing", self.first_place())
        text = "\n".join([*t.definitions, *sorted(t.declarations), PREAMBLE])
        if text.count("\n") > MOST_LINES:
            raise Unsupported("it is too large", self.first_place())
        machine = Machine(text)
        entries = {role: machine.address(role) for role in self.roles}
        entries.setdefault("predecessors", entries["successors"])
        addresses = {key: machine.address(name) for key, name in callbacks.items()}
        seconds = perf_counter() - started
        self.code = Code(
            machine,
            entries,
            addresses,
            list(t.stops),
            self.layout,
            len(self.externals.roots),
            list(self.facts.exceptions),
            seconds,
        )

    def translate(self, layout: Layout) -> tuple[Translator, dict[tuple[type, str], str]]:
        library.load_for_imported_modules()
        self.facts.start_pass()
        t = Translator(self.facts, self.externals)
        t.layout, t.place = layout, self.first_place()
        t.emits_early = not self.facts.has("moves can change") and not self.has_mutable_states()
        set_order.is_faithful(t)  # The layout relies on it.
        for role in self.roles:
            entry = entry_points.method_entry(role, partial(self.call_for, role))
            entry_points.write_entry(t, role, entry)
        callbacks = {}
        for each in self.classes.in_order:
            for name, rule in (("__eq__", each.equality), ("__hash__", each.hashing)):
                if rule == Rule.BY_METHOD and users_method(t, each.cls, name):
                    callbacks[each.cls, name] = f"{name}{each.number}"
                    entry_points.write_entry(
                        t, callbacks[each.cls, name], entry_points.callback(each.cls, name)
                    )
        set_order.conclude(t)
        return t, callbacks

    def has_mutable_states(self) -> bool:
        """Whether a state may be an object that changes after it has been put in a list."""
        return any(
            each.kind == Kind.INSTANCE and not each.is_immutable and not each.has_identity
            for each in self.classes.in_order
            if not issubclass(each.cls, Problem | Structure)
        )

    def call_for(self, role: str, t: Translator, state: Value) -> tuple[Value, Value]:
        """The function that plays a role, and its argument."""

        def method(owner: Any, name: str) -> Value:
            return t.apply("attribute", constant(owner), constant(name))

        if role == "heuristic" and (heuristic := heuristic_in(self.anchors)) is not None:
            return constant(heuristic), state
        if self.real is self.problem or role in ("is_goal", "heuristic"):
            return method(self.problem, role), state
        # The user's own method emits the moves of a Quotient, so that their labels are dropped.
        t.wrap_successor = method(self.problem, "wrap")
        return method(self.real, role), t.call(method(self.problem, "unwrap"), state)

    def is_worth_building(self) -> bool:
        """Building again waits until a fair share of the time that it takes has been lost."""
        return self.can_improve and self.seconds_lost > self.code.seconds / 4

    def learn(self, heap: Heap, reason: int, stop: Stop) -> None:
        """Notes why a call was abandoned, so that the next build can do better."""
        if self.builds >= MOST_BUILDS:
            return
        if reason == Reason.NEEDS_SET_ORDER:
            self.can_improve |= self.facts.set("faithful")
        elif stop.lesson == ("wide", "box"):
            self.can_improve = self.can_improve or any(
                self.facts.set(("wide", each)) for each in WIDENINGS
            )
        elif reason != Reason.WRONG_GUESS and stop.lesson:
            self.can_improve |= self.facts.set(stop.lesson)
        elif stop.lesson:
            self.can_improve |= self.facts.observe_surprise(stop.lesson, heap.culprit)

    def values_for(self, anchors: list[Any], bounds: tuple[int, ...] | None) -> list[Any] | None:
        """What the program reads from other anchors, if it can serve them."""
        if (type(anchors[0]), len(anchors), bounds, roles_of(anchors)) != (
            type(self.problem),
            len(self.anchors),
            self.bounds,
            self.roles,
        ):
            return None
        return self.externals.values_for(anchors)


def anchors_of(problem: Problem[Any, Any], heuristic: Any) -> list[Any]:
    """The objects that are compiled in: a problem, and a heuristic or the problem that it wraps."""
    second = problem.inner if isinstance(problem, Quotient) else heuristic
    return [problem] if second is None else [problem, second]


def heuristic_in(anchors: list[Any]) -> Any:
    return None if len(anchors) == 1 or isinstance(anchors[0], Quotient) else anchors[1]


def roles_of(anchors: list[Any]) -> list[str]:
    """The methods that are compiled."""
    problem = anchors[0]
    is_needed: dict[str, Callable[[], bool]] = {
        "successors": lambda: True,
        "predecessors": lambda: defines(problem, "predecessors"),
        "is_goal": lambda: not has_one_goal(problem) and defines(problem, "is_goal"),
        "heuristic": lambda: heuristic_in(anchors) is not None or defines(problem, "heuristic"),
    }
    return [role for role, test in is_needed.items() if test()]
