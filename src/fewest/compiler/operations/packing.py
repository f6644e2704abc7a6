"""Packs and unpacks states in registers, where they plainly fit the layout.

csrc/runtime/states.h does the rest.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from fewest.compiler.layout import Field, FieldKind
from fewest.compiler.operations import numbers
from fewest.compiler.runtime.classes import Kind
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation.branching import choose
from fewest.compiler.translation.translator import DeadEnd, Translator
from fewest.compiler.translation.types import (
    BOOL,
    INT,
    MOST_ITEMS,
    Boxed,
    Record,
    Ref,
    Value,
    hint_of,
    record,
)
from fewest.compiler.translation.values import (
    box,
    fields,
    fixed_length,
    header_of,
    is_a,
    is_small_int,
    item_address,
    reified,
    unbox,
)

FIRST = "%first"  # the first argument of an entry: the address of the packed state


GROUP_AT = 8 + EXPORTS["GROUP_SHIFT"]  # in an object's first word


BOXED_FROM = 5  # items; a state this long is likely to be sliced, indexed or iterated


MOST_PACKED_INLINE = 32  # fields


def field_address(t: Translator, part: Field) -> str:
    return t.b.op(
        f"add i64 {t.b.get('layout', region='fixed')}, {part.index * EXPORTS['sizeof(Field)']}"
    )


def word_at(t: Translator, words: str, index: int) -> str:
    return t.b.load("i64", t.b.address(words, 8 * index), "output")


def unpack_state(t: Translator) -> Value:
    b, layout = t.b, t.layout

    def whole() -> Value:
        word = t.native("unpack_state", FIRST)
        return unbox(
            t,
            word,
            hint_of(layout.root.hint, t.facts.recall("state"))
            if layout.root.kind == FieldKind.WHOLE
            else layout.root.hint,
        )

    if layout.root.kind == FieldKind.WHOLE:
        return whole()
    if layout.bounds:
        return with_box(t, unpack_field(t, layout.root))
    is_plain = b.both(
        b.negate(b.op(f"trunc i64 {word_at(t, FIRST, 0)} to i1")),
        b.compare("eq", b.get("has_aliases"), 0),
    )
    state = choose(
        t,
        is_plain,
        lambda: unpack_field(t, layout.root),
        lambda: spread(t, whole(), layout.root),
        is_likely=True,
    )
    return with_box(t, state)


def is_spread(part: Field) -> bool:
    return part.kind == FieldKind.RECORD and len(part.parts) <= MOST_ITEMS


def spread(t: Translator, value: Value, part: Field) -> Value:
    """A value from the heap, with its items in registers, as `unpack_field` would give it."""
    if (
        not is_spread(part)
        or value.cls is not part.cls
        or fixed_length(t, value) not in (len(part.parts), None)
        or (value.cls is tuple and fixed_length(t, value) is None)
    ):
        return value
    return record(part.cls, map(partial(spread, t), fields(t, value), part.parts))


def with_box(t: Translator, value: Value) -> Value:
    kind = value.type
    if not isinstance(kind, Record):
        return value
    value = record(kind.cls, [with_box(t, item) for item in value.items])
    if len(kind.items) < BOXED_FROM or kind.cls is not tuple:
        return value
    return Value(replace(value.type, has_box=True), (*value.leaves, box(t, value)))  # type: ignore[type-var]


def unpack_field(t: Translator, part: Field) -> Value:
    b = t.b
    if is_spread(part):
        return record(part.cls, [unpack_field(t, each) for each in part.parts])
    if part.kind not in (FieldKind.INT, FieldKind.PART):
        return unbox(t, t.native("unpack_field", field_address(t, part), FIRST), part.hint)
    shifted = b.op(f"lshr i64 {word_at(t, FIRST, part.word)}, {part.shift}")
    number = b.op(f"and i64 {shifted}, {(1 << part.bits) - 1}")
    if part.kind == FieldKind.INT:
        if part.cls is bool:
            return Value(BOOL, (b.compare("ne", number, 0),))
        return Value(INT, (b.op(f"add nsw i64 {number}, {part.lowest}"),))
    offset = part.group * EXPORTS["sizeof(Numbering)"] + EXPORTS["Numbering.values"]
    values = b.load("i64", b.op(f"getelementptr i8, ptr {b.runtime_field('groups')}, i64 {offset}"))
    return unbox(t, b.load("i64", b.address(values, number, "i64")), part.hint)


def pack_state(t: Translator, state: Value, words: str) -> None:
    b, layout = t.b, t.layout
    if (
        layout.root.kind == FieldKind.WHOLE
        or layout.root.size > MOST_PACKED_INLINE
        or isinstance(state.type, Boxed)
    ):
        t.native("pack_state", box(t, state), words)
        return
    before, misfit, done = dict(b.known), b.new_block(), b.new_block()
    packer = Packer(t, words, misfit)
    with suppress(DeadEnd):
        packer.pack(state, layout.root)
        packer.finish()
        b.jump(done)
    b.block, b.known = misfit, dict(before)
    with suppress(DeadEnd):
        b.call("pack_state", box(t, state), words, attributes="cold")
        b.jump(done)
    before.pop("stop", None)
    b.block, b.known = done, before


def is_uniform(part: Field, value: Value) -> bool:
    """Whether a tuple's fields are ints of one range, side by side in the first word."""
    kinds = {(each.kind, each.cls, each.word, each.lowest, each.count) for each in part.parts}
    is_alike = len(kinds) == 1 and kinds.pop()[:3] == (FieldKind.INT, int, 0)
    return is_alike and part.cls is tuple and len(part.parts) == len(value.items)


