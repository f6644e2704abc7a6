"""States as JSON values, and back. Decoding imports nothing, and runs no code from the data.

A tuple is a list. Any other container is an object with one key that names its kind, such as
{"frozenset": [1, 2]}. The user's classes are named, and are found among those of the problem.
"""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Iterable, Iterator
from enum import Enum, Flag
from functools import cached_property
from itertools import islice
from typing import Any

from fewest._system.errors import InputError, quoted
from fewest.search.problem import Problem

PLAIN = {str, float, bool, type(None)}
LARGEST_PLAIN_INT = 1 << 1000  # Python refuses to print far larger ones as decimals.
SAMPLED_STATES, SAMPLED_MOVES = 100, 1000


class UnknownClass(Exception):
    """The problem has no class of this name and these fields."""


def encoded(value: Any) -> Any:
    cls = type(value)
    if cls is tuple:
        return [item if type(item) is str else encoded(item) for item in value]
    if cls is int:
        return value if abs(value) < LARGEST_PLAIN_INT else {"int": hex(value)}
    if cls in PLAIN:
        return value
    if cls is frozenset:
        return {"frozenset": list(map(encoded, value))}
    if cls is bytes:
        return {"bytes": value.hex()}
    if cls is complex:
        return {"complex": [value.real, value.imag]}
    if isinstance(value, Enum):
        # A combination of flags is no member, and is known by its value.
        return {
            "enum": [cls.__name__, value.name if value.name in cls.__members__ else value.value]
        }
    if (fields := fields_of(cls)) is not None and set(getattr(value, "__dict__", ())) <= {*fields}:
        return {"record": [cls.__name__, {name: encoded(getattr(value, name)) for name in fields}]}
    if cls.__module__ == "numpy" and type(value.item()) is not cls:
        return encoded(value.item())
    raise InputError(
        f"Cannot save a state that holds {quoted(value)}, of the class {cls.__name__}. Build "
        "states from numbers, strings, bytes, tuples, frozensets, named tuples, dataclasses "
        "and enums."
    )


def fields_of(cls: type) -> tuple[str, ...] | None:
    """Of a named tuple or a dataclass."""
    if dataclasses.is_dataclass(cls):
        return tuple(each.name for each in dataclasses.fields(cls))
    return getattr(cls, "_fields", None) if issubclass(cls, tuple) else None


class Decoder:
    """A value that `encoded` did not make raises ValueError, TypeError or LookupError."""

    def __init__(self, problem: Problem[Any, Any]) -> None:
        self.problem = problem
        self.classes: dict[str, type] = {}

    def decoded(self, value: Any) -> Any:
        if type(value) is list:
            return tuple([self.decoded(x) if type(x) in (list, dict) else x for x in value])
        if type(value) is not dict:
            return value
        [(kind, contents)] = value.items()
        match kind:
            case "int":
                return int(contents, 16)
            case "frozenset":
                return frozenset(self.decoded(contents))
            case "bytes":
                return bytes.fromhex(contents)
            case "complex":
                return complex(*map(float, contents))
            case "enum":
                return self.member(*contents)
            case "record":
                return self.record(*contents)
        raise ValueError(kind)

    def member(self, name: str, member: str | int) -> Enum:
        cls = self.class_named(name)
        if issubclass(cls, Flag) and isinstance(member, int):
            return cls(member)
        if not issubclass(cls, Enum) or member not in cls.__members__:
            raise UnknownClass(f"{name}.{member}")
        return cls[str(member)]

    def record(self, name: str, fields: dict[str, Any]) -> Any:
        cls = self.class_named(name)
        if fields_of(cls) != tuple(fields):
            raise UnknownClass(f"{name}({', '.join(fields)})")
        if issubclass(cls, tuple):
            return tuple.__new__(cls, map(self.decoded, fields.values()))
        record: object = object.__new__(cls)
        for field, value in fields.items():
            object.__setattr__(record, field, self.decoded(value))
        return record

    def class_named(self, name: str) -> type:
        while name not in self.classes:
            if (cls := next(self.candidates, None)) is None:
                raise UnknownClass(name)
            self.classes.setdefault(cls.__name__, cls)
        return self.classes[name]

    @cached_property
    def candidates(self) -> Iterator[type]:
        """The classes in states near the start, and then those that the problem's code can name."""
        problem = self.problem
        states = [getattr(problem, name) for name in ("start", "goal") if hasattr(problem, name)]
        reached, seen = states[:1], set[Any]()
        yield from classes_in(states)
        for state in islice(reached, SAMPLED_STATES):
            new = {step[1] for step in islice(problem.successors(state), SAMPLED_MOVES)} - seen
            seen |= new
            reached += new
            yield from classes_in(new)
        spaces = [vars(problem), *map(vars, type(problem).__mro__)]
        spaces.append(getattr(problem.successors, "__globals__", {}))
        spaces.append(vars(sys.modules.get(type(problem).__module__, object)))
        for names in spaces:
            yield from (each for each in list(names.values()) if isinstance(each, type))


def classes_in(values: Iterable[Any]) -> Iterator[type]:
    for value in values:
        yield type(value)
        if isinstance(value, tuple | frozenset):
            yield from classes_in(value)
        elif fields := fields_of(type(value)):
            yield from classes_in(getattr(value, name) for name in fields)
