"""The built-in functions that belong to no one type."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from fewest.compiler.library.primitives import (
    MISSING,
    add,
    intrinsic,
    is_exactly,
    is_given,
    is_unordered,
    known_length,
    leave_to_python,
    require_order,
    sort_items,
)
from fewest.compiler.operations import attributes, comparisons, containers, operators
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import Super, python_class, users_method
from fewest.compiler.runtime.classes import Kind, Structure
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation.branching import Action, choose, first_of, split
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import Intrinsic, any_order, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    BOOL,
    INTEGER,
    NEVER,
    RAISED,
    Boxed,
    Ref,
    Value,
    constant,
    record,
)
from fewest.compiler.translation.values import box, header_of, is_integer, is_small_int, unbox
from fewest.search.problem import Problem

COMPENSATES_SUMS = sys.version_info >= (3, 12)
COMPENSATES_ALL = sys.version_info >= (3, 14)

replaces(len)(Intrinsic(containers.length))
replaces(bool)(Intrinsic(operators.truth))
replaces(super)(Intrinsic(lambda t, cls, instance: record(Super, [cls, instance])))
replaces(object.__setattr__)(Intrinsic(attributes.store_field))
replaces(vars)(lambda owner, /: owner.__dict__)
replaces(object.__init__)(lambda self: None)


@replaces(hash)
@intrinsic
def hash_of(t: Translator, value: Value) -> Value:
    return Value(INTEGER, (t.native("hash_value", box(t, value)),))


def stands_for_another(cls: type) -> bool:
    """Whether Python would see a value of this class as one of some other."""
    is_own = cls.__module__.startswith("fewest.compiler") or issubclass(cls, Structure)
    return cls is BaseException or (is_own and python_class(cls) is cls)


@replaces(isinstance)
@intrinsic
def is_instance(t: Translator, value: Value, classes: Value) -> Value:
    def in_python() -> Value:
        return call_function(t, isinstance, value, classes)

    wanted = classes_in(t, classes)
    if wanted is None or (value.cls and stands_for_another(value.cls)):
        return in_python()
    if value.is_constant:
        return constant(isinstance(value.constant, wanted))
    if not isinstance(value.type, Boxed):
        return constant(issubclass(python_class(value.cls), wanted))

    def by_number() -> Value:
        b, known = t.b, t.facts.classes.in_order[:64]
        usable = sum(1 << each.number for each in known if not stands_for_another(each.cls))
        matching = sum(
            1 << each.number for each in known if issubclass(python_class(each.cls), wanted)
        )
        number = b.op(f"and i64 {b.op(f'lshr i64 {header_of(t, value.leaf)}, 16')}, 65535")
        number = b.select(is_small_int(t, value.leaf), t.describe(int).number, number)

        def is_among(mask: int) -> str:
            bit = b.op(f"trunc i64 {b.op(f'lshr i64 {mask}, {number}')} to i1")
            return b.select(b.compare("ult", number, 64), bit, "false", "i1")

        return choose(t, is_among(usable), lambda: Value(BOOL, (is_among(matching),)), in_python)

    return split(t, value, lambda each: is_instance.write(t, each, classes), by_number)


def classes_in(t: Translator, classes: Value) -> tuple[type, ...] | None:
    """Those that `isinstance` is given, if they are known now and judge only by class."""
    if classes.cls is tuple and not isinstance(classes.type, Ref):
        parts = [classes_in(t, each) for each in classes.items]
        return None if None in parts else sum(filter(None, parts), ())
    if not classes.is_constant:
        return None
    found = (
        getattr(classes.constant, "__args__", (classes.constant,))
        if classes.cls.__name__ in ("UnionType", "Union")
        else (classes.constant,)
    )
    return (
        found
        if all(
            isinstance(each, type) and not getattr(each, "_is_protocol", False) for each in found
        )
        else None
    )


@replaces(type)
@intrinsic
def type_of(t: Translator, value: Value) -> Value:
    def in_python() -> Value:
        return call_function(t, type, value)

    if isinstance(value.type, Boxed):
        return split(t, value, lambda each: type_of.write(t, each), in_python)
    if value.type == RAISED:
        t.facts.relied_on.add("exceptions")
        cases = [
            (partial(t.b.compare, "eq", value.leaf, number), partial(constant, cls))
            for number, cls in enumerate(t.facts.exceptions)
        ]
        return first_of(t, cases[1:], t.abandon)
    return in_python() if stands_for_another(value.cls) else constant(python_class(value.cls))


@replaces(hasattr)
@intrinsic
def has_attribute(t: Translator, owner: Value, name: Value) -> Value:
    def in_python() -> Value:
        return call_function(t, hasattr, owner, name)

    if not name.is_constant:
        return in_python()
    if isinstance(owner.type, Boxed):
        return split(t, owner, lambda each: has_attribute.write(t, each, name), in_python)
    if owner.is_constant:
        return constant(attributes.find_attribute(t, owner, name.constant) is not None)
    description = t.describe(owner.cls)
    if description.kind == Kind.OPAQUE or (
        description.kind == Kind.INSTANCE and not issubclass(owner.cls, Structure | range)
    ):
        return in_python()
    return constant(hasattr(python_class(owner.cls), name.constant))


@replaces(getattr)
@intrinsic
def get_attribute(t: Translator, owner: Value, name: Value, default: Value | None = None) -> Value:
    if isinstance(owner.type, Boxed) and owner.type.options is not None:
        given = [name, default] if default else [name]
        return split(t, owner, lambda each: t.call(constant(getattr), each, *given), t.abandon)
    if default is not None:
        if name.is_constant and owner.is_constant:
            return attributes.find_attribute(t, owner, name.constant) or default
        return NOT_IMPLEMENTED
    if name.is_constant:
        return attributes.attribute_of(t, owner, name)
    if owner.cls is None or not t.facts.classes.is_users(owner.cls):
        return NOT_IMPLEMENTED
    lesson = "looks up a method", t.site()  # The fields are tried first.
    methods = [each for each in dir(owner.cls) if each[0] != "_" and not hasattr(Problem, each)]
    methods = [each for each in methods if users_method(t, owner.cls, each)]
    is_method = owner.is_constant or t.facts.has(lesson)

    def otherwise() -> Value:
        if methods and not is_method:
            t.abandon(Reason.RARE_CASE, lesson)
        return unbox(t, box(t, call_function(t, getattr, owner, name)), NEVER)

    names = methods if is_method else t.describe(owner.cls).fields
    return by_name(t, name, names, partial(attributes.attribute_of, t, owner), otherwise)


def by_name(
    t: Translator,
    name: Value,
    names: Sequence[str],
    action: Callable[[Value], Value],
    otherwise: Action,
) -> Value:
    """Does the action for whichever of some names a str is. Most often it is that very object."""

    def is_same(other: Value) -> str:
        return t.b.compare("eq", box(t, name), box(t, other))

    def is_equal(other: Value) -> str:
        return operators.holds(t, comparisons.compare(t, name, other, constant("==")))

    pairs = [(test, constant(each)) for test in (is_same, is_equal) for each in names]
    return first_of(
        t, [(partial(test, each), partial(action, each)) for test, each in pairs], otherwise
    )


@replaces(setattr)
@intrinsic
def set_attribute(t: Translator, owner: Value, name: Value, value: Value) -> Value:
    assign = partial(attributes.set_attribute, t, owner, value)
    if name.is_constant:
        return assign(name)
    if owner.is_constant or owner.cls is None:
        return NOT_IMPLEMENTED
    return by_name(t, name, t.describe(owner.cls).fields, assign, t.abandon)


@replaces(all)
@any_order
def every(items: Any, /) -> bool:
    """It tries all of a set's items, since Python might have met an error before it stopped."""
    result = True
    for item in items:
        if not item:
            if not is_unordered():
                return False
            result = False
    return result


