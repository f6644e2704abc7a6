"""Building containers, and the operators on them. library/ has their methods."""

from __future__ import annotations

import operator

from fewest.compiler.operations.attributes import note_write
from fewest.compiler.operations.calls import call_special
from fewest.compiler.operations.comparisons import compare, is_flat
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.operations.members import compiled_method, users_method
from fewest.compiler.operations.operators import (
    MOST_PATHS,
    SIZED,
    folded,
    holds,
    index_of,
    is_nonzero,
    plain,
)
from fewest.compiler.runtime.classes import Kind
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation import set_order
from fewest.compiler.translation.branching import option_count, split
from fewest.compiler.translation.registry import operation
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import (
    ANY,
    BOOL,
    CHAR,
    INT,
    NEVER,
    NONE,
    Boxed,
    Ref,
    Type,
    Value,
    constant,
    hint_of,
    record,
    scalar,
)
from fewest.compiler.translation.values import (
    OBJECT_SIZE,
    allocate,
    box,
    fixed_length,
    header,
    length_of,
    make_tuple,
    set_header,
)

MOST_COMPARED = 8  # items of a tuple that `in` compares one by one, without a loop
SPARE_ROOM = 21  # items that a new, empty list has room for


def holding(
    t: Translator, word: str, cls: type, element: Type = NEVER, value: Type = NEVER
) -> Value:
    """A container that has just been made, with hints for what it holds so far."""
    if t.describe(cls).is_immutable:
        return Value(
            Ref(cls, CHAR if cls is str else INT if cls is bytes else hint_of(element)), (word,)
        )
    site = t.site("container")
    t.facts.learn((site, "element"), hint_of(element))
    t.facts.learn((site, "value"), hint_of(value))
    return Value(Ref(cls, sites=frozenset({site}), born=set_order.birth(t)), (word,))


def note_items(
    t: Translator,
    container: Value,
    element: Type = NEVER,
    value: Type = NEVER,
    is_checked: bool = True,
) -> None:
    """Call before changing a container, with the types of what it gets."""
    note_write(t, container, is_checked)
    assert isinstance(container.type, Ref)
    for site in container.type.sites:
        t.facts.learn((site, "element"), hint_of(element))
        t.facts.learn((site, "value"), hint_of(value))


@operation("tuple")
def build_tuple(t: Translator, *items: Value) -> Value:
    return make_tuple(t, items)


@operation("slice")
def build_slice(t: Translator, *parts: Value) -> Value:
    return record(slice, [*parts, NONE][:3])


@operation("list")
def build_list(t: Translator, *items: Value) -> Value:
    b, words = t.b, [box(t, item) for item in items]
    capacity, first = len(items) or SPARE_ROOM, OBJECT_SIZE + 8
    address = allocate(t, first + 8 * capacity)
    set_header(t, address, header(t, list, len(items)), b.op(f"add i64 {address}, {first}"))
    b.store("i64", capacity, b.address(address, EXPORTS["List.capacity"]), "header")
    for index, word in enumerate(words):
        b.store("i64", word, b.address(address, first + 8 * index), "items")
    return holding(t, address, list, hint_of(*(item.type for item in items)))


@operation("set")
def build_set(t: Translator, *items: Value) -> Value:
    result = holding(t, t.native("new_set", t.describe(set).number), set)
    for item in items:
        t.apply("set_include", result, item)
    return result


@operation("dict")
def build_dict(t: Translator, *pairs: Value) -> Value:
    result = holding(t, t.native("new_dict", t.describe(dict).number, 0), dict)
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        set_item(t, result, key, value)
    return result


@operation("length")
def length(t: Translator, value: Value) -> Value:
    def generic() -> Value:
        return Value(INT, (t.native("any_length", box(t, value)),))

    if result := folded(len, value):
        return result
    if isinstance(value.type, Boxed):
        return (
            generic()
            if option_count(value) > MOST_PATHS
            else split(t, value, lambda each: length(t, each), generic)
        )
    if value.is_constant and issubclass(value.cls, type):
        return (
            constant(len(value.constant)) if hasattr(type(value.constant), "__len__") else t.fail()
        )
    if users_method(t, value.cls, "__len__"):
        size = index_of(t, call_special(t, "__len__", value, [], generic)) or t.fail()
        t.require(t.b.compare("sge", size, 0), ValueError)
        return Value(INT, (size,))
    value = plain(t, value)
    if (known := 1 if value.type == CHAR else fixed_length(t, value)) is not None:
        return constant(known)
    if t.describe(value.cls).kind in (*SIZED, Kind.ARRAY):
        return Value(INT, (length_of(t, box(t, value)),))
    return call_special(t, "__len__", value, [], generic)


