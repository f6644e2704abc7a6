"""Looks up an int or a tuple of ints in a set or a dict by its fingerprint, without building it.

csrc/runtime/hashing.h defines the fingerprints.
"""

from __future__ import annotations

from fewest.compiler.operations.containers import note_items
from fewest.compiler.operations.numbers import fits_in
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import choose
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import CHAR, INT, NONE, WORD, Record, Ref, Value
from fewest.compiler.translation.values import box, reified

MOST_EXACT = 8  # items of a tuple


def fingerprint(t: Translator, key: Value) -> tuple[str, str] | None:
    """The condition that a key has an exact fingerprint, and that fingerprint."""
    b = t.b
    if set_order.is_faithful(t) or not (isinstance(key.type, Record) or key.type in (INT, CHAR)):
        return None
    is_tuple = issubclass(key.cls, tuple)
    items = [reified(t, each) for each in key.items] if is_tuple else [key]
    if not 0 < len(items) <= MOST_EXACT or any(each.type not in (INT, CHAR) for each in items):
        return None
    bits, fits, packed = 56 // len(items), "true", "0"
    for each in items:
        shift, tag = (2, 1) if each.type == INT else (4, 7)
        half = 1 << bits - shift - 1
        fits = b.both(fits, fits_in(t, each.leaf, -half, half - 1))
        code = b.op(f"or i64 {b.op(f'shl i64 {each.leaf}, {shift}')}, {tag}")
        if not is_tuple:
            return fits, code
        packed = b.op(f"or i64 {b.op(f'shl i64 {packed}, {bits}')}, {b.op(f'and i64 {code}, {(1 << bits) - 1}')}")
    return fits, b.op(f"or i64 {b.op(f'shl i64 {packed}, 8')}, {len(items) << 4 | 11}")


def look_up(t: Translator, function: str, container: Value, key: Value) -> Value:
    """Calls `set_has` or `dict_get`, or its twin that takes a fingerprint."""
    address = box(t, container)

    def by_value() -> Value:
        return Value(WORD, (t.native(function, address, box(t, key)),))

    if (exact := fingerprint(t, key)) is None:
        return by_value()
    return choose(t, exact[0], lambda: Value(WORD, (t.b.call(f"{function}_exact", address, exact[1]),)), by_value, is_likely=True)


def add(t: Translator, target: Value, key: Value, is_hidden: bool = False) -> Value:
    """Adds to a set. One that `is_hidden` from the program, so far, can take keys in any order."""
    assert isinstance(target.type, Ref)
    if is_hidden:
        target = Value(Ref(target.cls, sites=target.type.sites, born=set_order.birth(t)), target.leaves)
    note_items(t, target, key.type)

    def by_value() -> Value:
        t.native("set_add", target.leaf, box(t, key), int(is_hidden and t.loops_are_unordered()))
        return NONE

    is_plain = key.type in (INT, CHAR) or (key.cls is tuple and isinstance(key.type, Record) and all(reified(t, each).type == INT for each in key.items))
    if not is_plain or (exact := fingerprint(t, key)) is None:
        return by_value()
    was_added = t.b.call("set_add_exact", target.leaf, t.b.select(exact[0], exact[1], 0))
    return choose(t, t.b.compare("ne", was_added, 0), lambda: NONE, by_value, is_likely=True)


@operation("set_include")
def include(t: Translator, target: Value, key: Value) -> Value:
    return add(t, target, key, is_hidden=True)
