"""The word lists that come with the package."""

import os

NAMES = ("small", "medium", "large", "huge")  # Each holds all the words of the one before.
DEFAULT = "medium"


def path_of(name: str, kind: str = "txt") -> str:
    # An editable install maps the package to a folder outside this tree.
    package = __import__("fewest.dictionaries", fromlist=["__path__"])
    return os.path.join(package.__path__[0], f"{name}.{kind}")


def smallest_with(word: str) -> str | None:
    """The smallest bundled list that has a word."""
    from bisect import bisect_left
    from mmap import ACCESS_READ, mmap

    wanted = word.encode("ascii", "replace")
    for name in NAMES:
        with open(path_of(name), "rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as text:

            def word_at(offset: int, text: mmap = text) -> bytes:
                start = text.rfind(b"\n", 0, offset) + 1
                return text[start : text.find(b"\t", start)]

            if word_at(bisect_left(range(len(text) - 1), wanted, key=word_at)) == wanted:
                return name
    return None
