"""A graph's arrays, with the name and the look-ups by which its users know them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import Any

from fewest._system.errors import InputError, listed, quoted
from fewest.words.graph.arrays import GraphArrays
from fewest.words.reading import bundled
from fewest.words.spelling import is_word, normalized, unaccented, verbatim

SUGGESTIONS = 3
REMEMBERED = 1 << 16  # look-ups


class UnknownWord(InputError):
    """A word that the list lacks. Its message names no file, so it can be shown to a player.

    Parameters
    ----------
    message : str
    word : str
        The attribute of that name: the word, in the form that the list would have.
    suggestions : list of str
        The attribute of that name: up to three words of the list, likeliest first. Avoided words
        are left out.

    Examples
    --------
    >>> import fewest
    >>> try:
    ...     fewest.Ladder("peice", "war")
    ... except fewest.UnknownWord as unknown:
    ...     print(unknown.word, unknown.suggestions)
    peice ['piece', 'peace', 'price']
    """

    def __init__(self, message: str, word: str, suggestions: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.word, self.suggestions = word, list(suggestions)

    def __reduce__(self) -> tuple[Any, ...]:
        return UnknownWord, (str(self), self.word, self.suggestions)


class Dictionary:
    """`name` is how messages call it, and `recipe` has the options that made it."""

    def __init__(self, arrays: GraphArrays, name: str, recipe: dict[str, Any]) -> None:
        self.arrays, self.name, self.recipe = arrays, name, recipe
        self.symbols = arrays.rule.symbols
        # What was last given to avoid, its words, and their ids.
        self.last_avoided: tuple[object, dict[str, None], list[int]] = None, {}, []
        self.known_spellings: dict[str, str] = {}
        self.known_ids: dict[str, int | None] = {}

    def spelling(self, word: str) -> str:
        """As the list has it, if it does. A capital I may stand for either i or ı."""
        if self.symbols != "letters":
            return verbatim(word, self.symbols)
        normal = normalized(word)
        if "I" in word and self.arrays.find(normal) is None:
            for other in (normalized(word, dotless=True), normalized(word, dotless=False)):
                if self.arrays.find(other) is not None:
                    return other
        return normal

    def spellings(self, words: Iterable[str]) -> list[str]:
        return remembered(self.known_spellings, self.spelling, list(words))

    def ids_of(self, spellings: Iterable[str]) -> list[int]:
        """Of those that the list has."""
        ids = remembered(self.known_ids, self.arrays.find, list(spellings))
        return [id for id in ids if id is not None]

    def find(self, word: str) -> int | None:
        return self.arrays.find(self.spelling(word))

    def id_of(self, word: str, avoided: Container[str] = ()) -> int:
        number = self.arrays.find(self.spelling(word))
        if number is None:
            raise self.unknown(self.spelling(word), avoided)
        return number

    def unknown(self, word: str, avoided: Container[str]) -> UnknownWord:
        is_english = self.recipe["dict"] in bundled.NAMES
        has_no_path = set(self.recipe["dict"].split(",")) <= {*bundled.NAMES, "(words)"}
        message = f"{quoted(word)} is not in {self.name if has_no_path else 'the word list'}."
        if self.arrays.rule.clean and word.lower() in bundled.text_of("offensive").split():
            message += " It is left out by `clean`."
        elif (
            f"\n{self.arrays.coded(word)}\n".encode(errors="replace") in self.arrays.names_left_out
        ):
            message += " It occurs only with capitals, so `names=False` has removed it."
        elif self.symbols == "letters" and not is_word(word) and any(map(str.isdigit, word)):
            message += ' Its words are letters only; a list of your own can have `symbols="any"`.'
        elif is_english:
            message += self.whereabouts(word)
        if best := self.suggestions(word, is_english, avoided):
            message += f" Did you mean {listed(map(quoted, best))}?"
        return UnknownWord(message, word, best)

    def whereabouts(self, word: str) -> str:
        name, spelling = self.recipe["dict"], self.arrays.rule.spelling
        if (only := bundled.spelling_with(word, name)) and spelling not in (only, "both"):
            return f' It is there with `spelling="{only}"`.'
        home = bundled.smallest_with(word)
        if home and bundled.NAMES.index(home) > bundled.NAMES.index(name):
            return f' The {home} dictionary has it (`WordGraph("{home}")`).'
        return ""

    def suggestions(self, word: str, is_english: bool, avoided: Container[str]) -> list[str]:
        from fewest.words.graph.nearby import nearby

        arrays, letters, plain = self.arrays, sorted(word), unaccented(word)

        def within(radius: int) -> list[tuple[int, int]]:
            close = nearby(arrays, word, radius, True)
            return [entry for entry in close if arrays.word(entry[1]) not in avoided]

        def likelihood(entry: tuple[int, int]) -> tuple[bool, int, bool, float]:
            edits, other = entry[0], arrays.word(entry[1])
            alike, same_letters = unaccented(other) == plain, sorted(other) == letters
            return not alike, edits, not same_letters, -arrays.familiarity(entry[1])

        near = (is_english and within(1)) or within(2)  # Elsewhere two accents are one slip.
        return [arrays.word(other) for _, other in sorted(near, key=likelihood)[:SUGGESTIONS]]


def remembered(known: dict[str, Any], look_up: Any, words: list[str]) -> list[Any]:
    try:
        return list(map(known.__getitem__, words))
    except (KeyError, TypeError):
        found = list(map(look_up, words))
    if len(known) > REMEMBERED:
        known.clear()
    known.update(zip(words[:REMEMBERED], found, strict=False))
    return found
