"""What the library is built from: calls of the runtime, and questions to the translator."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fewest.compiler.operations import containers, operators
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation import set_order
from fewest.compiler.translation.registry import Intrinsic
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BOOL,
    INT,
    NEVER,
    NONE,
    STR,
    WORD,
    Boxed,
    Ref,
    Value,
    constant,
    hint_of,
    scalar,
)
from fewest.compiler.translation.values import (
    box,
    element_hint,
    fixed_length,
    header,
    is_a,
    reified,
    unbox,
)

MISSING: Any = type("Missing", (), {"__call__": None})()  # a default that no caller can give


def intrinsic(write: Callable[..., Value]) -> Any:
    return Intrinsic(write)


def native(name: str, parameters: str, result: str = "") -> Any:
    """A function of csrc/runtime/. Each parameter is a value (v), an int (i) or a class (c).

    The result is nothing, an int (i), a bool (b), a str (s), any value (v), a new container like
    the first argument (0), or a word (w) for `holding`, `element_of`, `value_of` or `is_missing`.
    """

    def operand(t: Translator, code: str, value: Value) -> object:
        if code == "c":
            return t.describe(value.constant).number
        return box(t, value) if code == "v" else operators.index_of(t, value) or t.fail()

    def write(t: Translator, *arguments: Value) -> Value:
        word = t.native(
            name, *(operand(t, *pair) for pair in zip(parameters, arguments, strict=True))
        )
        if result == "0" and arguments[0].cls is None:
            return Value(arguments[0].type, (word,))
        if result == "0":
            cls = arguments[0].cls
            cls = tuple if issubclass(cls, tuple) else cls
            return containers.holding(t, word, cls, element_hint(t, arguments[0].type))
        if result == "b":
            return operators.is_nonzero(t, word)
        return Value({"i": INT, "s": STR, "v": ANY, "w": WORD}[result], (word,)) if result else NONE

    return Intrinsic(write)


def stored_field(name: str, kind: str, result: Any = INT) -> Any:
    """Reads a field of a struct of the runtime."""

    def write(t: Translator, owner: Value) -> Value:
        loaded = t.b.load(kind, t.b.address(box(t, owner), EXPORTS[name]))
        return Value(result, (t.b.widen(loaded, kind),))

    return Intrinsic(write)


@intrinsic
def holding(t: Translator, word: Value, cls: Value, *sources: Value) -> Value:
    """A new container, whose items came from these."""
    elements = hint_of(*(element_hint(t, each.type) for each in sources))
    values = hint_of(
        *(
            element_hint(t, each.type, "value")
            for each in sources
            if each.cls is None or issubclass(each.cls, dict)
        )
    )
    return containers.holding(
        t, word.leaf, cls.constant, elements, values if issubclass(cls.constant, dict) else NEVER
    )


@intrinsic
def recast(t: Translator, container: Value, cls: Value) -> Value:
    """Turns a container that nothing else has into one of another class that is stored alike."""
    t.b.store("i32", header(t, cls.constant), t.b.address(container.leaf), "header")
    return containers.holding(t, container.leaf, cls.constant, element_hint(t, container.type))


@intrinsic
def element_of(t: Translator, container: Value, word: Value) -> Value:
    return unbox(t, word.leaf, element_hint(t, container.type))


@intrinsic
def value_of(t: Translator, mapping: Value, word: Value) -> Value:
    return unbox(t, word.leaf, element_hint(t, mapping.type, "value"))


@intrinsic
def is_missing(t: Translator, word: Value) -> Value:
    return Value(BOOL, (t.b.compare("eq", word.leaf, 0),))


@intrinsic
def changes(t: Translator, container: Value, *sources: Value) -> Value:
    """Call before the runtime changes a container, with those that it gets items from."""
    containers.note_items(t, container, hint_of(*(element_hint(t, each.type) for each in sources)))
    return NONE


@intrinsic
def is_exactly(t: Translator, value: Value, *classes: Value) -> Value:
    """Whether the runtime holds a value as one of these classes. `tuple` takes in NamedTuples."""
    wanted = [each.constant for each in classes]
    if not isinstance(value.type, Boxed):
        return constant(
            value.cls in wanted or (tuple in wanted and fixed_length(t, value) is not None)
        )
    found = "false"
    for cls in wanted:
        found = t.b.either(found, is_a(t, value.leaf, Ref(cls)))
    return scalar(BOOL, t.b.either(found, is_a(t, value.leaf, INT)) if int in wanted else found)


@intrinsic
def is_constant(t: Translator, value: Value) -> Value:
    return constant(value.is_constant)


@intrinsic
def is_given(t: Translator, argument: Value) -> Value:
    return constant(not (argument.is_constant and argument.constant is MISSING))


@intrinsic
def known_length(t: Translator, value: Value) -> Value:
    """Of a tuple, or -1."""
    length = fixed_length(t, value)
    return constant(-1 if length is None else length)


@intrinsic
def class_of(t: Translator, value: Value) -> Value:
    return constant(value.cls)


@intrinsic
def as_index(t: Translator, value: Value) -> Value:
    if value.is_constant and value.cls is int and reified(t, value).type == INT:
        return value
    return Value(INT, (operators.index_of(t, value) or t.abandon(),))


@intrinsic
def leave_to_python(t: Translator) -> Value:
    """Abandons the whole call, where it is too late to return NotImplemented."""
    t.abandon()


@intrinsic
def is_unordered(t: Translator) -> Value:
    """Whether the innermost loop takes its items from a set, in no particular order."""
    return constant(bool(t.loops) and t.loops[-1].is_unordered)


@intrinsic
def require_order(t: Translator) -> Value:
    set_order.require_order(t)
    return NONE


@intrinsic
def is_faithful(t: Translator) -> Value:
    return constant(set_order.is_faithful(t))


def users_operator(symbol: str) -> Any:
    """An operator on the user's own numbers, which may outgrow 64 bits."""
    return Intrinsic(lambda t, a, b: operators.binary(t, a, b, constant(symbol), for_user=True))


add, subtract, multiply = map(users_operator, "+-*")
copy_sequence = native("copy_sequence", "vc", "w")
sort_items = native("sort_items", "vvii", "w")
