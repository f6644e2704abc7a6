"""functools and operator."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any

from fewest.compiler.library.primitives import (
    MISSING,
    as_index,
    is_exactly,
    is_given,
    known_length,
    users_operator,
)
from fewest.compiler.operations.calls import Partial
from fewest.compiler.runtime.operations import ARITHMETIC, COMPARISONS
from fewest.compiler.translation.functions import NOT_IMPLEMENTED, Arguments
from fewest.compiler.translation.registry import Intrinsic, method, replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import Value, constant, record


def comparing(symbol: str) -> Any:
    return Intrinsic(lambda t, a, b: t.apply("compare", a, b, constant(symbol)))


def applying(name: str) -> Any:
    return Intrinsic(lambda t, *operands: t.apply(name, *operands))


for symbol, name in ARITHMETIC.items():
    replaces(getattr(operator, f"__{name}__"))(users_operator(symbol))
for symbol, name in COMPARISONS.items():
    replaces(getattr(operator, name))(comparing(symbol))
for function, name in (
    (operator.neg, "negative"),
    (operator.pos, "positive"),
    (operator.invert, "invert"),
    (operator.not_, "not"),
    (operator.truth, "truth"),
    (operator.is_, "is"),
    (operator.getitem, "item"),
    (operator.setitem, "set_item"),
    (operator.contains, "contains"),
):
    replaces(function)(applying(name))
replaces(operator.abs)(lambda number, /: abs(number))
replaces(operator.index)(lambda number, /: number if is_exactly(number, int) else as_index(number))


def each_item(container: Any, keys: Any) -> Any:
    return () if known_length(keys) == 0 else (container[keys[0]],) + each_item(container, keys[1:])


def get_items(container: Any, keys: Any) -> Any:
    if known_length(keys) > 1:
        return each_item(container, keys)
    return container[keys[0]] if len(keys) == 1 else tuple(container[key] for key in keys)


@replaces(operator.itemgetter)
def item_getter(*keys: Any) -> Any:
    return functools.partial(get_items, keys=keys) if keys else NotImplemented


@replaces(operator.attrgetter)
def attribute_getter(name: Any, /) -> Any:
    return functools.partial(get_attribute, name=name) if "." not in name else NotImplemented


def get_attribute(owner: Any, name: Any) -> Any:
    return getattr(owner, name)


def made_with(t: Translator, getter: Value) -> Value:
    """The arguments of an itemgetter or an attrgetter from outside, which cannot change."""
    return constant(getter.constant.__reduce__()[1])


arguments_of = Intrinsic(made_with)
method(operator.itemgetter, "__call__")(
    lambda self, container: get_items(container, arguments_of(self))
)


@method(operator.attrgetter, "__call__")
def call_attribute_getter(self: Any, owner: Any) -> Any:
    names = arguments_of(self)
    return getattr(owner, names[0]) if len(names) == 1 and "." not in names[0] else NotImplemented


@functools.cache
def partial_class(count: int, names: tuple[str, ...]) -> type[Partial]:
    fields = tuple(f" {index}" for index in range(count + len(names)))
    return type("partial", (Partial,), {"fields": fields, "names": names})


def make_partial(t: Translator, arguments: Arguments) -> Value:
    if arguments.more or arguments.more_named or not arguments.positional:
        return NOT_IMPLEMENTED
    cls = partial_class(len(arguments.positional), tuple(arguments.named))
    return record(cls, [*arguments.positional, *arguments.named.values()])


replaces(functools.partial)(Intrinsic(make_partial, takes_arguments=True))


@replaces(functools.reduce)
def reduce(function: Any, items: Any, initial: Any = MISSING, /) -> Any:
    has_result = is_given(initial)
    if is_given(initial):
        result = initial
    for item in items:
        result, has_result = function(result, item) if has_result else item, True
    if not has_result:
        raise TypeError
    return result


@replaces(functools.cache)
def cache(function: Any, /) -> Callable[..., Any]:
    """For a function that is made during a call, and so has its memo for that call only."""
    results: dict[Any, Any] = {}

    def cached(*arguments: Any) -> Any:
        is_bare = len(arguments) == 1 and is_exactly(arguments[0], int, str)
        key = arguments[0] if is_bare else arguments  # As in Python, f(1) is not f(1.0).
        if key not in results:
            results[key] = function(*arguments)
        return results[key]

    return cached


@replaces(functools.lru_cache)
def bounded_cache(maxsize: Any = 128) -> Any:
    return cache if maxsize is None or is_exactly(maxsize, int) else cache(maxsize)