@replaces(any)
@any_order
def some(items: Any, /) -> bool:
    result = False
    for item in items:
        if item:
            if not is_unordered():
                return True
            result = True
    return result


@replaces(sum)
@any_order
def total_of(items: Any, /, start: Any = 0) -> Any:
    """From 3.12, Python keeps the error of adding floats, and adds it at the end."""
    if is_exactly(start, str, bytes, bytearray):
        raise TypeError
    total, error, is_plain = start, 0.0, True
    for item in items:
        if is_unordered() and not is_known_int(item, start):
            require_order()
        if COMPENSATES_SUMS and not is_known_int(item, total):
            is_plain = (
                is_plain and is_exactly(item, int, bool, float) and is_exactly(total, int, float)
            )
            if (COMPENSATES_ALL and is_exactly(item, complex)) or (error and not is_plain):
                leave_to_python()
            if (
                is_plain
                and is_exactly(total, float)
                and (COMPENSATES_ALL or is_exactly(item, float))
            ):
                error += rounding_error(float(total), float(item))
            elif is_plain and is_exactly(total, int) and abs(total) >> 62:
                leave_to_python()
        total = add(total, item)
    if COMPENSATES_SUMS and is_exactly(total, float) and error and math.isfinite(error):
        return total + error
    return total


def rounding_error(a: float, b: float) -> float:
    return (a - (a + b)) + b if abs(a) >= abs(b) else (b - (a + b)) + a


@intrinsic
def is_known_int(t: Translator, *values: Value) -> Value:
    """Whether they are ints, as far as the hints say. Any other abandons the call."""
    if not all(is_integer(each.type) for each in values):
        return constant(False)
    for each in values:
        if isinstance(each.type, Boxed):
            split(t, each, lambda _: constant(None), t.abandon)
    return constant(True)


def extreme(is_better: Any) -> Any:
    def choose_among(*given: Any, key: Any = None, default: Any = MISSING) -> Any:
        if known_length(given) == 1:
            return best_of(given[0], is_better, key, default)
        if is_given(default) or len(given) < 2:
            return NotImplemented
        if known_length(given) < 0 or key is not None:
            return best_of(given, is_better, key, default)
        return best_argument(is_better, *given)

    return choose_among


def best_argument(is_better: Any, best: Any, *others: Any) -> Any:
    if known_length(others) == 0:
        return best
    return best_argument(is_better, others[0] if is_better(others[0], best) else best, *others[1:])


def check_no_tie(a: Any, b: Any) -> None:
    """Abandons the call if either of two values could be the least, and they can be told apart."""
    if not (is_exactly(a, int) and is_exactly(b, int)):
        sort_items((a, b), (a, b), False, True)


@any_order
def best_of(items: Any, is_better: Any, key: Any, default: Any) -> Any:
    best: Any
    best_value: Any
    is_first = True
    for item in items:
        value = item if key is None else key(item)
        if is_unordered() and key is not None:
            require_order()  # Ties would show it.
        elif is_unordered() and not is_first:
            check_no_tie(item, best)  # noqa: F821
        if is_first or is_better(value, best_value):  # noqa: F821
            best, best_value, is_first = item, value, False
    if not is_first:
        return best
    if is_given(default):
        return default
    raise ValueError


replaces(min)(extreme(lambda a, b: a < b))
replaces(max)(extreme(lambda a, b: a > b))
