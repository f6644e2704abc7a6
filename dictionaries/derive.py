"""Derives the bundled lists from Debian's `scowl` package: `python dictionaries/derive.py`."""

import re
import shutil
from pathlib import Path

import fewest

SCOWL = Path("/usr/share/dict/scowl")
LICENCE = Path("/usr/share/doc/scowl/copyright")
TOP_LEVELS = {"small": 20, "medium": 35, "large": 70, "huge": 95}
WORD = re.compile(r"[a-z]{2,}|a|i")


def lowest_levels(spelling: str) -> dict[str, int]:
    """Each word, with the lowest SCOWL level that has it."""
    levels: dict[str, int] = {}
    for path in [*SCOWL.glob("english-words.*"), *SCOWL.glob(f"{spelling}-words.*")]:
        level = int(path.suffix[1:])
        for word in filter(WORD.fullmatch, path.read_text(encoding="utf-8").splitlines()):
            levels[word] = min(level, levels.get(word, level))
    return levels


def main() -> None:
    american, british = lowest_levels("american"), lowest_levels("british")
    levels = sorted(american.items())
    if not levels:
        raise SystemExit(f"{SCOWL} has no word lists; install Debian's scowl package.")
    folder = Path(__file__).parent
    for name, top in TOP_LEVELS.items():
        # 100 - level rises with familiarity, as a count does, so these read like any other list.
        lines = [f"{word}\t{100 - level}\n" for word, level in levels if level <= top]
        (folder / f"{name}.txt").write_bytes("".join(lines).encode())
        print(f"{name}: {len(lines):,} words")
    differences = [
        f"{word}\t{100 - american.get(word, 100)}\t{100 - british.get(word, 100)}\n"
        for word in sorted(american | british)
        if american.get(word) != british.get(word)
    ]
    (folder / "british.txt").write_bytes("".join(differences).encode())
    fewest.WordGraph(folder / "medium.txt").save(folder / "medium.graph")
    shutil.copyfile(LICENCE, folder / "SCOWL-LICENSE")


if __name__ == "__main__":
    main()
