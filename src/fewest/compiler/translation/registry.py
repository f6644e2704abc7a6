"""The tables in which the translator finds how to do things. operations/ and library/ fill them.

An entry is either a function in plain Python, which is compiled into its caller, or an Intrinsic,
which runs during translation and writes IR. Either may return NotImplemented, before it has had
any effect, to leave the call to Python.
"""

from __future__ import annotations

from collections.abc import Callable
from inspect import CO_VARARGS
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

OPERATIONS: dict[str, Any] = {}  # by the names in instructions
FUNCTIONS: dict[int, Any] = {}  # by the id of the function or class that they replace
METHODS: dict[tuple[type, str], Any] = {}
PROPERTIES: dict[tuple[type, str], Any] = {}
ANY_ORDER: set[object] = set()


class Intrinsic:
    """`write` takes the Translator and then the arguments, as Values, and returns a Value."""

    def __init__(self, write: Callable[..., Any], takes_arguments: bool = False) -> None:
        """One that `takes_arguments` gets them all as one Arguments."""
        self.write, self.takes_arguments = write, takes_arguments

    def accepts(self, arguments: Any) -> bool:
        code, count = self.write.__code__, len(arguments.positional) + 1
        least = code.co_argcount - len(self.write.__defaults__ or ())
        is_plain = not (arguments.named or arguments.more or arguments.more_named)
        return (
            is_plain
            and least <= count
            and (count <= code.co_argcount or bool(code.co_flags & CO_VARARGS))
        )

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        raise TypeError(f"{self.write.__name__} can only be called by compiled code.")


def operation(name: str) -> Callable[[Function], Function]:
    """Registers a function that writes IR. Other modules can still call it directly."""

    def register(write: Function) -> Function:
        OPERATIONS[name] = Intrinsic(write)
        return write

    return register


def implements(*names: str) -> Callable[[Function], Function]:
    """Registers a function in plain Python as an operation."""
    return registering(OPERATIONS, names)


def replaces(*functions: object) -> Callable[[Function], Function]:
    return registering(FUNCTIONS, tuple(map(id, functions)))


def method(classes: type | tuple[type, ...], *names: str) -> Callable[[Function], Function]:
    return registering(METHODS, members(classes, names))


def attribute(classes: type | tuple[type, ...], *names: str) -> Callable[[Function], Function]:
    return registering(PROPERTIES, members(classes, names))


def any_order(function: Function) -> Function:
    """Promises that a function's result does not depend on the order in which it meets items."""
    ANY_ORDER.add(function.__code__)
    return function


def members(classes: type | tuple[type, ...], names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(
        (cls, name)
        for cls in (classes if isinstance(classes, tuple) else [classes])
        for name in names
    )


def registering(table: dict[Any, Any], keys: tuple[Any, ...]) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        table.update(dict.fromkeys(keys, function))
        return function

    return register
