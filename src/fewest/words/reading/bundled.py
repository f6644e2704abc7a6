"""The word lists that come with the package."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mmap import mmap

NAMES = ("small", "medium", "large", "huge")  # Each holds all the words of the one before.
DEFAULT = "medium"
LEAST_FAMILIAR = {"small": 80, "medium": 65, "large": 30, "huge": 5}


def path_of(name: str, kind: str = "txt") -> str:
    # An editable install maps the package to a folder outside this tree.
    package = __import__("fewest.dictionaries", fromlist=["__path__"])
    return os.path.join(package.__path__[0], f"{name}.{kind}")


def text_of(name: str) -> str:
    with open(path_of(name), encoding="ascii") as file:
        return file.read()


def respelt(name: str, spelling: str) -> list[str]:
    """The lines of a list, with British spellings beside the American ones, or in their place."""
    fields = text_of("british").split()
    words, american, british = fields[0::3], fields[1::3], fields[2::3]
    lines = text_of(name).splitlines()
    if spelling == "british":
        dropped = set(map("\t".join, zip(words, american, strict=True)))
        lines = [line for line in lines if line not in dropped]
    least = LEAST_FAMILIAR[name]
    return lines + [f"{w}\t{n}" for w, n in zip(words, british, strict=True) if int(n) >= least]


def spelling_with(word: str, name: str) -> str | None:
    """The only spelling in which a list has a word, if there is just one."""
    line = text_of("british").partition(f"\n{word}\t")[2].partition("\n")[0]
    has = [int(familiarity) >= LEAST_FAMILIAR[name] for familiarity in line.split()]
    return ("american", "british")[has.index(True)] if sum(has) == 1 else None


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
