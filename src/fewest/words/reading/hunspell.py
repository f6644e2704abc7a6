"""Hunspell dictionaries, after hunspell(5): the stems of a .dic that are words by themselves."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from fewest._system.files import reading
from fewest._system.notes import Notes

COUNT_LINE = re.compile(r"\s*[0-9]+[ \t]*(?:[#\t].*)?\n")
# A description starts at a tab, or at a space before a field such as po:noun.
DESCRIPTION = re.compile(r"\t| +[^\s:]{2}:")
FLAGS_START = re.compile(r"(?<=[^\\])/")
CODECS = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620"}


def is_hunspell(path: str, head: str) -> bool:
    if affix_path(path):
        return True
    return COUNT_LINE.match(head) is not None and (path.lower().endswith(".dic") or "/" in head)


def affix_path(path: str) -> str | None:
    stem, suffix = os.path.splitext(path)
    beside = [f"{stem}.aff", f"{stem}.AFF"] if suffix.lower() == ".dic" else []
    return next(filter(os.path.isfile, beside), None)


def encoding_of(path: str) -> str | None:
    """What the SET of the affix file beside a dictionary names, unless that is UTF-8."""
    if affixes := affix_path(path):
        with reading(affixes, errors="replace") as file:
            for words in map(str.split, file):
                if words[:1] == ["SET"] and words[1:] and words[1].lower() != "utf-8":
                    return CODECS.get(words[1].lower(), words[1])
    return None


class Affixes:
    """What an affix file says about which stems are words. It makes no affixed forms."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.options: dict[str, list[list[str]]] = defaultdict(list)
        for name, *values in filter(None, map(str.split, lines)):
            self.options[name] += [values] if values else []
        self.flag_type = self.option("FLAG")
        self.aliases = [values[0] for values in self.options["AF"][1:]]
        self.forbidding = {self.option("FORBIDDENWORD")}
        self.needing_affix = {self.option("NEEDAFFIX"), self.option("PSEUDOROOT")}
        self.in_compounds = {self.option("ONLYINCOMPOUND")}
        self.respellings = [(letter, "") for letter in self.option("IGNORE") or ""]
        self.respellings += [
            (old, new) for old, new, *_ in filter(lambda v: v[1:], self.options["OCONV"])
        ]
        # By flag, the conditions under which an affix leaves a stem as it is.
        self.zero_affixes: dict[str, list[str]] = defaultdict(list)
        unfinished = self.needing_affix | self.in_compounds | {self.option("CIRCUMFIX")}
        for kind, form in (("PFX", "^{}"), ("SFX", "{}$")):
            for flag, stripped, added, *rest in filter(lambda v: v[2:], self.options[kind]):
                added, _, flags = added.partition("/")
                if stripped == added and not self.flags_in(flags) & unfinished:
                    self.zero_affixes[flag].append(
                        form.format(as_pattern(rest[0] if rest else "."))
                    )

    def option(self, name: str) -> str | None:
        return self.options[name][0][0] if self.options[name] else None

    def flags_in(self, text: str) -> set[str]:
        if self.aliases and text.isascii() and text.isdecimal() and len(text) < 9:
            text = "".join(self.aliases[int(text) - 1 : int(text)])
        if self.flag_type == "num":
            return set(text.split(","))
        return set(re.findall("..", text) if self.flag_type == "long" else text)

    def stands_alone(self, stem: str, flags: set[str]) -> bool:
        if flags & self.in_compounds:
            return False
        conditions = (each for flag in flags for each in self.zero_affixes.get(flag, ()))
        return not flags & self.needing_affix or any(re.search(each, stem) for each in conditions)

    def respelt(self, stem: str) -> str:
        for old, new in self.respellings:
            stem = stem.replace(old, new)
        return stem


def as_pattern(condition: str) -> str:
    """A condition has only dots and [classes], in which a dash is no range."""
    parts = re.findall(r"\[(\^?)([^\]]+)\]|(.)", condition)
    return "".join(
        f"[{negated}{re.escape(members)}]" if members else "." if one == "." else re.escape(one)
        for negated, members, one in parts
    )


def stems_in(pieces: Iterable[str], path: str, encoding: str, notes: Notes) -> Iterator[str]:
    beside = affix_path(path)
    if beside is None:
        affixes = Affixes([])
    else:
        with reading(beside, encoding, errors="surrogateescape") as file:
            affixes = Affixes(file)
    stems, forbidden = [], set()
    lines = re.sub(r"\A\s*[0-9]+(?![^\s#]).*", "", "".join(pieces))  # the count, if it is there
    for line in filter(str.strip, lines.split("\n")):
        entry = DESCRIPTION.split(line, maxsplit=1)[0].strip()
        stem, *flag_text = FLAGS_START.split(entry, maxsplit=1)
        flags = affixes.flags_in(flag_text[0].partition(" ")[0]) if flag_text else set()
        if not stem or line.startswith("#"):
            notes.add("Left out {} comment(s)", line.strip())
        elif flags & affixes.forbidding:
            forbidden.add(stem)
            notes.add("Left out {} forbidden word(s)", stem)
        elif not affixes.stands_alone(stem, flags):
            notes.add("Left out {} affix-only or compound-only stem(s)", stem)
        elif stem.isdecimal():
            notes.add("Left out {} line(s) with only numbers", line)
        else:
            stems.append(stem)
            if flags:
                unknown = "" if beside else ", with no .aff to say which are words,"
                notes.add(
                    f"Read only the stem{unknown} and made no other forms, on {{}} line(s)", entry
                )
    return (affixes.respelt(stem) for stem in stems if stem not in forbidden)
