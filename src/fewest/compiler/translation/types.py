"""What the translator knows about a value, and how that value is held in LLVM's registers.

A type is proved: code relies on it without a test. The exception is what a type says of the words
inside a container or a `Boxed` value. That is only a hint, and is tested when the word is read. So
a wrong hint costs time, and never a wrong answer.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import reduce
from types import CellType, GeneratorType, NoneType
from typing import Any, NamedTuple

from fewest.compiler.runtime.classes import Structure

MOST_ITEMS = 16  # of a tuple that is held in registers, or whose items have a hint each
MOST_OPTIONS, MOST_DEPTH = 24, 6
LITERALS = (NoneType, bool, int, float, complex, str, bytes)


class Type:
    __slots__ = ()
    cls: Any  # the exact Python class, or None if that is not known


@dataclass(frozen=True)
class Scalar(Type):
    """A number or a character, outside any object."""

    cls: Any
    leaves: tuple[str, ...] = ("i64",)


class Const(Type):
    """A value that is known now, and so needs no register."""

    __slots__ = ("cls", "key", "value")

    def __init__(self, value: Any) -> None:
        self.value, self.cls, self.key = value, type(value), constant_key(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Const) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"Const({self.value!r})"


@dataclass(frozen=True)
class Record(Type):
    """An immutable object whose items are in registers. With `has_box`, so is its address."""

    cls: Any
    items: tuple[Type, ...]
    has_box: bool = False


@dataclass(frozen=True)
class Boxed(Type):
    """A word that may be any value. It is expected to be one of `options`, unless that is None."""

    options: frozenset[Type] | None
    cls = None


NEVER, ANY = Boxed(frozenset()), Boxed(None)


@dataclass(frozen=True)
class Ref(Type):
    """The address of an object of a known class."""

    cls: Any
    element: Type = NEVER  # the hint for its items, or for a dict's keys
    value: Type = NEVER  # the hint for a dict's values
    sites: frozenset[Hashable] = frozenset()  # where it may have been made; they have more hints
    items: tuple[Type, ...] | None = None  # a hint for each item, if a tuple's length is known
    born: frozenset[Hashable] | None = None  # the loops in whose present turn it was made
    is_outside: bool = False  # It is an attribute of the problem, or a global.


@dataclass(frozen=True)
class Local(Type):
    """A cell or an iterator that lives in stack slots, since it never leaves the function."""

    cls: Any
    site: Hashable


@dataclass(frozen=True)
class Maybe(Type):
    """A variable that may be unbound. Its first register says whether it is bound."""

    inner: Type
    cls = None


class Cell(Structure):
    """A variable that a closure shares."""

    fields = ("contents",)
    is_immutable = False

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        return CellType(*values)


class Word:
    """The class of what a runtime function returns, until the library says what it is."""


INT, BOOL, FLOAT = Scalar(int), Scalar(bool, ("i1",)), Scalar(float, ("double",))
COMPLEX, CHAR = Scalar(complex, ("double", "double")), Scalar(str)
WORD, RAISED = Scalar(Word), Scalar(BaseException)
STR, BIG = Ref(str, CHAR), Ref(int)
INTEGER = Boxed(frozenset({INT, BIG}))
UNBOUND = Maybe(NEVER)


class Value(NamedTuple):
    """A value of the program: its type, and the LLVM operands that hold it."""

    type: Type
    leaves: tuple[str, ...] = ()

    @property
    def leaf(self) -> str:
        return self.leaves[0]

    @property
    def cls(self) -> Any:
        return self.type.cls

    @property
    def is_constant(self) -> bool:
        return isinstance(self.type, Const)

    @property
    def constant(self) -> Any:
        assert isinstance(self.type, Const), self.type
        return self.type.value

    @property
    def items(self) -> list[Value]:
        """Those of a Record or of a constant tuple."""
        if not isinstance(self.type, Record):
            return list(map(constant, self.constant))
        found, at = [], 0
        for item in self.type.items:
            count = len(leaves_of(item))
            found.append(Value(item, self.leaves[at : at + count]))
            at += count
        return found


def constant(value: Any) -> Value:
    return Value(Const(value))


def record(cls: type, items: Iterable[Value]) -> Value:
    items = list(items)
    leaves = tuple(leaf for item in items for leaf in item.leaves)
    return Value(Record(cls, tuple(item.type for item in items)), leaves)


def scalar(kind: Type, *leaves: str) -> Value:
    if kind == BOOL and leaves[0] in ("true", "false"):
        return constant(leaves[0] == "true")
    return Value(kind, leaves)


def is_literal(value: Any) -> bool:
    """Whether a value is plain data that cannot change."""
    if type(value) is tuple:
        return all(map(is_literal, value))
    return type(value) in LITERALS and value == value


def constant_key(value: Any) -> Any:
    """Two constants have one key if nothing can tell them apart."""
    if type(value) is tuple:
        return tuple(map(constant_key, value))
    if type(value) in (float, complex):
        return type(value), repr(value)
    return (type(value), value) if type(value) in LITERALS else id(value)


NONE = constant(None)


def is_small(number: int) -> bool:
    return -(1 << 62) <= number < 1 << 62


def leaves_of(kind: Type) -> tuple[str, ...]:
    """The LLVM types of the registers that hold a value."""
    if isinstance(kind, Scalar):
        return kind.leaves
    if isinstance(kind, Record):
        return sum(map(leaves_of, kind.items), ()) + ("i64",) * kind.has_box
    if isinstance(kind, Maybe):
        return ("i1", *leaves_of(kind.inner))
    return () if isinstance(kind, Const | Local) else ("i64",)


def widened(kind: Type) -> Type:
    """The type of a variable that starts so. Data stops being constant, and code does not."""
    if isinstance(kind, Record):
        return Record(kind.cls, tuple(map(widened, kind.items)), kind.has_box)
    if not isinstance(kind, Const):
        return kind
    value = kind.value
    if type(value) is tuple:
        items = tuple(widened(Const(item)) for item in value)
        return (
            Record(tuple, items) if len(items) <= MOST_ITEMS else Ref(tuple, hint_of(*set(items)))
        )
    if type(value) is int:
        return INT if is_small(value) else BIG
    if type(value) is str:
        return CHAR if len(value) == 1 and value.isascii() else STR
    if type(value) is bytes:
        return Ref(bytes, INT)
    if isinstance(value, Enum):
        return Ref(type(value))
    return {bool: BOOL, float: FLOAT, complex: COMPLEX}.get(type(value), kind)


def options_of(kind: Type) -> frozenset[Type] | None:
    """What a value of this type may be found to be, once it has been put in a word."""
    kind = widened(kind) if isinstance(kind, Const) else kind
    if isinstance(kind, Boxed):
        return kind.options
    if isinstance(kind, Record):
        items = tuple(map(hint_of, kind.items)) if kind.cls is tuple else None
        kind = Ref(kind.cls, items=items)
    elif isinstance(kind, Local):
        kind = Ref(Cell if kind.cls is Cell else GeneratorType)
    return frozenset({kind})


def hint_of(*kinds: Type) -> Type:
    """The hint for a word that may hold a value of any of these types."""
    found: dict[Hashable, Type] = {}
    for kind in kinds:
        options = options_of(kind)
        if options is None:
            return ANY
        for option in options:
            key = option if isinstance(option, Const) or option == BIG else option.cls
            other = found.get(key, option)
            found[key] = option if other == option else join_objects(other, option)
    return Boxed(frozenset(found.values())) if len(found) <= MOST_OPTIONS else ANY


def join_objects(a: Type, b: Type) -> Type:
    if not (isinstance(a, Ref) and isinstance(b, Ref)):
        return a if isinstance(a, Ref) else b  # A character and a str.
    born = None if a.born is None or b.born is None else a.born & b.born
    if a.items is not None and b.items is not None and len(a.items) == len(b.items):
        return Ref(tuple, items=tuple(map(hint_of, a.items, b.items)))
    element = hint_of(a.element, b.element, *a.items or (), *b.items or ())
    return Ref(
        a.cls,
        CHAR if a.cls is str else element,
        hint_of(a.value, b.value),
        a.sites | b.sites,
        None,
        born,
    )


def join(a: Type, b: Type) -> Type:
    """A type to which values of both can be converted without a test."""
    if a == b or b == NEVER:
        return a
    if a == NEVER:
        return b
    if isinstance(a, Maybe) or isinstance(b, Maybe):
        return Maybe(join(getattr(a, "inner", a), getattr(b, "inner", b)))
    a, b = (widened(kind) if isinstance(kind, Const) else kind for kind in (a, b))
    if a == b:
        return a
    if (
        isinstance(a, Record)
        and isinstance(b, Record)
        and (a.cls, len(a.items)) == (b.cls, len(b.items))
    ):
        return Record(a.cls, tuple(map(join, a.items, b.items)), a.has_box and b.has_box)
    joined = hint_of(a, b)
    options = options_of(joined) or ()
    is_proved = len(options) == 1 and not isinstance(a, Boxed) and not isinstance(b, Boxed)
    return next(iter(options)) if is_proved else joined


def join_all(kinds: Iterable[Type]) -> Type:
    return reduce(join, [NEVER, *kinds])


def limited(kind: Type, depth: int = MOST_DEPTH) -> Type:
    """The type without its deepest parts, so that a loop which nests values has a last type."""
    if isinstance(kind, Scalar | Const | Local) or kind in (NEVER, ANY, STR):
        return kind
    if isinstance(kind, Maybe):
        return Maybe(limited(kind.inner, depth))
    if isinstance(kind, Boxed):
        return (
            Boxed(frozenset(limited(each, depth) for each in kind.options or ()))
            if depth > 0
            else ANY
        )
    if isinstance(kind, Record):
        if depth <= 0:
            return ANY
        return replace(kind, items=tuple(limited(item, depth - 1) for item in kind.items))
    assert isinstance(kind, Ref)
    items = kind.items and tuple(limited(item, depth - 1) for item in kind.items)
    element, value = limited(kind.element, depth - 1), limited(kind.value, depth - 1)
    return Ref(kind.cls, element, value, kind.sites, items, kind.born, kind.is_outside)
