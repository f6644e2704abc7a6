"""int, float and complex, and the module math."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from fewest.compiler.library.primitives import (
    as_index,
    intrinsic,
    is_exactly,
    multiply,
    native,
    subtract,
)
from fewest.compiler.library.text import codes, is_small_int
from fewest.compiler.operations import numbers, operators
from fewest.compiler.operations.members import compiled_method
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation.branching import split
from fewest.compiler.translation.registry import Intrinsic, attribute, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import COMPLEX, FLOAT, INT, Boxed, Value, constant
from fewest.compiler.translation.values import reified

LARGEST = 2.0**62
int_bit_length, int_bit_count = (
    native("int_bit_length", "v", "i"),
    native("int_bit_count", "v", "i"),
)


@intrinsic
def unwrapped(t: Translator, value: Value) -> Value:
    """The int, bool or float in one of numpy's scalars or an IntEnum. Anything else, unchanged."""
    if isinstance(value.type, Boxed) and value.type.options is not None:
        return split(t, value, lambda each: unwrapped.write(t, each), t.abandon)
    value = operators.plain(t, value)
    if not numbers.is_numpy(value):
        return value
    return (
        Value(FLOAT, value.leaves)
        if numbers.is_real(value)
        else Value(INT, (numbers.integer(t, value),))
    )


def in_registers(t: Translator, value: Value, write: Callable[[Value], Value]) -> Value:
    """For a value that is known to be a real number, though its word has not been opened."""
    if isinstance(value.type, Boxed):
        return split(t, value, lambda each: in_registers(t, each, write), t.abandon, [INT, FLOAT])
    value = reified(t, value)
    return write(value) if numbers.is_number(value) and value.type != COMPLEX else t.abandon()


@intrinsic
def as_float(t: Translator, value: Value) -> Value:
    return in_registers(t, value, lambda each: Value(FLOAT, (numbers.real(t, each),)))


@intrinsic
def truncated(t: Translator, real: Value) -> Value:
    return Value(INT, (t.b.op(f"fptosi double {real.leaf} to i64"),))


def llvm_function(name: str) -> Any:
    return Intrinsic(
        lambda t, x: Value(
            FLOAT, (t.b.intrinsic(f"{name}.f64", "double", f"double {numbers.real(t, x)}"),)
        )
    )


def c_function(name: str) -> Any:
    """One of the C library's, which Python calls too."""

    def write(t: Translator, *arguments: Value) -> Value:
        given = ", ".join(f"double {numbers.real(t, each)}" for each in arguments)
        return Value(
            FLOAT, (t.b.op(f"call double inttoptr (i64 {EXPORTS[name]} to ptr)({given}) nounwind"),)
        )

    return Intrinsic(write)


round_down = llvm_function("floor")
absolute_float, c_hypot = llvm_function("fabs"), c_function("hypot")


def is_real(value: Any) -> Any:
    """Whether a float can be made of it without an error."""
    return (
        is_exactly(value, float, bool)
        or is_small_int(value)
        or (is_exactly(value, int) and -LARGEST < value < LARGEST)
    )


@replaces(int)
def to_int(value: Any = 0, /, base: Any = None) -> Any:
    if is_exactly(value, str):
        parsed = parse_int(value, 10 if base is None else as_index(base))
        return parsed if parsed >= 0 else NotImplemented
    number = unwrapped(value)
    if base is None and is_exactly(number, int):
        return number
    if base is None and is_exactly(number, bool):
        return as_index(number)
    if base is None and is_exactly(number, float) and -LARGEST < number < LARGEST:
        return truncated(as_float(number))
    return NotImplemented


def parse_int(text: Any, base: int) -> Any:
    """Only plain digits, and not too many. For any other text it returns -1."""
    number = 0 if 0 < len(text) <= (18 if base == 10 else 62 if base == 2 else 0) else -1
    for code in codes(text):
        number = number * base + code - 48 if number >= 0 and 48 <= code < 48 + base else -1
    return number


@replaces(float)
def to_float(value: Any = 0.0, /) -> Any:
    return as_float(number) if is_real(number := unwrapped(value)) else NotImplemented


@replaces(complex)
def to_complex(real: Any = 0, imag: Any = 0) -> Any:
    return (
        from_parts(as_float(real), as_float(imag))
        if is_real(real) and is_real(imag)
        else NotImplemented
    )


from_parts = Intrinsic(lambda t, real, imaginary: Value(COMPLEX, (real.leaf, imaginary.leaf)))
attribute(complex, "real")(Intrinsic(lambda t, number: Value(FLOAT, number.leaves[:1])))
attribute(complex, "imag")(Intrinsic(lambda t, number: Value(FLOAT, number.leaves[1:])))
attribute((int, float), "real")(lambda self: self)
attribute(int, "imag")(lambda self: 0)
attribute(float, "imag")(lambda self: 0.0)
method(complex, "conjugate")(lambda self: complex(self.real, -self.imag))
method(float, "is_integer")(lambda self: math.isfinite(self) and round_down(as_float(self)) == self)


