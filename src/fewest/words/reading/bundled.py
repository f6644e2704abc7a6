"""The word lists that come with the package."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mmap import mmap

NAMES = ("small", "medium", "large", "huge")  # Each holds all the words of the one before.
DEFAULT = "medium"


def path_of(name: str, kind: str = "txt") -> str:
    # An editable install maps the package to a folder outside this tree.
    package = __import__("fewest.dictionaries", fromlist=["__path__"])
    return os.path.join(package.__path__[0], f"{name}.{kind}")


def word_at(text: mmap, offset: int) -> bytes:
    """The word of the line in which an offset lies."""
    start = text.rfind(b"\n", 0, offset) + 1
    return text[start : text.find(b"\t", start)]


def smallest_with(word: str) -> str | None:
    """The smallest bundled list that has a word."""
    from bisect import bisect_left
    from mmap import ACCESS_READ, mmap

    wanted = word.encode("ascii", "replace")
    for name in NAMES:
        with open(path_of(name), "rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as text:
            offset = bisect_left(range(len(text) - 1), wanted, key=partial(word_at, text))
            if word_at(text, offset) == wanted:
                return name
    return None
