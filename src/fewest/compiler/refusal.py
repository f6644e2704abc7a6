"""How the compiler says that it cannot compile something."""

from linecache import getline
from typing import NamedTuple


class Place(NamedTuple):
    """A line of the user's code."""

    file: str
    line: int

    def __str__(self) -> str:
        text = getline(self.file, self.line).strip()
        text = text if len(text) <= 60 else f"{text[:57]}..."
        return f"line {self.line} of {self.file!r}" + (f" ({text!r})" if text else "")


class Unsupported(Exception):
    """`reason` is a clause about the code at `place`, such as "it calls print"."""

    def __init__(self, reason: str, place: Place | None = None) -> None:
        super().__init__(reason)
        self.reason, self.place = reason, place

    def __str__(self) -> str:
        return f"at {self.place}, {self.reason}" if self.place else self.reason
