"""What a word graph can be made from, and which reader takes each."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

from fewest._system.errors import InputError, listed, quoted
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
                f"{quoted(source)} is no word list; give a name, a path or some words."
            )
        return False
    if os.fspath(source) != "-" and not os.path.exists(source):
        raise InputError(
            f"There is no file {named(source)}; give a word list's path, or one of the bundled "
            f"dictionaries: {listed(bundled.NAMES)}."
        )
    return True


def scan_all(
    sources: Sequence[Source], rule: Rule, how: Reading, monitor: Monitor
) -> tuple[list["Scan"], bytes]:
    """The scans, and any tokens as a saved graph holds them."""
    own = [source for source in sources if not is_bundled(source)]
    if rule.symbols != "letters" and not how.names:
        raise InputError(f'`symbols="{rule.symbols}"` keeps case; leave out `names=False`.')
    if rule.symbols == "tokens" and (rule.clean or len(own) < len(sources)):
        raise InputError("Tokens need a list of your own; leave out bundled lists and `clean`.")
    scans, tokens = [], b""
    for source in filter(is_bundled, sources):
        scans += scan_bundled(str(source), rule.spelling, monitor)
    if rule.symbols == "letters":
        for source in own:
            scans += scan_letters(source, how, monitor, len(own) > 1)
    else:
        more, tokens = scan_symbols(own, rule.symbols, how, monitor)
        scans += more
    if rule.clean:
        scans.append(scan_offensive(rule.symbols, monitor))
    return scans, tokens


def scan_letters(source: Source, how: Reading, monitor: Monitor, in_union: bool) -> list["Scan"]:
    from fewest.words.reading.lists import ListReader

    reader = ListReader(describe(source), how.column, monitor, in_union)
    if is_file(source):
        return reader.read_file(path_in(source), how.encoding)
    return reader.read_data(source)


def scan_symbols(
    sources: Sequence[Source], symbols: str, how: Reading, monitor: Monitor
) -> tuple[list["Scan"], bytes]:
    from fewest.words.graph.tokens import Tokens
    from fewest.words.reading.verbatim import VerbatimReader

    readers = [VerbatimReader(describe(source), symbols, how.column, monitor) for source in sources]
    texts = [
        reader.read_file(path_in(each), how.encoding) if is_file(each) else reader.read_data(each)
        for reader, each in zip(readers, sources, strict=True)
    ]
    found: list[str] = []
    if symbols == "tokens":
        lines = [[line.partition("\t") for line in "\n".join(each).split("\n")] for each in texts]
        found = sorted({token for each in lines for line in each for token in line[0].split()})
        coded = Tokens(found).coded
        texts = [
            ["\n".join(f"{coded(word)}\t{count}" for word, _, count in each)] for each in lines
        ]
    scans = [scan for reader, own in zip(readers, texts, strict=True) for scan in reader.scan(own)]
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
    from fewest.words.reading.scanner import scan_verbatim

    text = bundled.text_of("offensive")
    scan = scan_verbatim(text + (text.title() + text.upper()) * (symbols == "any"), monitor.budget)
    scan.ban()
    return scan
