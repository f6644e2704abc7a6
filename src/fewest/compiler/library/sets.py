"""set and frozenset."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from fewest.compiler.library.primitives import (
    changes,
    class_of,
    element_of,
    holding,
    intrinsic,
    is_exactly,
    is_faithful,
    is_missing,
    known_length,
    leave_to_python,
    native,
    recast,
    require_order,
    stored_field,
)
from fewest.compiler.operations import iterators, lookups
from fewest.compiler.translation import set_order
from fewest.compiler.translation.registry import (
    Intrinsic,
    any_order,
    implements,
    method,
    replaces,
)
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import NONE, Ref, Value
from fewest.compiler.translation.values import Shuffled, box, element_hint

SETS = (set, frozenset)

new_set, copy_set = native("new_set", "c", "w"), native("copy_set", "vc", "w")
next_position, element_at = native("next_position", "vi", "i"), native("element_at", "vi", "w")
set_union, set_update = native("set_union", "vv", "w"), native("set_update", "vv")
set_intersection, set_become = native("set_intersection", "vv", "w"), native("set_become", "vv")
set_difference, set_subtract = native("set_difference", "vv", "0"), native("set_subtract", "vv")
list_elements = native("list_elements", "v", "w")
set_toggle = native("set_toggle", "vv")
set_symmetric_difference = native("set_symmetric_difference", "vv", "w")
set_discard, set_pop = native("set_discard", "vv", "b"), native("set_pop", "v", "w")
is_subset, version_of = native("is_subset", "vv", "b"), stored_field("Set.version", "i64")
set_has = Intrinsic(lambda t, container, key: lookups.look_up(t, "set_has", container, key))
include = Intrinsic(lookups.include)
method(set, "add")(Intrinsic(lambda t, container, key: lookups.add(t, container, key)))


@intrinsic
def yields_in_any_order(t: Translator) -> Value:
    t.frame.yields_unordered = not set_order.is_faithful(t)
    return NONE


@method(SETS, "__iter__")
def iterate(self: Any) -> Any:
    if is_exactly(self, frozenset) and not is_faithful():
        return iter(shuffled(holding(list_elements(self), tuple, self)))
    return elements(self, version_of(self))


def elements(self: Any, version: int) -> Iterator[Any]:
    yields_in_any_order()
    at = -1
    while True:
        if version_of(self) != version:
            leave_to_python()
        if (at := next_position(self, at + 1)) < 0:
            return
        yield element_of(self, element_at(self, at))


@method(SETS, "__contains__")
def contains(self: Any, key: Any) -> bool:
    return not is_missing(set_has(self, key))


@intrinsic
def unshuffled(t: Translator, items: Value) -> Value:
    """The tuple itself, for a use that its order cannot affect."""
    if items.cls is not Shuffled:
        return items
    assert isinstance(items.type, Ref)
    return Value(Ref(tuple, items.type.element), items.leaves)


@intrinsic
def shuffled(t: Translator, items: Value) -> Value:
    return Value(Ref(Shuffled, element_hint(t, items.type)), (box(t, items),))


method(Shuffled, "__iter__")(
    Intrinsic(lambda t, self: iterators.cursor(t, unshuffled.write(t, self), is_unordered=True))
)
method(Shuffled, "__len__")(lambda self: len(unshuffled(self)))
method(Shuffled, "__contains__")(lambda self, item: item in unshuffled(self))


def is_walkable(items: Any) -> Any:
    """Whether the runtime can go through it by itself."""
    return is_exactly(items, set, frozenset, dict, tuple, list, str, bytes, deque)


def walkable(items: Any) -> Any:
    return unshuffled(items) if is_walkable(unshuffled(items)) else list(items)


@any_order
def collected(cls: Any, items: Any) -> Any:
    if is_walkable(unshuffled(items)):
        return holding(copy_set(unshuffled(items), cls), cls, unshuffled(items))
    result = holding(new_set(set), set)
    for item in items:
        include(result, item)
    return result if cls is set else recast(result, frozenset)


replaces(set)(lambda items=(), /: collected(set, items))
method(set, "copy")(lambda self: collected(set, self))
method(frozenset, "copy")(lambda self: self)


@replaces(frozenset)
def to_frozenset(items: Any = (), /) -> Any:
    return items if is_exactly(items, frozenset) else collected(frozenset, items)


def union_with(self: Any, other: Any) -> Any:
    items = walkable(other)
    return holding(set_union(self, items), class_of(self), self, items)


def intersection_with(self: Any, other: Any) -> Any:
    items = walkable(other)
    return holding(set_intersection(self, items), class_of(self), self, items)


def difference_with(self: Any, other: Any) -> Any:
    return set_difference(self, walkable(other))


@method(SETS, "symmetric_difference")
def symmetric_difference(self: Any, other: Any, /) -> Any:
    items = walkable(other)
    return holding(set_symmetric_difference(self, items), class_of(self), self, items)


@implements("set_extend")
def update_with(self: Any, other: Any) -> None:
    items = walkable(other)
    changes(self, items)
    set_update(self, items)


def keep_common(self: Any, other: Any) -> None:
    common = intersection_with(self, other)
    changes(self, common)
    set_become(self, common)


def subtract(self: Any, other: Any) -> None:
    items = walkable(other)
    changes(self)
    set_subtract(self, items)


@method(set, "symmetric_difference_update")
def toggle(self: Any, other: Any, /) -> None:
    items = walkable(other)
    changes(self, items)
    set_toggle(self, items)


def as_operator(combine: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, other: (
        combine(self, other) if is_exactly(other, set, frozenset) else NotImplemented
    )


def as_augmented(change: Callable[..., Any]) -> Callable[..., Any]:
    def operator(self: Any, other: Any) -> Any:
        if not is_exactly(other, set, frozenset):
            return NotImplemented
        change(self, other)
        return self

    return operator


def with_each(change: Callable[..., Any]) -> Callable[..., Any]:
    def change_all(self: Any, *others: Any) -> None:
        if known_length(others) == 1:
            change(self, others[0])
        else:
            for other in others:
                change(self, other)

    return change_all


for symbol, combine, change in (
    ("or", union_with, update_with),
    ("and", intersection_with, keep_common),
    ("sub", difference_with, subtract),
    ("xor", symmetric_difference, toggle),
):
    method(SETS, f"__{symbol}__")(as_operator(combine))
    method(set, f"__i{symbol}__")(as_augmented(change))
method(set, "update")(with_each(update_with))
method(set, "difference_update")(with_each(subtract))
method(set, "intersection_update")(lambda self, other, /: keep_common(self, other))
method(SETS, "difference")(lambda self, other, /: difference_with(self, other))


@method(SETS, "union")
def union(self: Any, *others: Any) -> Any:
    if known_length(others) == 1:
        return union_with(self, others[0])
    result = collected(set, self)
    for other in others:
        update_with(result, other)
    return result if is_exactly(self, set) else recast(result, frozenset)


@method(SETS, "intersection")
def intersection(self: Any, *others: Any) -> Any:
    if known_length(others) == 1:
        return intersection_with(self, others[0])
    result = self if others else collected(class_of(self), self)
    for other in others:
        result = intersection_with(result, other)
    return result


def as_set(items: Any) -> Any:
    return items if is_exactly(items, set, frozenset) else collected(set, items)


method(SETS, "issubset")(lambda self, other, /: is_subset(self, as_set(other)))


@method(SETS, "issuperset")
def is_superset(self: Any, other: Any, /) -> Any:
    return (
        is_subset(other, self)
        if is_exactly(other, set, frozenset)
        else all(item in self for item in other)
    )


@method(SETS, "isdisjoint")
def is_disjoint(self: Any, other: Any, /) -> Any:
    if is_exactly(other, set, frozenset):
        return not intersection_with(self, other)
    return not any(item in self for item in other)


@method(set, "discard")
def discard(self: Any, key: Any, /) -> None:
    changes(self)
    set_discard(self, key)


@method(set, "remove")
def remove(self: Any, key: Any, /) -> None:
    changes(self)
    if not set_discard(self, key):
        raise KeyError


@method(set, "pop")
def pop(self: Any) -> Any:
    require_order()
    if not self:
        raise KeyError
    changes(self)
    return element_of(self, set_pop(self))


@method(set, "clear")
def clear(self: Any) -> None:
    changes(self)
    set_become(self, new_set(set))
