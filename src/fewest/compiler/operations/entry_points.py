"""The functions that the engine calls. Each unpacks a state, and calls one of the methods."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fewest.compiler.layout import FieldKind
from fewest.compiler.operations import numbers
from fewest.compiler.operations.calls import call, call_special
from fewest.compiler.operations.operators import holds, plain
from fewest.compiler.operations.packing import FIRST, pack_state, unpack_state
from fewest.compiler.operations.sequences import unpack
from fewest.compiler.runtime.classes import Kind
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation.branching import choose, split
from fewest.compiler.translation.builder import double
from fewest.compiler.translation.functions import Arguments, new_function
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import DeadEnd, Frame, Translator
from fewest.compiler.translation.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    Boxed,
    Ref,
    Value,
    constant,
    hint_of,
    leaves_of,
    record,
)
from fewest.compiler.translation.values import (
    box,
    field,
    fixed_length,
    length_of,
    reified,
)


def write_entry(t: Translator, name: str, body: Callable[[Translator], Value]) -> None:
    """A function with the signature of `Method` in values.h."""
    with new_function(t) as b:
        context = t.facts.sites.setdefault(name, len(t.facts.sites))
        home: Any = write_entry
        t.frames.append(Frame(home.__code__, home, context, True))
        with suppress(DeadEnd):
            word = reified(t, body(t)).leaf
            b.block.terminator = f"ret i64 {word}"
        t.frames.pop()
        t.definitions.append(b.text(f"i64 @{name}(ptr %rt, i64 %first, i64 %second, i64 %third)"))


def method_entry(
    role: str, find: Callable[[Translator, Value], tuple[Value, Value]]
) -> Callable[[Translator], Value]:
    """`role` names a method of Problem. For a state, `find` returns a function and its argument."""

    def body(t: Translator) -> Value:
        function, state = find(t, unpack_state(t))
        emits = role in ("successors", "predecessors")
        result = call(t, function, Arguments([state], {}), emitting=emits)
        if emits:
            t.apply("emit_all", result)
        elif role == "is_goal":
            t.b.put(
                "result", t.b.select(holds(t, result), double(1), double(0), "double"), "double"
            )
        else:
            t.b.put("result", as_real(t, result).leaf, "double")
        return constant(1)

    return body


def callback(cls: type, name: str) -> Callable[[Translator], Value]:
    """The __eq__ or __hash__ of a user's class, for the runtime's containers."""

    def body(t: Translator) -> Value:
        first, second = Value(Ref(cls), (FIRST,)), Value(Ref(cls), ("%second",))
        if name == "__eq__":
            same = holds(t, call_special(t, name, first, [second], t.abandon))
            return Value(INT, (t.b.select(same, 1, 0),))
        word = box(t, call_special(t, name, first, [], t.abandon))
        t.guard(t.b.compare("ule", t.native("any_kind", word), int(Kind.BIG_INT)))
        return Value(INT, (word,))

    return body


def as_real(t: Translator, value: Value, is_cost: bool = False) -> Value:
    value = reified(t, plain(t, value))

    def in_python() -> Value:
        return Value(
            FLOAT,
            (t.b.op(f"bitcast i64 {t.native('any_real', box(t, value), int(is_cost))} to double"),),
        )

    if isinstance(value.type, Boxed):
        return split(t, value, lambda each: as_real(t, each, is_cost), in_python)
    if not numbers.is_number(value) or value.cls is complex:
        return in_python()
    number = numbers.real(t, value)
    if is_cost and (
        numbers.is_real(value) or (leaves_of(value.type) == BOOL.leaves and value.type != BOOL)
    ):
        is_move = t.b.widen(numbers.is_finite(t, number), "i1")
        t.b.put("has_fraction", t.b.op(f"or i64 {t.b.get('has_fraction')}, {is_move}"))
    return Value(FLOAT, (number,))


@operation("unlabelled_move")
def unlabelled_move(t: Translator, state: Value, cost: Value) -> Value:
    return record(tuple, [NONE, state, cost])


def wrapped(t: Translator, state: Value) -> Value:
    if t.wrap_successor is None:
        return state
    catchers, t.catchers = t.catchers, []  # In Python it runs outside the user's method.
    try:
        return t.call(t.wrap_successor, state)
    finally:
        t.catchers = catchers


@operation("emit")
def emit(t: Translator, move: Value) -> Value:
    b = t.b
    if isinstance(move.type, Boxed):
        return split(
            t,
            move,
            lambda each: emit(t, each),
            t.abandon,
            [Ref(tuple, Boxed(None)), Ref(list, Boxed(None))],
        )
    if t.describe(move.cls).kind != Kind.TUPLE and move.cls is not list:
        t.abandon(Reason.PYTHON_RAISES)
    if move.cls is list:  # It may yet change, until the list of all moves is returned.
        t.facts.set("moves can change")
    if fixed_length(t, move) == 3:
        state, cost = field(t, move, 1), field(t, move, 2)
    else:
        t.guard(b.compare("eq", length_of(t, box(t, move)), 3), Reason.PYTHON_RAISES)
        _, state, cost = unpack(t, move, constant(3)).items
    price = as_real(t, cost, is_cost=True).leaf
    t.guard(b.compare("oge", price, double(0), "double"), Reason.PYTHON_RAISES)

    def write() -> Value:
        successor = wrapped(t, state)
        if t.layout.root.kind == FieldKind.WHOLE:
            t.facts.learn("state", hint_of(successor.type))
        count = b.get("count")
        b.go_on_if(b.compare("slt", count, b.get("room")), full := b.new_block())
        after, b.block = b.block, full
        b.call("more_room", attributes="cold")
        b.jump(after)
        b.block = after
        pack_state(
            t,
            successor,
            b.op(f"add i64 {b.get('states')}, {b.op(f'mul i64 {count}, {8 * t.layout.width}')}"),
        )
        b.store("double", price, b.address(b.get("costs"), count, "double"), "output")
        b.put("count", b.op(f"add i64 {count}, 1"))
        return NONE

    return choose(t, numbers.is_finite(t, price), write, lambda: NONE, is_likely=True)
