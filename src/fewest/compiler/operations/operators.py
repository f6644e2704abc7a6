"""Python's operators for truth, identity and arithmetic, on values of any type.

Each tries, in order: constants, numbers in registers, the special methods of the operands' classes,
and the runtime's generic function.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from types import GeneratorType, UnionType

from fewest.compiler.operations import numbers
from fewest.compiler.operations.calls import call_special
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import compiled_method, python_class, users_method
from fewest.compiler.runtime.classes import Array, Kind, Rule, Structure
from fewest.compiler.runtime.operations import (
    ARITHMETIC,
    OPERATION_NUMBERS,
    OPERATIONS,
)
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import choose, option_count, split
from fewest.compiler.translation.builder import double
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BIG,
    BOOL,
    COMPLEX,
    FLOAT,
    INT,
    INTEGER,
    Boxed,
    Const,
    Local,
    Scalar,
    Type,
    Value,
    constant,
    hint_of,
    is_literal,
    options_of,
    scalar,
)
from fewest.compiler.translation.values import (
    box,
    field,
    fixed_length,
    is_integer,
    is_small_int,
    length_of,
    reified,
    unbox,
)

MOST_PATHS = 4  # for the types of an operator's operands; past that, the runtime is called
SIZED = (Kind.STR, Kind.BYTES, Kind.TUPLE, Kind.LIST, Kind.SET, Kind.DICT)


def folded(function: Callable[..., object], *operands: Value) -> Value | None:
    """The result of an operation on literals, if it is small and Python raises nothing."""
    if all(each.is_constant and is_literal(each.constant) for each in operands):
        values = [each.constant for each in operands]
        can_be_huge = function in (operator.pow, operator.lshift, operator.mul)
        if not can_be_huge or all(not isinstance(each, int) or abs(each) < 1000 for each in values):
            with suppress(Exception):
                if is_literal(result := function(*values)):
                    return constant(result)
    return None


def holds(t: Translator, value: Value) -> str:
    """The condition that a value is true."""
    return reified(t, truth(t, value)).leaf


def is_nonzero(t: Translator, word: str) -> Value:
    return Value(BOOL, (t.b.compare("ne", word, 0),))


@operation("truth")
def truth(t: Translator, value: Value) -> Value:
    kind, b = value.type, t.b
    if kind == BOOL:
        return value
    if (
        value.is_constant
        and not users_method(t, kind.cls, "__bool__")
        and not users_method(t, kind.cls, "__len__")
    ):
        return constant(bool(value.constant))
    if isinstance(kind, Scalar) and numbers.is_number(value):
        if kind.leaves[0] != "double":
            return is_nonzero(t, numbers.integer(t, value))
        tests = [b.compare("une", leaf, double(0), "double") for leaf in value.leaves]
        return Value(BOOL, (b.either(tests[0], tests[-1]),))

    def generic() -> Value:
        return is_nonzero(t, t.native("any_truth", box(t, value)))

    if isinstance(kind, Boxed):
        if is_integer(kind) or option_count(value) > MOST_PATHS:
            return choose(
                t,
                is_small_int(t, value.leaf),
                lambda: Value(BOOL, (b.compare("ne", value.leaf, 1),)),
                generic,
            )
        return split(t, value, lambda each: truth(t, each), generic)
    if isinstance(kind, Scalar | Local):
        return constant(True)
    for name in ("__bool__", "__len__"):
        if users_method(t, kind.cls, name) or (kind.cls is range and name == "__len__"):
            return truth(t, call_special(t, name, value, [], generic))
    if (length := fixed_length(t, value)) is not None:
        return constant(length > 0)
    if t.describe(kind.cls).kind in SIZED:
        return is_nonzero(t, length_of(t, box(t, value)))
    if (number := plain(t, value)) != value:
        return truth(t, number)
    has_own = hasattr(python_class(kind.cls), "__bool__") or (
        hasattr(kind.cls, "__len__") and not issubclass(kind.cls, Enum)
    )
    return generic() if has_own else constant(True)


@operation("not")
def negation(t: Translator, value: Value) -> Value:
    return scalar(BOOL, t.b.negate(holds(t, value)))


@operation("plain")
def plain(t: Translator, value: Value) -> Value:
    """The int or str that a member of an IntEnum or a StrEnum acts as."""
    cls = value.cls
    if cls and issubclass(cls, Enum) and t.describe(cls).equality == Rule.BY_FIRST_FIELD:
        return constant(value.constant.value) if value.is_constant else field(t, value, 0)
    return value


@operation("is")
def is_same(t: Translator, a: Value, b: Value) -> Value:
    def is_unique(value: Value) -> bool:
        """Whether equal words are the only way to be this object."""
        if value.is_constant and not is_literal(value.constant) and value.cls is not frozenset:
            return True
        return value.cls in (type(None), bool) or bool(
            value.cls
            and issubclass(value.cls, Enum)
            and t.describe(value.cls).kind == Kind.INSTANCE
        )

    if a.is_constant and b.is_constant and (is_unique(a) or is_unique(b)):
        return constant(a.constant is b.constant)
    if a.cls and b.cls and a.cls is not b.cls and "Opaque" not in (a.cls.__name__, b.cls.__name__):
        return constant(False)
    if a.cls is b.cls is bool:
        return Value(BOOL, (t.b.compare("eq", reified(t, a).leaf, reified(t, b).leaf, "i1"),))
    if is_unique(a) or is_unique(b):
        return Value(BOOL, (t.b.compare("eq", box(t, a), box(t, b)),))
    return is_nonzero(t, t.native("any_is", box(t, a), box(t, b)))


def by_options(
    t: Translator,
    a: Value,
    b: Value,
    action: Callable[[Value, Value], Value],
    generic: Callable[[], Value],
) -> Value | None:
    """Handles operands that are words: it writes a path for each type, if there are few."""
    if not isinstance(a.type, Boxed) and not isinstance(b.type, Boxed):
        return None
    has_big = any(BIG in (options_of(each.type) or ()) for each in (a, b))
    if has_big or option_count(a) * option_count(b) > MOST_PATHS:
        return generic()
    if isinstance(a.type, Boxed):
        return split(t, a, lambda each: action(each, b), generic)
    return split(t, b, lambda each: action(a, each), generic)


@operation("binary")
def binary(t: Translator, a: Value, b: Value, symbol: Value, for_user: bool = False) -> Value:
    sign, for_user = symbol.constant, for_user or not t.frame.is_library

    def generic() -> Value:
        is_foreign = any(each.cls and not is_plain_data(t, each.cls) for each in (a, b))
        if is_foreign or COMPLEX in (a.type, b.type) or (a.cls in (str, bytes) and sign == "%"):
            return call_function(t, OPERATIONS[sign], a, b)
        if sign in ("/", "//", "%") and t.can_catch() and is_numeric(a.type) and is_numeric(b.type):
            t.require(holds(t, b), ZeroDivisionError)
        word = t.native("any_binary", OPERATION_NUMBERS[sign], box(t, a), box(t, b))
        return unbox(t, word, result_hint(t, a, b, sign))

    def reflected() -> Value:
        return call_special(t, f"__r{ARITHMETIC[sign]}__", b, [a], generic)

    if result := folded(OPERATIONS[sign], a, b) or by_options(
        t, a, b, lambda x, y: binary(t, x, y, symbol, for_user), generic
    ):
        return result
    if sign == "|" and all(issubclass(each.cls, type | UnionType) for each in (a, b)):
        return constant(a.constant | b.constant) if a.is_constant and b.is_constant else generic()
    if (
        a.cls is not b.cls
        and issubclass(b.cls, a.cls)
        and users_method(t, b.cls, f"__r{ARITHMETIC[sign]}__")
    ):
        return generic()  # Python asks the subclass first.
    if not users_method(t, a.cls, f"__{ARITHMETIC[sign]}__") and not users_method(
        t, b.cls, f"__r{ARITHMETIC[sign]}__"
    ):
        a, b = plain(t, a), plain(t, b)
    if all(each.cls in (int, bool, float, complex) or numbers.is_numpy(each) for each in (a, b)):
        x, y = reified(t, a), reified(t, b)
        return (
            numbers.is_number(x)
            and numbers.is_number(y)
            and numbers.arithmetic(t, x, y, sign, for_user, generic)
        ) or generic()
    return call_special(t, f"__{ARITHMETIC[sign]}__", a, [b], reflected)


def is_plain_data(t: Translator, cls: type) -> bool:
    return cls.__module__ == "builtins" and t.describe(cls).kind < Kind.INSTANCE


def result_hint(t: Translator, a: Value, b: Value, sign: str) -> Type:
    left, right = (options_of(each.type) or frozenset() for each in (a, b))
    is_bitwise = (
        sign in ("&", "|", "^", "<<", ">>") and INT in left & right
    )  # It excludes the rest.
    if (is_integer(a.type) and is_integer(b.type)) or (
        is_bitwise and {BIG, INT} >= min(left, right, key=len)
    ):
        is_small_mask = b.is_constant and 0 <= b.constant < 1 << 62 and sign == "&"
        if (
            is_small_mask
            or (sign == "%" and BIG not in right)
            or (sign == "**" and BIG not in left and not numbers.is_wide(t, sign, True))
        ):
            return INT
        return FLOAT if sign == "/" else INTEGER
    options = options_of(hint_of(a.type, b.type))
    if options is not None and options <= {INT, BIG, BOOL, FLOAT, Const(None)}:
        return (
            FLOAT
            if sign == "/" or FLOAT in (a.type, b.type)
            else Boxed(options - {BOOL, Const(None)} | {INT})
        )
    return ANY


@operation("in_place")
def in_place(t: Translator, a: Value, b: Value, symbol: Value) -> Value:
    sign, name = symbol.constant, f"__i{ARITHMETIC[symbol.constant]}__"

    def generic() -> Value:
        if a.cls is None and not is_numeric(a.type):
            set_order.note_change(t, None)
        word = t.native("any_in_place", OPERATION_NUMBERS[sign], box(t, a), box(t, b))
        return unbox(
            t, word, a.type if a.cls and issubclass(a.cls, Array) else result_hint(t, a, b, sign)
        )

    if isinstance(a.type, Boxed):
        if option_count(a) > MOST_PATHS or is_integer(a.type):
            return generic()
        return split(t, a, lambda each: in_place(t, each, b, symbol), generic)
    if not hasattr(python_class(a.cls), name):
        return binary(t, a, b, symbol)
    if not compiled_method(t, a.cls, name):
        set_order.note_change(t, getattr(a.type, "born", None))
    return call_special(t, name, a, [b], generic)


def is_numeric(kind: Type) -> bool:
    return (options_of(kind) or {ANY}) <= {INT, BIG, BOOL, FLOAT}


def unary(t: Translator, value: Value, name: str) -> Value:
    function = getattr(operator, name)

    def generic() -> Value:
        return call_function(t, function, value)

    if result := folded(function, value):
        return result
    if not users_method(t, value.cls, f"__{name}__"):
        value = plain(t, value)
    if isinstance(value.type, Boxed):
        return split(t, value, lambda each: unary(t, each, name), generic, [INT, BIG, FLOAT])
    if value.cls is int or (value.cls is bool and name != "invert"):  # Python warns of ~True.
        return binary(
            t,
            constant(-1 if name == "invert" else 0),
            value,
            constant({"neg": "-", "pos": "+", "invert": "^"}[name]),
            True,
        )
    if value.cls in (float, complex) and name != "invert":
        return Value(
            value.type,
            tuple(
                t.b.op(f"fneg double {leaf}") if name == "neg" else leaf for leaf in value.leaves
            ),
        )
    return call_special(t, f"__{name}__", value, [], generic)


operation("negative")(lambda t, value: unary(t, value, "neg"))
operation("positive")(lambda t, value: unary(t, value, "pos"))
operation("invert")(lambda t, value: unary(t, value, "invert"))


def index_of(t: Translator, value: Value) -> str | None:
    """The register of a value that Python takes as an index, or None if it takes no such value."""
    value = plain(t, value)
    if isinstance(value.type, Boxed) or value.cls is int:
        if (
            option_count(value) <= MOST_PATHS
            and isinstance(value.type, Boxed)
            and not is_integer(value.type)
        ):
            return split(
                t, value, lambda each: Value(INT, (index_of(t, each) or t.abandon(),)), t.abandon
            ).leaf
        if reified(t, value).type == INT:
            return reified(t, value).leaf
        return choose(
            t,
            is_small_int(t, box(t, value)),
            lambda: Value(INT, (t.b.op(f"ashr i64 {box(t, value)}, 1"),)),
            lambda: Value(INT, (t.native("any_index", box(t, value)),)),
        ).leaf
    is_numpy_int = numbers.is_numpy(value) and value.type.leaves == INT.leaves  # type: ignore[attr-defined]
    return numbers.integer(t, value) if value.cls is bool or is_numpy_int else None


def is_iterator(value: Value) -> bool:
    cls = value.cls
    return (
        isinstance(value.type, Local)
        or cls is GeneratorType
        or bool(cls and issubclass(cls, Structure) and hasattr(cls, "__next__"))
    )
