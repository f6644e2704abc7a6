"""What one pass of translation learns for the next.

Translation goes through the program once, in order. When it learns something that it has already
relied on, such as that a loop's variable can also be a float, the pass is stale and is done again.
Facts only ever widen, so that ends. A search adds facts too, when compiled code meets a surprise.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable
from enum import Enum
from itertools import islice
from typing import Any

from fewest.compiler.runtime.classes import Classes, Kind, Rule
from fewest.compiler.translation.types import (
    ANY,
    BOOL,
    CHAR,
    INT,
    MOST_DEPTH,
    MOST_ITEMS,
    NEVER,
    STR,
    Const,
    Ref,
    Scalar,
    Type,
    hint_of,
    join,
    limited,
    widened,
)

SAMPLED_ITEMS = 48  # of a large container, for its hints


class Facts:
    def __init__(self, classes: Classes) -> None:
        self.classes = classes
        self.types: dict[Hashable, Type] = {}  # of the variables of loops, of cells, and so on
        self.observed: dict[Hashable, Type] = {}  # hints that come from real values
        self.flags: set[Hashable] = set()
        self.exceptions: list[type] = [
            type(None),
            StopIteration,
            IndexError,
            KeyError,
            ValueError,
            ZeroDivisionError,
        ]
        self.shapes: dict[int, Type] = {}  # of the values that are read from outside
        self.closures: dict[Hashable, type] = {}  # the class for each `def` or `lambda`
        self.sites: dict[Hashable, int] = {}
        self.relied_on: set[Hashable] = set()
        self.is_stale = False
        self.has_outdated_types = False

    def start_pass(self) -> None:
        if self.has_outdated_types:
            self.types.clear()
        self.relied_on.clear()
        self.is_stale = self.has_outdated_types = False

    def recall(self, key: Hashable) -> Type:
        self.relied_on.add(key)
        return join(self.types.get(key, NEVER), self.observed.get(key, NEVER))

    def learn(self, key: Hashable, kind: Type, table: dict[Hashable, Type] | None = None) -> bool:
        """Widens the type under a key to take this one too. Says whether it changed."""
        table = self.types if table is None else table
        known = table.get(key, NEVER)
        if kind == known or (wider := limited(join(known, kind))) == known:
            return False
        before = join(self.types.get(key, NEVER), self.observed.get(key, NEVER))
        table[key] = wider
        self.is_stale |= key in self.relied_on and before != self.recall(key)
        return True

    def observe(self, key: Hashable, value: Any) -> bool:
        return self.learn(key, self.hint_for([value]), self.observed)

    def observe_surprise(self, key: Hashable, culprit: Callable[[], Any]) -> bool:
        """Adds a value that compiled code did not expect."""
        try:
            value = culprit()
        except Exception:  # It is one of the compiler's own records.
            return self.learn(key, ANY, self.observed)
        if callable(value) or hasattr(value, "__next__"):
            return self.learn(key, ANY, self.observed)
        return self.observe(key, value)

    def has(self, flag: Hashable) -> bool:
        self.relied_on.add(flag)
        return flag in self.flags

    def set(self, flag: Hashable) -> bool:
        """Says whether that is news. A flag changes how values are held, so types start afresh."""
        is_news = flag not in self.flags
        self.flags.add(flag)
        if is_news and flag in self.relied_on:
            self.is_stale = self.has_outdated_types = True
        return is_news

    def exception_number(self, cls: type) -> int:
        if cls not in self.exceptions:
            self.exceptions.append(cls)
            self.is_stale |= "exceptions" in self.relied_on
        return self.exceptions.index(cls)

    def hint_for(self, values: Any, depth: int = MOST_DEPTH) -> Type:
        """From a sample of a collection of real values. Deeper down, the samples are smaller."""
        step = max(len(values) // max(SAMPLED_ITEMS >> max(MOST_DEPTH - depth - 1, 0), 4), 1) | 1
        return hint_of(*{self.shape_of(value, depth) for value in islice(values, 0, None, step)})

    def shape_of(self, value: Any, depth: int = MOST_DEPTH) -> Type:
        """The type that a real value has, once it is frozen and has been read from a word."""
        description = self.classes.of(value)
        cls, kind = description.cls, description.kind
        if cls in (type(None), bool, int, float, complex, bytes):
            return widened(Const(value))
        if cls is str:
            return CHAR if len(value) == 1 else STR
        if kind in (Kind.BOXED_INT, Kind.FLOAT, Kind.FLOAT32):
            return numpy_scalar(cls)
        if kind == Kind.OPAQUE and callable(value):
            return Const(value)
        if depth <= 0:
            return ANY
        if description.fields:
            self.observe_fields(value, depth)
        elif kind == Kind.TUPLE and len(value) <= MOST_ITEMS:
            return Ref(tuple, items=tuple(self.hint_for([item], depth - 1) for item in value))
        elif kind in (Kind.TUPLE, Kind.LIST, Kind.SET):
            return Ref(cls, self.hint_for(value, depth - 1))
        elif kind == Kind.DICT:
            if cls is defaultdict:
                self.observe("default_factory", value.default_factory)
            return Ref(
                cls, self.hint_for(value, depth - 1), self.hint_for(value.values(), depth - 1)
            )
        return Ref(cls, INT if kind == Kind.BYTES else NEVER)

    def observe_fields(self, instance: Any, depth: int) -> None:
        description = self.classes.of(instance)
        if Rule.BY_METHOD in (description.equality, description.hashing):
            self.set("faithful")
        if isinstance(instance, Enum) and (description.cls, 0) in self.observed:
            return
        for each in type(instance) if isinstance(instance, Enum) else [instance]:
            for index, name in enumerate(description.fields):
                if hasattr(each, name):
                    hint = self.hint_for([getattr(each, name)], depth - 1)
                    self.learn((description.cls, index), hint, self.observed)


def numpy_scalar(cls: type) -> Scalar:
    """A float32 is held in a double, and every size of int in 64 bits."""
    name = cls.__name__
    return Scalar(
        cls, BOOL.leaves if "bool" in name else ("double",) if "float" in name else ("i64",)
    )
