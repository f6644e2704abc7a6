"""What a word is: letters and combining marks, lower-cased, in Unicode NFC."""

from __future__ import annotations

from fewest._system.errors import InputError, quoted

MAX_LETTERS = 250


def normalized(word: str) -> str:
    if not isinstance(word, str):
        raise InputError(f"A word must be a string, not {quoted(word)}.")
    if word.isascii():
        return word.strip().lower()

    from unicodedata import normalize

    # Composing first lets a decomposed İ be seen too; str.lower would leave it two letters.
    return normalize("NFC", normalize("NFC", word.strip()).replace("İ", "i").lower())


def unaccented(word: str) -> str:
    """As it might be typed on an English keyboard."""
    from unicodedata import combining, normalize

    letters = normalize("NFKD", word.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not combining(letter))


def is_word(text: str) -> bool:
    if text.isalpha():
        return len(text) <= MAX_LETTERS

    from unicodedata import category

    return 0 < len(text) <= MAX_LETTERS and all(category(letter)[0] in "LM" for letter in text)


def lone_lowercase(character: str) -> str | None:
    """A letter's normal form, where no neighbor can change it; "" where one can; None if it is no
    letter. With this the scanner needs Python only once for each letter of most alphabets."""
    if not is_word(character):
        return None
    lower = normalized(character)
    # Marks and Hangul jamo join what precedes them, as do a few letters of the higher planes.
    joins = not character.isalpha() or "\u1100" <= character <= "\u11ff" or character > "\uffff"
    return "" if joins or character == "Σ" or len(lower) != 1 or lower > "\uffff" else lower
