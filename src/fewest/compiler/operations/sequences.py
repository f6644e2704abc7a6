"""Reading, writing, slicing and unpacking the items of sequences."""

from __future__ import annotations

from fewest.compiler.operations import numbers
from fewest.compiler.operations.comparisons import is_flat
from fewest.compiler.operations.containers import (
    build_list,
    build_slice,
    get_item,
    holding,
    length,
    note_items,
)
from fewest.compiler.operations.operators import (
    index_of,
)
from fewest.compiler.runtime.classes import Kind
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation.branching import split
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    CHAR,
    INT,
    NONE,
    Boxed,
    Record,
    Ref,
    Scalar,
    Type,
    Value,
    constant,
    join_all,
    leaves_of,
    record,
    widened,
)
from fewest.compiler.translation.values import (
    OBJECT_SIZE,
    allocate,
    box,
    coerce,
    data_of,
    element_hint,
    field,
    fields,
    fixed_length,
    header,
    item_address,
    length_of,
    reified,
    set_header,
    unbox,
)


@operation("list_append")
def append(t: Translator, sequence: Value, item: Value) -> Value:
    """To a list or a deque, or of a byte to a bytearray."""
    b, address = t.b, sequence.leaf
    note_items(t, sequence, item.type, is_checked=False)
    is_byte = sequence.cls is bytearray
    stored, length = byte_of(t, item) if is_byte else box(t, item), length_of(t, address)
    longer = b.op(f"add i64 {length}, 1")
    capacity = b.load("i64", b.address(address, EXPORTS["List.capacity"]), "header")
    b.go_on_if(b.compare("sle", longer, capacity), full := b.new_block())
    after, b.block = b.block, full
    b.call("reserve_items", address, longer, attributes="cold")
    b.jump(after)
    b.block = after
    unit = "i8" if is_byte else "i64"
    b.store(unit, stored, b.address(data_of(t, address), length, unit), "items")
    b.store("i32", b.op(f"trunc i64 {longer} to i32"), b.address(address, 4), "header")
    return NONE


def byte_of(t: Translator, value: Value) -> str:
    number = index_of(t, value) or t.fail()
    t.require(t.b.compare("ult", number, 256), ValueError)
    return t.b.op(f"trunc i64 {number} to i8")


def position(t: Translator, index: str, count: str) -> str:
    """An index that has been checked, and counts from the start."""
    b = t.b
    if not index.isdigit():
        index = b.select(b.compare("slt", index, 0), b.op(f"add i64 {index}, {count}"), index)
    t.require(b.compare("ult", index, count), IndexError)
    return index


def sequence_item(t: Translator, sequence: Value, key: Value) -> Value:
    """Of a str, bytes, tuple, list or the like."""
    if key.cls is slice:
        return t.apply("take_slice", sequence, *fields(t, key))
    if (index := index_of(t, key)) is None:
        return NOT_IMPLEMENTED
    count = fixed_length(t, sequence)
    if count is not None and key.is_constant and type(key.constant) is int:
        return (
            field(t, sequence, key.constant % count)
            if -count <= key.constant < count
            else t.fail(IndexError)
        )
    return item_at(t, sequence, position(t, index, reified(t, length(t, sequence)).leaf))


def item_at(t: Translator, sequence: Value, index: str) -> Value:
    """The index is known to be in range."""
    b, kind = t.b, t.describe(sequence.cls).kind
    if sequence.type == CHAR:
        return sequence
    if kind in (Kind.STR, Kind.BYTES):
        byte = b.load("i8", b.address(data_of(t, box(t, sequence)), index), "items")
        return Value(CHAR if kind == Kind.STR else INT, (b.widen(byte, "i8"),))
    if not isinstance(sequence.type, Ref) and not getattr(sequence.type, "has_box", False):
        items = sequence.items
        common = widened(join_all(item.type for item in items))
        if items and is_numeric(common):
            return table_item(t, sequence, common, index)
    word = b.load("i64", item_address(t, box(t, sequence), index), "items")
    hint = element_hint(t, sequence.type)
    if (
        isinstance(sequence.type, Record)
        and set(sequence.type.items) == {INT}
        and not t.facts.has(("wide", "box"))
    ):
        return Value(INT, (b.op(f"ashr i64 {word}, 1"),))
    return unbox(t, word, hint)


def is_numeric(kind: Type) -> bool:
    if isinstance(kind, Record):
        return not kind.has_box and all(map(is_numeric, kind.items))
    return isinstance(kind, Scalar)