class Packer:
    """Gathers the bits of a state. One that does not plainly fit the layout goes to `misfit`."""

    def __init__(self, t: Translator, words: str, misfit: Any) -> None:
        self.t, self.words, self.misfit = t, words, misfit
        self.bits = ["0"] * t.layout.width
        self.fits = "true"
        self.calls_runtime = any(
            part.kind not in (FieldKind.INT, FieldKind.RECORD) for part in t.layout.fields
        )
        for index in range(t.layout.width if self.calls_runtime else 0):
            t.b.store("i64", 0, t.b.address(words, 8 * index), "output")

    def require(self, condition: str) -> None:
        if condition == "false":
            self.t.b.jump(self.misfit)
            raise DeadEnd
        if condition != "true":
            self.t.b.go_on_if(condition, self.misfit)

    def add(self, part: Field, number: str) -> None:
        b = self.t.b
        self.bits[part.word] = b.op(
            f"or i64 {self.bits[part.word]}, {b.op(f'shl i64 {number}, {part.shift}')}"
        )

    def pack(self, value: Value, part: Field) -> None:
        if part.kind == FieldKind.INT:
            self.pack_int(reified(self.t, value), part)
        elif part.kind == FieldKind.RECORD:
            self.pack_record(reified(self.t, value), part)
        else:
            self.pack_object(value, part)

    def pack_int(self, value: Value, part: Field) -> None:
        t, b = self.t, self.t.b
        if isinstance(value.type, Boxed) and part.cls is int:
            self.fits = b.both(self.fits, is_small_int(t, value.leaf))
            value = Value(INT, (b.op(f"ashr i64 {value.leaf}, 1"),))
        elif isinstance(value.type, Boxed):
            self.require(is_a(t, value.leaf, BOOL))
            value = unbox(t, value.leaf, BOOL)
        is_int = numbers.is_number(value) and not numbers.is_real(value)
        self.require(str(is_int and (value.cls is part.cls or t.layout.bounds is not None)).lower())
        offset = b.op(f"sub i64 {numbers.integer(t, value)}, {part.lowest}")
        self.fits = b.both(self.fits, b.compare("ult", offset, part.count))
        self.add(part, offset)

    def pack_record(self, value: Value, part: Field) -> None:
        t, b = self.t, self.t.b
        if ("replaced", value) in b.known and part is t.layout.root and is_uniform(part, value):
            self.pack_replaced(part, *b.known["replaced", value])
            return
        if isinstance(value.type, Record):
            self.require(str(value.cls is part.cls and len(value.items) == len(part.parts)).lower())
            for item, each in zip(value.items, part.parts, strict=True):
                self.pack(item, each)
            return
        self.require(str(value.cls in (None, part.cls)).lower())
        self.require(is_a(t, value.leaf, Ref(part.cls, items=(INT,) * len(part.parts))))
        first = item_address(t, value.leaf, 0)
        for index, each in enumerate(part.parts):
            word = b.load("i64", b.op(f"getelementptr i64, ptr {first}, i64 {index}"), "items")
            if t.describe(part.cls).kind == Kind.INSTANCE:
                self.require(b.compare("ne", word, 0))
            self.pack(Value(Boxed(None), (word,)), each)

    def pack_replaced(self, part: Field, old: Value, index: str, item: Value) -> None:
        """Changes one field in the word of the old tuple, which a loop need pack only once."""
        b, first = self.t.b, part.parts[0]
        self.pack_record(old, part)
        offset = b.op(f"sub i64 {item.leaf}, {first.lowest}")
        self.fits = b.both(self.fits, b.compare("ult", offset, first.count))
        shift = b.op(f"add i64 {b.op(f'mul i64 {index}, {first.bits}')}, {first.shift}")
        mask = b.op(f"xor i64 {b.op(f'shl i64 {(1 << first.bits) - 1}, {shift}')}, -1")
        kept = b.op(f"and i64 {self.bits[0]}, {mask}")
        self.bits[0] = b.op(f"or i64 {kept}, {b.op(f'shl i64 {offset}, {shift}')}")

    def pack_object(self, value: Value, part: Field) -> None:
        t, b, word = self.t, self.t.b, box(self.t, value)

        def in_runtime() -> Value:
            self.require(
                b.compare("ne", t.native("pack_field", field_address(t, part), word, self.words), 0)
            )
            return Value(INT, ("0",))

        if part.kind != FieldKind.PART or not isinstance(value.type, Ref | Boxed):
            in_runtime()
            return
        group = b.op(f"and i64 {b.op(f'lshr i64 {header_of(t, word)}, {GROUP_AT}')}, 15")
        number = choose(
            t,
            b.compare("eq", group, part.group),
            lambda: Value(INT, (b.load("i64", b.address(word, -8), "header"),)),
            in_runtime,
        )
        self.fits = b.both(self.fits, b.compare("ult", number.leaf, 1 << part.bits))
        self.add(part, number.leaf)

    def finish(self) -> None:
        t, b = self.t, self.t.b
        if self.calls_runtime:
            self.fits = b.both(self.fits, b.compare("eq", b.get("met_alias"), 0))
        self.require(self.fits)
        for index, bits in enumerate(self.bits):
            if self.calls_runtime:
                bits = b.op(f"or i64 {bits}, {word_at(t, self.words, index)}")
            b.store("i64", bits, b.address(self.words, 8 * index), "output")
