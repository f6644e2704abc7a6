"""What a program reads from outside: globals, attributes of the problem, and variables of closures.

Each read is recorded as a step from an earlier one, back to the problem itself. Code, and constants
that are compiled in, must be the same for the program to serve again. Anything else is a "root": it
is frozen afresh for each search, and need only have the same type.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from enum import Enum
from inspect import getattr_static
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from fewest.compiler.runtime.classes import Classes, Kind
from fewest.compiler.translation.types import MOST_ITEMS, constant_key, is_literal, is_small

ABSENT = object()
MOST_COMPILED_IN = 1024  # items of a constant tuple


def read_global(function: FunctionType, name: str) -> Any:
    built_in = getattr(function, "__builtins__")  # noqa: B009 (older stubs lack it)
    return function.__globals__.get(name, built_in.get(name, ABSENT))


def read_attribute(owner: Any, name: str) -> Any:
    return getattr(owner, name, ABSENT)


def read_own_attribute(owner: Any, name: str) -> Any:
    """One that the instance itself has, and not its class."""
    if type(getattr_static(type(owner), name, None)).__name__ == "member_descriptor":
        return getattr(owner, name, ABSENT)
    return getattr(owner, "__dict__", {}).get(name, ABSENT)


def read_member(cls: type, name: str) -> Any:
    """What a class or its bases have under a name, before any binding."""
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), ABSENT)


def read_cell(cell: CellType, _: None) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return ABSENT


def read_closure(function: FunctionType, index: int) -> Any:
    return (function.__closure__ or ())[index]


def read_default(function: FunctionType, key: int | str) -> Any:
    """By a parameter's name if it is keyword-only, and otherwise by its position from the end."""
    if isinstance(key, str):
        return (function.__kwdefaults__ or {}).get(key, ABSENT)
    defaults = function.__defaults__ or ()
    return defaults[key] if -key <= len(defaults) else ABSENT


Reader = Callable[[Any, Any], Any]


class Read(NamedTuple):
    owner: int | None  # the earlier read that it starts from; with None, `key` is the value
    reader: Reader | None
    key: Any
    is_root: bool


class Externals:
    """`anchors` are the problem and any function that is compiled with it."""

    def __init__(self, classes: Classes, anchors: list[Any]) -> None:
        self.classes = classes
        self.reads = [Read(None, None, None, False) for _ in anchors]
        self.values = list(anchors)
        self.anchor_count = len(anchors)
        self.positions: dict[Hashable, int] = {}
        self.first_read_of = {id(anchor): index for index, anchor in enumerate(anchors)}
        self.roots: dict[int, int] = {}  # for each read that is frozen, its place among the roots

    def read(self, owner: Any, reader: Reader, key: Any) -> int:
        """The index of this read, in `reads` and `values`."""
        step = self.index_of(owner), reader, key
        if step not in self.positions:
            value = reader(owner, key)
            varies = reader in (read_own_attribute, read_cell)
            self.positions[step] = self.add(Read(*step, not self.is_constant(value, varies)), value)
        return self.positions[step]

    def index_of(self, value: Any) -> int:
        """Of a constant. One that no read has led to is part of the program."""
        if id(value) in self.first_read_of:
            return self.first_read_of[id(value)]
        return self.add(Read(None, None, value, False), value)

    def index_of_constant(self, value: Any) -> int:
        """Constants that nothing can tell apart share a read, and so a root."""
        key = "constant", constant_key(value)
        if key not in self.positions:
            self.positions[key] = self.index_of(value)
        return self.positions[key]

    def add(self, read: Read, value: Any) -> int:
        self.reads.append(read)
        self.values.append(value)
        if not read.is_root:
            self.first_read_of.setdefault(id(value), len(self.values) - 1)
        return len(self.values) - 1

    def root(self, index: int) -> int:
        return self.roots.setdefault(index, len(self.roots))

    def is_constant(self, value: Any, varies: bool) -> bool:
        """Data that `varies` from one instance to the next is not compiled in."""
        if (
            value is None
            or value is ABSENT
            or value is NotImplemented
            or isinstance(value, bool | ModuleType | CellType | CodeType)
        ):
            return True
        if type(value) is tuple and len(value) > MOST_COMPILED_IN:
            return False
        if is_literal(value) or isinstance(value, Enum):
            return not varies
        if isinstance(value, property | classmethod | staticmethod) or hasattr(
            type(value), "__get__"
        ):
            return True
        is_anchor = any(value is anchor for anchor in self.values[: self.anchor_count])
        return is_anchor or (callable(value) and self.classes.of(value).kind == Kind.OPAQUE)

    def values_for(self, anchors: list[Any]) -> list[Any] | None:
        """What the same reads find from other anchors, unless the program would not suit them."""
        values: list[Any] = []
        for read, old in zip(self.reads, self.values, strict=True):
            if len(values) < self.anchor_count:
                new = anchors[len(values)]
            elif read.reader is None or read.owner is None:
                new = read.key
            else:
                try:
                    new = read.reader(values[read.owner], read.key)
                except Exception:  # It is a cached property, which Python may never ask for.
                    return None
            first = len(values) if read.is_root or is_literal(old) else self.first_read_of[id(old)]
            if first < len(values) and new is not values[first]:
                return None
            if read.is_root and (self.outline(new) != self.outline(old)):
                return None
            if (
                not read.is_root
                and new is not old
                and not is_alike(
                    new, old, len(values) < self.anchor_count and self.classes.is_users(type(old))
                )
            ):
                return None
            values.append(new)
        return values

    def has_changed(self, values: list[Any]) -> bool:
        """Whether any read would now find another object than it did."""
        for read, old in zip(self.reads, values, strict=False):
            if read.reader is not None and read.owner is not None:
                new = read.reader(values[read.owner], read.key)
                if new is not old and not (
                    isinstance(old, MethodType | BuiltinMethodType) and new == old
                ):
                    return True
        return False

    def outline(self, value: Any) -> Hashable:
        """All that the type of a root proves."""
        cls = self.classes.of(value).cls
        if cls is tuple:
            return min(len(value), MOST_ITEMS + 1)
        return cls, (is_small(value) if cls is int else cls is str and len(value) == 1)


def is_alike(new: Any, old: Any, is_anchor: bool) -> bool:
    """Whether a constant can stand in for another. What is read from it is compared in its turn."""
    if type(new) is not type(old):
        return False
    if isinstance(old, FunctionType):
        return new.__code__ is old.__code__
    if isinstance(old, BuiltinMethodType):
        return new == old  # type: ignore[no-any-return]
    if isinstance(old, MethodType | CellType) or is_anchor:
        return True
    return is_literal(old) and is_literal(new) and constant_key(new) == constant_key(old)
