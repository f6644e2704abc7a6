"""The exceptions of the package, and help with wording their messages.

A message writes an argument as Python does, in backticks: `max_depth`, `edits="all"`. The command
line turns those into its flags.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping


class InputError(ValueError):
    """Bad input. The message is one line, and says how to fix it.

    A puzzle with no solution is not bad input, and neither is a search that reaches a limit. Both
    return a `Result`.

    Examples
    --------
    >>> import fewest
    >>> try:
    ...     fewest.Tiles("1 2/0 three")
    ... except fewest.InputError as error:
    ...     print(error)
    'three' is not a tile. Use numbers, and 0 or _ for the blank.
    """


class LimitReached(Exception):
    """A limit stopped a call that does not return a `Result`, such as `WordGraph.ladders`.

    For the limit "memory" it is a MemoryError too. A search never raises it.

    Attributes
    ----------
    limit : str
        As in `Result`.

    Examples
    --------
    >>> import fewest
    >>> try:
    ...     fewest.WordGraph().ladders("cat", "dog", max_depth=2)
    ... except fewest.LimitReached as reached:
    ...     print(reached.limit, reached)
    depth Found no solution within the limit of 2 moves.
    """

    limit: str

    def __init__(self, limit: str) -> None:
        super().__init__(limit)
        self.limit = limit


class OutOfMemory(LimitReached, MemoryError):
    """Outside a search there is no Result to give, and callers see a MemoryError."""


class FewestWarning(UserWarning):
    """Something that the caller may not expect."""


class FewestNote(FewestWarning):
    """Something was left out or assumed, as it probably should be."""


def warn(message: str, category: type[FewestWarning] = FewestWarning) -> None:
    """Warns, at the line that called into the package."""
    import sys
    import warnings

    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("fewest."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, category, stacklevel=level)


def quoted(value: object) -> str:
    """A user's value, safe to print: short, on one line, with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:50]}...{text[-1]}"


def printable(text: str) -> str:
    """The text, with line breaks and other control characters escaped."""
    if text.isprintable():
        return text
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def listed(items: Iterable[object], conjunction: str = "or") -> str:
    """'a', 'a or b', 'a, b or c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(number: int, noun: str) -> str:
    """'1 move', '1,200 moves'."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def subject(name: str) -> str:
    """An argument's name in backticks; a phrase, such as 'A tile', as it is."""
    return f"`{name}`" if name.isidentifier() else name


def suggestion(
    typed: object, choices: Iterable[str], aliases: Mapping[str, str] | None = None
) -> str:
    """Returns " Did you mean 'astar'?" with the choice that is nearest, or "" if none is near."""
    from difflib import get_close_matches

    meanings = {choice: choice for choice in choices}
    meanings |= {alias: name for alias, name in (aliases or {}).items() if name in meanings}
    nearest = get_close_matches(str(typed)[:100].lower(), meanings, 1, 0.7)
    return f" Did you mean {quoted(meanings[nearest[0]])}?" if nearest else ""


def one_of(
    name: str, value: object, choices: Iterable[str], aliases: Mapping[str, str] | None = None
) -> str:
    """Returns the value, if it is one of the choices. `aliases` only improve the error."""
    if isinstance(value, str) and value in choices:
        return value
    raise InputError(
        f"Unknown {name} {quoted(value)}.{suggestion(value, choices, aliases)} "
        f"The choices are {listed(choices, 'and')}."
    )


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
    raise InputError(
        f"{subject(name)} must be a whole number, {least} or more, not {quoted(value)}."
    )


def real_number(name: str, value: object, least: float, most: float) -> float:
    """The value as a float, if it is a number within these bounds."""
    if not isinstance(value, int | float):
        from numbers import Real

        value = float(value) if isinstance(value, Real) else value
    if isinstance(value, int | float) and not isinstance(value, bool) and least <= value <= most:
        return float(min(value, 1e308))
    bounds = f"{least:g} or more" if most == float("inf") else f"from {least:g} to {most:g}"
    raise InputError(f"{subject(name)} must be a number, {bounds}, not {quoted(value)}.")