@operation("item")
def get_item(t: Translator, container: Value, key: Value) -> Value:
    def generic() -> Value:
        if container.cls or key.cls is slice:
            return call_function(t, operator.getitem, container, key)
        word = t.native("any_item", box(t, container), box(t, key))
        if t.can_catch():
            is_dict = t.b.compare("eq", t.native("any_kind", container.leaf), int(Kind.DICT))
            errors = [t.facts.exception_number(each) for each in (KeyError, IndexError)]
            t.throw_if(t.b.compare("eq", word, 0), t.b.select(is_dict, errors[0], errors[1]))
        t.require(t.b.compare("ne", word, 0), LookupError)
        return Value(ANY, (word,))

    if result := folded(operator.getitem, container, key):
        return result
    if isinstance(container.type, Boxed):
        slicing = [Ref(cls, CHAR if cls is str else ANY) for cls in (tuple, list, str)] * (
            key.cls is slice
        )
        return split(t, container, lambda each: get_item(t, each, key), generic, slicing)
    if container.is_constant and issubclass(container.cls, type) and key.is_constant:
        with_key = (
            container.constant[key.constant]
            if key.constant in getattr(container.constant, "__members__", ())
            else None
        )
        return generic() if with_key is None else constant(with_key)
    if not users_method(t, container.cls, "__getitem__"):
        container = plain(t, container)
    return call_special(t, "__getitem__", container, [key], generic)


@operation("set_item")
def set_item(t: Translator, container: Value, key: Value, item: Value) -> Value:
    def generic() -> Value:
        set_order.note_change(t, getattr(container.type, "born", None))
        if container.cls is None:
            t.native("any_store", container.leaf, box(t, key), box(t, item))
            return NONE
        if getattr(container.type, "is_outside", False):
            note_write(t, container)
        return call_function(t, operator.setitem, container, key, item)

    if isinstance(container.type, Boxed):
        return split(t, container, lambda each: set_item(t, each, key, item), generic)
    return call_special(t, "__setitem__", container, [key, item], generic)


@operation("delete_item")
def delete_item(t: Translator, container: Value, key: Value) -> Value:
    if isinstance(container.type, Boxed):
        candidates = [Ref(cls, ANY, ANY) for cls in (list, dict)]
        return split(t, container, lambda each: delete_item(t, each, key), t.abandon, candidates)
    return call_special(t, "__delitem__", container, [key], t.abandon)


@operation("contains")
def contains(t: Translator, container: Value, item: Value) -> Value:
    def generic() -> Value:
        return is_nonzero(t, t.native("any_contains", box(t, container), box(t, item)))

    if result := folded(operator.contains, container, item):
        return result
    if isinstance(container.type, Boxed):
        return split(t, container, lambda each: contains(t, each, item), generic)
    if (
        container.is_constant
        and container.cls is frozenset
        and len(container.constant) <= MOST_COMPARED
        and is_flat(item.type)
    ):
        container = constant(tuple(container.constant))
    if (
        container.is_constant
        and container.cls is str
        and item.type == CHAR
        and len(container.constant) <= MOST_COMPARED
    ):
        container = constant(tuple(container.constant))
    count = fixed_length(t, container)
    if (
        count is not None
        and count <= MOST_COMPARED
        and not isinstance(container.type, Ref)
        and all(is_flat(each.type) for each in (item, *container.items))
    ):
        found = "false"
        for each in container.items:
            found = t.b.either(found, holds(t, compare(t, item, each, constant("=="))))
        return scalar(BOOL, found)
    if compiled_method(t, container.cls, "__contains__"):
        return t.apply("truth", call_special(t, "__contains__", container, [item], generic))
    is_walked = not hasattr(container.cls, "__contains__") and t.describe(
        container.cls
    ).kind not in (Kind.OPAQUE, Kind.ARRAY)
    return (
        t.apply("walk_to", container, item)
        if is_walked and not container.is_constant
        else generic()
    )
