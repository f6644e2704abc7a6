"""heapq, bisect and copy. A heap is rearranged just as CPython does it, since ties show that."""

from __future__ import annotations

import bisect
import copy
import heapq
from collections import Counter, defaultdict, deque
from typing import Any

from fewest.compiler.library.primitives import as_index, intrinsic, is_exactly
from fewest.compiler.operations.members import users_method
from fewest.compiler.runtime.classes import Kind, Structure
from fewest.compiler.translation import set_order
from fewest.compiler.translation.functions import NOT_IMPLEMENTED
from fewest.compiler.translation.registry import replaces
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import Ref, Value
from fewest.compiler.translation.values import item_address, new_object

COPY_HOOKS = ("__copy__", "__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__new__")


def rise(heap: Any, top: int, at: int) -> None:
    item = heap[at]
    while at > top and item < (parent := heap[(at - 1) >> 1]):
        heap[at] = parent
        at = (at - 1) >> 1
    heap[at] = item


def sink(heap: Any, top: int) -> None:
    """The item goes down to a leaf, past the lesser children, and then rises to its place."""
    item, at = heap[top], top
    while (child := 2 * at + 1) < len(heap):
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]:
            child += 1
        heap[at] = heap[child]
        at = child
    heap[at] = item
    rise(heap, top, at)


@replaces(heapq.heappush)
def push(heap: Any, item: Any, /) -> Any:
    if not is_exactly(heap, list):
        return NotImplemented
    heap.append(item)
    return rise(heap, 0, len(heap) - 1)


@replaces(heapq.heapreplace)
def replace_least(heap: Any, item: Any, /) -> Any:
    least, heap[0] = heap[0], item
    sink(heap, 0)
    return least


@replaces(heapq.heappop)
def pop(heap: Any, /) -> Any:
    if not is_exactly(heap, list):
        return NotImplemented
    last = heap.pop()
    return replace_least(heap, last) if heap else last


@replaces(heapq.heappushpop)
def push_and_pop(heap: Any, item: Any, /) -> Any:
    return replace_least(heap, item) if heap and heap[0] < item else item


@replaces(heapq.heapify)
def heapify(heap: Any, /) -> None:
    for top in range(len(heap) // 2 - 1, -1, -1):
        sink(heap, top)


def bisecting(goes_right: Any) -> Any:
    def search(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> Any:
        low, high = as_index(lo), len(a) if hi is None else as_index(hi)
        if low < 0 or high < 0:
            return NotImplemented
        while low < high:
            middle = (low + high) >> 1
            if goes_right(a[middle] if key is None else key(a[middle]), x):
                low = middle + 1
            else:
                high = middle
        return low

    return search


replaces(bisect.bisect_left)(bisecting(lambda item, sought: item < sought))
replaces(bisect.bisect_right)(bisecting(lambda item, sought: not sought < item))
replaces(bisect.insort_left)(lambda a, x: a.insert(bisect.bisect_left(a, x), x))
replaces(bisect.insort_right)(lambda a, x: a.insert(bisect.bisect_right(a, x), x))


@intrinsic
def copy_instance(t: Translator, value: Value) -> Value:
    cls = value.cls
    if (
        not isinstance(value.type, Ref)
        or t.describe(cls).kind != Kind.INSTANCE
        or not t.facts.classes.is_users(cls)
    ):
        return NOT_IMPLEMENTED
    if (
        issubclass(cls, Structure)
        or hasattr(cls, "__members__")
        or any(users_method(t, cls, name) for name in COPY_HOOKS)
    ):
        return NOT_IMPLEMENTED
    words = [
        t.b.load("i64", item_address(t, value.leaf, at), "items")
        for at in range(len(t.describe(cls).fields))
    ]
    return Value(Ref(cls, born=set_order.birth(t)), (new_object(t, cls, words),))


@replaces(copy.copy)
def shallow_copy(x: Any) -> Any:
    if is_exactly(x, list, dict, set, bytearray, deque, defaultdict, Counter):
        return x.copy()
    return copy_instance(x)
