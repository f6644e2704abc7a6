"""What is asked of a ladder, checked against its dictionary and turned into word ids."""

from __future__ import annotations

from collections.abc import Iterable

from fewest._system.errors import InputError, quoted
from fewest._system.memory import MemoryBudget
from fewest.words.graph.arrays import GraphArrays
from fewest.words.graph.dictionary import Dictionary
from fewest.words.ladders.moves import Visit
from fewest.words.ladders.view import GraphView, move_between
from fewest.words.spelling import MAX_LETTERS, is_verbatim_word, is_word

MAX_REQUIRED = 20  # Held-Karp's table doubles with each.


class Query:
    """Plain data, which keeps no hold on the graph.

    `stops` are the ids of the `required` words, and then of the end. `pending` has a bit for each
    required word. `loose_ends` are the ends that the list lacks, each with its neighbors' ids; they
    get the ids after the list's last. A `mask` has a 1 for each word that a drawn puzzle's answer
    leaves out, although a player may use it.
    """

    mask: bytes | None = None

    def __init__(
        self,
        dictionary: Dictionary,
        start: str,
        end: str,
        via: Iterable[str],
        avoid: Iterable[str],
        loose: bool,
        familiar: bool,
        starts_anywhere: bool = False,
    ) -> None:
        self.ends = start, end = dictionary.spelling(start), dictionary.spelling(end)
        self.familiar, self.loose = familiar, loose
        self.avoided_words, self.avoided = look_up_avoided(dictionary, avoid)
        self.loose_ends = loose_ends_of(dictionary, self.ends) if loose else []
        self.required = [w for w in word_list(dictionary, "via", via) if w not in self.ends]
        self.stops = [self.id_of(dictionary, word) for word in (*self.required, end)]
        self.start, self.pending = self.id_of(dictionary, start), (1 << len(self.required)) - 1
        needed = (*self.ends, *self.required) if self.avoided_words else ()
        if starts_anywhere and start in self.avoided_words:
            needed, self.avoided = needed[1:], [id for id in self.avoided if id != self.start]
        for word in needed:
            if word in self.avoided_words:
                raise InputError(
                    f"{quoted(word)} is both required and avoided. Remove it from one of the two "
                    "lists."
                )
        if len(self.required) > MAX_REQUIRED:
            raise InputError(f"A ladder takes up to {MAX_REQUIRED} required words. Give fewer.")
        if familiar and not dictionary.arrays.has_familiarity:
            raise InputError(
                f"`familiar` needs to know how common each word is, and {dictionary.name} has no "
                "counts. Put a number beside each word."
            )
        self.start_state = self.state_at(start, self.pending)
        self.goal_state = self.state_at(end, 0)

    def id_of(self, dictionary: Dictionary, word: str) -> int:
        for index, (loose, _) in enumerate(self.loose_ends):
            if word == loose:
                return dictionary.arrays.count + index
        return dictionary.id_of(word, self.avoided_words)

    def view(self, arrays: GraphArrays, budget: MemoryBudget) -> GraphView:
        return GraphView(arrays, budget, self.avoided, self.loose_ends, self.mask)

    def unmasked(self) -> Query:
        twin = Query.__new__(Query)
        vars(twin).update(vars(self), mask=None)
        return twin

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
            raise InputError(f"{quoted(state)} is not a state of this ladder. Give a Visit.")
        pending = [word in state.pending and word != state for word in self.required]
        return self.id_of(dictionary, str(state)), sum(bit << i for i, bit in enumerate(pending))


def loose_ends_of(dictionary: Dictionary, ends: tuple[str, str]) -> list[tuple[str, list[int]]]:
    from fewest.words.graph.nearby import nearby

    arrays = dictionary.arrays
    words = [word for word in dict.fromkeys(ends) if arrays.find(word) is None]
    found = []
    for word in words:
        length, symbols = len(arrays.letters(word)), arrays.rule.symbols
        is_sound = is_word(word) if symbols == "letters" else is_verbatim_word(word, symbols)
        if not is_sound or length > MAX_LETTERS:
            allowed = "letters" if symbols == "letters" else "printable symbols"
            raise InputError(f"{quoted(word)} is not a word. Use up to 250 {allowed}.")
        close = [other for _, other in nearby(arrays, word, 1, False)]
        if arrays.rule.anagrams:
            close = sorted({*close, *arrays.with_length(length)})
        row = [(arrays.word(other), other) for other in close]
        row += [(end, arrays.count + index) for index, end in enumerate(words)]
        found.append((word, [other for text, other in row if is_move(arrays, word, text)]))
    return found


def is_move(arrays: GraphArrays, before: str, after: str) -> bool:
    move = move_between(arrays, before, after)
    return move is not None and (arrays.deletions or move.edit not in ("add", "delete"))


def word_list(dictionary: Dictionary, name: str, words: Iterable[str]) -> dict[str, None]:
    """The distinct normal forms, in order."""
    if type(words) in (list, tuple) and not words:
        return {}
    if not isinstance(words, str) and hasattr(words, "__iter__") and not hasattr(words, "columns"):
        distinct = dict.fromkeys(dictionary.spellings(words))
        if dictionary.arrays.rule.symbols != "letters" or "," not in "".join(distinct):
            return distinct
    raise InputError(f"`{name}` takes a list of words, such as ['cord', 'card'].")


def look_up_avoided(
    dictionary: Dictionary, avoid: Iterable[str]
) -> tuple[dict[str, None], list[int]]:
    """The words, and the ids of those in the graph. Request after request avoids the same ones."""
    if isinstance(avoid, tuple) and not avoid:
        return {}, []
    asked, words, ids = dictionary.last_avoided
    if type(asked) is not type(avoid) or (asked is not avoid and asked != avoid):
        words = word_list(dictionary, "avoid", avoid)
        ids = dictionary.ids_of(words)
        if isinstance(avoid, list | set):
            dictionary.last_avoided = avoid.copy(), words, ids
        elif isinstance(avoid, tuple | frozenset):
            dictionary.last_avoided = avoid, words, ids
    return words, ids
