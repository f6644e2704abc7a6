"""The words that are typed in arguments, batch lines and small files, for each kind of symbols."""

from __future__ import annotations

import os
import re

from fewest._system.files import named, read_text
from fewest._system.notes import Notes
from fewest.cli import console
from fewest.words.word_graph import WordGraph, dictionary_of

MAX_FILE = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(",;→>", " "))


def as_typed(text: str) -> str:
    """An ASCII locale passes other letters on as their bytes."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def split_words(text: str) -> list[str]:
    """Of letters."""
    if text.replace(" ", "").isalpha():
        return text.split()
    tokens = as_typed(text).replace('"', " ").replace("->", " ").translate(SEPARATORS).split()
    return [word for token in tokens if (word := token.strip("'"))]


def words_in(text: str, graph: WordGraph) -> list[str]:
    """Where a comma may be a symbol, it splits only what is no word of the graph."""
    symbols = dictionary_of(graph).symbols
    if symbols == "letters":
        return split_words(text)
    between = r"[\t\n]| -> | → " if symbols == "tokens" else r" -> | → |\s"
    parts = [part.strip() for part in re.split(between, as_typed(text))]
    words = [word for part in parts for word in ([part] if part in graph else part.split(","))]
    return [word.strip() for word in words if word.strip()]


def words_in_file(text: str, graph: WordGraph, notes: Notes) -> list[str]:
    """Of symbols other than letters. There may be comments, and counts after a tab."""
    from fewest.words.reading.fields import COMMENTS, VERBATIM_COMMENT, is_number

    words = []
    for line in map(str.strip, text.split("\n")):
        first, _, rest = line.partition("\t")
        if VERBATIM_COMMENT.match(line) and first not in graph:
            notes.add(COMMENTS, line)
        elif "\t" not in rest and is_number(rest):
            notes.add("Read the number after the tab as a count on {} line(s)", line)
            words += words_in(first, graph)
        else:
            words += words_in(line, graph)
    return words


def joined(words: list[str] | tuple[str, ...], graph: WordGraph) -> str:
    """As `words_in` reads them."""
    return (" -> " if dictionary_of(graph).symbols == "tokens" else " ").join(words)


def words_of_flag(values: list[str] | None, flag: str, graph: WordGraph) -> list[str]:
    if not values:
        return []
    text, notes = as_typed("\n".join(values)), Notes()
    if dictionary_of(graph).symbols != "letters":
        return words_in(text, graph)

    from fewest.words.reading import typed

    if flag == "--via":
        words = typed.required_in(text, notes)
    else:
        words = typed.avoided_in(text.replace(",", "\n"), flag, notes)
    console.tell(notes, flag)
    return words


def avoided_by_file(path: str | None, graph: WordGraph) -> list[str]:
    if path is None:
        return []
    if path.lower().endswith(".graph") and os.path.isfile(path):
        return list(WordGraph(path))
    notes = Notes()
    if (symbols := dictionary_of(graph).symbols) != "letters":
        if path.lower().endswith((".csv", ".tsv", ".json", ".jsonl", ".ndjson")):
            return list(WordGraph(path, symbols=symbols))
        words = words_in_file(read_text(path, MAX_FILE), graph, notes)
        console.tell(notes, named(path))
        return words

    from fewest.words.reading import typed

    stems = typed.avoided_stems(path, notes) if path.lower().endswith(".dic") else None
    words = (
        typed.avoided_in_file(path, read_text(path, MAX_FILE), notes) if stems is None else stems
    )
    console.tell(notes, named(path))
    return words
