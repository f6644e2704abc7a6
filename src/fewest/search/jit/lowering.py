"""What numba is taught: the type of `self`, `replaced`, and how a successor is handed over.

In compiled code `self` points to a Call (space.pyx), which leads to the problem's attributes and
has the buffers for successors.
"""

from __future__ import annotations

from array import array
from contextlib import suppress
from typing import Any

import numpy
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core import ir as numba_ir
from numba.core.errors import TypingError
from numba.core.imputils import impl_ret_borrowed
from numba.core.lowering import Lower
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    type_callable,
)

from fewest.search.jit.packing import Packing
from fewest.search.jit.program import Array, Program, Shape, flatten, has_array
from fewest.search.problem import replaced

WORD, DOUBLE = ir.IntType(64), ir.DoubleType()
CALL_FIELDS = {
    "attributes": WORD.as_pointer(),
    "outcome": WORD,
    "count": WORD,
    "room": WORD,
    "states": WORD.as_pointer(),
    "costs": DOUBLE.as_pointer(),
    "value": DOUBLE,
}
FINE, RAISED, FULL = map(WORD, range(3))
WHOLE = (types.Integer, types.Boolean)
ADVICE = "Fewest: "  # marks our own sentences among numba's


class ProblemType(types.Type):  # type: ignore[misc]
    """Each Program has a subclass, which has its methods."""

    def __init__(self, name: str, program: Program, packing: Packing) -> None:
        super().__init__(name)
        self.constants, self.variables = program.constants, program.variables
        self.unusable = {name: type(value).__name__ for name, value in program.unusable.items()}
        self.packing, self.whole_costs = packing, True
        self.helpers: dict[object, object] = {}  # the copy that is compiled, for each function
        self.state = (
            types.UniTuple(types.int64, packing.places) if packing.is_tuple else types.int64
        )


def type_of(shape: Shape) -> Any:
    if isinstance(shape, tuple):
        return types.Tuple(list(map(type_of, shape)))
    if isinstance(shape, Array):
        dtype, dimensions = shape.split()
        return types.Array(from_dtype(numpy.dtype(dtype)), int(dimensions), "C", readonly=True)
    return {"int": types.int64, "float": types.float64, "bool": types.boolean}[str(shape)]


@infer_getattr
class Attributes(AttributeTemplate):  # type: ignore[misc]
    key = ProblemType

    def generic_resolve(self, problem: ProblemType, name: str) -> Any:
        if name in problem.variables:
            return type_of(problem.variables[name][0])
        if name in problem.constants:
            value = problem.constants[name]
            if table := as_table(value):
                return table[0]
            return self.context.resolve_value_type(problem.helpers.get(value, value))
        if name in problem.unusable:
            raise TypingError(
                f"{ADVICE}self.{name} is a {problem.unusable[name]} that cannot be compiled; use "
                "numbers of up to 64 bits, tuples of up to 1,000, or numpy arrays"
            )
        return None


@lower_getattr_generic(ProblemType)
def read_attribute(context: Any, builder: Any, problem: ProblemType, call: Any, name: str) -> Any:
    if name in problem.variables:
        shape, offset = problem.variables[name]
        address = builder.gep(builder.load(field(builder, call, "attributes")), [WORD(offset)])
        return load(context, builder, type_of(shape), address)
    value = problem.constants[name]
    if table := as_table(value):
        return load_table(context, builder, *table)
    if callable(value):
        return context.get_dummy_value()
    kind = context.typing_context.resolve_value_type(value)
    return impl_ret_borrowed(
        context, builder, kind, context.get_constant_generic(builder, kind, value)
    )


def field(builder: Any, call: Any, name: str) -> Any:
    layout = ir.LiteralStructType(list(CALL_FIELDS.values()))
    whole = builder.bitcast(call, layout.as_pointer())
    return cgutils.gep_inbounds(builder, whole, 0, list(CALL_FIELDS).index(name))


def load(context: Any, builder: Any, kind: Any, address: Any) -> Any:
    """A value that remembers its address, so that indexing it can read just one item."""
    if kind == types.boolean:
        return builder.trunc(
            builder.load(builder.bitcast(address, WORD.as_pointer())), ir.IntType(1)
        )
    address = builder.bitcast(address, context.get_value_type(kind).as_pointer())
    value = builder.load(address)
    value.fewest_address = address
    return value


def as_table(value: object) -> tuple[Any, array[int]] | None:
    """The type and the words of a tuple of numbers."""
    with suppress(TypeError, OverflowError):
        shape = flatten(value, words := array("q"), [])
        if isinstance(shape, tuple) and not has_array(shape):
            return type_of(shape), words
    return None


def load_table(context: Any, builder: Any, kind: Any, words: array[int]) -> Any:
    table = ir.ArrayType(WORD, len(words))(list(words))
    name = builder.module.get_unique_name("table")
    return load(context, builder, kind, cgutils.global_constant(builder, name, table))


def checked_index(context: Any, builder: Any, index: Any, kind: Any, length: int) -> Any:
    index = context.cast(builder, index, kind, types.int64)
    if getattr(kind, "signed", False):
        index = builder.select(
            builder.icmp_signed("<", index, WORD(0)), builder.add(index, WORD(length)), index
        )
    with builder.if_then(builder.icmp_unsigned(">=", index, WORD(length)), likely=False):
        context.call_conv.return_user_exc(builder, IndexError, ("tuple index out of range",))
    return index


