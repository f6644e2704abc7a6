"""What a word is: letters, combining marks and zero-width joiners, lower-cased, in Unicode NFC."""

from __future__ import annotations

from functools import cache

from fewest._system.errors import InputError, quoted

MAX_LETTERS = 250
JOINERS = "\u200c\u200d"  # Persian and the Indic scripts spell with these.
UNUSABLE = ("Cc", "Cs", "Zs", "Zl", "Zp")  # control characters, surrogates and white space
TURKISH = "ıİğĞ"  # Beside one of these, I is the capital of ı.


def normalized(word: str, dotless: bool | None = None) -> str:
    """`dotless` says whether I is the capital of ı; by default, the other letters tell."""
    if not isinstance(word, str):
        raise InputError(f"A word must be a string, not {quoted(word)}.")
    if word.isascii() and not dotless:
        return word.strip().lower()

    from unicodedata import normalize

    # Composing first lets a decomposed İ be seen too; str.lower would leave it two letters.
    word = normalize("NFC", word.strip())
    if "I" in word and (any(letter in word for letter in TURKISH) if dotless is None else dotless):
        word = word.replace("I", "ı")
    return with_final_sigma(normalize("NFC", word.replace("İ", "i").lower()))


def with_one_sigma(word: str) -> str:
    """As a graph holds it. σ and ς are one letter, so that an edit can turn one into the other."""
    return word.replace("ς", "σ")


def with_final_sigma(word: str) -> str:
    """As it is written: with ς at its end, and σ elsewhere."""
    word = with_one_sigma(word)
    return f"{word[:-1]}ς" if word[1:].endswith("σ") else word


def unaccented(word: str) -> str:
    """As it might be typed on an English keyboard."""
    from unicodedata import combining, normalize

    letters = normalize("NFKD", word.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(letter for letter in letters if not combining(letter))


@cache
def is_letter(character: str) -> bool:
    from unicodedata import category

    return category(character)[0] in "LM" or character in JOINERS


def is_word(text: str) -> bool:
    """Of any length."""
    return text.isalpha() or (text[:1] not in JOINERS and all(map(is_letter, set(text))))


def verbatim(word: str, symbols: str) -> str:
    """The normal form where case is kept. Tokens have one space between them."""
    if not isinstance(word, str):
        raise InputError(f"A word must be a string, not {quoted(word)}.")
    word = " ".join(word.split()) if symbols == "tokens" else word.strip()
    if word.isascii():
        return word

    from unicodedata import normalize

    return normalize("NFC", word)


def is_verbatim_word(text: str, symbols: str) -> bool:
    """Of a normal form. No control character is a symbol."""
    if symbols != "tokens" and " " in text:
        return False
    return bool(text) and (text.isprintable() or all(map(is_symbol, set(text))))


def is_symbol(character: str) -> bool:
    from unicodedata import category

    is_reserved = character in "\ufeff\ufffe\uffff"
    return character == " " or not (category(character) in UNUSABLE or is_reserved)


def lone_lowercase(character: str) -> str | None:
    """A letter's normal form, where no neighbor can change it; "" where one can; None if it is no
    letter. With this the scanner needs Python only once for each letter of most alphabets."""
    if not is_letter(character):
        return None
    if character in JOINERS:
        return character
    lower = normalized(character)
    # Marks and Hangul jamo join what precedes them, as do a few letters of the higher planes.
    joins = not character.isalpha() or "\u1100" <= character <= "\u11ff" or character > "\uffff"
    return "" if joins or len(lower) != 1 or lower > "\uffff" else lower
