"""Arithmetic on ints, floats, complex numbers and numpy's scalars, in registers.

An int is held in 64 bits, and an overflow abandons the call. The program is then compiled again
with that family of operators "wide": they go to the runtime, which has ints of any size.
"""

from __future__ import annotations

import sys
import warnings

from fewest.compiler.runtime.operations import OPERATIONS, Reason
from fewest.compiler.translation.branching import Action, choose
from fewest.compiler.translation.builder import double
from fewest.compiler.translation.facts import numpy_scalar
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import BOOL, COMPLEX, FLOAT, INT, Scalar, Value, scalar
from fewest.compiler.translation.values import reified

FAMILIES = {"+": "+", "-": "+", "*": "*", "<<": "<<", "**": "<<"}
CHECKED = {"+": "sadd", "-": "ssub", "*": "smul"}
BITWISE = {"&": "and", "|": "or", "^": "xor"}
REAL = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv"}
INT_TESTS = {"<": "slt", "<=": "sle", "==": "eq", "!=": "ne", ">": "sgt", ">=": "sge"}
REAL_TESTS = {"<": "olt", "<=": "ole", "==": "oeq", "!=": "une", ">": "ogt", ">=": "oge"}


def is_number(value: Value) -> bool:
    """Of a value that has been reified."""
    return isinstance(value.type, Scalar) and (
        value.cls in (int, bool, float, complex) or is_numpy(value)
    )


def is_numpy(value: Value) -> bool:
    return isinstance(value.type, Scalar) and value.cls.__module__ == "numpy"


def is_real(value: Value) -> bool:
    return isinstance(value.type, Scalar) and value.type.leaves[0] == "double"


def integer(t: Translator, value: Value) -> str:
    """The register of an int, a bool or one of numpy's."""
    value = reified(t, value)
    assert isinstance(value.type, Scalar)
    return {"true": "1", "false": "0"}.get(value.leaf) or t.b.widen(
        value.leaf, value.type.leaves[0]
    )


def real(t: Translator, value: Value) -> str:
    """Converting an int rounds it just as Python does."""
    value = reified(t, value)
    return value.leaf if is_real(value) else t.b.op(f"sitofp i64 {integer(t, value)} to double")


def fits_in(t: Translator, number: str, least: int, most: int) -> str:
    return t.b.compare("ule", t.b.op(f"sub i64 {number}, {least}"), most - least)


def is_wide(t: Translator, symbol: str, for_user: bool) -> bool:
    return for_user and symbol in FAMILIES and t.facts.has(("wide", FAMILIES[symbol]))


def arithmetic(
    t: Translator, a: Value, b: Value, symbol: str, for_user: bool, in_python: Action
) -> Value | None:
    """None leaves it to the runtime. The library's own counters are not `for_user`."""
    if is_numpy(a) or is_numpy(b):
        return numpy_arithmetic(t, a, b, symbol, in_python)
    if COMPLEX in (a.type, b.type):
        return complex_arithmetic(t, a, b, symbol)
    if is_real(a) or is_real(b):
        return real_arithmetic(t, real(t, a), real(t, b), symbol)
    if a.type == b.type == BOOL and symbol in BITWISE:
        return Value(BOOL, (t.b.op(f"{BITWISE[symbol]} i1 {a.leaf}, {b.leaf}"),))
    x, y = integer(t, a), integer(t, b)
    if symbol == "/":
        t.guard(t.b.both(*(fits_in(t, each, -(1 << 53), 1 << 53) for each in (x, y))))
        return real_arithmetic(t, real(t, a), real(t, b), symbol)
    if is_wide(t, symbol, for_user):
        return None
    result = int_arithmetic(t, x, y, symbol, ("wide", FAMILIES.get(symbol)) if for_user else None)
    return None if result is None else Value(INT, (result,))


