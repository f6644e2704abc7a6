"""dict, defaultdict and Counter."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from fewest.compiler.library.primitives import (
    MISSING,
    add,
    changes,
    class_of,
    element_of,
    holding,
    intrinsic,
    is_exactly,
    is_given,
    is_missing,
    leave_to_python,
    native,
    stored_field,
    subtract,
    value_of,
)
from fewest.compiler.operations import containers, lookups
from fewest.compiler.runtime.classes import Structure
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.runtime.operations import OPERATION_NUMBERS
from fewest.compiler.translation.registry import Intrinsic, implements, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    BOOL,
    NONE,
    WORD,
    Ref,
    Value,
    constant,
    hint_of,
)
from fewest.compiler.translation.values import box, data_of, reified, unbox

new_dict, copy_dict = native("new_dict", "cv", "w"), native("copy_dict", "vc", "w")
dict_remove, ask_python = native("dict_remove", "vv", "w"), native("ask_python", "ivv")
version_of, entries_used = stored_field("Dict.version", "i32"), stored_field("Dict.used", "i32")
dict_get = Intrinsic(lambda t, mapping, key: lookups.look_up(t, "dict_get", mapping, key))
ADD_DEFAULT = OPERATION_NUMBERS["add_default"]


@method((dict, Counter), "__setitem__")
@intrinsic
def store(t: Translator, mapping: Value, key: Value, value: Value) -> Value:
    containers.note_items(t, mapping, key.type, value.type)
    t.native("dict_set", mapping.leaf, box(t, key), box(t, value))
    return NONE


@intrinsic
def entry(t: Translator, mapping: Value, index: Value, part: Value) -> Value:
    """The word of the key (1) or the value (2) of an entry."""
    offset = t.b.op(f"mul i64 {reified(t, index).leaf}, {EXPORTS['sizeof(DictEntry)']}")
    address = t.b.op(f"add i64 {data_of(t, mapping.leaf)}, {offset}")
    return Value(WORD, (t.b.load("i64", t.b.address(address, 8 * part.constant)),))


@intrinsic
def factory_of(t: Translator, mapping: Value) -> Value:
    assert isinstance(mapping.type, Ref)
    word = t.b.load("i64", t.b.address(mapping.leaf, EXPORTS["Dict.factory"]))
    keys = [(site, "factory") for site in mapping.type.sites]
    return unbox(
        t,
        word,
        hint_of(
            *map(
                t.facts.recall,
                keys if mapping.type.born is not None else [*keys, "default_factory"],
            )
        ),
    )


@intrinsic
def with_factory(t: Translator, mapping: Value, factory: Value) -> Value:
    assert isinstance(mapping.type, Ref)
    for site in mapping.type.sites:
        t.facts.learn((site, "factory"), hint_of(factory.type))
    return mapping


@intrinsic
def is_frozen(t: Translator, mapping: Value) -> Value:
    assert isinstance(mapping.type, Ref)
    if mapping.type.born is not None or mapping.type.is_outside:
        return constant(mapping.type.is_outside)
    flags = t.b.op(
        f"and i8 {t.b.load('i8', t.b.address(mapping.leaf, 1), 'header')}, {EXPORTS['FROZEN']}"
    )
    return Value(BOOL, (t.b.compare("ne", flags, 0, "i8"),))


@method(dict, "__getitem__")
def item(self: Any, key: Any) -> Any:
    if is_missing(word := dict_get(self, key)):
        if is_exactly(self, Counter):
            return 0
        if is_exactly(self, dict):
            raise KeyError
        if not is_frozen(self):
            return add_default(self, key)
        ask_python(ADD_DEFAULT, self, key)  # which adds it to both copies
        word = dict_get(self, key)
    return value_of(self, word)


def add_default(self: Any, key: Any) -> Any:
    if (factory := factory_of(self)) is None:
        raise KeyError
    value = self[key] = factory()
    return value


@method(dict, "get")
def get(self: Any, key: Any, default: Any = None, /) -> Any:
    return default if is_missing(word := dict_get(self, key)) else value_of(self, word)


method(dict, "__contains__")(lambda self, key: not is_missing(dict_get(self, key)))


@method(dict, "setdefault")
def set_default(self: Any, key: Any, default: Any = None, /) -> Any:
    if is_missing(word := dict_get(self, key)):
        self[key] = default
        return default
    return value_of(self, word)


@method(dict, "pop")
def pop(self: Any, key: Any, default: Any = MISSING, /) -> Any:
    changes(self)
    if not is_missing(word := dict_remove(self, key)):
        return value_of(self, word)
    if is_given(default):
        return default
    raise KeyError


method(dict, "__delitem__")(lambda self, key: pop(self, key))
method(Counter, "__delitem__")(lambda self, key: pop(self, key, None))


@method(dict, "popitem")
def pop_item(self: Any) -> Any:
    for key in backwards(self):
        return key, pop(self, key)
    raise KeyError


@method(dict, "clear")
def clear(self: Any) -> None:
    for key in list(self):
        pop(self, key)


def entries(self: Any, version: int, part: int, at: int, step: int) -> Iterator[Any]:
    """The keys (1), the values (2) or both (3), from the entry after `at`."""
    while True:
        if version_of(self) != version:
            leave_to_python()
        at += step
        if not 0 <= at < entries_used(self):
            return
        if is_missing(key := entry(self, at, 1)):
            continue
        if part == 3:
            yield element_of(self, key), value_of(self, entry(self, at, 2))
        else:
            yield element_of(self, key) if part == 1 else value_of(self, entry(self, at, 2))


@method(dict, "__iter__")
def forwards(self: Any, part: int = 1) -> Iterator[Any]:
    return entries(self, version_of(self), part, -1, 1)


@method(dict, "__reversed__")
def backwards(self: Any, part: int = 1) -> Iterator[Any]:
    return entries(self, version_of(self), part, entries_used(self), -1)


class View(Structure):
    fields = ("mapping",)
    mapping: Any

    def __init__(self, mapping: Any) -> None: ...

    def __len__(self) -> int:
        return len(self.mapping)

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        return getattr(values[0], cls.__name__.lower())()


class Keys(View):
    def __iter__(self) -> Iterator[Any]:
        return forwards(self.mapping)

    def __reversed__(self) -> Iterator[Any]:
        return backwards(self.mapping)

    def __contains__(self, key: Any) -> bool:
        return key in self.mapping


class Values(View):
    def __iter__(self) -> Iterator[Any]:
        return forwards(self.mapping, 2)

    def __reversed__(self) -> Iterator[Any]:
        return backwards(self.mapping, 2)


class Items(View):
    def __iter__(self) -> Iterator[Any]:
        return forwards(self.mapping, 3)

    def __reversed__(self) -> Iterator[Any]:
        return backwards(self.mapping, 3)


method(dict, "keys")(lambda self: Keys(self))
method(dict, "values")(lambda self: Values(self))
method(dict, "items")(lambda self: Items(self))


def is_mapping(value: Any) -> Any:
    return is_exactly(value, dict, defaultdict, Counter)


@implements("dict_update")
def take_all(self: Any, other: Any) -> None:
    if not is_mapping(other):
        leave_to_python()
    for key, value in other.items():
        self[key] = value


@implements("dict_merge")
def take_new(self: Any, other: Any) -> None:
    expected = len(self) + len(other)
    take_all(self, other)
    if len(self) != expected:
        raise TypeError


@method(dict, "update")
def update(self: Any, other: Any = (), /, **named: Any) -> None:
    if is_mapping(other) or hasattr(other, "keys"):
        take_all(self, other)
    else:
        for key, value in other:
            self[key] = value
    if named:
        take_all(self, named)


@replaces(dict)
def to_dict(items: Any = (), /, **named: Any) -> Any:
    if is_mapping(items):
        result = holding(copy_dict(items, dict), dict, items)
    else:
        result = {}
        update(result, items)
    if named:
        take_all(result, named)
    return result


@method((dict, Counter), "copy")
def copy(self: Any) -> Any:
    return holding(copy_dict(self, class_of(self)), class_of(self), self)


method(defaultdict, "copy")(lambda self: with_factory(copy(self), factory_of(self)))


@method(dict, "__or__")
def merged(self: Any, other: Any) -> Any:
    if not is_exactly(other, dict):
        return NotImplemented
    result = copy(self)
    take_all(result, other)
    return result


@method(dict, "__ior__")
def merge(self: Any, other: Any) -> Any:
    update(self, other)
    return self


@method(dict, "fromkeys")
def from_keys(cls: Any, keys: Any, value: Any = None, /) -> Any:
    return {key: value for key in keys} if cls is dict else NotImplemented


@replaces(defaultdict)
def to_default_dict(factory: Any = None, items: Any = (), /) -> Any:
    result = with_factory(holding(new_dict(defaultdict, factory), defaultdict), factory)
    update(result, items)
    return result


@replaces(Counter)
def to_counter(items: Any = (), /) -> Any:
    result = holding(new_dict(Counter, None), Counter)
    count_up(result, items)
    return result


@method(Counter, "update")
def count_up(self: Any, items: Any, /) -> None:
    if is_mapping(items):
        is_empty = not self
        for key, number in items.items():
            self[key] = number if is_empty else add(number, get(self, key, 0))
    elif items is None or hasattr(items, "keys"):
        leave_to_python()
    else:
        for key in items:
            self[key] = add(get(self, key, 0), 1)


@method(Counter, "subtract")
def count_down(self: Any, items: Any, /) -> None:
    for key, number in (items if is_mapping(items) else to_counter(items)).items():
        self[key] = subtract(get(self, key, 0), number)


def combining(combine: Any, keeps_others: Any) -> Any:
    """An operator of Counters. Like all of them, it keeps only positive counts."""

    def operator(self: Any, other: Any) -> Any:
        if not is_exactly(other, Counter):
            return NotImplemented
        result = to_counter()
        for key, number in self.items():
            if (combined := combine(number, other[key])) > 0:
                result[key] = combined
        for key, number in other.items():
            if keeps_others(number) and key not in self:
                result[key] = abs(number)
        return result

    return operator


method(Counter, "__add__")(combining(add, lambda number: number > 0))
method(Counter, "__sub__")(combining(subtract, lambda number: number < 0))
method(Counter, "__or__")(combining(lambda a, b: b if a < b else a, lambda number: number > 0))
method(Counter, "__and__")(combining(lambda a, b: a if a < b else b, lambda number: False))
method(Counter, "total")(lambda self: sum(self.values()))


@method(Counter, "elements")
def elements(self: Any) -> Iterator[Any]:
    for key, number in self.items():
        for _ in range(number):
            yield key


@method(Counter, "most_common")
def most_common(self: Any, n: Any = None) -> Any:
    pairs = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
    return pairs if n is None else pairs[: max(n, 0)]
