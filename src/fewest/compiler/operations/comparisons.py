"""Equality and order, for values of any type."""

from __future__ import annotations

from enum import Enum

from fewest.compiler.operations import numbers
from fewest.compiler.operations.calls import call_special
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import users_method
from fewest.compiler.operations.operators import by_options, folded, holds, is_same, negation, plain
from fewest.compiler.runtime.classes import Array, Kind, Rule
from fewest.compiler.runtime.operations import (
    COMPARISONS,
    OPERATION_NUMBERS,
    OPERATIONS,
)
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BOOL,
    CHAR,
    INT,
    NONE,
    Ref,
    Type,
    Value,
    constant,
    options_of,
    scalar,
)
from fewest.compiler.translation.values import (
    TRUE_WORD,
    box,
    data_of,
    fields,
    fixed_length,
    length_of,
    reified,
    unbox,
)

MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">": "<", ">=": "<="}


@operation("compare")
def compare(t: Translator, a: Value, b: Value, symbol: Value) -> Value:
    sign = symbol.constant

    def generic() -> Value:
        word = t.native("any_comparison", OPERATION_NUMBERS[sign], box(t, a), box(t, b))
        if all(each.cls and gives_bools(t, each.cls) for each in (a, b)):
            return Value(BOOL, (t.b.compare("eq", word, TRUE_WORD),))
        is_array = any(each.cls and issubclass(each.cls, Array) for each in (a, b))
        return unbox(t, word, ANY if is_array else BOOL)

    def reflected() -> Value:
        if users_method(t, b.cls, name := f"__{COMPARISONS[MIRRORED[sign]]}__"):
            return call_special(t, name, b, [a], generic)
        return generic()

    if result := folded(OPERATIONS[sign], a, b) or by_options(
        t, a, b, lambda x, y: compare(t, x, y, symbol), generic
    ):
        return result
    if any(issubclass(each.cls, Array) for each in (a, b)):
        return call_function(t, OPERATIONS[sign], a, b)
    if (
        a.cls is not b.cls
        and issubclass(b.cls, a.cls)
        and t.facts.classes.is_users(b.cls)
        and a.cls is not tuple
        and not issubclass(b.cls, Enum)
    ):
        return generic()  # Python asks the subclass first.
    if users_method(t, a.cls, name := f"__{COMPARISONS[sign]}__"):
        return call_special(t, name, a, [b], reflected)
    if (
        sign == "!="
        and users_method(t, a.cls, "__eq__")
        and a.cls.__ne__ is object.__ne__
        and a.cls is b.cls
    ):
        return negation(t, compare(t, a, b, constant("==")))
    if not all(gives_bools(t, each.cls) or numbers.is_numpy(each) for each in (a, b)):
        is_same_code = (
            a.is_constant
            and b.is_constant
            and isinstance(a.constant, type)
            and sign in ("==", "!=")
        )
        return constant(OPERATIONS[sign](a.constant, b.constant)) if is_same_code else reflected()
    x, y = (reified(t, plain(t, each)) if each.cls is not tuple else each for each in (a, b))
    if numbers.is_number(x) and numbers.is_number(y):
        return numbers.comparison(t, x, y, sign) or call_function(t, OPERATIONS[sign], a, b)
    if sign in ("==", "!=") and not any(map(numbers.is_numpy, (x, y))):
        return scalar(BOOL, equal(t, x, y) if sign == "==" else t.b.negate(equal(t, x, y)))
    if x.type == y.type == CHAR:
        points = [
            t.b.load(
                "i32",
                t.b.op(
                    f"getelementptr i32, ptr {t.b.runtime_field('code_points')}, i64 {each.leaf}"
                ),
            )
            for each in (x, y)
        ]
        return Value(BOOL, (t.b.compare(numbers.INT_TESTS[sign], points[0], points[1], "i32"),))
    return generic()


def gives_bools(t: Translator, cls: type) -> bool:
    """Whether the runtime knows how a class compares."""
    return t.describe(cls).equality < Rule.BY_METHOD and cls.__module__ != "numpy"


def equal(t: Translator, a: Value, b: Value) -> str:
    """The condition that two values are equal, whose classes are known and have no own rule."""
    builder = t.b
    if b.type == CHAR:
        a, b = b, a
    if a.type == b.type == CHAR:
        return builder.compare("eq", a.leaf, b.leaf)
    if a.type == CHAR and b.cls is str:  # The first byte can be read even if there is none.
        first = builder.widen(
            builder.load("i8", builder.address(data_of(t, b.leaf)), "items"), "i8"
        )
        return builder.both(
            builder.compare("eq", length_of(t, b.leaf), 1), builder.compare("eq", first, a.leaf)
        )
    one, other = t.describe(a.cls), t.describe(b.cls)
    if NONE in (a, b) or Rule.BY_IDENTITY in (one.equality, other.equality):
        return holds(t, is_same(t, a, b))
    if one.kind != other.kind and min(one.kind, other.kind) > Kind.FLOAT32:
        return "false"
    lengths = [fixed_length(t, each) for each in (a, b)]
    if None not in lengths and lengths[0] != lengths[1]:
        return "false"
    is_long = isinstance(a.type, Ref) and isinstance(b.type, Ref) and (lengths[0] or 0) > 4
    if None in lengths or is_long or not is_flat(a.type) or not is_flat(b.type):
        return builder.compare("ne", t.native("any_equal", box(t, a), box(t, b)), 0)
    result = "true"
    for x, y in zip(fields(t, a), fields(t, b), strict=True):
        result = builder.both(result, holds(t, compare(t, x, y, constant("=="))))
    return result


def is_flat(kind: Type) -> bool:
    """Whether a tuple is expected to hold only ints, characters and tuples of those."""
    options = options_of(kind) or ()
    return len(options) == 1 and all(
        each in (INT, BOOL, CHAR)
        or (isinstance(each, Ref) and each.items is not None and all(map(is_flat, each.items)))
        for each in options
    )
