"""A graph's arrays, with the name and the look-ups by which its users know them."""

from __future__ import annotations

from typing import Any

from fewest._system.errors import InputError, listed, quoted
from fewest.words.graph.arrays import GraphArrays
from fewest.words.reading import bundled
from fewest.words.spelling import normalized, unaccented

SUGGESTIONS = 3


class Dictionary:
    """`name` is how messages call it, and `recipe` has the options that made it."""

    def __init__(self, arrays: GraphArrays, name: str, recipe: dict[str, Any]) -> None:
        self.arrays, self.name, self.recipe = arrays, name, recipe
        # A batch avoids the same words for each ladder: the tuple, its words, and their ids.
        self.last_avoided: tuple[object, dict[str, None], list[int]] = None, {}, []

    def spelling(self, word: str) -> str:
        """As the list has it, if it does. A capital I may stand for either i or ı."""
        normal = normalized(word)
        if "I" in word and self.arrays.find(normal) is None:
            for other in (normalized(word, dotless=True), normalized(word, dotless=False)):
                if self.arrays.find(other) is not None:
                    return other
        return normal

    def find(self, word: str) -> int | None:
        return self.arrays.find(self.spelling(word))

    def id_of(self, word: str) -> int:
        number = self.arrays.find(self.spelling(word))
        if number is None:
            raise InputError(self.why_missing(normalized(word)))
        return number

    def why_missing(self, word: str) -> str:
        from fewest.words.graph.nearby import nearby

        arrays = self.arrays
        english = self.recipe["dict"] in bundled.NAMES  # Elsewhere two accents are one slip.
        near = (english and nearby(arrays, word, 1, True)) or nearby(arrays, word, 2, True)
        letters, plain = sorted(word), unaccented(word)

        def likelihood(entry: tuple[int, int]) -> tuple[bool, int, bool, float]:
            edits, other = entry[0], arrays.word(entry[1])
            alike, same_letters = unaccented(other) == plain, sorted(other) == letters
            return not alike, edits, not same_letters, -arrays.familiarity(entry[1])

        message = f"{quoted(word)} is not in {self.name}."
        if english and (home := bundled.smallest_with(word)):
            message += f' The {home} dictionary has it (`WordGraph("{home}")`).'
        if near:
            best = [arrays.word(other) for _, other in sorted(near, key=likelihood)[:SUGGESTIONS]]
            message += f" Did you mean {listed(map(quoted, best))}?"
        return message
