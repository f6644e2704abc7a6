"""States as numpy arrays. They come in chunks, so that few Python objects exist at a time."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Any

from fewest.search.exploring.cost_table import flat_ints

if TYPE_CHECKING:
    from numpy.typing import NDArray


def int_array(
    chunks: Iterable[list[Any]], count: int, lenient: bool = False
) -> NDArray[Any] | None:
    """None unless the states are all ints, or all tuples of as many ints, that fit 64 bits.
    `lenient` also takes named tuples, bools and the ints of numpy."""
    import numpy

    array, filled = None, 0
    for chunk in chunks:
        if array is None:
            length = len(chunk[0]) if isinstance(chunk[0], tuple) else -1
        if (data := flat_ints(chunk, length, lenient)) is None:
            return None
        if array is None:
            array = numpy.empty(count if length < 0 else (count, length), numpy.int64)
        rows = array[filled : filled + len(chunk)]
        rows[...] = numpy.frombuffer(data, numpy.int64).reshape(rows.shape)
        filled += len(chunk)
    return array


def object_array(chunks: Iterable[list[Any]], count: int) -> NDArray[Any]:
    import numpy

    return numpy.fromiter(chain.from_iterable(chunks), object, count)
