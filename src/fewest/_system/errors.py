"""The exceptions of the package, and help with wording their messages."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message is one line, and says how to mend it."""

    __module__ = "fewest"


class Stop(Exception):
    """A limit was reached. It unwinds a kernel, up to the search that turns it into a Result."""

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit


class OutOfMemory(Stop, MemoryError):
    """Outside a search there is no Result to give, and callers see a MemoryError."""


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
    if type(value) is int and value >= least:
        return value

    from numbers import Integral

    if isinstance(value, float) and value.is_integer():
        value = int(value)
    number = int(value) if isinstance(value, Integral) and not isinstance(value, bool) else None
    if number is not None and number >= least:
        return number
    raise InputError(f"{name} must be a whole number, {least} or more, not {quoted(value)}.")


def real_number(name: str, value: object, least: float, most: float) -> float:
    """The value as a float, if it is a number within these bounds."""
    if not isinstance(value, int | float):
        from numbers import Real

        value = float(value) if isinstance(value, Real) else value
    if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most:
        return float(min(value, 1e308))
    bounds = f"{least:g} or more" if most == float("inf") else f"from {least:g} to {most:g}"
    raise InputError(f"{name} must be a number, {bounds}, not {quoted(value)}.")
