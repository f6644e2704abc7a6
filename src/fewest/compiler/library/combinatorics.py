"""The combinatoric iterators of itertools."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from fewest.compiler.library.primitives import (
    as_index,
    is_constant,
    is_exactly,
    is_faithful,
    known_length,
    recast,
)
from fewest.compiler.library.sequences import gather
from fewest.compiler.library.sets import shuffled, yields_in_any_order
from fewest.compiler.translation.registry import replaces


@replaces(itertools.product)
def product(*sources: Any, repeat: Any = 1) -> Any:
    if (
        is_constant(repeat)
        and known_length(sources) > 0
        and 0 < known_length(sources) * repeat <= 4
    ):
        return nested_loops((), repeated(tuples_of(sources), repeat))
    return (
        odometer([tuple(source) for source in sources] * repeat) if repeat >= 0 else NotImplemented
    )


def tuples_of(sources: Any) -> Any:
    if known_length(sources) == 0:
        return ()
    first = sources[0] if is_exactly(sources[0], range, str) else tuple(sources[0])
    return (first,) + tuples_of(sources[1:])


def repeated(pools: Any, times: int) -> Any:
    return pools if times == 1 else pools + repeated(pools, times - 1)


def nested_loops(chosen: Any, pools: Any) -> Iterator[Any]:
    for item in pools[0]:
        if known_length(pools) == 1:
            yield chosen + (item,)
        else:
            yield from nested_loops(chosen + (item,), pools[1:])


def odometer(pools: Any) -> Iterator[Any]:
    places, turning = [0] * len(pools), 0 if all(pools) else -1
    while turning >= 0:
        yield tuple(pools[at][place] for at, place in enumerate(places))
        turning = len(pools) - 1
        while turning >= 0 and places[turning] == len(pools[turning]) - 1:
            places[turning] = 0
            turning -= 1
        if turning >= 0:
            places[turning] += 1


def in_any_order(choices: Any, hides_order: bool) -> Iterator[Any]:
    yields_in_any_order()
    for choice in choices:
        yield shuffled(choice) if hides_order else choice


def choosing(gap: Any) -> Any:
    """`gap` is what a position must exceed the one before it by; with None, it need only differ."""

    def choose(iterable: Any, r: Any = None) -> Any:
        if (r is None and gap is not None) or (r is not None and r < 0):
            return NotImplemented
        if is_exactly(iterable, set, frozenset) and not is_faithful():
            pool = recast(gather(iterable)[0], tuple)
            return in_any_order(choices(pool, r, gap), gap is not None)
        return choices(iterable if is_exactly(iterable, range, str) else tuple(iterable), r, gap)

    return choose


def choices(pool: Any, size: Any, gap: Any) -> Any:
    if is_constant(size) and size == 1:
        return ((item,) for item in pool)
    if is_constant(size) and size == 2:
        return pairs(pool, len(pool), gap)
    return longer_choices(pool, len(pool) if size is None else as_index(size), gap)


def pairs(pool: Any, count: int, gap: Any) -> Iterator[Any]:
    for first in range(count):
        for second in range(0 if gap is None else first + gap, count):
            if gap is not None or first != second:
                yield pool[first], pool[second]


def longer_choices(pool: Any, size: int, gap: Any) -> Iterator[Any]:
    """A depth-first search over positions, in their order."""
    places, candidate = [0][:0], 0
    while True:
        if len(places) == size:
            yield tuple(pool[place] for place in places)
        elif candidate + (size - len(places) - 1) * (gap or 0) < len(pool) and (
            gap == 0 or size <= len(pool)
        ):
            if gap is None and candidate in places:
                candidate += 1
            else:
                places.append(candidate)
                candidate = 0 if gap is None else candidate + gap
            continue
        if not places:
            return
        candidate = places.pop() + 1


replaces(itertools.combinations)(choosing(1))
replaces(itertools.combinations_with_replacement)(choosing(0))
replaces(itertools.permutations)(choosing(None))
