"""What is asked of a ladder, checked against its dictionary and turned into word ids."""

from __future__ import annotations

from collections.abc import Iterable

from fewest._system.errors import InputError, quoted
from fewest.words.graph.arrays import GraphArrays
from fewest.words.graph.dictionary import Dictionary
from fewest.words.ladders.moves import Visit
from fewest.words.ladders.view import one_edit
from fewest.words.spelling import MAX_LETTERS, is_word

MAX_REQUIRED = 20  # Held-Karp's table doubles with each.


class Query:
    """Plain data, which keeps no hold on the graph.

    `stops` are the ids of the `required` words, and then of the end. `pending` has a bit for each
    required word. `loose_ends` are the ends that the list lacks, each with its neighbors' ids; they
    get the ids after the list's last.
    """

    def __init__(
        self,
        dictionary: Dictionary,
        start: str,
        end: str,
        via: Iterable[str],
        avoid: Iterable[str],
        loose: bool,
        familiar: bool,
    ) -> None:
        self.ends = start, end = dictionary.spelling(start), dictionary.spelling(end)
        self.familiar, self.loose = familiar, loose
        self.loose_ends = loose_ends_of(dictionary.arrays, self.ends) if loose else []
        self.required = [w for w in word_list(dictionary, "via", via) if w not in self.ends]
        self.stops = [*map(dictionary.id_of, self.required), self.id_of(dictionary, end)]
        self.start, self.pending = self.id_of(dictionary, start), (1 << len(self.required)) - 1
        self.avoided_words, self.avoided = look_up_avoided(dictionary, avoid)
        for word in (*self.ends, *self.required) if self.avoided_words else ():
            if word in self.avoided_words:
                raise InputError(f"{quoted(word)} is both needed and avoided; take it out of one.")
        if len(self.required) > MAX_REQUIRED:
            raise InputError(f"A ladder takes up to {MAX_REQUIRED} required words; give fewer.")
        if familiar and not dictionary.arrays.has_familiarity:
            raise InputError(
                f"`familiar` needs counts, and {dictionary.name} has none; give each word a number."
            )
        self.start_state = self.state_at(start, self.pending)
        self.goal_state = self.state_at(end, 0)

    def id_of(self, dictionary: Dictionary, word: str) -> int:
        for index, (loose, _) in enumerate(self.loose_ends):
            if word == loose:
                return dictionary.arrays.count + index
        return dictionary.id_of(word)

    def state_at(self, word: str, pending: int) -> str:
        if not self.required:
            return word
        return Visit(word, (w for i, w in enumerate(self.required) if pending >> i & 1))

    def node_of(self, dictionary: Dictionary, state: str) -> tuple[int, int]:
        """A state's word id, and its pending bits."""
        if state is self.start_state:
            return self.start, self.pending
        if not self.required:
            return self.id_of(dictionary, state), 0
        if not isinstance(state, Visit):
            raise InputError(f"{quoted(state)} is no state of this ladder; give a Visit.")
        pending = [word in state.pending and word != state for word in self.required]
        return self.id_of(dictionary, str(state)), sum(bit << i for i, bit in enumerate(pending))


def loose_ends_of(arrays: GraphArrays, ends: tuple[str, str]) -> list[tuple[str, list[int]]]:
    from fewest.words.graph.nearby import nearby

    words = [word for word in dict.fromkeys(ends) if arrays.find(word) is None]
    found = []
    for word in words:
        if not is_word(word) or len(word) > MAX_LETTERS:
            raise InputError(f"{quoted(word)} is no word; use letters only, up to 250.")
        row = [(arrays.word(other), other) for _, other in nearby(arrays, word, 1, False)]
        row += [(end, arrays.count + i) for i, end in enumerate(words) if one_edit(word, end)]
        found.append(
            (word, [other for text, other in row if arrays.deletions or len(text) == len(word)])
        )
    return found


def word_list(dictionary: Dictionary, name: str, words: Iterable[str]) -> dict[str, None]:
    """The distinct normal forms, in order."""
    if type(words) in (list, tuple) and not words:
        return {}
    if not isinstance(words, str) and hasattr(words, "__iter__") and not hasattr(words, "columns"):
        distinct = dict.fromkeys(map(dictionary.spelling, words))
        if not any("," in word for word in distinct):
            return distinct
    raise InputError(f"`{name}` takes a list of words, such as ['cord', 'card'].")


def look_up_avoided(
    dictionary: Dictionary, avoid: Iterable[str]
) -> tuple[dict[str, None], list[int]]:
    """The words, and the ids of those in the graph."""
    if isinstance(avoid, tuple) and not avoid:
        return {}, []
    asked, words, ids = dictionary.last_avoided
    if asked is not avoid or not isinstance(avoid, tuple):
        words = word_list(dictionary, "avoid", avoid)
        ids = [word for word in map(dictionary.arrays.find, words) if word is not None]
        dictionary.last_avoided = avoid, words, ids
    return words, ids