@replaces(abs)
def absolute(number: Any, /) -> Any:
    if is_exactly(number, int, bool):
        return subtract(0, number) if number < 0 else +number
    if is_exactly(number, float):
        return absolute_float(as_float(number))
    if is_exactly(number, complex):
        size = c_hypot(as_float(number.real), as_float(number.imag))
        return size if math.isfinite(size) else NotImplemented
    return number.__abs__() if has_compiled_abs(number) else NotImplemented


@intrinsic
def has_compiled_abs(t: Translator, value: Value) -> Value:
    return constant(compiled_method(t, value.cls, "__abs__") is not None)


def counting_bits(instruction: str, *more: str) -> Any:
    def write(t: Translator, number: Value) -> Value:
        size = t.b.intrinsic("abs.i64", "i64", f"i64 {numbers.integer(t, number)}", "i1 false")
        return Value(INT, (t.b.intrinsic(instruction, "i64", f"i64 {size}", *more),))

    return Intrinsic(write)


leading_zeros, ones = counting_bits("ctlz.i64", "i1 false"), counting_bits("ctpop.i64")
method(int, "bit_length")(
    lambda self: 64 - leading_zeros(self) if is_small_int(self) else int_bit_length(+self)
)
method(int, "bit_count")(lambda self: ones(self) if is_small_int(self) else int_bit_count(+self))


@replaces(divmod)
def quotient_and_remainder(a: Any, b: Any, /) -> Any:
    return (
        (a // b, a % b)
        if is_exactly(a, int, float) and is_exactly(b, int, float)
        else NotImplemented
    )


power = Intrinsic(lambda t, a, b: operators.binary(t, a, b, constant("**"), for_user=True))


@replaces(pow)
def raised(base: Any, exp: Any) -> Any:
    return power(base, exp)


def rounding(to_whole: Any) -> Callable[..., Any]:
    def rounded(value: Any, /) -> Any:
        if is_exactly(value, int):
            return value
        if is_exactly(value, float) and -LARGEST < value < LARGEST:
            return truncated(to_whole(as_float(value)))
        return NotImplemented

    return rounded


replaces(round)(rounding(llvm_function("roundeven")))
replaces(math.floor)(rounding(round_down))
replaces(math.ceil)(rounding(llvm_function("ceil")))
replaces(math.trunc)(rounding(llvm_function("trunc")))


def real_function(compute: Any) -> Callable[..., Any]:
    """Python has its own rules for a result that is not finite."""

    def function(value: Any, /) -> Any:
        if not is_real(number := unwrapped(value)):
            return NotImplemented
        result = compute(as_float(number))
        return result if math.isfinite(result) else NotImplemented

    return function


for name in ("acos", "asin", "atan", "cos", "exp", "log", "log10", "log2", "sin", "tan"):
    replaces(getattr(math, name))(real_function(c_function(name)))
replaces(math.sqrt)(real_function(llvm_function("sqrt")))
replaces(math.fabs)(real_function(absolute_float))
replaces(math.radians)(real_function(lambda degrees: degrees * (math.pi / 180)))
replaces(math.degrees)(real_function(lambda radians: radians * (180 / math.pi)))
c_atan2 = c_function("atan2")


@replaces(math.atan2)
def angle(y: Any, x: Any, /) -> Any:
    is_ordinary = is_real(y) and is_real(x) and y != 0 and math.isfinite(as_float(x) * as_float(y))
    return c_atan2(as_float(y), as_float(x)) if is_ordinary else NotImplemented


@replaces(math.isfinite)
def is_finite(value: Any, /) -> Any:
    return absolute_float(as_float(value)) < math.inf if is_real(value) else NotImplemented


@replaces(math.isinf)
def is_infinite(value: Any, /) -> Any:
    return absolute_float(as_float(value)) == math.inf if is_real(value) else NotImplemented


@replaces(math.isnan)
def is_nan(value: Any, /) -> Any:
    return value != value if is_real(value) else NotImplemented


@replaces(math.gcd)
def greatest_common_divisor(a: Any, b: Any, /) -> Any:
    if not is_exactly(a, int) or not is_exactly(b, int):
        return NotImplemented
    while b:
        a, b = b, a % b
    return abs(a)


@replaces(math.isqrt)
def whole_root(number: Any, /) -> Any:
    if not is_exactly(number, int) or not 0 <= number < 1 << 52:
        return NotImplemented
    return truncated(math.sqrt(as_float(number)))


@replaces(math.prod)
def product(iterable: Any, /, *, start: Any = 1) -> Any:
    for item in iterable:
        start = multiply(start, item)
    return start
