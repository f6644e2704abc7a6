"""NamedTuples, dataclasses and enums, and the patterns of `match` that take them apart."""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from fewest.compiler.library.builtins import is_instance
from fewest.compiler.library.dicts import dict_get
from fewest.compiler.library.primitives import is_exactly, is_missing, value_of
from fewest.compiler.operations import attributes, calls, comparisons, operators
from fewest.compiler.operations.foreign import call_python
from fewest.compiler.translation.branching import choose, split
from fewest.compiler.translation.functions import NOT_IMPLEMENTED, Arguments
from fewest.compiler.translation.registry import (
    Intrinsic,
    implements,
    method,
    operation,
    replaces,
)
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import NONE, Boxed, Value, constant, record
from fewest.compiler.translation.values import make_tuple

MATCHED_WHOLE = (bool, bytearray, bytes, dict, float, frozenset, int, list, set, str, tuple)


def changed_fields(
    t: Translator, old: Value, names: Sequence[str], arguments: Arguments
) -> list[Value] | None:
    """The fields of a record, with those that the arguments name replaced."""
    if len(arguments.positional) != 1 or arguments.more or not set(arguments.named) <= set(names):
        return None
    values = [
        arguments.named.get(name) or attributes.attribute_of(t, old, constant(name))
        for name in names
    ]
    if (changes := arguments.more_named) is None:
        return values
    if arguments.named or changes.cls is not dict:
        return None
    used = constant(0)
    for index, name in enumerate(names):
        found = t.call(constant(change_or_keep), changes, constant(name), values[index], used)
        values[index], used = found.items
    t.guard(
        operators.holds(t, comparisons.compare(t, used, t.apply("length", changes), constant("==")))
    )
    return values


def change_or_keep(changes: Any, name: str, old: Any, used: int) -> Any:
    if is_missing(word := dict_get(changes, name)):
        return old, used
    return value_of(changes, word), used + 1


def replace_in_tuple(t: Translator, arguments: Arguments) -> Value:
    old = arguments.positional[0]
    values = changed_fields(t, old, t.describe(old.cls).fields, arguments)
    return NOT_IMPLEMENTED if values is None or old.cls is tuple else record(old.cls, values)


def replace_in_dataclass(t: Translator, arguments: Arguments) -> Value:
    old = arguments.positional[0]
    if isinstance(old.type, Boxed):
        again = constant(dataclasses.replace)
        return split(
            t,
            old,
            lambda each: calls.call(t, again, dataclasses.replace(arguments, positional=[each])),
            t.abandon,
        )
    declared = getattr(old.cls, "__dataclass_fields__", {})
    if not declared or len(declared) != len(dataclasses.fields(old.cls)):
        return NOT_IMPLEMENTED
    names = [name for name, each in declared.items() if each.init]
    if (values := changed_fields(t, old, names, arguments)) is None:
        return NOT_IMPLEMENTED
    return calls.call(t, constant(old.cls), Arguments([], dict(zip(names, values, strict=True))))


method(tuple, "_replace")(Intrinsic(replace_in_tuple, takes_arguments=True))
replaces(dataclasses.replace)(Intrinsic(replace_in_dataclass, takes_arguments=True))


@implements("enum_member")
def enum_member(cls: Any, by_value: Any, value: Any) -> Any:
    if is_exactly(value, int, str, tuple, complex) and not is_missing(
        word := dict_get(by_value, value)
    ):
        return value_of(by_value, word)
    return look_up_member(cls, value)


look_up_member = Intrinsic(
    lambda t, cls, value: call_python(t, cls, Arguments([value], {}), pure=True)
)


@implements("match_sequence")
def match_sequence(subject: Any) -> Any:
    return isinstance(subject, Sequence) and not isinstance(subject, (str, bytes, bytearray))


@implements("match_mapping")
def match_mapping(subject: Any) -> Any:
    return isinstance(subject, Mapping)


@operation("match_keys")
def match_keys(t: Translator, subject: Value, keys: Value) -> Value:
    def matched(wanted: list[Value], found: list[Value]) -> Value:
        if not wanted:
            return make_tuple(t, found)
        is_there = operators.holds(t, t.apply("contains", subject, wanted[0]))
        return choose(
            t,
            is_there,
            lambda: matched(wanted[1:], [*found, t.apply("item", subject, wanted[0])]),
            lambda: NONE,
        )

    return matched(keys.items, [])


@operation("match_class")
def match_class(t: Translator, subject: Value, cls: Value, names: Value, count: Value) -> Value:
    if isinstance(subject.type, Boxed) and subject.type.options is not None:
        return split(t, subject, lambda each: match_class(t, each, cls, names, count), t.abandon)
    if not cls.is_constant or not isinstance(cls.constant, type):
        t.abandon()

    def matched() -> Value:
        by_position = getattr(cls.constant, "__match_args__", None)
        if by_position is None and count.constant == 1 and issubclass(cls.constant, MATCHED_WHOLE):
            found, wanted = [subject], names.constant
        else:
            found, wanted = [], (*(by_position or ())[: count.constant], *names.constant)
        if len(found) + len(set(wanted)) != count.constant + len(names.constant):
            t.abandon()
        catchers, t.catchers = t.catchers, []  # A missing attribute is no error here, but no match.
        try:
            return make_tuple(
                t,
                [*found, *(attributes.attribute_of(t, subject, constant(name)) for name in wanted)],
            )
        finally:
            t.catchers = catchers

    return choose(t, operators.holds(t, is_instance.write(t, subject, cls)), matched, lambda: NONE)