def table_item(t: Translator, sequence: Value, common: Type, index: str) -> Value:
    """From a tuple of numbers: through a table if it is constant, or else through the stack."""
    b, kinds = t.b, leaves_of(common)
    row = f"{{{', '.join(kinds)}}}"
    memory = t.shared if sequence.is_constant else b.known
    if ("table", sequence) not in memory:
        rows = [coerce(t, item, common).leaves for item in sequence.items]
        texts = [
            ", ".join(f"{kind} {leaf}" for kind, leaf in zip(kinds, leaves, strict=True))
            for leaves in rows
        ]
        if sequence.is_constant:
            table = f"@table{len(t.shared)}"
            contents = ", ".join(f"{row} {{{text}}}" for text in texts)
            t.definitions.append(f"{table} = internal constant [{len(rows)} x {row}] [{contents}]")
        else:
            table = b.slot(("table", b.new_name()), len(rows) * len(kinds))
            for at, leaves in enumerate(rows):
                for column, (kind, leaf) in enumerate(zip(kinds, leaves, strict=True)):
                    b.store(
                        kind,
                        leaf,
                        b.op(f"getelementptr {row}, ptr {table}, i64 {at}, i32 {column}"),
                    )
        memory["table", sequence] = table
    table = memory["table", sequence]
    places = [
        b.op(f"getelementptr {row}, ptr {table}, i64 {index}, i32 {column}")
        for column in range(len(kinds))
    ]
    return Value(
        common, tuple(b.load(kind, place) for kind, place in zip(kinds, places, strict=True))
    )


def store_item(t: Translator, sequence: Value, key: Value, item: Value) -> Value:
    """In a list, a deque or a bytearray."""
    if key.cls is slice:
        return t.apply("store_slice", sequence, item, *fields(t, key))
    index = position(t, index_of(t, key) or t.fail(), length_of(t, sequence.leaf))
    note_items(t, sequence, item.type, is_checked=False)
    unit = "i8" if sequence.cls is bytearray else "i64"
    stored = byte_of(t, item) if unit == "i8" else box(t, item)
    t.b.store(unit, stored, t.b.address(data_of(t, sequence.leaf), index, unit), "items")
    return NONE


@operation("part")
def part(t: Translator, parts: Value, index: Value) -> Value:
    return field(t, parts, index.constant)


@operation("unpack")
def unpack(t: Translator, value: Value, count: Value) -> Value:
    """A record of exactly so many items."""
    if isinstance(value.type, Boxed):
        listed = [Ref(tuple, ANY)]
        return split(
            t,
            value,
            lambda each: unpack(t, each, count),
            lambda: unpack(t, t.apply("take_items", value, count), count),
            listed,
        )
    if (known := fixed_length(t, value)) is not None:
        return record(tuple, fields(t, value)) if known == count.constant else t.fail(ValueError)
    if t.describe(value.cls).kind not in (Kind.STR, Kind.BYTES, Kind.TUPLE, Kind.LIST):
        value = t.apply("take_items", value, count)
    t.require(t.b.compare("eq", reified(t, length(t, value)).leaf, count.constant), ValueError)
    return record(tuple, [item_at(t, value, str(index)) for index in range(count.constant)])


@operation("unpack_starred")
def unpack_starred(t: Translator, value: Value, before: Value, after: Value) -> Value:
    first, last = before.constant, after.constant
    if (known := fixed_length(t, value)) is not None:
        if known < first + last:
            t.fail(ValueError)
        items = fields(t, value)
        return record(
            tuple,
            [*items[:first], build_list(t, *items[first : known - last]), *items[known - last :]],
        )
    whole = t.call(constant(list), value)
    t.require(t.b.compare("sge", length_of(t, whole.leaf), first + last), ValueError)
    ends = [get_item(t, whole, constant(index)) for index in (*range(first), *range(-last, 0))]
    middle = get_item(t, whole, build_slice(t, before, constant(-last or None)))
    return record(tuple, [*ends[:first], middle, *ends[first:]])


def replaced(t: Translator, items: Value, index: Value, item: Value) -> Value:
    """fewest.replaced, which stays in registers for a tuple of numbers of a known length."""
    count, item = fixed_length(t, items), reified(t, item)
    if (
        not count
        or not numbers.is_number(item)
        or not is_flat(items.type)
        or (at := index_of(t, index)) is None
    ):
        return NOT_IMPLEMENTED
    old = [reified(t, each) for each in fields(t, items)]
    if any(each.type != item.type for each in old) or item.type != INT:
        return NOT_IMPLEMENTED
    at = position(t, at, str(count))
    chosen = [
        t.b.select(t.b.compare("eq", at, place), item.leaf, each.leaf)
        for place, each in enumerate(old)
    ]
    result = record(tuple, [Value(INT, (leaf,)) for leaf in chosen])
    t.b.known["replaced", result] = record(tuple, old), at, item  # for packing it
    return result


def view(t: Translator, sequence: Value, start: Value, count: Value) -> Value:
    """Part of an immutable sequence, which shares its items."""
    b, whole = t.b, box(t, sequence)
    cls = tuple if issubclass(sequence.cls, tuple) else sequence.cls
    offset = b.op(f"mul i64 {reified(t, start).leaf}, {8 if cls is tuple else 1}")
    data = b.op(f"add i64 {data_of(t, whole)}, {offset}")
    address = allocate(t, OBJECT_SIZE)
    set_header(
        t,
        address,
        b.op(f"or i64 {b.op(f'shl i64 {reified(t, count).leaf}, 32')}, {header(t, cls)}"),
        data,
    )
    return holding(t, address, cls, element_hint(t, sequence.type))