def int_arithmetic(t: Translator, x: str, y: str, symbol: str, lesson: object) -> str | None:
    b = t.b
    if symbol == "**" and y == "2":
        symbol, y = "*", x
    if symbol in CHECKED:
        pair = b.intrinsic(
            f"{CHECKED[symbol]}.with.overflow.i64", "{i64, i1}", f"i64 {x}", f"i64 {y}"
        )
        t.guard(b.negate(b.op(f"extractvalue {{i64, i1}} {pair}, 1")), Reason.INT_OVERFLOW, lesson)
        return b.op(f"extractvalue {{i64, i1}} {pair}, 0")
    if symbol in BITWISE:
        return b.op(f"{BITWISE[symbol]} i64 {x}, {y}")
    if symbol in ("<<", ">>"):
        if not y.isdigit():
            t.require(b.compare("sge", y, 0), ValueError)
        distance = b.intrinsic("umin.i64", "i64", f"i64 {y}", "i64 63")
        if symbol == ">>":
            return b.op(f"ashr i64 {x}, {distance}")
        shifted = b.op(f"shl i64 {x}, {distance}")
        is_whole = b.compare("eq", b.op(f"ashr i64 {shifted}, {distance}"), x)
        t.guard(b.both(is_whole, b.compare("slt", y, 64)), Reason.INT_OVERFLOW, lesson)
        return shifted
    if symbol not in ("//", "%"):
        return None
    if y.isdigit() and int(y).bit_count() == 1:
        return b.op(
            f"and i64 {x}, {int(y) - 1}"
            if symbol == "%"
            else f"ashr i64 {x}, {int(y).bit_length() - 1}"
        )
    if not y.isdigit() or y == "0":
        t.require(b.compare("ne", y, 0), ZeroDivisionError)
        t.guard(b.compare("ne", x, -(1 << 63)))  # Dividing it by -1 would overflow.
    quotient, rest = b.op(f"sdiv i64 {x}, {y}"), b.op(f"srem i64 {x}, {y}")
    rounds_down = b.both(
        b.compare("ne", rest, 0), b.compare("slt", b.op(f"xor i64 {rest}, {y}"), 0)
    )
    if symbol == "%":
        return b.op(f"add i64 {rest}, {b.select(rounds_down, y, 0)}")
    return b.op(f"sub i64 {quotient}, {b.widen(rounds_down, 'i1')}")


def real_arithmetic(t: Translator, x: str, y: str, symbol: str) -> Value | None:
    if symbol in ("/", "//", "%"):
        t.require(t.b.compare("une", y, double(0), "double"), ZeroDivisionError)
    if symbol in REAL:
        return Value(FLOAT, (t.b.op(f"{REAL[symbol]} double {x}, {y}"),))
    name = {"//": "float_floor_divide", "%": "float_modulo", "**": "float_power"}.get(symbol)
    return None if name is None else Value(FLOAT, (t.native(name, x, y, kind="double"),))


def is_finite(t: Translator, number: str) -> str:
    return t.b.compare(
        "olt",
        t.b.intrinsic("fabs.f64", "double", f"double {number}"),
        double(float("inf")),
        "double",
    )


def complex_arithmetic(t: Translator, a: Value, b: Value, symbol: str) -> Value | None:
    """Before 3.14, Python gives a real operand an imaginary part of 0. Signs of zeros show that."""
    if symbol not in ("+", "-", "*"):
        return None

    def op(name: str, x: str, y: str) -> str:
        return t.b.op(f"{name} double {x}, {y}")

    (p, q), (r, s) = (
        each.leaves if each.type == COMPLEX else (real(t, each), double(0)) for each in (a, b)
    )
    is_mixed = sys.version_info >= (3, 14) and a.type != b.type
    if symbol != "*":
        imaginary = op(REAL[symbol], q, s)
        if is_mixed:
            imaginary = (
                q if a.type == COMPLEX else s if symbol == "+" else t.b.op(f"fneg double {s}")
            )
        return Value(COMPLEX, (op(REAL[symbol], p, r), imaginary))
    if is_mixed:
        parts = op("fmul", p, r), op("fmul", q, r) if a.type == COMPLEX else op("fmul", p, s)
    else:
        parts = (
            op("fsub", op("fmul", p, r), op("fmul", q, s)),
            op("fadd", op("fmul", p, s), op("fmul", q, r)),
        )
    t.guard(t.b.compare("ord", *parts, "double"))
    return Value(COMPLEX, parts)


