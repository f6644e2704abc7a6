"""The state of one pass of translation, and the ways in which compiled code gives up or raises."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, NamedTuple, NoReturn

from fewest.compiler.refusal import Place, Unsupported
from fewest.compiler.runtime.classes import Description
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation.builder import Block, Builder
from fewest.compiler.translation.externals import Externals
from fewest.compiler.translation.facts import Facts
from fewest.compiler.translation.registry import OPERATIONS, Intrinsic
from fewest.compiler.translation.types import RAISED, Value, constant

STOP_ITERATION = "1"  # its number in Facts.exceptions


class DeadEnd(Exception):
    """The block that was being written has ended, and nothing follows on this path."""


class Stop(NamedTuple):
    """A place where compiled code may give up. `lesson` names the fact that would prevent that."""

    place: Place | None
    lesson: Hashable = None


@dataclass(eq=False)
class Frame:
    """A function that is being translated, whether inlined or not."""

    code: CodeType
    home: FunctionType  # It has the globals.
    context: int  # tells this translation of the function from all others
    is_library: bool
    variables: dict[int, Value] = field(default_factory=dict)
    position: Hashable = None
    sites: int = 0  # made at this position
    yields_unordered: bool = False  # It is a generator that goes through a set.
    starts_function: bool = False  # It is not inlined.


@dataclass(eq=False)
class OpenLoop:
    """A loop that is being translated, and what set_order.py needs to know of it."""

    key: Hashable
    user_depth: int
    takes_any_order: bool
    is_advancing: bool = False  # Its header is taking the next item.
    is_unordered: bool = False  # It goes through a set, in no particular order.
    depends_on_order: bool = False
    is_short: bool = False  # It need not use fuel.
    cells: set[Hashable] = field(default_factory=set)  # those that it assigns to
    boundaries: list[Block] = field(default_factory=list)  # where a turn begins, and where it ends


class Catcher(NamedTuple):
    """`deliver` ends the current block with a jump to a handler. With None, Python takes over."""

    deliver: Callable[[Value], None] | None
    only_stop_iteration: bool
    loops: tuple[OpenLoop, ...]


class Translator:
    def __init__(self, facts: Facts, externals: Externals) -> None:
        self.facts, self.externals = facts, externals
        self.declarations: set[str] = set()
        self.definitions: list[str] = []
        self.b = Builder(self.declarations)
        self.frames: list[Frame] = []
        self.loops: tuple[OpenLoop, ...] = ()
        self.all_loops: list[OpenLoop] = []
        self.catchers: list[Catcher] = []
        self.leave: Callable[[], None] | None = None  # returns from a function, with an exception
        self.place: Place | None = None
        self.stops: dict[Stop, int] = {Stop(None): 0}
        self.locals: dict[Hashable, Any] = {}  # what the site of each Local stands for
        self.shared: dict[Hashable, Any] = {}  # functions and tables that are written only once
        self.inlined_size: dict[CodeType, int] = {}
        self.layout: Any = None
        self.emits_early = True
        self.wrap_successor: Value | None = None  # a function that each one goes through

    @property
    def frame(self) -> Frame:
        return self.frames[-1]

    def frames_in_function(self) -> int:
        """How many of Python's frames the function that is being written stands for, here."""
        first = max((at for at, each in enumerate(self.frames) if each.starts_function), default=0)
        return sum(not frame.is_library for frame in self.frames[first:])

    def loops_are_unordered(self) -> bool:
        return any(loop.is_unordered for loop in self.loops)

    def apply(self, name: str, *arguments: Value) -> Value:
        """Does an operation of the registry."""
        entry = OPERATIONS[name]
        if isinstance(entry, Intrinsic):
            return entry.write(self, *arguments)  # type: ignore[no-any-return]
        return self.call(constant(entry), *arguments)

    def call(self, function: Value, *arguments: Value) -> Value:
        return self.apply("call", function, *arguments, constant(()))

    def describe(self, cls: type) -> Description:
        return self.facts.classes.describe(cls)

    def site(self, purpose: Hashable = None) -> int:
        """A number for this point of the translation, which is the same in the next pass."""
        frame = self.frame
        frame.sites += 1
        key = frame.context, frame.position, frame.sites, purpose
        return self.facts.sites.setdefault(key, len(self.facts.sites))

    def refuse(self, reason: str) -> NoReturn:
        raise Unsupported(reason, self.place)

    def stop_number(self, lesson: Hashable = None) -> int:
        return self.stops.setdefault(Stop(self.place, lesson), len(self.stops))

    def native(self, name: str, *arguments: object, kind: str = "i64") -> str:
        """Calls the runtime, which is first told where the program is."""
        if self.b.known.get("stop") != (number := self.stop_number()):
            self.b.known["stop"] = number
            self.b.put("site", number)
        return self.b.call(name, *arguments, kind=kind)

    def exit(self, reason: Reason, lesson: Hashable = None, culprit: str = "0") -> Block:
        """A block that abandons the call, so that Python does it again."""
        b, key = self.b, (int(reason), self.stop_number(lesson), culprit)
        if key not in b.exits:
            current, b.block = b.block, b.new_block()
            b.call("abandon_at", *key, attributes="cold noreturn")
            b.exits[key], b.block = b.block, current
        return b.exits[key]

    def abandon(
        self, reason: Reason = Reason.RARE_CASE, lesson: Hashable = None, culprit: str = "0"
    ) -> NoReturn:
        self.b.jump(self.exit(reason, lesson, culprit))
        raise DeadEnd

    def guard(
        self,
        condition: str,
        reason: Reason = Reason.RARE_CASE,
        lesson: Hashable = None,
        culprit: str = "0",
    ) -> None:
        """Goes on only if the condition holds."""
        if condition == "false":
            self.abandon(reason, lesson, culprit)
        if condition != "true":
            self.b.go_on_if(condition, self.exit(reason, lesson, culprit))

    def can_catch(self) -> bool:
        """Whether compiled code may catch an exception other than StopIteration from here."""
        if any(not catcher.only_stop_iteration for catcher in self.catchers):
            return True
        return self.leave is not None and self.facts.has("catches across calls")

    def require(self, condition: str, exception: type) -> None:
        """Raises an exception unless the condition holds."""
        if not self.can_catch():
            self.guard(condition, Reason.PYTHON_RAISES)
        else:
            self.throw_if(self.b.negate(condition), str(self.facts.exception_number(exception)))

    def pass_on_exception(self) -> None:
        """Raises the exception that a call has left in the Runtime, if there is one."""
        number = self.b.get("exception")
        self.b.put("exception", 0)
        self.throw_if(self.b.compare("ne", number, 0), number)

    def throw_if(self, condition: str, number: str) -> None:
        self.divert_if(condition, lambda: self.throw(number))

    def divert_if(
        self, condition: str, divert: Callable[[], object], is_likely: bool = False
    ) -> None:
        """`divert` writes a path that does not come back."""
        b = self.b
        if condition == "true":
            divert()
            raise DeadEnd
        if condition != "false":
            known, aside, following = b.known, b.new_block(), b.new_block()
            b.branch(condition, aside, following, is_likely)
            b.block, b.known = aside, dict(known)
            with suppress(DeadEnd):
                divert()
            b.block, b.known = following, known

    def fail(self, exception: type = TypeError) -> NoReturn:
        self.throw(str(self.facts.exception_number(exception)))

    def throw(self, number: str) -> NoReturn:
        """Raises the exception with this number. Only its class is kept."""
        for catcher in reversed(self.catchers):
            applies = "true"
            if catcher.only_stop_iteration and number.isdigit():
                applies = str(number == STOP_ITERATION).lower()
            elif catcher.only_stop_iteration:
                applies = self.b.compare("eq", number, STOP_ITERATION)
            self.divert_if(applies, lambda catcher=catcher: self.deliver(catcher, number))  # type: ignore[misc]
        if self.leave is None or not self.facts.has("catches across calls"):
            self.abandon(Reason.PYTHON_RAISES)
        self.note_exit_to(())
        self.b.put("exception", number)
        self.leave()
        raise DeadEnd

    def deliver(self, catcher: Catcher, number: str) -> None:
        if catcher.deliver is None:
            self.abandon(Reason.PYTHON_RAISES)
        self.note_exit_to(catcher.loops)
        catcher.deliver(Value(RAISED, (number,)))

    def note_exit_to(self, outer: tuple[OpenLoop, ...]) -> None:
        for loop in self.loops:
            loop.depends_on_order |= loop not in outer
