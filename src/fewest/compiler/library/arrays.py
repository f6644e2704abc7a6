"""numpy's arrays and scalars. Whole-array functions go to Python, which works on them in place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy

from fewest.compiler.library.numbers import unwrapped
from fewest.compiler.library.primitives import intrinsic, is_exactly
from fewest.compiler.operations import numbers, operators, sequences
from fewest.compiler.operations.attributes import note_write
from fewest.compiler.runtime.classes import Array, Kind, array_class, numpy_kind
from fewest.compiler.translation import set_order
from fewest.compiler.translation.facts import numpy_scalar
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import Intrinsic, attribute, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    INT,
    NONE,
    Boxed,
    Ref,
    Value,
    constant,
    options_of,
    record,
)
from fewest.compiler.translation.values import (
    OBJECT_SIZE,
    allocate,
    box,
    data_of,
    element_hint,
    fields,
    fixed_length,
    header,
    reified,
    set_header,
)

SCALARS = tuple(cls for cls in set(numpy.sctypeDict.values()) if numpy_kind(cls) != Kind.OPAQUE)


def sides(t: Translator, array: Value) -> list[str]:
    region = "fixed" if getattr(array.type, "is_outside", False) else "header"
    return [
        t.b.load("i64", t.b.address(array.leaf, OBJECT_SIZE + 8 * axis), region)
        for axis in range(array.cls.dimensions)
    ]


def stored_type(dtype: Any) -> str:
    return {"f4": "float", "f8": "double"}.get(dtype.str[1:], f"i{8 * dtype.itemsize}")


def is_int(index: Value) -> bool:
    """numpy takes a bool for a mask, and not for a number."""
    classes = [option.cls for option in options_of(index.type) or [ANY]]
    return all(cls and cls is not bool and issubclass(cls, int | numpy.integer) for cls in classes)


def place_of(t: Translator, array: Value, key: Value) -> tuple[str, list[str]] | None:
    """For a key of ints only: the address of the item or the row, and the sides of that row."""
    b, shape = t.b, sides(t, array)
    indexes = fields(t, key) if key.cls is tuple and fixed_length(t, key) is not None else [key]
    if not all(map(is_int, indexes)) or not 0 < len(indexes) <= len(shape):
        return None
    offset = "0"
    for axis, side in enumerate(shape):
        offset = b.op(f"mul i64 {offset}, {side}")
        if axis < len(indexes):
            index = operators.index_of(t, indexes[axis]) or t.abandon()
            offset = b.op(f"add i64 {offset}, {sequences.position(t, index, side)}")
    size = b.op(f"mul i64 {offset}, {array.cls.dtype.itemsize}")
    return b.op(f"add i64 {data_of(t, array.leaf)}, {size}"), shape[len(indexes) :]


@method(Array, "__getitem__")
@intrinsic
def item(t: Translator, array: Value, key: Value) -> Value:
    b, dtype = t.b, array.cls.dtype
    if dtype.type not in SCALARS or (place := place_of(t, array, key)) is None:
        return NOT_IMPLEMENTED
    address, shape = place
    if shape:
        return row_at(t, array, address, shape)
    stored = stored_type(dtype)
    number = b.load(stored, b.address(address))
    if dtype.kind == "b":
        number = b.compare("ne", number, 0, "i8")
    elif stored not in ("i64", "double"):
        number = b.op(
            {
                "i": f"sext {stored} {number} to i64",
                "u": f"zext {stored} {number} to i64",
                "f": f"fpext float {number} to double",
            }[dtype.kind]
        )
    return Value(numpy_scalar(dtype.type), (number,))


def row_at(t: Translator, array: Value, data: str, shape: list[str]) -> Value:
    """A view, which is frozen if the array is."""
    b, cls = t.b, array_class(array.cls.dtype, len(shape))
    frozen = b.op(f"and i64 {b.load('i64', b.address(array.leaf), 'header')}, {1 << 8}")
    address = allocate(t, OBJECT_SIZE + 8 * len(shape))
    length = b.op(f"shl i64 {shape[0]}, 32")
    set_header(
        t, address, b.op(f"or i64 {b.op(f'or i64 {length}, {frozen}')}, {header(t, cls)}"), data
    )
    for axis, side in enumerate(shape):
        b.store("i64", side, b.address(address, OBJECT_SIZE + 8 * axis), "header")
    return Value(Ref(cls, born=getattr(array.type, "born", None)), (address,))


@method(Array, "__setitem__")
@intrinsic
def store(t: Translator, array: Value, key: Value, value: Value) -> Value:
    b, dtype, value = t.b, array.cls.dtype, reified(t, value)
    fits = (
        numbers.is_number(value)
        and value.cls is not complex
        and (dtype.kind == "f" or not numbers.is_real(value))
    )
    if (
        dtype.type not in SCALARS
        or not fits
        or (place := place_of(t, array, key)) is None
        or place[1]
    ):
        return NOT_IMPLEMENTED
    note_write(t, array)
    stored = stored_type(dtype)
    if dtype.kind == "f":
        number = numbers.real(t, value)
        t.guard(numbers.is_finite(t, numbers.narrowed(t, number, dtype.type)))
        number = number if stored == "double" else b.op(f"fptrunc double {number} to float")
    else:
        number = numbers.integer(t, value)
        if dtype.kind == "b":
            number = b.widen(b.compare("ne", number, 0), "i1")
        elif stored != "i64":
            t.guard(
                numbers.fits_in(t, number, int(numpy.iinfo(dtype).min), int(numpy.iinfo(dtype).max))
            )
        number = number if stored == "i64" else b.op(f"trunc i64 {number} to {stored}")
    b.store(stored, number, b.address(place[0]))
    return NONE


attribute(Array, "shape")(
    Intrinsic(lambda t, array: record(tuple, [Value(INT, (side,)) for side in sides(t, array)]))
)
attribute(Array, "ndim")(Intrinsic(lambda t, array: constant(array.cls.dimensions)))
attribute(Array, "size")(lambda self: product_of(self.shape))


def product_of(numbers: Any) -> int:
    result = 1
    for number in numbers:
        result *= number
    return result


@method(Array, "__iter__")
def rows(self: Any) -> Iterator[Any]:
    for at in range(len(self)):
        yield self[at]


@method(Array, "tolist")
def to_list(self: Any) -> Any:
    if not is_compiled(self):
        return NotImplemented
    return [row.item() for row in self] if self.ndim == 1 else [to_list(row) for row in self]


is_compiled = Intrinsic(lambda t, array: constant(array.cls.dtype.type in SCALARS))


@method(Array, "copy")
@intrinsic
def copy(t: Translator, array: Value) -> Value:
    return Value(Ref(array.cls, born=set_order.birth(t)), (t.native("copy_array", array.leaf),))


@intrinsic
def zeros_of_ints(t: Translator, length: Value) -> Value:
    cls = array_class(numpy.dtype(int), 1)
    word = t.native("new_array", t.describe(cls).number, box(t, record(tuple, [length])))
    return Value(Ref(cls, born=set_order.birth(t)), (word,))


holds_ints = Intrinsic(
    lambda t, items: constant(element_hint(t, items.type) == Boxed(frozenset({INT})))
)


@replaces(numpy.array, numpy.asarray)
def to_array(items: Any, /) -> Any:
    if not is_exactly(items, tuple, list) or not holds_ints(items) or not items:
        return NotImplemented
    result = zeros_of_ints(len(items))
    for at, number in enumerate(items):
        result[at] = number
    return result


@method(SCALARS, "item")
def scalar_item(self: Any) -> Any:
    return bool(self) if is_exactly(self, numpy.bool_) else unwrapped(self)


@method(SCALARS, "__abs__")
def absolute(self: Any) -> Any:
    return (
        self if is_exactly(self, numpy.bool_) or self > 0 else -self if self < 0 else NotImplemented
    )


@method(SCALARS, "__neg__")
def negative(self: Any) -> Any:
    return NotImplemented if is_exactly(self, numpy.bool_) or self == 0 else (self - self) - self