def numpy_arithmetic(
    t: Translator, a: Value, b: Value, symbol: str, in_python: Action
) -> Value | None:
    """numpy itself says what type the result has. Where it would wrap or warn, it is called."""
    import numpy

    if COMPLEX in (a.type, b.type):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            kinds = {
                type(
                    OPERATIONS[symbol](
                        *(each.cls(n if not is_numpy(each) else 1) for each in (a, b))
                    )
                )
                for n in (1, 100)
            }
    except (TypeError, ValueError, OverflowError):
        return None
    [cls, *others] = kinds
    if others or cls.__module__ != "numpy" or cls is numpy.uint64:
        return None
    if cls is numpy.bool_:
        name = BITWISE.get({"+": "|", "*": "&"}.get(symbol, symbol))
        return (
            Value(numpy_scalar(cls), (t.b.op(f"{name} i1 {a.leaf}, {b.leaf}"),)) if name else None
        )
    if issubclass(cls, numpy.floating):
        if symbol not in REAL or cls not in (numpy.float32, numpy.float64):
            return None
        x, y = (narrowed(t, real(t, each), cls) for each in (a, b))
        result = narrowed(t, t.b.op(f"{REAL[symbol]} double {x}, {y}"), cls)
        return choose(
            t,
            is_finite(t, result),
            lambda: Value(numpy_scalar(cls), (result,)),
            in_python,
            is_likely=True,
        )
    limits, x, y = numpy.iinfo(cls), integer(t, a), integer(t, b)
    if symbol in ("//", "%", "<<", ">>"):
        t.guard(
            t.b.compare("ult", y, limits.bits)
            if symbol in ("<<", ">>")
            else t.b.compare("ne", y, 0)
        )
    number = int_arithmetic(t, x, y, symbol, None)
    if number is None:
        return None
    fits = "true"
    for each in (x, y, number) if limits.bits < 64 else ():
        fits = t.b.both(fits, fits_in(t, each, int(limits.min), int(limits.max)))
    return choose(t, fits, lambda: Value(numpy_scalar(cls), (number,)), in_python, is_likely=True)


def narrowed(t: Translator, number: str, cls: type) -> str:
    """Rounded to a float32, if that is the class. Rounding twice is harmless for + - * and /."""
    if cls.__name__ != "float32":
        return number
    return t.b.op(f"fpext float {t.b.op(f'fptrunc double {number} to float')} to double")


def comparison(t: Translator, a: Value, b: Value, symbol: str) -> Value | None:
    kind = BOOL
    if is_numpy(a) or is_numpy(b):
        import numpy

        kind = numpy_scalar(numpy.bool_)
        if COMPLEX in (a.type, b.type):
            return None
        if numpy.float32 in (
            a.cls,
            b.cls,
        ):  # Which of the two is rounded depends on numpy's version.
            cls = type(a.cls(1) + b.cls(1))
            x, y = (narrowed(t, real(t, each), cls) for each in (a, b))
            return Value(kind, (t.b.compare(REAL_TESTS[symbol], x, y, "double"),))
    if not is_real(a) and not is_real(b):
        return scalar(kind, t.b.compare(INT_TESTS[symbol], integer(t, a), integer(t, b)))
    x, y = real(t, a), real(t, b)
    for each in (a, b):
        if not is_real(each):  # Rounding an int can make it equal, but cannot reverse the order.
            is_exact = fits_in(t, integer(t, each), -(1 << 53), 1 << 53)
            t.guard(t.b.either(is_exact, t.b.compare("une", x, y, "double")))
    result = t.b.compare(REAL_TESTS[symbol], x, y, "double")
    if COMPLEX in (a.type, b.type):
        if symbol not in ("==", "!="):
            t.fail()
        p, q = (each.leaves[1] if each.type == COMPLEX else double(0) for each in (a, b))
        combine = t.b.both if symbol == "==" else t.b.either
        result = combine(result, t.b.compare(REAL_TESTS[symbol], p, q, "double"))
    return Value(kind, (result,))
