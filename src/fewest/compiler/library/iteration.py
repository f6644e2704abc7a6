"""The iterators of the builtins and of itertools.

zip, enumerate, map and filter keep no state of their own, so they are records and not generators.
"""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterator
from typing import Any, ClassVar

from fewest.compiler.library.primitives import (
    MISSING,
    add,
    as_index,
    element_of,
    intrinsic,
    is_exactly,
    is_given,
    is_missing,
    known_length,
    native,
    recast,
)
from fewest.compiler.operations import iterators
from fewest.compiler.operations.calls import call_special
from fewest.compiler.runtime.classes import Structure
from fewest.compiler.translation.branching import split
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import Intrinsic, implements, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import WORD, Boxed, Ref, Value, constant
from fewest.compiler.translation.values import fields, reified

advance = Intrinsic(iterators.advance)
any_iterator = native("any_iterator", "v", "v")
replaces(iter)(Intrinsic(iterators.iterate))


@implements("iterate_any")
def iterate_any(items: Any) -> Iterator[Any]:
    """For a value whose class is not known."""
    return items_of_any(items, any_iterator(items))


def items_of_any(original: Any, items: Any) -> Iterator[Any]:
    at = 0
    while not is_missing(word := step(items, at)):
        at += 1
        yield element_of(original, word)


@intrinsic
def step(t: Translator, items: Value, index: Value) -> Value:
    return Value(WORD, (iterators.next_word(t, items, "any_step", reified(t, index).leaf),))


@implements("iterate_on_heap")
def iterate_on_heap(items: Any) -> Iterator[Any]:
    yield from items


@implements("iterate_by_index")
def iterate_by_index(items: Any) -> Iterator[Any]:
    for at in range(sys.maxsize >> 1):
        try:
            item = items[at]
        except IndexError:
            return
        yield item


@implements("walk_to")
def walk_to(items: Any, wanted: Any) -> bool:
    return any((wanted,) == (item,) for item in items)


@implements("take_items")
def take_items(items: Any, count: int) -> list[Any]:
    """Enough to unpack, and one more if there is one."""
    taken = []
    for item in items:
        taken.append(item)
        if len(taken) > count:
            break
    return taken


emit = Intrinsic(lambda t, move: t.apply("emit", move))


@implements("emit_all")
def emit_all(moves: Any) -> Any:
    if known_length(moves) != 0:
        for move in moves:
            emit(move)
    return iter(())


@replaces(next)
def next_item(iterator: Any, default: Any = MISSING, /) -> Any:
    if is_exactly(iterator, tuple, list, str, set, frozenset, dict, range):
        raise TypeError
    if not is_given(default):
        return advance(iterator)
    for item in Same(iterator):
        return item
    return default


class Adapter(Structure):
    def __init__(self, *parts: Any) -> None: ...


class Same(Adapter):
    fields: ClassVar[tuple[str, ...]] = ("source",)
    source: Any

    def __iter__(self) -> Any: ...

    def __next__(self) -> Any:
        return advance(self.source)


class Zip(Same):
    """Its source is a tuple of iterators, of a known length."""

    def __next__(self) -> Any:
        return advance_each(self.source)


class Map(Same):
    fields = ("source", "function")
    function: Any

    def __next__(self) -> Any:
        return self.function(*advance_each(self.source))


class Filter(Map):
    def __next__(self) -> Any:
        while True:
            item = advance(self.source)
            if self.function(item):
                return item


@intrinsic
def advance_each(t: Translator, sources: Value) -> Value:
    return t.apply("tuple", *[iterators.advance(t, each) for each in fields(t, sources)])


@intrinsic
def iterate_each(t: Translator, sources: Value) -> Value:
    return t.apply("tuple", *[iterators.iterate(t, each) for each in fields(t, sources)])


@replaces(zip)
def zipped(*sources: Any, strict: Any = False) -> Any:
    if known_length(sources) > 0 and not strict:
        return Zip(iterate_each(sources))
    for source in sources:
        if not is_exactly(source, tuple, list, str, bytes, range):
            return NotImplemented
    return columns(sources, strict)


def columns(rows: Any, strict: Any) -> Iterator[Any]:
    at = 0
    while rows:
        column = []
        for row in rows:
            if at < len(row):
                column.append(row[at])
        if len(column) < len(rows):
            if strict and column:
                raise ValueError
            return
        at += 1
        yield recast(column, tuple)


@replaces(enumerate)
def enumerated(iterable: Any, start: Any = 0) -> Any:
    return Zip((iter(range(start, sys.maxsize >> 1)), iter(iterable)))


@replaces(map)
def mapped(function: Any, /, *sources: Any) -> Any:
    return Map(iterate_each(sources), function) if known_length(sources) > 0 else NotImplemented


