"""Is a player's own ladder legal?"""

from collections.abc import Iterable, Sequence

from fewest._system.errors import listed, quoted
from fewest.words.ladders.view import move_between
from fewest.words.word_graph import WordGraph, dictionary_of


def first_fault(
    words: Sequence[str], graph: WordGraph, via: Iterable[str], avoid: Iterable[str], loose: bool
) -> tuple[int | None, str] | None:
    """The first bad step (the start is step 0), and what is wrong. None if the ladder is legal."""
    dictionary = dictionary_of(graph)
    avoided = set(map(dictionary.spelling, avoid))
    for step, word in enumerate(words):
        if step > 0:
            edit = move_between(dictionary.arrays, words[step - 1], word)
            move = f"{quoted(words[step - 1])} to {quoted(word)}"
            if edit is None:
                return step, f"{move} is not one edit."
            if edit.edit in ("add", "delete") and graph.edits == "substitute":
                return step, f"{move} changes the length of the word."
        if word in avoided:
            return step, f"{quoted(word)} is one of the words to avoid."
        if word not in graph and not (loose and word in (words[0], words[-1])):
            return step, str(dictionary.unknown(word, avoided))
    if missed := [quoted(word) for word in via if dictionary.spelling(word) not in words]:
        return None, f"It does not pass through {listed(missed)}."
    return None
