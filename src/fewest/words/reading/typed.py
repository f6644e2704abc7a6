"""Words that a user names: to avoid, to pass through, or as a ladder to check.

A table is read as a word list is. Any other line gives all its words, and an entry may be no word,
such as "cot's".
"""

import re
from contextlib import suppress

from fewest._system.errors import InputError, quoted
from fewest._system.files import named, reading
from fewest._system.notes import Notes
from fewest.words.reading import hunspell, records
from fewest.words.reading.fields import NUMBER, SPACES
from fewest.words.reading.layout import (
    INVISIBLE,
    MARK,
    Layout,
    entry_in,
    field_at,
    is_column_name,
    layout_of,
    share,
)
from fewest.words.spelling import is_word

COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^\s*;[^;]*$|^\s*;;;.*")
BULLET = re.compile(r"^\s*(?:[-*+•] |[0-9]+[.):](?![0-9]))\s*")
SEPARATOR = re.compile(r"[-=]*[>→]|[\t,;|]")
FIELD = re.compile(r'(?:"[^"]*"|[^,;|])+')
ARRAY_ENDS = re.compile(r"""^\[(?=["']|$|[^\]]*,)|^\]$""")
MOVES = re.compile(r"(?i)\(?\b[0-9]+ (?:move|step|word)s?\)?\.?$")
REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# After a word: a colon, a dash and a phrase, or sounds as in "CAT K AE1 T".
DEFINED = re.compile(
    r"([^\W\d][^\s,;:]*)(?::\s+\S| [-–—] (?!.* [-–—] )\S+ \S|(?: +[A-Z]+)+[012]\b)"
)
ARTICLES = ("a", "an", "the", "to")
PUNCTUATION = "\"'“”‘’-–—"


def ladder_in(text: str, name: str, notes: Notes) -> list[str]:
    """Every word is a step. What might hide one is refused."""
    steps = []
    for line in lines_in(text, name, notes):
        if moves := MOVES.search(line):
            notes.add("Left out {} count(s) of moves", moves[0])
        rest = line[: moves.start()] if moves else line
        tokens = SEPARATOR.sub(" ", rest).split()
        long_flags = any(len(flags_of(token)) > 1 for token in tokens)
        if DEFINED.match(rest) or REMARK.search(rest) or long_flags:
            raise InputError(
                f"Cannot tell which words of {quoted(line)} in {name} are the ladder. Keep only "
                "those words, or put # before the rest."
            )
        steps += entries_of(tokens, notes)
    return steps


def required_in(text: str, notes: Notes) -> list[str]:
    """Nothing is left out: what is no word is for the graph to refuse."""
    tokens = SEPARATOR.sub(" ", text).split()
    return [
        entry
        for token in tokens
        for entry in (entries_of([token], notes) if entries_of([token], Notes()) else [token])
    ]


def avoided_in_file(path: str, text: str, notes: Notes) -> list[str]:
    name = named(path)
    if text.lstrip().startswith(("[", "{")):
        with suppress(*() if records.is_json(path) else (InputError,)):
            entries = records.entries_in_json(text, path, name, None, notes)
            return only_words([entry.strip() for entry, _ in entries], notes)
    layout = layout_of(lines := text.split("\n"), name, "letters", None, False)
    if len(lines) > 2 and not all(map(is_word, layout.other_columns)):  # It is a word list.
        words = [entry_in(each, "letters", notes)[0] for each in column_in(lines, layout, notes)]
        notes.add(
            "Left out the text after the word on {} line(s)", layout.other_columns[0], len(words)
        )
        return only_words(words, notes)
    return avoided_in(text, name, notes)


def avoided_stems(path: str, notes: Notes) -> list[str] | None:
    """None unless it is Hunspell's, with a count on top."""
    encoding = hunspell.encoding_of(path) or "utf-8-sig"
    with reading(path, encoding) as file:
        count = file.readline(1000)
        if not re.match(r"\s*[0-9]+\s", count) or not hunspell.is_hunspell(path, count):
            return None
        return only_words(
            list(hunspell.stems_in([count, file.read()], path, encoding, notes)), notes
        )


