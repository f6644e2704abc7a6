"""Translates a call of a function in Python: it binds the arguments, and then inlines the body.

A function that is recursive, or large and often called, becomes a function of its own instead.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from inspect import CO_GENERATOR, CO_VARARGS, CO_VARKEYWORDS
from types import CodeType, FunctionType

from fewest.compiler.reading.bytecode import read, variable_names
from fewest.compiler.reading.flow import Body
from fewest.compiler.reading.moves import read_emitting
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import Action, Arrival, meet
from fewest.compiler.translation.builder import Builder
from fewest.compiler.translation.control import Variables, Walk
from fewest.compiler.translation.translator import DeadEnd, Frame, Translator
from fewest.compiler.translation.types import (
    ANY,
    NEVER,
    Const,
    Local,
    Record,
    Ref,
    Type,
    Value,
    constant,
    hint_of,
    leaves_of,
    widened,
)
from fewest.compiler.translation.values import box, coerce, make_tuple, unbox

MOST_INLINED = 600  # lines of IR for all the copies of one function
MOST_NESTED = 60
NOT_IMPLEMENTED = constant(NotImplemented)


@dataclass
class Arguments:
    """`more` and `more_named` are a tuple and a dict whose lengths are not yet known."""

    positional: list[Value]
    named: dict[str, Value]
    more: Value | None = None
    more_named: Value | None = None

    def after(self, first: Value) -> Arguments:
        return Arguments([first, *self.positional], self.named, self.more, self.more_named)


@dataclass
class Callee:
    """`default` finds one by a parameter's name, or by its position from the end."""

    code: CodeType
    home: FunctionType
    cells: list[Value]
    default: Callable[[int | str], Value | None]

    @property
    def is_library(self) -> bool:
        return (self.home.__module__ or "").startswith("fewest.compiler.")


@lru_cache(maxsize=2048)
def body_of(code: CodeType, file: str, emitting: bool = False, emits_early: bool = False) -> Body:
    """Equal code from two files has two bodies, since messages name the file."""
    return read_emitting(code, emits_early) if emitting else read(code)


def bind(t: Translator, callee: Callee, arguments: Arguments) -> Variables | None:
    """The value of each parameter and free variable, or None if the arguments do not fit."""
    code, positional, named = callee.code, list(arguments.positional), dict(arguments.named)
    count, names = code.co_argcount, code.co_varnames
    more, has_star = arguments.more, bool(code.co_flags & CO_VARARGS)
    if more and (len(positional) < count or not has_star):
        wanted = sum(name not in named for name in names[len(positional) : count])
        if has_star or callee.default(-1):
            return None
        positional += t.apply("unpack", more, constant(wanted)).items
        more = None
    if len(positional) > count and not has_star:
        return None
    variables = dict(enumerate(positional[:count]))
    for index in range(len(variables), count + code.co_kwonlyargcount):
        value = named.pop(names[index], None) if index >= code.co_posonlyargcount else None
        value = value or callee.default(index - count if index < count else names[index])
        if value is None:
            return None
        variables[index] = value
    if has_star:
        extra = make_tuple(t, positional[count:])
        if more:
            extra = t.apply("binary", extra, more, constant("+")) if positional[count:] else more
        variables[len(variables)] = extra
    if not code.co_flags & CO_VARKEYWORDS:
        if named or arguments.more_named:
            return None
    elif arguments.more_named or set(named) & set(names[code.co_posonlyargcount : count]):
        return None
    else:
        pairs = [each for name, value in named.items() for each in (constant(name), value)]
        variables[len(variables)] = t.apply("dict", *pairs)
    first_free = len(variable_names(code)) - len(callee.cells)
    return variables | dict(enumerate(callee.cells, first_free))


def invoke(
    t: Translator,
    callee: Callee,
    variables: Variables,
    fallback: Action | None = None,
    emitting: bool = False,
) -> Value:
    """Calls a function. Where it returns NotImplemented, `fallback` gives the result."""
    code = callee.code
    is_recursive = not callee.is_library and any(frame.code is code for frame in t.frames)
    if len(t.frames) > MOST_NESTED:
        t.refuse("its calls are nested too deeply")
    if emitting and not is_recursive and not callee.is_library:
        inline(t, callee, body_of(code, code.co_filename, True, t.emits_early), variables)
        return constant(())
    if code.co_flags & CO_GENERATOR:
        return t.apply("generator", constant((callee, variables)))
    if is_recursive:
        t.facts.set(("recursive", code))
    is_large = (
        t.inlined_size.get(code, 0) > MOST_INLINED and not fallback and not t.loops_are_unordered()
    )
    if not callee.is_library and (
        t.facts.has(("recursive", code))
        or (is_large and not any(has_local(each.type) for each in variables.values()))
    ):
        return call_outlined(t, callee, variables)
    return inline(t, callee, body_of(code, code.co_filename), variables, fallback)


def inline(
    t: Translator, callee: Callee, body: Body, variables: Variables, fallback: Action | None = None
) -> Value:
    frame = Frame(callee.code, callee.home, t.site(callee.code), callee.is_library, variables)
    before = t.b.count
    returns = Walk(t, frame, body).run()
    t.inlined_size[callee.code] = t.inlined_size.get(callee.code, 0) + t.b.count - before
    declined = [each for each in returns if fallback and each[1][0] == NOT_IMPLEMENTED]
    if fallback and declined:
        returns = [each for each in returns if each not in declined]
        with suppress(DeadEnd):
            meet(t, declined)
            result = fallback()
            if result.type == ANY and returns and callee.is_library:  # It is likely to be alike.
                result = unbox(t, result.leaf, hint_of(*(value.type for _, [value] in returns)))
            returns.append((t.b.block, [result]))
    return meet(t, returns)[0]


