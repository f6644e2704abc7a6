"""Looks up an int or a tuple of ints in a set or a dict by its fingerprint, without building it.

csrc/runtime/hashing.h defines the fingerprints.
"""

from __future__ import annotations

from fewest.compiler.operations.comparisons import is_flat
from fewest.compiler.operations.containers import note_items
from fewest.compiler.operations.numbers import fits_in
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import choose
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import BOOL, CHAR, INT, NONE, WORD, Boxed, Record, Ref, Value
from fewest.compiler.translation.values import box, fields, fixed_length, reified

MOST_EXACT = 8  # items of a tuple
SMALL_PAIR = 9  # in place of the length


def fingerprint(t: Translator, key: Value) -> tuple[str, str] | None:
    """The condition that a key has an exact fingerprint, and that fingerprint."""
    if set_order.is_faithful(t) or isinstance(key.type, Boxed) or not is_flat(key.type):
        return None
    b, key = t.b, reified(t, key)
    if key.type in (INT, CHAR):
        shift, tag = (2, 1) if key.type == INT else (4, 7)
        return fits_bits(t, key.leaf, 62) if key.type == INT else "true", tagged(
            t, key.leaf, shift, tag
        )
    if not 0 < (fixed_length(t, key) or 0) <= MOST_EXACT:
        return None
    items = [reified(t, each) for each in fields(t, key)]
    codes = [found for each in items if (found := fingerprint(t, each))]
    if len(codes) < len(items):
        return None
    bits, fits, packed = 56 // len(items), "true", "0"
    for is_exact, code in codes:
        fits = b.both(fits, b.both(is_exact, fits_bits(t, code, bits)))
        packed = tagged(t, packed, bits, b.op(f"and i64 {code}, {(1 << bits) - 1}"))
    whole = tagged(t, packed, 8, len(items) << 4 | 11)
    if [each.type for each in items] != [INT, INT]:
        return fits, whole
    first, second = (b.op(f"and i64 {each.leaf}, 255") for each in items)
    is_small = b.both(*(fits_bits(t, each.leaf, 8) for each in items))
    small = tagged(t, tagged(t, first, 8, second), 8, SMALL_PAIR << 4 | 11)
    both = choose(
        t, is_small, lambda: pair("true", small), lambda: pair(fits, whole), is_likely=True
    )
    return both.leaves[0], both.leaves[1]


def pair(condition: str, code: str) -> Value:
    return Value(Record(tuple, (BOOL, INT)), (condition, code))


def fits_bits(t: Translator, number: str, bits: int) -> str:
    return fits_in(t, number, -(1 << bits - 1), (1 << bits - 1) - 1)


def tagged(t: Translator, number: str, shift: int, tag: object) -> str:
    return t.b.op(f"or i64 {t.b.op(f'shl i64 {number}, {shift}')}, {tag}")


def look_up(t: Translator, function: str, container: Value, key: Value) -> Value:
    """Calls `set_has` or `dict_get`, or its twin that takes a fingerprint."""
    address = box(t, container)

    def by_value() -> Value:
        return Value(WORD, (t.native(function, address, box(t, key)),))

    if (exact := fingerprint(t, key)) is None:
        return by_value()
    return choose(
        t,
        exact[0],
        lambda: Value(WORD, (t.b.call(f"{function}_exact", address, exact[1]),)),
        by_value,
        is_likely=True,
    )


def add(t: Translator, target: Value, key: Value, is_hidden: bool = False) -> Value:
    """Adds to a set. One that `is_hidden` from the program, so far, can take keys in any order."""
    assert isinstance(target.type, Ref)
    if is_hidden:
        target = Value(
            Ref(target.cls, sites=target.type.sites, born=set_order.birth(t)), target.leaves
        )
    note_items(t, target, key.type)

    def by_value() -> Value:
        t.native("set_add", target.leaf, box(t, key), int(is_hidden and t.loops_are_unordered()))
        return NONE

    is_plain = key.type in (INT, CHAR) or (
        key.cls is tuple
        and isinstance(key.type, Record)
        and all(reified(t, each).type == INT for each in key.items)
    )
    if not is_plain or (exact := fingerprint(t, key)) is None:
        return by_value()
    was_added = t.b.call("set_add_exact", target.leaf, t.b.select(exact[0], exact[1], 0))
    return choose(t, t.b.compare("ne", was_added, 0), lambda: NONE, by_value, is_likely=True)


@operation("set_include")
def include(t: Translator, target: Value, key: Value) -> Value:
    return add(t, target, key, is_hidden=True)