class Lowering(Lower):  # type: ignore[misc]
    """Indexes a tuple through memory. Numba's own way is a jump, which is hard to predict."""

    def lower_assign(self, kind: Any, statement: Any) -> Any:
        if isinstance(statement.value, numba_ir.Global | numba_ir.FreeVar):
            table = as_table(statement.value.value)
            if table and table[0] == kind:
                return load_table(self.context, self.builder, *table)
        return super().lower_assign(kind, statement)

    def lower_getitem(
        self, result: Any, expression: Any, value: Any, index: Any, signature: Any
    ) -> Any:
        kind, index_kind = self.typeof(value.name), self.typeof(index.name)
        if not (isinstance(kind, types.UniTuple) and isinstance(index_kind, types.Integer)):
            return super().lower_getitem(result, expression, value, index, signature)
        context, builder, items = self.context, self.builder, self.loadvar(value.name)
        place = checked_index(context, builder, self.loadvar(index.name), index_kind, len(kind))
        address = getattr(items, "fewest_address", None) or cgutils.alloca_once_value(
            builder, items
        )
        item = builder.load(inner := builder.gep(address, [WORD(0), place]))
        if hasattr(items, "fewest_address"):
            item.fewest_address = inner
        self.incref(kind.dtype, item)
        return context.cast(builder, item, kind.dtype, result)


def is_flat(kind: Any) -> bool:
    return isinstance(kind, types.BaseTuple) and all(isinstance(item, WHOLE) for item in kind)


def words_of(context: Any, builder: Any, value: Any, kind: Any) -> list[Any]:
    if isinstance(kind, WHOLE):
        return [context.cast(builder, value, kind, types.int64)]
    items = cgutils.unpack_tuple(builder, value, len(kind))
    return [context.cast(builder, *pair, types.int64) for pair in zip(items, kind, strict=True)]


@type_callable(replaced)
def type_replaced(context: Any) -> Any:
    def typer(state: Any, index: Any, value: Any) -> Any:
        if not (is_flat(state) and isinstance(index, types.Integer) and isinstance(value, WHOLE)):
            raise TypingError(f"{ADVICE}replaced takes a flat tuple of ints, an index and an int")
        return types.UniTuple(types.int64, len(state))

    return typer


@lower_builtin(replaced, types.BaseTuple, types.Integer, types.Any)
def lower_replaced(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    items = words_of(context, builder, arguments[0], signature.args[0])
    place = checked_index(context, builder, arguments[1], signature.args[1], len(items))
    [value] = words_of(context, builder, arguments[2], signature.args[2])
    chosen = [
        builder.select(builder.icmp_signed("==", place, WORD(at)), value, item)
        for at, item in enumerate(items)
    ]
    return context.make_tuple(builder, signature.return_type, chosen)


def unpack(context: Any, builder: Any, problem: ProblemType, packed: Any) -> Any:
    values = []
    for word, shift, bits in problem.packing.fields:
        value = builder.lshr(builder.load(builder.gep(packed, [WORD(word)])), WORD(shift))
        values.append(value if bits == 64 else builder.and_(value, WORD((1 << bits) - 1)))
    return (
        context.make_tuple(builder, problem.state, values)
        if problem.packing.is_tuple
        else values[0]
    )


@intrinsic
def emit(typing_context: Any, problem: ProblemType, after: Any, cost: Any) -> Any:
    """Packs a successor into the Call's buffers, unless its cost is infinite."""
    packing = problem.packing
    if not (
        (is_flat(after) and len(after) == packing.places)
        if packing.is_tuple
        else isinstance(after, WHOLE)
    ):
        shape = f"a flat tuple of {packing.places} ints" if packing.is_tuple else "an int"
        raise TypingError(f"{ADVICE}the next state must be {shape}, as the start is")
    if not isinstance(cost, (*WHOLE, types.Float)):
        raise TypingError(f"{ADVICE}a cost must be a number")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def give_up(condition: Any, outcome: Any) -> None:
            with builder.if_then(condition, likely=False):
                builder.store(outcome, field(builder, call, "outcome"))
                context.call_conv.return_user_exc(builder, RuntimeError)

        call, values = arguments[0], words_of(context, builder, arguments[1], after)
        price = context.cast(builder, arguments[2], cost, types.float64)
        problem.whole_costs &= isinstance(cost, WHOLE)
        with builder.if_then(builder.fcmp_unordered("!=", price, DOUBLE(numpy.inf)), likely=True):
            is_bad, words = builder.fcmp_unordered("<", price, DOUBLE(0)), [WORD(0)] * packing.width
            for value, bound in zip(values, packing.bounds or (), strict=False):
                is_bad = builder.or_(is_bad, builder.icmp_unsigned(">", value, WORD(bound - 1)))
            for value, (word, shift, _) in zip(values, packing.fields, strict=True):
                words[word] = builder.or_(words[word], builder.shl(value, WORD(shift)))
            count, room, states, costs = (
                builder.load(field(builder, call, name))
                for name in ("count", "room", "states", "costs")
            )
            give_up(is_bad, RAISED)
            give_up(builder.icmp_signed(">=", count, room), FULL)
            first = builder.gep(states, [builder.mul(count, WORD(packing.width))])
            for index, packed in enumerate(words):
                builder.store(packed, builder.gep(first, [WORD(index)]))
            builder.store(price, builder.gep(costs, [count]))
            builder.store(builder.add(count, WORD(1)), field(builder, call, "count"))
        return context.get_dummy_value()

    return types.none(problem, after, cost), generate
