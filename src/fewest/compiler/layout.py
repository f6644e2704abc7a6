"""Chooses how a problem's states are packed into words, from a sample of them.

A layout is a tree of fields; csrc/runtime/states.h describes each kind. Ints are stored as they
are. Other parts, such as the rows of a board, are numbered as they are met, so that a part which a
move leaves alone costs nothing to pack or unpack. A state that does not fit is numbered whole. So a
poor sample can cost time and memory, but not the answer.
"""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from itertools import cycle
from numbers import Integral
from typing import Any

from fewest._system.errors import InputError, quoted, whole_number
from fewest.compiler.runtime.classes import Kind, Rule
from fewest.compiler.runtime.heap import EXPORTS
from fewest.compiler.translation.facts import Facts
from fewest.compiler.translation.types import INT, MOST_ITEMS, Ref, Type, is_small
from fewest.search.problem import unhashable

FieldKind = IntEnum("FieldKind", "INT PART TEXT SET RECORD WHOLE", start=0)
MOST_PARTS = 256  # of one tuple
POOLED_FROM = 4  # So many items of one type are taken to be alike, as the cells of a board are.
POOLED_INTS_FROM = 7  # Fewer ints are often unlike, as a place and a fuel gauge are.
DENSE_BITS = 22  # Up to this many, a state is a small number, and may index an array.
MOST_BITS = {FieldKind.INT: 62, FieldKind.PART: 32, FieldKind.SET: 63}


@dataclass(eq=False)
class Field:
    """As `Field` in states.h, with a hint for its values."""

    kind: FieldKind
    cls: Any
    hint: Type
    bits: int = 0
    count: int = 0
    lowest: int = 0
    group: int = 0
    parts: list[Field] = field(default_factory=list)
    below_zero: float = 0  # the share of an int's range
    index: int = 0
    word: int = 0
    shift: int = 0

    def walk(self) -> Iterator[Field]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def size(self) -> int:
        return 1 + sum(part.size for part in self.parts)

    @property
    def has_only_ints(self) -> bool:
        return all(part.kind == FieldKind.INT and part.cls is int for part in self.parts)

    def holds(self, value: Any) -> bool:
        """Whether a value has the outline of this field."""
        if self.kind in (FieldKind.PART, FieldKind.WHOLE):
            return True
        if type(value) is not self.cls:
            return False
        if self.kind == FieldKind.INT:
            return bool(0 <= value - self.lowest < self.count)
        if self.kind == FieldKind.RECORD and isinstance(value, tuple):
            return len(value) == self.count and all(map(Field.holds, self.parts, value))
        return self.kind != FieldKind.TEXT or len(value) == self.count