def has_local(kind: Type) -> bool:
    return isinstance(kind, Local) or (isinstance(kind, Record) and any(map(has_local, kind.items)))


def passed(t: Translator, value: Value) -> Type:
    """The type with which a value goes to another function of the IR, or comes back."""
    if has_local(value.type):
        box(t, value)  # which moves it to the heap in the next pass
        raise DeadEnd
    return unborn(widened(value.type))


def unborn(kind: Type) -> Type:
    if isinstance(kind, Record):
        return Record(kind.cls, tuple(map(unborn, kind.items)))
    return (
        Ref(kind.cls, kind.element, kind.value, kind.sites, kind.items)
        if isinstance(kind, Ref)
        else kind
    )


def specialise(
    t: Translator, callee: Callee, variables: Variables, site: int | None = None
) -> tuple[Hashable, Variables]:
    """The key of the one function that serves such calls, and the arguments in its types."""
    kinds = {register: passed(t, value) for register, value in variables.items()}
    code_arguments = [
        each for each in kinds.values() if isinstance(each, Const) and each.value is not None
    ]
    key = callee.code, id(callee.home), site, *code_arguments
    for register, kind in kinds.items():
        t.facts.learn((key, register), kind)
    arguments = {
        register: coerce(t, value, t.facts.recall((key, register)))
        for register, value in variables.items()
    }
    return key, arguments


@contextmanager
def new_function(t: Translator, frame: str | None = None) -> Iterator[Builder]:
    """Sets the function that is being written aside, while another is."""
    outer = t.b, t.loops, t.catchers, t.leave
    t.b, t.loops, t.catchers, t.leave = Builder(t.declarations, frame), (), [], None
    try:
        yield t.b
    finally:
        t.b, t.loops, t.catchers, t.leave = outer


def own_frame(t: Translator, key: Hashable, callee: Callee, variables: Variables) -> Frame:
    context = t.facts.sites.setdefault(key, len(t.facts.sites))
    return Frame(
        callee.code, callee.home, context, callee.is_library, variables, starts_function=True
    )


def structure(kind: Type) -> str:
    return f"{{{', '.join(leaves_of(kind))}}}"


def call_outlined(t: Translator, callee: Callee, variables: Variables) -> Value:
    key, arguments = specialise(t, callee, variables)
    if ("function", key) not in t.shared:
        t.shared["function", key] = f"@f{len(t.shared)}"
        write_function(t, key, callee, arguments)
    set_order.note_change(t, None)  # It may change anything.
    b, result = t.b, t.facts.recall((key, "result"))
    operands = [
        f", {kind} {leaf}"
        for each in arguments.values()
        for kind, leaf in zip(leaves_of(each.type), each.leaves, strict=True)
    ]
    with deeper(t):
        returned = b.op(
            f"call {structure(result)} {t.shared['function', key]}(ptr %rt{''.join(operands)})"
        )
    if result == NEVER:
        raise DeadEnd
    count = len(leaves_of(result))
    return Value(
        result,
        tuple(b.op(f"extractvalue {structure(result)} {returned}, {at}") for at in range(count)),
    )


@contextmanager
def deeper(t: Translator, catches_stop_iteration: bool = True) -> Iterator[None]:
    """Surrounds a call that may recurse, or come back with an exception."""
    b, before = t.b, t.b.get("calls_left")
    b.put("calls_left", b.op(f"sub i64 {before}, {max(t.frames_in_function(), 1)}"))
    t.native("check_depth")
    yield
    b.known.pop("stop", None)
    b.put("calls_left", before)
    if any(
        each.deliver and (catches_stop_iteration or not each.only_stop_iteration)
        for each in t.catchers
    ):
        t.facts.set("catches across calls")
    if t.facts.has("catches across calls"):
        t.pass_on_exception()


def write_function(t: Translator, key: Hashable, callee: Callee, arguments: Variables) -> None:
    with new_function(t) as b:
        variables = {
            register: Value(each.type, tuple(b.new_name() for _ in each.leaves))
            for register, each in arguments.items()
        }
        parameters = [
            f", {kind} {leaf}"
            for each in variables.values()
            for kind, leaf in zip(leaves_of(each.type), each.leaves, strict=True)
        ]
        failures = []
        t.leave = lambda: failures.append(b.block)
        frame = own_frame(t, key, callee, variables)
        returns: list[Arrival] = Walk(t, frame, body_of(callee.code, callee.code.co_filename)).run()
        t.frames.append(frame)
        with suppress(DeadEnd):
            [value] = meet(t, returns)
            t.facts.learn((key, "result"), passed(t, value))
            kind, whole = t.facts.recall((key, "result")), "undef"
            for at, leaf in enumerate(coerce(t, value, kind).leaves):
                whole = b.op(
                    f"insertvalue {structure(kind)} {whole}, {leaves_of(kind)[at]} {leaf}, {at}"
                )
            b.block.terminator = f"ret {structure(kind)} {whole}"
        t.frames.pop()
        result = structure(t.facts.recall((key, "result")))
        for block in failures:
            block.terminator = f"ret {result} undef"
        signature = f"{t.shared['function', key]}(ptr %rt{''.join(parameters)})"
        t.definitions.append(b.text(f"internal {result} {signature} noinline"))
