"""The two exceptions of the package, and help with wording their messages."""

from __future__ import annotations

from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message is one line, and says how to mend it."""

    __module__ = "fewest"


class Stop(Exception):
    """A limit was reached. It unwinds a kernel, and never leaves the package."""

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit


def quoted(value: object) -> str:
    """A user's value, safe to print: short, on one line, with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:50]}...{text[-1]}"


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """'a', 'a or b', 'a, b or c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """'1 move', '1,200 moves'."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def one_of(name: str, value: object, choices: Iterable[str]) -> str:
    """The value, if it is one of the choices."""
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(f"{quoted(value)} is no choice for {name}; use {listed(choices)}.")


def whole_number(name: str, value: object, least: int = 0) -> int:
    """The value as an int, if it is a whole number of at least `least`."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if hasattr(value, "__index__") and not isinstance(value, bool) and index(value) >= least:
        return index(value)
    raise InputError(f"{name} must be a whole number, {least} or more, not {quoted(value)}.")