class Layout:
    """With `bounds`, each state is promised to fit."""

    def __init__(
        self, facts: Facts, states: Sequence[Any], bounds: tuple[int, ...] | None = None
    ) -> None:
        self.facts, self.bounds, self.is_faithful = facts, bounds, "faithful" in facts.flags
        self.groups = cycle(range(EXPORTS["FIRST_PART_GROUP"], EXPORTS["GROUPS"]))
        self.state_total = len(states)
        self.root = self.bounded(states[0], bounds) if bounds else self.choose(states)
        self.fields = list(self.root.walk())
        self.width, bits = self.place()
        self.numbers_states = self.root.kind == FieldKind.WHOLE
        self.state_count = 1 << bits if bounds and self.width == 1 and bits <= DENSE_BITS else 0

    def bounded(self, start: Any, bounds: tuple[int, ...]) -> Field:
        parts = [
            Field(FieldKind.INT, int, INT, max((each - 1).bit_length(), 1), each) for each in bounds
        ]
        if not isinstance(start, tuple):
            return parts[0]
        hint = (
            Ref(tuple, items=(INT,) * len(parts)) if len(parts) <= MOST_ITEMS else Ref(tuple, INT)
        )
        return Field(FieldKind.RECORD, tuple, hint, count=len(parts), parts=parts)

    def choose(self, states: Sequence[Any]) -> Field:
        try:
            root = self.field_for(states, is_root=True)
            if root.kind != FieldKind.PART:
                return root
        except NeedsWholeStates:
            pass
        return Field(FieldKind.WHOLE, object, self.facts.hint_for(states))

    def field_for(
        self, values: Sequence[Any], is_root: bool = False, is_pooled: bool = False
    ) -> Field:
        classes, hint = set(map(type, values)), self.facts.hint_for(values)
        cls = type(values[0]) if len(classes) == 1 else object
        if cls is bool:
            return Field(FieldKind.INT, bool, hint, 1, 2)
        if cls is int and all(map(is_small, (min(values) * 8, max(values) * 8))):
            return int_field(values, is_pooled)
        description = self.facts.classes.describe(cls, values[0])
        has_one_length = (
            description.kind in (Kind.STR, Kind.BYTES, Kind.TUPLE)
            and len(set(map(len, values))) == 1
        )
        if (
            description.kind == Kind.TUPLE
            and has_one_length
            and 0 < len(values[0]) <= MOST_PARTS
            and not is_pooled
        ):
            return self.record(cls, hint, list(zip(*values, strict=True)))
        if self.is_plain_dataclass(cls) and not is_pooled:
            return self.record(
                cls, hint, [[getattr(each, name) for each in values] for name in description.fields]
            )
        if cls is frozenset and not self.is_faithful:
            count = len(self.distinct([each for value in values for each in value]))
            if count <= EXPORTS["MOST_ELEMENTS"] // 2:
                bits = next(
                    (bits for bits in (31, 63, 128) if 2 * count + 4 <= bits),
                    EXPORTS["MOST_ELEMENTS"],
                )
                return Field(FieldKind.SET, cls, hint, bits)
        count = len(self.distinct(values))
        is_varied = is_root or (4 * count > self.state_total and not is_pooled)
        if (
            cls in (str, bytes)
            and has_one_length
            and 1 < len(values[0]) < 8 * (EXPORTS["MOST_TEXT_WORDS"] - 1)
            and is_varied
        ):
            bits = min((len(set().union(*values)) + 1).bit_length(), 8)
            return Field(FieldKind.TEXT, cls, hint, bits, len(values[0]), group=next(self.groups))
        are_symbols = is_pooled and all(
            value is None or isinstance(value, Enum) or (type(value) is str and len(value) <= 2)
            for value in set(values)
        )
        bits = (
            count.bit_length() + 1
            if are_symbols
            else max(count.bit_length() + 6, 15 if is_pooled else 20)
        )
        return Field(FieldKind.PART, cls, hint, bits, group=next(self.groups))

    def record(self, cls: type, hint: Type, columns: Sequence[Sequence[Any]]) -> Field:
        kinds = [{type(value) for value in column} - {type(None)} for column in columns]
        least = POOLED_INTS_FROM if kinds[0] == {int} else POOLED_FROM
        if cls is tuple and len(columns) >= least and len(set().union(*kinds)) == 1:
            pooled = self.field_for([each for column in columns for each in column], is_pooled=True)
            parts = [replace(pooled) for _ in columns]
        else:
            parts = list(map(self.field_for, columns))
        return Field(FieldKind.RECORD, cls, hint, count=len(parts), parts=parts)

    def is_plain_dataclass(self, cls: type) -> bool:
        """Whether instances are equal just if all their fields are."""
        each = self.facts.classes.describe(cls)
        has_fields = (
            each.kind == Kind.INSTANCE
            and each.is_immutable
            and each.equality == each.hashing == Rule.BY_FIELDS
        )
        return has_fields and each.compared == (1 << len(each.fields)) - 1 > 0

    def distinct(self, values: Sequence[Any]) -> dict[Any, Hashable]:
        """Numbering keeps one of equal parts, so they must not differ in any other way."""
        found: dict[Any, Hashable] = {}
        for value in {id(value): value for value in values}.values():
            if found.setdefault(value, outline := self.outline(value)) != outline:
                raise NeedsWholeStates
        return found

    def outline(self, value: Any) -> Any:
        cls = type(value)
        if cls in (int, str, bool, bytes) or value is None:
            return cls
        description = self.facts.classes.of(value)
        if description.kind == Kind.TUPLE:
            return cls, *map(self.outline, value)
        if cls is frozenset and not self.is_faithful:
            return frozenset((each, self.outline(each)) for each in value)
        if self.is_plain_dataclass(cls):
            return cls, *(self.outline(getattr(value, name)) for name in description.fields)
        if description.kind <= Kind.COMPLEX or (
            description.kind == Kind.INSTANCE and description.has_identity
        ):
            return cls, description.kind <= Kind.COMPLEX and repr(value)
        raise NeedsWholeStates

    def place(self) -> tuple[int, int]:
        """Gives each field its bits. Returns the number of words, and the bits used in the last."""
        words: list[list[Field]] = [[]]
        used = [0 if self.bounds else 1]
        for index, each in enumerate(self.fields):
            each.index = index
            needed = each.bits * (each.count if each.kind == FieldKind.TEXT else 1)
            if used[-1] + (each.bits if each.kind == FieldKind.TEXT else needed) > 64:
                words.append([])
                used.append(0)
            each.word, each.shift = len(used) - 1, used[-1]
            words[-1].append(each)
            for _ in range(needed // (step := min(each.bits, 64) or 1)):
                if used[-1] + step > 64:
                    words.append([])
                    used.append(0)
                used[-1] += step
        for members, taken in zip(words, used, strict=True) if not self.bounds else ():
            share_spare_bits(members, 64 - taken)
        return len(used), used[-1]

    def table(self) -> bytes:
        rows = [
            (
                each.kind,
                self.facts.classes.describe(each.cls).number,
                each.count,
                each.lowest,
                each.group,
                each.has_only_ints if each.kind == FieldKind.RECORD else each.bits,
                each.word,
                each.shift,
                each.size,
            )
            for each in self.fields
        ]
        return array("q", [number for row in rows for number in row]).tobytes()

    def complaint(self, state: Any) -> Exception:
        """Why a state cannot be packed."""
        try:
            hash(state)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # from the user's own __hash__
                return error
            return unhashable(state)
        if not self.bounds:
            return InputError(
                f"The state {quoted(state)} is too large for compiled code. Solve without jit."
            )
        check_within(state, self.bounds)
        return InputError(
            f"With `bounds`, each state must be ints in the shape of the start, and "
            f"{quoted(state)} is not. Leave `bounds` out."
        )


class NeedsWholeStates(Exception):
    """Equal states may differ, so the first that is met must be kept as it is."""


def int_field(values: Sequence[int], is_pooled: bool) -> Field:
    """A sample seldom has the extremes, so there is room beyond it."""
    least, most = min(0, *values), max(0, *values)
    bits = (2 * max(-least, most) if least else most).bit_length()
    bits = bits + 1 if is_pooled else min(max(bits + 4, 12), MOST_BITS[FieldKind.INT])
    return Field(
        FieldKind.INT, int, INT, bits, below_zero=0.5 if least else 0 if is_pooled else 0.125
    )


def share_spare_bits(members: list[Field], spare: int) -> None:
    """Widens the fields of one word, and then fixes the ranges of its ints."""
    growing = [
        each
        for each in members
        if each.kind in MOST_BITS and each.cls is not bool and each.bits < 64
    ]
    if any(each.kind == FieldKind.TEXT or each.bits >= 64 for each in members):
        spare = 0
    moved = 0
    for each in members:
        each.shift += moved if each.kind in MOST_BITS else 0
        if each in growing:
            extra = max(min(spare // len(growing), MOST_BITS[each.kind] - each.bits), 0)
            each.bits, moved = each.bits + extra, moved + extra
        if each.kind == FieldKind.INT and each.cls is int:
            each.count = 1 << each.bits
            each.lowest = -int(each.count * each.below_zero)


def checked_bounds(start: Any, bounds: Any) -> tuple[int, ...] | None:
    """One for each place of a state. Bounds too large to help are left aside."""
    if bounds is None:
        return None
    values = start if type(start) is tuple else (start,)
    if not values or not all(isinstance(value, Integral) for value in values):
        raise InputError(
            f"`bounds` is for states that are an int or a flat tuple of ints, and {quoted(start)} "
            "is neither. Leave `bounds` out."
        )
    each = list(bounds) if hasattr(bounds, "__iter__") else [bounds] * len(values)
    if len(each) != len(values):
        raise InputError(
            f"`bounds` has {len(each)} numbers, and a state has {len(values)}. Give one for each "
            "place, or one for all."
        )
    checked = tuple(whole_number("bounds", bound, 1) for bound in each)
    check_within(start, checked)
    return checked if is_small(max(checked) - 1) else None


def check_within(state: Any, bounds: tuple[int, ...]) -> None:
    for value, bound in zip(state if isinstance(state, tuple) else (state,), bounds, strict=False):
        if isinstance(value, Integral) and not 0 <= int(value) < bound:
            raise InputError(
                f"The state {quoted(state)} has {value}, which is not from 0 to {bound - 1}. "
                "Widen `bounds`."
            )
