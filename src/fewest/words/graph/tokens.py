"""Words of tokens. Inside a graph each token is one code point, so every kernel takes them.

The codes rise with the tokens, and a space sorts before any character of a token. So coded words
sort just as they do when spelt out.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from fewest._system.errors import InputError

UNKNOWN = "\xff"  # in no word of a graph
MAX_TOKENS = 1_000_000


class Tokens:
    def __init__(self, tokens: Sequence[str]) -> None:
        if len(tokens) > MAX_TOKENS:
            raise InputError(f"There are over {MAX_TOKENS:,} different tokens, which is the limit.")
        points = chain(range(0x100, 0xD800), range(0xE000, 0x110000))
        self.codes = dict(zip(tokens, map(chr, points), strict=False))
        self.spaced = {ord(code): f"{token} " for token, code in self.codes.items()}

    def coded(self, word: str) -> str:
        return "".join([self.codes.get(token, UNKNOWN) for token in word.split()])

    def spelt(self, coded: str) -> str:
        return coded.translate(self.spaced)[:-1]
