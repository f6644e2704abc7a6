"""Finds what a class has under a name, and has the records that stand for functions."""

from __future__ import annotations

import sys
from functools import cache
from types import CodeType, FunctionType, MethodType
from typing import Any, ClassVar

from fewest.compiler.runtime.classes import Array, Structure, is_generated
from fewest.compiler.translation.externals import ABSENT, read_member
from fewest.compiler.translation.registry import METHODS
from fewest.compiler.translation.translator import Translator
from fewest.compiler.translation.types import Value, constant
from fewest.compiler.translation.values import read

OF_NAMED_TUPLES = ("_replace", "_asdict")


class Bound(Structure):
    """A function and its first argument."""

    fields = ("__func__", "__self__")

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        return MethodType(*values)


class Method(Structure):
    """A method that is looked up when it is called. There is a subclass for each name."""

    fields = ("__self__",)
    name: ClassVar[str]

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        return getattr(values[0], cls.name)


@cache
def method_class(name: str) -> type[Method]:
    return type(f"method {name}", (Method,), {"name": name})


class Closure(Structure):
    """A function that compiled code has made. There is a subclass for each `def` or `lambda`."""

    code: ClassVar[CodeType]
    home: ClassVar[FunctionType]

    @classmethod
    def rebuild(cls, *values: Any) -> Any:
        defaults, named_defaults, *cells = values
        function = FunctionType(cls.code, cls.home.__globals__, None, defaults, tuple(cells))
        function.__kwdefaults__ = named_defaults
        return function


class Super(Structure):
    """What `super()` returns."""

    fields = ("__thisclass__", "__self__")


def python_class(cls: type) -> type:
    """The class that Python would report."""
    if issubclass(cls, Array):
        return sys.modules["numpy"].ndarray  # type: ignore[no-any-return]
    if issubclass(cls, Closure):
        return FunctionType
    return MethodType if issubclass(cls, Bound | Method) else cls


def is_users_function(t: Translator, member: object) -> bool:
    return (
        isinstance(member, FunctionType)
        and t.facts.classes.is_users(member)
        and not is_generated(member)
    )


def member_of(t: Translator, cls: type, name: str) -> Value | None:
    """What a class has under a name, before any binding."""
    if issubclass(cls, Structure) or not t.facts.classes.is_users(cls):
        member = read_member(cls, name)
        return None if member is ABSENT else constant(member)
    return read(t, cls, read_member, name)


def users_method(t: Translator, cls: type | None, name: str) -> Value | None:
    member = cls and member_of(t, cls, name)
    return (
        member if member and member.is_constant and is_users_function(t, member.constant) else None
    )


def library_entry(
    cls: type, name: str, table: dict[tuple[type, str], Any] = METHODS
) -> Value | None:
    """The compiled version of a method or property of one of Python's or numpy's classes."""
    for base in cls.__mro__:
        if (base, name) in table:
            return constant(table[base, name])
        if name in vars(base) and name not in OF_NAMED_TUPLES:
            break
    return None


def compiled_method(t: Translator, cls: type | None, name: str) -> Value | None:
    return None if cls is None else users_method(t, cls, name) or library_entry(cls, name)