def avoided_in(text: str, name: str, notes: Notes) -> list[str]:
    lines = lines_in(text, name, notes)
    headwords = len(lines) > 1 and share(list(map(has_headword, lines))) > 0.5
    entries = []
    for line in lines:
        entries += [line] if line.isalpha() else avoided_on(line, headwords, notes)
    return only_words(entries, notes)


def avoided_on(line: str, headwords: bool, notes: Notes) -> list[str]:
    bare = REMARK.sub(" ", line)
    first, *rest = bare.split() or [""]
    # Any one sign is also found on a line of words.
    signs = has_headword(line), headwords, bare != line, len(rest) > 1 and rest[0] in ARTICLES
    if (defined := DEFINED.match(line)) or (sum(signs) > 1 and is_word(first) and rest):
        notes.add(
            "Read the first word, and left out the rest as its definition, on {} line(s)", line
        )
        return entries_of([defined[1] if defined else first], notes)
    notes.add("Left out the brackets on {} line(s)", line, bare != line)
    fields = bare.split("\t") if "\t" in bare else FIELD.findall(bare)
    runs = [entries_of(SEPARATOR.sub(" ", field).split(), notes) for field in fields]
    runs = [run for run in runs if run]
    if runs and len(runs[0]) == 1:  # Then spaces do not separate, as in "bat, ice cream".
        return [" ".join(run) for run in runs]
    return [entry for run in runs for entry in run]


def has_headword(line: str) -> bool:
    first, _, rest = line.partition(" ")
    return is_word(first) and first.isupper() and " " in rest and not rest.isupper()


def only_words(entries: list[str], notes: Notes) -> list[str]:
    for entry in entries:
        notes.add("Left out {} phrase(s) or non-word(s)", entry, not is_word(entry))
    return list(filter(is_word, entries))


def lines_in(text: str, name: str, notes: Notes) -> list[str]:
    """With no comments or bullets; and of a table with a header, only the column of words."""
    layout = layout_of(lines := text.split("\n"), name, "letters", None, False)
    # Every field of a header must be a name, since "cold,cord,word" is a ladder.
    if layout.is_chosen and sum(not is_column_name(each) for each in layout.header if each) == 1:
        text = "\n".join(column_in(lines, layout, notes))
    elif layout.splitter.separator != SPACES and any(line.count('"') % 2 for line in lines):
        text = "\n".join("\t".join(row.fields) for row in layout.splitter.rows(lines, notes))
    lines = []
    for line in text.translate(INVISIBLE).split("\n"):
        if (comment := COMMENT.search(line)) is not None:
            notes.add("Left out {} comment(s)", comment[0].strip())
            line = line[: comment.start()]
        line = ARRAY_ENDS.sub("", BULLET.sub("", line).strip())
        lines.append(line if "[" in line else line.removesuffix("]"))
    return list(filter(None, lines))


def column_in(lines: list[str], layout: Layout, notes: Notes) -> list[str]:
    rows = list(layout.splitter.rows(lines, notes))
    for row in rows[:10]:
        is_top = row.number <= layout.top_lines
        notes.add("Left out {} title or header line(s) at the top", row.text, is_top)
    return [field_at(row, layout.word_columns[0]) for row in rows if row.number > layout.top_lines]


def flags_of(token: str) -> str:
    """Hunspell's, as in "cot/S". Between words of one case, slashes separate."""
    stem, _, flags = token.partition("/")
    alike = (stem.isupper() and flags.isupper()) or (stem.istitle() and flags[1:].islower())
    return "" if "/" in flags or flags.islower() or alike else flags


def entries_of(tokens: list[str], notes: Notes) -> list[str]:
    entries = []
    for token in tokens:
        if flags := flags_of(token):
            notes.add("Removed the flags from {} word(s)", token)
        for part in token.removesuffix(flags).split("/"):
            entry = part.strip(PUNCTUATION).removesuffix(".").strip(PUNCTUATION)
            if NUMBER.fullmatch(entry.rstrip("):")):
                notes.add("Left out {} number(s)", part)
            elif (bare := MARK.sub("", entry)) != entry and is_word(bare):
                notes.add("Removed a mark from {} word(s)", entry)
                entries.append(bare)
            elif entry:
                entries.append(entry)
    return entries
