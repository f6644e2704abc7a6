"""Looking states up in an Exploration, in the fields that runtime/explorations.py describes."""

from __future__ import annotations

from typing import Any

from fewest.compiler.library.primitives import intrinsic, is_exactly
from fewest.compiler.operations.attributes import attribute_of
from fewest.compiler.operations.foreign import call_function
from fewest.compiler.runtime.explorations import FIELDS, IN_DICT, OF_INTS, OF_TUPLES
from fewest.compiler.translation.registry import method
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import Value, constant
from fewest.search.exploring.exploration import Exploration

FORM, RANKS, COSTS, RANGES, DICT, SIZE = range(len(FIELDS))
ABSENT, UNKNOWN = 0, -1  # as ranks


@intrinsic
def field(t: Translator, exploration: Value, index: Value) -> Value:
    return attribute_of(t, exploration, constant(FIELDS[index.constant]))


@intrinsic
def ask_python(t: Translator, exploration: Value, state: Value) -> Value:
    return call_function(t, Exploration.get, exploration, state)


def rank_of(exploration: Any, state: Any) -> Any:
    """UNKNOWN leaves it to Python, since an equal state may have other types, such as 1.0."""
    form, ranges, index = field(exploration, FORM), field(exploration, RANGES), 0
    if form == OF_INTS and is_exactly(state, int):
        low, span = ranges[0]
        return int(field(exploration, RANKS)[state - low]) if low <= state < low + span else ABSENT
    if form != OF_TUPLES or not isinstance(state, tuple) or len(state) != len(ranges):
        return UNKNOWN
    for place, item in enumerate(state):
        low, span = ranges[place]
        if not isinstance(item, int):
            return UNKNOWN
        if not low <= item < low + span:
            return ABSENT
        index = index * span + (item - low)
    return int(field(exploration, RANKS)[index])


@method(Exploration, "get")
def get(exploration: Any, state: Any, default: Any = None) -> Any:
    rank = rank_of(exploration, state)
    if rank != UNKNOWN:
        return default if rank == ABSENT else field(exploration, COSTS)[rank]
    if field(exploration, FORM) == IN_DICT:
        return field(exploration, DICT).get(state, default)
    cost = ask_python(exploration, state)
    return default if cost is None else cost


@method(Exploration, "__getitem__")
def cost_of(exploration: Any, state: Any) -> Any:
    cost = get(exploration, state, -1)
    if cost < 0:
        raise KeyError(state)
    return cost


@method(Exploration, "__contains__")
def contains(exploration: Any, state: Any) -> Any:
    return get(exploration, state, -1) >= 0


@method(Exploration, "__len__")
def length(exploration: Any) -> Any:
    return field(exploration, SIZE)
