"""What a word graph can be made from, and how each is read."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from fewest._system.errors import InputError, listed, quoted, suggestion
from fewest._system.files import chunks, named, reading
from fewest._system.monitor import Monitor
from fewest.words.graph import saved
from fewest.words.graph.rule import Rule
from fewest.words.reading import bundled

if TYPE_CHECKING:
    from fewest.words.reading.scanner import Scan

Source: TypeAlias = str | os.PathLike[str] | Iterable[str]


class Reading(NamedTuple):
    encoding: str | None
    column: str | int | None
    names: bool


def is_bundled(source: Source) -> bool:
    return isinstance(source, str) and source in bundled.NAMES


def is_saved(source: Source) -> bool:
    if not isinstance(source, str | os.PathLike) or is_bundled(source):
        return False
    return saved.is_saved_graph(source) or os.fspath(source).lower().endswith(".graph")


def path_in(source: Source) -> str:
    return os.fspath(cast(str, source))


def describe(source: Source) -> str:
    if is_bundled(source):
        return f"the {source} dictionary"
    return named(source) if isinstance(source, str | os.PathLike) else "the word list"


def is_file(source: Source) -> bool:
    """Of a source that is not bundled. If not, it is data."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "__iter__"):
            raise InputError(
                f"{quoted(source)} is not a word list. Give a name, a path or some words."
            )
        return False
    if os.fspath(source) != "-" and not os.path.exists(source):
        raise InputError(
            f"There is no file {named(source)}.{suggestion(source, bundled.NAMES)} Give a word "
            f"list's path, or one of the bundled dictionaries: {listed(bundled.NAMES)}."
        )
    return True


def scan_all(
    sources: Sequence[Source], rule: Rule, how: Reading, monitor: Monitor
) -> tuple[list["Scan"], bytes]:
    """The scans, and any tokens as a saved graph holds them."""
    own = [source for source in sources if not is_bundled(source)]
    if rule.symbols != "letters" and not how.names:
        raise InputError(f'`symbols="{rule.symbols}"` keeps case. Leave out `names=False`.')
    if rule.symbols == "tokens" and (rule.clean or len(own) < len(sources)):
        raise InputError("Tokens need a list of your own. Leave out bundled lists and `clean`.")
    scans, tokens = [], b""
    for source in filter(is_bundled, sources):
        scans += scan_bundled(str(source), rule.spelling, monitor)
    if own:
        more, tokens = scan_own(own, rule, how, monitor)
        scans += more
    if rule.clean:
        scans.append(scan_offensive(rule.symbols, monitor))
    return scans, tokens


def scan_own(
    sources: Sequence[Source], rule: Rule, how: Reading, monitor: Monitor
) -> tuple[list["Scan"], bytes]:
    from fewest.words.graph.tokens import Tokens
    from fewest.words.reading.lists import ListReader, plain_pieces

    readers = [
        ListReader(describe(source), rule.symbols, how.column, monitor, len(sources) > 1)
        for source in sources
    ]
    texts: list[Iterable[str]] = [
        reader.pieces_of_file(path_in(each), how.encoding)
        if is_file(each)
        else reader.pieces_of_data(each)
        for reader, each in zip(readers, sources, strict=True)
    ]
    found: list[str] = []
    if rule.symbols == "tokens":
        lists = [[line.partition("\t") for line in "\n".join(each).split("\n")] for each in texts]
        found = sorted({token for each in lists for line in each for token in line[0].split()})
        coded = Tokens(found).coded
        texts = [
            plain_pieces([f"{coded(word)}\t{count}" for word, _, count in each if word])
            for each in lists
        ]
    scans = [scan for reader, own in zip(readers, texts, strict=True) for scan in reader.scan(own)]
    if rule.clean:
        monitor.report("`clean` knows only English words, and may miss others in your own list.")
    return scans, "\n".join(found).encode()


def scan_bundled(name: str, spelling: str, monitor: Monitor) -> list["Scan"]:
    """These are known to be plain, which spares importing the reader."""
    from fewest._system.threads import thread_map
    from fewest.words.reading.scanner import Scan

    if spelling != "american":
        return [Scan("\n".join(bundled.respelt(name, spelling)), monitor.budget)]
    with reading(bundled.path_of(name), "ascii") as file:
        pieces, threads = chunks(file, name), monitor.threads() if name in bundled.NAMES[2:] else 1
        return thread_map(lambda text: Scan(text, monitor.budget), pieces, monitor, threads)


def scan_offensive(symbols: str, monitor: Monitor) -> "Scan":
    from fewest.words.reading.scanner import Scan

    text = bundled.text_of("offensive")
    scan = Scan(text + (text.title() + text.upper()) * (symbols == "any"), monitor.budget, True)
    scan.ban()
    return scan