@replaces(filter)
def filtered(function: Any, items: Any, /) -> Any:
    return Filter(iter(items), bool if function is None else function)


@replaces(reversed)
@intrinsic
def backwards(t: Translator, items: Value) -> Value:
    if isinstance(items.type, Boxed):
        return split(
            t,
            items,
            lambda each: t.call(constant(reversed), each),
            t.abandon,
            [Ref(cls, Boxed(None)) for cls in (tuple, list)],
        )
    return call_special(t, "__reversed__", items, [], lambda: NOT_IMPLEMENTED)


@replaces(itertools.chain)
def chain(*sources: Any) -> Iterator[Any]:
    if known_length(sources) < 0:
        for source in sources:
            yield from source
    elif known_length(sources) > 0:
        yield from sources[0]
        yield from chain(*sources[1:])


@method(itertools.chain, "from_iterable")
def flatten(cls: Any, sources: Any, /) -> Iterator[Any]:
    for source in sources:
        yield from source


@replaces(itertools.count)
def count(start: Any = 0, step: Any = 1) -> Any:
    is_plain = is_exactly(start, int, float) and is_exactly(step, int, float)
    return counting(start, step) if is_plain else NotImplemented


def counting(start: Any, step: Any) -> Iterator[Any]:
    while True:
        yield start
        start = add(start, step)


@replaces(itertools.cycle)
def cycle(items: Any, /) -> Iterator[Any]:
    saved = []
    for item in items:
        saved.append(item)
        yield item
    while saved:
        yield from saved


@replaces(itertools.repeat)
def repeat(object: Any, times: Any = sys.maxsize >> 1) -> Iterator[Any]:
    for _ in range(times):
        yield object


@replaces(itertools.accumulate)
def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    has_total = initial is not None
    if initial is not None:
        total = initial
        yield total
    for item in iterable:
        total = item if not has_total else add(total, item) if func is None else func(total, item)
        has_total = True
        yield total


@replaces(itertools.islice)
def islice(items: Any, /, *ends: Any) -> Any:
    part = slice(*ends)
    start = 0 if part.start is None else as_index(part.start)
    stop = sys.maxsize >> 1 if part.stop is None else as_index(part.stop)
    if start < 0 or stop < start or (part.step is not None and part.step < 1):
        return NotImplemented
    return sliced(iter(items), start, stop, 1 if part.step is None else as_index(part.step))


def sliced(items: Any, start: int, stop: int, step: int) -> Iterator[Any]:
    for at, item in zip(range(stop), items):  # noqa: B905
        if at >= start and (at - start) % step == 0:
            yield item


@replaces(itertools.takewhile)
def take_while(predicate: Any, items: Any, /) -> Iterator[Any]:
    for item in items:
        if not predicate(item):
            return
        yield item


@replaces(itertools.dropwhile)
def drop_while(predicate: Any, items: Any, /) -> Iterator[Any]:
    is_dropping = True
    for item in items:
        is_dropping = is_dropping and bool(predicate(item))
        if not is_dropping:
            yield item


@replaces(itertools.filterfalse)
def filter_false(predicate: Any, items: Any, /) -> Any:
    return (item for item in items if not (item if predicate is None else predicate(item)))


@replaces(itertools.starmap)
def star_map(function: Any, items: Any, /) -> Any:
    return (function(*item) for item in items)


@replaces(itertools.compress)
def compress(data: Any, selectors: Any) -> Any:
    return (item for item, is_selected in zip(data, selectors) if is_selected)  # noqa: B905


@replaces(itertools.pairwise)
def pairwise(items: Any, /) -> Iterator[Any]:
    previous: Any
    has_previous = False
    for item in items:
        if has_previous:
            yield previous, item  # noqa: F821
        previous, has_previous = item, True


@replaces(itertools.zip_longest)
def zip_longest(one: Any, other: Any, /, *, fillvalue: Any = None) -> Any:
    if not is_exactly(one, tuple, str, range) or not is_exactly(other, tuple, str, range):
        return NotImplemented
    return (
        (one[at] if at < len(one) else fillvalue, other[at] if at < len(other) else fillvalue)
        for at in range(max(len(one), len(other)))
    )


@replaces(itertools.groupby)
def group_by(iterable: Any, key: Any = None) -> Any:
    return (
        groups(iterable, key) if is_exactly(iterable, tuple, list, str, bytes) else NotImplemented
    )


def groups(items: Any, key: Any) -> Iterator[Any]:
    keys, first = items if key is None else [key(item) for item in items], 0
    while first < len(items):
        last = first + 1
        while last < len(items) and (keys[first],) == (keys[last],):
            last += 1
        members = list(items[first:last])
        yield keys[first], iter(members)
        members.clear()  # A group is empty once the next is asked for.
        first = last
