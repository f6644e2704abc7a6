"""The options that a word graph is built with, and keeps."""

from typing import Any, NamedTuple

from fewest._system.errors import InputError, one_of, quoted

CHOICES: dict[str, tuple[Any, ...]] = {
    "edits": ("substitute", "all"),
    "anagrams": (False, True),
    "symbols": ("letters", "any", "tokens"),
    "spelling": ("american", "british", "both"),
    "clean": (False, True),
}


class Rule(NamedTuple):
    edits: str = "all"
    anagrams: bool = False
    symbols: str = "letters"
    spelling: str = "american"
    clean: bool = False

    def to_bytes(self) -> bytes:
        """A byte for each option; just the first, where the others are as by default."""
        codes = bytes(map(tuple.index, CHOICES.values(), self))
        return codes if any(codes[1:]) else codes[:1]


def rule_in(codes: bytes) -> Rule | None:
    """None for bytes that are no rule."""
    pairs = list(zip(CHOICES.values(), codes, strict=False))
    if len(codes) not in (1, len(CHOICES)) or any(code >= len(each) for each, code in pairs):
        return None
    return Rule(*(each[code] for each, code in pairs))


def checked_options(**options: object) -> dict[str, Any]:
    """Those that were given."""
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if isinstance(CHOICES[name][0], str):
            one_of(name, value, sorted(CHOICES[name]))
        elif value not in CHOICES[name]:
            raise InputError(f"`{name}` must be True or False, not {quoted(value)}.")
    return given
