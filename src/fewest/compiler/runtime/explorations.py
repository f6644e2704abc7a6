"""Gives an Exploration the fields in which compiled code looks states up.

States that are ints, or flat tuples of ints, index an array if their ranges are narrow enough. It
holds the rank of each state's cost, or 0. Other states go in a dict. library/explorations.py has
the look-up itself.
"""

from __future__ import annotations

import sys
from math import prod
from typing import Any

FIELDS = tuple(f"_fewest_{name}" for name in ("form", "ranks", "costs", "ranges", "dict", "size"))
OF_INTS, OF_TUPLES, IN_DICT, IN_PYTHON = range(4)
MOST_BYTES_PER_STATE, SMALL_ARRAY, LARGEST_ARRAY = 256, 1 << 20, 1 << 30
LARGEST_DICT = 5_000_000  # states; each search copies it
HOME = "fewest.search.exploring.exploration"


def is_exploration(cls: type) -> bool:
    """It imports nothing, since most problems have none."""
    return cls.__module__ == HOME and cls.__name__ == "Exploration"


def add_fields(exploration: Any) -> None:
    if FIELDS[0] not in vars(exploration):
        vars(exploration).update(zip(FIELDS, fields_for(exploration), strict=True))


def fields_for(exploration: Any) -> tuple[Any, ...]:
    import numpy

    costs, size = [0, *exploration.counts], len(exploration)
    costs[0] = costs[-1]  # It is never read, and this keeps the list to one type.
    no_ranks = numpy.zeros(1, numpy.uint8)
    if sys.modules[HOME].has_classes(exploration) or size == 0:
        return IN_PYTHON, no_ranks, costs, [(0, 0)], {}, size
    if dense := dense_ranks(exploration):
        return dense[0], dense[1], costs, dense[2], {}, size
    if size > LARGEST_DICT:
        return IN_PYTHON, no_ranks, costs, [(0, 0)], {}, size
    return IN_DICT, no_ranks, costs, [(0, 0)], dict(exploration.items()), size


def dense_ranks(exploration: Any) -> tuple[int, Any, list[tuple[int, int]]] | None:
    """The form, the array, and the lowest value and the number of values of each place."""
    import numpy

    states, counts = exploration.to_numpy()[0], list(exploration.counts.values())
    if states.dtype == object or states.size == 0:
        return None
    rows = states.reshape(len(states), -1)
    lows, highs = rows.min(axis=0).tolist(), rows.max(axis=0).tolist()
    spans = [high - low + 1 for low, high in zip(lows, highs, strict=True)]
    room = min(max(MOST_BYTES_PER_STATE * len(rows), SMALL_ARRAY), LARGEST_ARRAY)
    if prod(spans) > room or max(map(abs, lows)) >> 60:
        return None
    index = numpy.zeros(len(rows), numpy.int64)
    for place, (low, span) in enumerate(zip(lows, spans, strict=True)):
        index = index * span + (rows[:, place] - low)
    ranks = numpy.zeros(prod(spans), numpy.uint8 if len(counts) < 256 else numpy.uint32)
    ranks[index] = numpy.repeat(numpy.arange(1, len(counts) + 1), counts)
    form = OF_INTS if states.ndim == 1 else OF_TUPLES
    return form, ranks, list(zip(lows, spans, strict=True))
