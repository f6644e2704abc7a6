"""What all sequences share; and tuple, list, deque and range."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

import fewest.search.problem
from fewest.compiler.library.primitives import (
    MISSING,
    as_index,
    changes,
    class_of,
    copy_sequence,
    holding,
    intrinsic,
    is_constant,
    is_exactly,
    is_given,
    is_unordered,
    leave_to_python,
    native,
    recast,
    sort_items,
)
from fewest.compiler.operations import containers, sequences
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import (
    Intrinsic,
    any_order,
    implements,
    method,
    replaces,
)
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    BOOL,
    INT,
    MOST_ITEMS,
    NONE,
    Ref,
    Value,
    constant,
    record,
)
from fewest.compiler.translation.values import (
    fields,
    fixed_length,
    item_address,
    length_of,
    make_tuple,
    reified,
)

TEXTS = (str, bytes, bytearray)
SEQUENCES = (*TEXTS, tuple, list)
RESIZABLE = (list, deque, bytearray)

concatenate = native("concatenate", "vv", "w")
repeat = native("repeat", "vi", "0")
take_items = native("take_items", "viii", "0")
find_item = native("find_item", "vvi", "i")
splice = native("splice", "viiv")
view, replaced_in_registers = Intrinsic(sequences.view), Intrinsic(sequences.replaced)
item_at = Intrinsic(
    lambda t, sequence, index: sequences.item_at(t, sequence, reified(t, index).leaf)
)

method((*SEQUENCES, deque), "__getitem__")(Intrinsic(sequences.sequence_item))
method(RESIZABLE, "__setitem__")(Intrinsic(sequences.store_item))
method(RESIZABLE, "append")(Intrinsic(sequences.append))


@intrinsic
def clamped(t: Translator, index: Value, length: Value, least: Value, most: Value) -> Value:
    """An end of a slice, which may count from the back."""
    b, (at, size, low, high) = t.b, (reified(t, each).leaf for each in (index, length, least, most))
    at = b.select(b.compare("slt", at, 0), b.op(f"add i64 {at}, {size}"), at)
    at = b.intrinsic("smax.i64", "i64", f"i64 {at}", f"i64 {low}")
    return Value(INT, (b.intrinsic("smin.i64", "i64", f"i64 {at}", f"i64 {high}"),))


@intrinsic
def in_registers(t: Translator, first: Value, second: Value) -> Value:
    """Two tuples joined, or the slice of one, if that is a short tuple of a known length."""
    if (count := fixed_length(t, first)) is None or count > MOST_ITEMS:
        return NOT_IMPLEMENTED
    if second.cls is slice:
        ends = second.items
        if (
            not all(each.is_constant and each.cls in (int, type(None)) for each in ends)
            or ends[2].constant == 0
        ):
            return NOT_IMPLEMENTED
        places = range(count)[slice(*(each.constant for each in ends))]
        if isinstance(first.type, Ref) and len(places) > 4:
            return NOT_IMPLEMENTED
        return make_tuple(t, [sequences.part(t, first, constant(at)) for at in places])
    if (more := fixed_length(t, second)) is None or count + more > MOST_ITEMS:
        return NOT_IMPLEMENTED
    return make_tuple(t, [*fields(t, first), *fields(t, second)])


def ends(length: int, start: Any, stop: Any) -> tuple[int, int]:
    """Where a slice with a step of 1 starts, and how many items it has."""
    first = 0 if start is None else clamped(as_index(start), length, 0, length)
    last = length if stop is None else clamped(as_index(stop), length, first, length)
    return first, last - first


def stepped(length: int, start: Any, stop: Any, step: int) -> tuple[int, int]:
    if step == 0:
        raise ValueError
    if step > 0:
        first, count = ends(length, start, stop)
        return first, (count + step - 1) // step
    first = length - 1 if start is None else clamped(as_index(start), length, -1, length - 1)
    last = -1 if stop is None else clamped(as_index(stop), length, -1, first)
    return first, (first - last - step - 1) // -step


@implements("take_slice")
def take_slice(self: Any, start: Any, stop: Any, step: Any) -> Any:
    if is_exactly(self, deque):
        raise TypeError
    if (
        is_exactly(self, tuple)
        and (short := in_registers(self, slice(start, stop, step))) is not NotImplemented
    ):
        return short
    if step is not None:
        first, count = stepped(len(self), start, stop, as_index(step))
        return take_items(self, first, count, step)
    first, count = ends(len(self), start, stop)
    return (
        view(self, first, count)
        if is_exactly(self, str, bytes, tuple)
        else take_items(self, first, count, 1)
    )


@method(SEQUENCES, "__add__")
def plus(self: Any, other: Any) -> Any:
    if is_exactly(self, tuple):
        if not is_exactly(other, tuple):
            return NotImplemented
        if (short := in_registers(self, other)) is not NotImplemented:
            return short
        return holding(concatenate(self, other), tuple, self, other)
    if not is_exactly(other, class_of(self)):
        return NotImplemented
    return holding(concatenate(self, other), class_of(self), self, other)


@method(SEQUENCES, "__mul__", "__rmul__")
def times(self: Any, count: Any) -> Any:
    return repeat(self, count) if is_exactly(count, int, bool) else NotImplemented


@method((tuple, list, deque), "__contains__")
def contains(self: Any, item: Any) -> bool:
    return find_item(self, item, 0) >= 0  # type: ignore[no-any-return]


@method((tuple, list, deque), "index")
def index(self: Any, item: Any, start: Any = 0, stop: Any = MISSING, /) -> Any:
    first, count = ends(len(self), as_index(start), as_index(stop) if is_given(stop) else None)
    at = find_item(self, item, first)
    if not 0 <= at < first + count:
        raise ValueError
    return at


@method((tuple, list, deque), "count")
def count(self: Any, item: Any, /) -> int:
    found, at = 0, find_item(self, item, 0)
    while at >= 0:
        found, at = found + 1, find_item(self, item, at + 1)
    return found


@method((*SEQUENCES, deque), "__reversed__")
def backwards(self: Any) -> Iterator[Any]:
    return items_down_from(self, len(self) - 1, len(self))


def items_down_from(self: Any, last: int, length: int) -> Iterator[Any]:
    for at in range(last, -1, -1):
        if len(self) != length:
            leave_to_python()
        yield item_at(self, at)


@replaces(tuple)
@implements("to_tuple")
def to_tuple(items: Any = (), /) -> Any:
    if class_of(items) is tuple:
        return items
    if is_exactly(items, str, bytes, bytearray, tuple, list, deque):
        return holding(copy_sequence(items, tuple), tuple, items)
    return recast(to_list(items), tuple)


implements("tuple_extend")(lambda self, items: self + to_tuple(items) if self else to_tuple(items))
implements("tuple_append")(lambda self, item: self + (item,))


@replaces(list)
@method(list, "copy")
def to_list(items: Any = (), /) -> Any:
    if is_exactly(items, str, bytes, bytearray, tuple, list, deque):
        return holding(copy_sequence(items, list), list, items)
    result = []
    for item in items:
        result.append(item)
    return result


@replaces(deque)
@method(deque, "copy")
def to_deque(iterable: Any = ()) -> Any:
    items = as_words(iterable)
    return holding(copy_sequence(items, deque), deque, items)


def as_words(items: Any) -> Any:
    """A sequence whose items are stored as those of a list are."""
    return items if is_exactly(items, tuple, list, deque) else to_list(items)


def like_items_of(self: Any, items: Any) -> Any:
    if not is_exactly(self, bytearray):
        return as_words(items)
    return items if is_exactly(items, bytes, bytearray) else bytes(to_list(items))


@replaces(fewest.search.problem.replaced)
def replaced(state: Any, index: Any, value: Any) -> Any:
    if (result := replaced_in_registers(state, index, value)) is not NotImplemented:
        return result
    items = to_list(state)
    items[index] = value
    return recast(items, tuple)


@method(RESIZABLE, "extend")
@implements("list_extend")
def extend(self: Any, items: Any, /) -> None:
    if is_exactly(self, bytearray) or is_exactly(items, tuple, list, deque):
        added = like_items_of(self, items)
        changes(self, added)
        splice(self, len(self), 0, added)
    else:
        for item in items:
            self.append(item)


@method(RESIZABLE, "__iadd__")
def extended(self: Any, items: Any) -> Any:
    if is_exactly(self, bytearray) and not is_exactly(items, bytes, bytearray):
        return NotImplemented
    extend(self, items)
    return self


@method(list, "__imul__")
def repeated(self: Any, count: Any) -> Any:
    self[:] = self * count
    return self


@implements("store_slice")
def store_slice(self: Any, items: Any, start: Any, stop: Any, step: Any) -> None:
    if is_exactly(self, deque):
        raise TypeError
    added = like_items_of(self, items)
    changes(self, added)
    if step is None or step == 1:
        first, count = ends(len(self), start, stop)
        splice(self, first, count, added)
        return
    first, count = stepped(len(self), start, stop, as_index(step))
    if len(added) != count:
        raise ValueError
    for at, item in enumerate(to_tuple(added)):
        self[first + at * as_index(step)] = item


@method(RESIZABLE, "__delitem__")
def delete(self: Any, key: Any) -> Any:
    if not is_exactly(key, slice):
        return take_out(self, key)
    if key.step is None:
        self[key] = like_items_of(self, ())
        return None
    first, count = stepped(len(self), key.start, key.stop, step := as_index(key.step))
    for at in range(count):  # from the back
        take_out(self, first + (count - 1 - at if step > 0 else at) * step)
    return None


@method((list, bytearray), "pop")
def take_out(self: Any, index: Any = -1, /) -> Any:
    item, at = self[as_index(index)], as_index(index)
    if is_constant(at) and at == -1:
        shorten(self)
    else:
        changes(self)
        splice(self, at + len(self) if at < 0 else at, 1, ())
    return item


@intrinsic
def shorten(t: Translator, sequence: Value) -> Value:
    containers.note_items(t, sequence, is_checked=False)
    shorter = t.b.op(f"sub i64 {length_of(t, sequence.leaf)}, 1")
    t.b.store("i32", t.b.op(f"trunc i64 {shorter} to i32"), t.b.address(sequence.leaf, 4), "header")
    return NONE


method(deque, "pop")(lambda self: take_out(self))
method(deque, "popleft")(lambda self: take_out(self, 0))


@method(RESIZABLE, "insert")
def insert(self: Any, index: Any, item: Any, /) -> None:
    added = like_items_of(self, (item,))
    changes(self, added)
    splice(self, clamped(as_index(index), len(self), 0, len(self)), 0, added)


method(deque, "appendleft")(lambda self, item, /: insert(self, 0, item))


@method((list, deque), "remove")
def remove(self: Any, item: Any, /) -> None:
    take_out(self, index(self, item))


@method(RESIZABLE, "clear")
def clear(self: Any) -> None:
    changes(self)
    splice(self, 0, len(self), ())


@method(RESIZABLE, "reverse")
def reverse(self: Any) -> None:
    changes(self)
    splice(self, 0, len(self), take_items(self, len(self) - 1, len(self), -1))


@method(deque, "extendleft")
def extend_left(self: Any, items: Any, /) -> None:
    added = to_list(items)[::-1]
    changes(self, added)
    splice(self, 0, 0, added)


@method(deque, "rotate")
def rotate(self: Any, steps: Any = 1, /) -> None:
    if self:
        items, cut = to_tuple(self), -as_index(steps) % len(self)
        changes(self)
        splice(self, 0, len(self), items[cut:] + items[:cut])


@method(deque, "__iter__")
def deque_items(self: Any) -> Iterator[Any]:
    return unchanged_items(self, to_tuple(self))


def unchanged_items(queue: Any, items: Any) -> Iterator[Any]:
    """Python refuses to go on once a deque has changed."""
    for at in range(len(items) + 1):
        if len(queue) != len(items) or (at < len(items) and not is_same_word(queue, items, at)):
            leave_to_python()
        if at < len(items):
            yield item_at(items, at)


@intrinsic
def is_same_word(t: Translator, one: Value, other: Value, index: Value) -> Value:
    words = [t.b.load("i64", item_address(t, each.leaf, index.leaf)) for each in (one, other)]
    return Value(BOOL, (t.b.compare("eq", *words),))


@any_order
def gather(items: Any) -> tuple[Any, bool]:
    """A sequence of the items, and whether they came in no particular order."""
    if is_exactly(items, tuple, list):
        return items, False
    result, has_no_order = [], False
    for item in items:
        result.append(item)
        has_no_order = is_unordered()
    return result, has_no_order


@replaces(sorted)
def in_order(iterable: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    if key is None:
        items, has_no_order = gather(iterable)
        return holding(sort_items(items, items, bool(reverse), has_no_order), list, items)
    items = to_list(iterable)  # Ties would show the order of a set.
    keys = [key(item) for item in items]
    return holding(sort_items(items, keys, bool(reverse), False), list, items)


@method(list, "sort")
def sort(self: Any, *, key: Any = None, reverse: Any = False) -> None:
    items = in_order(self, key=key, reverse=reverse)
    changes(self)
    splice(self, 0, len(self), items)


new_range = Intrinsic(lambda t, *ends: record(range, ends))
replaces(slice)(
    Intrinsic(
        lambda t, first, *rest: record(
            slice, [first, *rest, NONE][:3] if rest else [NONE, first, NONE]
        )
    )
)


@replaces(range)
def make_range(first: Any, /, *rest: Any) -> Any:
    if len(rest) == 0:
        return new_range(0, as_index(first), 1)
    if len(rest) == 1:
        return new_range(as_index(first), as_index(rest[0]), 1)
    stop, step = rest
    if as_index(step) == 0:
        raise ValueError
    return new_range(as_index(first), as_index(stop), as_index(step))


@method(range, "__len__")
def range_length(self: range) -> int:
    if self.step > 0:
        return max((self.stop - self.start + self.step - 1) // self.step, 0)
    return max((self.start - self.stop - self.step - 1) // -self.step, 0)


@method(range, "__contains__")
def range_contains(self: range, item: Any) -> Any:
    if not is_exactly(item, int, bool):
        return NotImplemented
    is_between = self.start <= item < self.stop if self.step > 0 else self.stop < item <= self.start
    return is_between and (item - self.start) % self.step == 0


@method(range, "__getitem__")
def range_item(self: range, key: Any) -> Any:
    if not is_exactly(key, int):
        return NotImplemented
    length = range_length(self)
    if not -length <= key < length:
        raise IndexError
    return self.start + (key + length if key < 0 else key) * self.step


@method(range, "__reversed__")
def range_backwards(self: range) -> Any:
    last = self.start + (range_length(self) - 1) * self.step
    return iter(new_range(last, self.start - self.step, -self.step))
