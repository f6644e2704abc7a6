"""Words that a user names: to avoid, to pass through, or as a ladder to check."""

import re

from fewest._system.notes import Notes
from fewest.words.reading import hunspell, tables
from fewest.words.reading.layout import layout_of
from fewest.words.reading.lines import COMMENT, looks_like_definition, split_line, unquoted
from fewest.words.spelling import is_word

SEPARATOR = re.compile(r"[\t,;→>]|->")
NUMERAL = re.compile(r"(?<![^\s,;])[0-9]+[.):]?(?![^\s,;])")


def entries_in(text: str, name: str, notes: Notes) -> list[str]:
    """Each line is bare words, which are all taken, or else is read as a word list's is. An entry
    may be no word, such as "cot's"."""
    if count := hunspell.COUNT_LINE.match(text):
        text = text[count.end() :]
    separator = tables.separator_of(text) or ","
    text = "\n".join(tables.without_quotes(iter([text]), separator, name, notes))
    lines, entries = text.split("\n"), []
    header_lines = layout_of(text).header_lines
    for number, line in enumerate(lines):
        if COMMENT.match(line):
            notes.add("Left out {} comment(s)", line)
        elif number < header_lines and re.search(r"\w[\t,;]+ ?\w", line) and "word" in line.lower():
            notes.add("Left out {} header line(s)", line)
        elif (words := bare_words(line)) is not None:
            entries += words
        elif (fields := split_line(line)).texts:
            entry = fields.texts[0].partition(" ")[0] if defines(line) else fields.texts[0]
            entries.append(entry)
            if entry != unquoted(line.strip()):
                notes.add("Took only the first word on {} line(s)", line)
    return entries


def bare_words(line: str) -> list[str] | None:
    """None if the line has anything else, or is a word and then its definition."""
    fields = [field.split() for field in SEPARATOR.split(NUMERAL.sub(" ", line)) if field.strip()]
    words = [word for field in fields for token in field if (word := token.strip("\"'“”‘’-"))]
    if not all(is_word(re.sub("['’-]", "", word)) for word in words):
        return None
    phrase_follows = len(fields) > 1 and len(fields[0]) == 1 and len(words) > len(fields)
    # A ladder may be written COLD cord card WARM.
    has_headword = looks_like_definition(" ".join(words)) and not words[-1].isupper()
    return (
        None if phrase_follows or has_headword or line.count(" - ") == 1 < len(words) - 1 else words
    )


def defines(line: str) -> bool:
    """Else its entry is a phrase, such as "ice cream"."""
    return looks_like_definition(line) or " - " in line
