"""Moves values between their forms: constants, registers, and the words of the runtime."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from enum import Enum
from typing import Any

from fewest.compiler.runtime.classes import Kind, Rule, Structure
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.runtime.operations import Reason
from fewest.compiler.translation.builder import double
from fewest.compiler.translation.externals import ABSENT, Reader
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BIG,
    BOOL,
    CHAR,
    COMPLEX,
    INT,
    MOST_ITEMS,
    NEVER,
    RAISED,
    WORD,
    Boxed,
    Const,
    Local,
    Maybe,
    Record,
    Ref,
    Scalar,
    Type,
    Value,
    constant,
    hint_of,
    is_literal,
    leaves_of,
    options_of,
    record,
    widened,
)

OBJECT_SIZE = 16
NONE_WORD, FALSE_WORD, TRUE_WORD = (
    EXPORTS[name] for name in ("NONE_VALUE", "&bool_objects[0]", "&bool_objects[1]")
)


class Shuffled(Structure):
    """A tuple of the elements of a set, whose order must not be seen. See set_order.py."""


def read(t: Translator, owner: Any, reader: Reader, key: Any) -> Value | None:
    """A value from outside the program, or None if there is none."""
    index = t.externals.read(owner, reader, key)
    value = t.externals.values[index]
    if t.externals.reads[index].is_root:
        return root(t, index)
    return None if value is ABSENT else constant(value)


def root_word(t: Translator, index: int) -> str:
    b = t.b
    return b.load(
        "i64", b.address(b.get("roots", region="fixed"), 8 * t.externals.root(index)), "fixed"
    )


def root(t: Translator, index: int) -> Value:
    if index not in t.facts.shapes:
        t.facts.shapes[index] = t.facts.shape_of(t.externals.values[index])
    shape = t.facts.shapes[index]
    word = root_word(t, index)
    if isinstance(shape, Ref):
        shape = replace(shape, is_outside=True)
    if shape.cls is str:  # It stays in Python if it has too many different letters.
        t.guard(is_a(t, word, shape))
    return unchecked(t, word, shape)


def reified(t: Translator, value: Value) -> Value:
    """A constant that is data, as a value in registers."""
    if not isinstance(value.type, Const):
        return value
    known, kind = value.constant, widened(value.type)
    if isinstance(kind, Record):
        return record(tuple, value.items)
    if kind in (INT, BOOL, CHAR):
        return Value(kind, (str(ord(known) if kind == CHAR else known).lower(),))
    if isinstance(kind, Scalar):
        return Value(kind, (double(known.real), double(known.imag))[: len(kind.leaves)])
    if isinstance(kind, Const) and type(known) is not frozenset:
        return value
    result = root(t, t.externals.index_of_constant(known))
    return (
        Value(replace(result.type, is_outside=False), result.leaves)
        if isinstance(result.type, Ref)
        else result
    )


def header(t: Translator, cls: type, length: int = 0) -> int:
    description = t.describe(cls)
    if Rule.BY_METHOD in (description.equality, description.hashing):
        t.facts.set("faithful")
    return description.kind | description.number << 16 | length << 32


def allocate(t: Translator, size: int) -> str:
    b = t.b
    top = b.get("scratch.top")
    end = b.op(f"add i64 {top}, {size}")
    fits = b.compare("ule", end, b.get("scratch.limit"))
    b.put("scratch.top", end)
    before, slow = b.block, b.new_block()
    b.go_on_if(fits, slow)
    after, b.block = b.block, slow
    grown = b.call("grow_scratch", size, attributes="cold")
    b.jump(after)
    b.block = after
    phi = b.phi(after, "i64")
    phi.incoming = [(top, before), (grown, slow)]
    return phi.name


def set_header(t: Translator, address: str, word: object, data: object, kind: str = "i64") -> None:
    t.b.store("i64", word, t.b.address(address), "header")
    t.b.store(kind, data, t.b.address(address, 8), "header")


def new_object(t: Translator, cls: type, words: Sequence[str]) -> str:
    """A tuple or an instance, with these items."""
    b, address = t.b, allocate(t, OBJECT_SIZE + 8 * len(words))
    set_header(t, address, header(t, cls, len(words)), b.op(f"add i64 {address}, {OBJECT_SIZE}"))
    for index, word in enumerate(words):
        b.store("i64", word, b.address(address, OBJECT_SIZE + 8 * index), "items")
    return address


def length_of(t: Translator, address: str) -> str:
    return t.b.widen(t.b.load("i32", t.b.address(address, 4), "header"), "i32")


def data_of(t: Translator, address: str, kind: str = "i64") -> str:
    return t.b.load(kind, t.b.address(address, 8), "header")


def item_address(t: Translator, address: str, index: object) -> str:
    return t.b.address(data_of(t, address), index, "i64")


def box(t: Translator, value: Value) -> str:
    """The value as one word."""
    b, kind = t.b, value.type
    if isinstance(kind, Const):
        return box_constant(t, value)
    if isinstance(kind, Local):
        t.facts.set(("escapes", kind.site))  # This pass is now stale.
        return "0"
    if kind.cls is Shuffled:
        t.facts.set("faithful")
    if isinstance(kind, Ref | Boxed) or kind == WORD:
        return value.leaf
    if isinstance(kind, Record) and kind.has_box:
        return value.leaves[-1]
    if value not in b.known:
        b.known[value] = box_record(t, value) if isinstance(kind, Record) else box_scalar(t, value)
    return b.known[value]  # type: ignore[no-any-return]


def box_constant(t: Translator, value: Value) -> str:
    known = value.constant
    if known is NotImplemented:
        t.abandon()
    if known is None or isinstance(known, bool):
        return str({None: NONE_WORD, False: FALSE_WORD, True: TRUE_WORD}[known])
    if widened(value.type) == INT:
        return str(2 * known + 1)
    if isinstance(known, Enum):
        t.facts.shape_of(known)
    return root_word(t, t.externals.index_of_constant(known))


def box_record(t: Translator, value: Value) -> str:
    for index, item in enumerate(value.items if value.cls is not tuple else ()):
        t.facts.learn((value.cls, index), hint_of(item.type))
    return new_object(t, value.cls, [box(t, item) for item in value.items])


def box_scalar(t: Translator, value: Value) -> str:
    b, kind = t.b, value.type
    assert isinstance(kind, Scalar)
    if kind == INT:
        if t.facts.has(("wide", "box")):
            return t.native("int_value", value.leaf)
        doubled = b.intrinsic("sadd.with.overflow.i64", "{i64, i1}", *[f"i64 {value.leaf}"] * 2)
        fits = b.negate(b.op(f"extractvalue {{i64, i1}} {doubled}, 1"))
        t.guard(fits, Reason.INT_OVERFLOW, ("wide", "box"))
        return b.op(f"or i64 {b.op(f'extractvalue {{i64, i1}} {doubled}, 0')}, 1")
    if kind == BOOL:
        return b.select(value.leaf, TRUE_WORD, FALSE_WORD)
    if kind == CHAR:
        offset = b.op(f"mul i64 {value.leaf}, {OBJECT_SIZE}")
        return b.op(f"add i64 {b.get('chars', region='fixed')}, {offset}")
    if kind == RAISED:
        t.abandon()  # Only its class is known.
    if kind.leaves[0] == "double":
        t.guard(b.compare("ord", value.leaf, value.leaves[-1], "double"))  # See `float_value`.
    address = allocate(t, OBJECT_SIZE + 8 * (kind == COMPLEX))
    is_flag = kind.leaves == BOOL.leaves
    payload = b.widen(value.leaf, "i1") if is_flag else value.leaf
    set_header(t, address, header(t, kind.cls), payload, "i64" if is_flag else kind.leaves[0])
    if kind == COMPLEX:
        b.store("double", value.leaves[1], b.address(address, OBJECT_SIZE), "header")
    return address


def is_small_int(t: Translator, word: str) -> str:
    return t.b.op(f"trunc i64 {word} to i1")


def header_of(t: Translator, word: str) -> str:
    """Of an object. A small int gets that of None, so that no branch is needed."""
    return t.b.load(
        "i64", t.b.address(t.b.select(is_small_int(t, word), NONE_WORD, word)), "header"
    )


def is_a(t: Translator, word: str, option: Type) -> str:
    """Whether a word has all that this type proves."""
    b = t.b
    if isinstance(option, Const):
        return b.compare("eq", word, box_constant(t, Value(option)))
    if option == INT:
        return is_small_int(t, word)
    length = 1 if option == CHAR else None
    if isinstance(option, Ref) and option.items is not None:
        length = len(option.items)
    mask = 0xFFFF0000 if length is None else -(1 << 16)
    return b.compare(
        "eq",
        b.op(f"and i64 {header_of(t, word)}, {mask}"),
        header(t, option.cls, length or 0) & mask,
    )


def unchecked(t: Translator, word: str, kind: Type) -> Value:
    """The value in a word that is known to have this type."""
    b = t.b
    if not isinstance(kind, Scalar):
        return Value(kind, () if isinstance(kind, Const) else (word,))
    if kind == INT:
        leaves = [b.op(f"ashr i64 {word}, 1")]
    elif kind == CHAR:
        leaves = [b.widen(b.load("i8", b.address(data_of(t, word)), "items"), "i8")]
    elif kind.leaves == BOOL.leaves:
        leaves = [b.compare("ne", data_of(t, word), 0)]
    else:
        leaves = [data_of(t, word, kind.leaves[0])]
        if kind == COMPLEX:
            leaves.append(b.load("double", b.address(word, OBJECT_SIZE), "header"))
    value = Value(kind, tuple(leaves))
    b.known[value] = word
    return value


def expected(t: Translator, hint: Type) -> tuple[Hashable, frozenset[Type] | None]:
    """The options for a word at this point, with those that earlier searches have met here."""
    lesson = "expect", t.site()
    if t.facts.has("no hints"):
        return lesson, None
    return lesson, options_of(hint_of(hint, t.facts.recall(lesson)))


def unbox(t: Translator, word: str, hint: Type) -> Value:
    """The value in a word. If only one type is expected, any other abandons the call."""
    lesson, options = expected(t, hint)
    if options is None or len(options) > 1:
        return Value(Boxed(options), (word,))
    if not options:
        t.abandon(Reason.WRONG_GUESS, lesson, word)
    [option] = options
    t.guard(is_a(t, word, option), Reason.WRONG_GUESS, lesson, word)
    return unchecked(
        t, word, replace(option, born=None, is_outside=False) if isinstance(option, Ref) else option
    )


def coerce(t: Translator, value: Value, target: Type) -> Value:
    """Converts a value to a type that `join` has made from its own."""
    if value.type == target:
        return value
    if isinstance(target, Maybe):
        is_bound, inner = "true", value
        if isinstance(value.type, Maybe):
            is_bound, inner = value.leaf, Value(value.type.inner, value.leaves[1:])
        if inner.type == NEVER:
            return Value(target, ("false", *["undef"] * len(leaves_of(target.inner))))
        if is_bound != "true" and inner.type != target.inner:
            return t.apply("convert_if_bound", value, constant(target))
        return Value(target, (is_bound, *coerce(t, inner, target.inner).leaves))
    if isinstance(target, Ref | Boxed):
        return Value(target, (box(t, value),))
    if isinstance(target, Record):
        parts = zip(value.items, target.items, strict=True)
        leaves = [leaf for item, kind in parts for leaf in coerce(t, item, kind).leaves]
        return Value(
            target,
            (*leaves, *[box(t, value)] * target.has_box) if target.has_box else tuple(leaves),
        )
    return reified(t, value)


def fixed_length(t: Translator, value: Value) -> int | None:
    """The length of a tuple, if it is known now."""
    kind = value.type
    if isinstance(kind, Const):
        return len(kind.value) if type(kind.value) is tuple else None
    if not isinstance(kind, Record | Ref) or t.describe(kind.cls).kind != Kind.TUPLE:
        return None
    if kind.items is not None:
        return len(kind.items)
    return None if kind.cls is tuple else len(t.describe(kind.cls).fields)


def field_hint(t: Translator, kind: Ref, index: int) -> Type:
    if kind.items is not None:
        return kind.items[index]
    if issubclass(kind.cls, Enum) and kind.cls.__members__:
        t.facts.shape_of(next(iter(kind.cls.__members__.values())))
    return element_hint(t, kind) if kind.cls is tuple else t.facts.recall((kind.cls, index))


def field(t: Translator, value: Value, index: int) -> Value:
    """An item of a tuple or a field of an instance, which is known to be there."""
    if not isinstance(value.type, Ref):
        return value.items[index] if not value.is_constant else constant(value.constant[index])
    word = t.b.load("i64", item_address(t, value.leaf, index), "items")
    return unbox(t, word, field_hint(t, value.type, index))


def fields(t: Translator, value: Value) -> list[Value]:
    """All those of a tuple of fixed length, or of an immutable instance."""
    if not isinstance(value.type, Ref):
        return value.items
    count = fixed_length(t, value)
    return [
        field(t, value, index)
        for index in range(len(t.describe(value.cls).fields) if count is None else count)
    ]


def make_tuple(t: Translator, items: Sequence[Value]) -> Value:
    if all(item.is_constant and is_literal(item.constant) for item in items):
        return constant(tuple(item.constant for item in items))
    if len(items) <= MOST_ITEMS:
        return record(tuple, items)
    hint = hint_of(*(item.type for item in items))
    return Value(Ref(tuple, hint), (new_object(t, tuple, [box(t, item) for item in items]),))


def element_hint(t: Translator, kind: Type, part: str = "element") -> Type:
    """For the items of a container, or with `part="value"`, for the values of a dict."""
    kind = widened(kind) if isinstance(kind, Const) and kind.cls is not frozenset else kind
    if isinstance(kind, Const):
        kind = t.facts.shape_of(kind.value)
    if kind.cls is str:
        return CHAR
    if kind.cls in (bytes, bytearray, range):
        return INT
    if isinstance(kind, Boxed) and kind.options is not None:
        return hint_of(
            *(
                element_hint(t, each, part)
                for each in kind.options
                if isinstance(each, Ref) or each == CHAR
            )
        )
    if not isinstance(kind, Record | Ref):
        return ANY
    if kind.items is not None:
        return hint_of(*kind.items)
    assert isinstance(kind, Ref)
    keys: list[Hashable] = [(site, part) for site in kind.sites]
    keys += [(kind.cls, index) for index in range(len(t.describe(kind.cls).fields))]
    return hint_of(getattr(kind, part), *map(t.facts.recall, keys))


def is_integer(kind: Type) -> bool:
    """Whether it is expected to be an int, of any size."""
    options = options_of(kind)
    return options is not None and options <= {INT, BIG, BOOL}


def save(t: Translator, key: Hashable, value: Value) -> None:
    """Stores a value in the slots of a key."""
    for index, (kind, leaf) in enumerate(zip(leaves_of(value.type), value.leaves, strict=True)):
        t.b.store(kind, leaf, t.b.slot((key, index, kind)))


def restore(t: Translator, key: Hashable, kind: Type) -> Value:
    kinds = enumerate(leaves_of(kind))
    return Value(kind, tuple(t.b.load(each, t.b.slot((key, index, each))) for index, each in kinds))
