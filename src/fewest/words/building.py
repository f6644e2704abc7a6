"""From the sources that a WordGraph is given to its Store."""

from __future__ import annotations

import os

from fewest._system.errors import InputError, Stop, listed, quoted
from fewest._system.files import named
from fewest._system.watch import Watch
from fewest.words import bundled, saved
from fewest.words.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import TypeAlias

    from fewest.words.scanner import Scan

    Source: TypeAlias = str | os.PathLike[str] | Iterable[str]

MAX_EDGES = 250_000_000  # two gigabytes of neighbors; all of Polish has a twentieth of that
THREADS_FROM = 50_000  # words


def rule_name(deletions: bool) -> str:
    return "all" if deletions else "substitute"


def is_bundled(source: Source) -> bool:
    return isinstance(source, str) and source in bundled.NAMES


def is_default(source: Source) -> bool:
    """Its graph comes built: building it would take a third of a whole short run."""
    return isinstance(source, str) and source == bundled.DEFAULT


def describe(source: Source) -> str:
    if is_bundled(source):
        return f"the {source} dictionary"
    return named(source) if isinstance(source, str | os.PathLike) else "the word list"


def store_from(
    sources: Sequence[Source], edits: str | None, encoding: str | None, names: bool, watch: Watch
) -> Store:
    if len(sources) == 1 and is_default(sources[0]) and edits != "substitute":
        return saved.load(bundled.path_of(bundled.DEFAULT, "graph"))
    try:
        scans: list[Scan] = []
        for source in sources:
            if isinstance(source, str | os.PathLike) and not is_bundled(source):
                path = os.fspath(source)
                if saved.is_saved_graph(path) or path.lower().endswith(".graph"):
                    store = open_saved(path, edits, names)
                    if len(sources) == 1:
                        return store
                    edits, source = rule_name(store.deletions), counts_of(store)
            scans += scan_source(source, encoding, watch)
        return build(scans, edits != "substitute", names, watch)
    except Stop:
        raise InputError("This word graph does not fit in memory; use a shorter list.") from None


def open_saved(path: str, edits: str | None, names: bool) -> Store:
    store = saved.load(path)
    if edits not in (None, rule_name(store.deletions)):
        raise InputError(
            f"{named(path)} was built with --edits {rule_name(store.deletions)}; "
            f"leave out --edits, or build it again with --edits {edits}."
        )
    if not names:
        raise InputError(f"{named(path)} no longer knows its capitals; build it with --no-names.")
    return store


def counts_of(store: Store) -> Iterable[str]:
    if not store.has_familiarity:
        return store.words()
    return {word: store.familiarity(number) for number, word in enumerate(store.words())}


def scan_source(source: Source, encoding: str | None, watch: Watch) -> list[Scan]:
    from fewest.words import lists

    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        if is_bundled(source):
            return lists.read_file(bundled.path_of(path), "ascii", watch)
        if path != "-" and not os.path.exists(path):
            raise InputError(
                f"There is no file {named(path)}; give a word list's path, or one of the bundled "
                f"dictionaries: {listed(bundled.NAMES)}."
            )
        return lists.read_file(path, encoding, watch)
    if not hasattr(source, "__iter__"):
        raise InputError(f"{quoted(source)} is no word list; give a name, a path or some words.")
    return lists.read_entries(source, describe(source), watch)


def build(scans: list[Scan], deletions: bool, names: bool, watch: Watch) -> Store:
    from fewest.words.adjacency import Adjacency
    from fewest.words.buckets import find_cliques
    from fewest.words.lexicon import Lexicon

    threads = watch.threads() if sum(scan.entries for scan in scans) >= THREADS_FROM else 1
    lexicon = Lexicon(scans, names, watch, threads)
    scans.clear()  # The records are the largest thing in memory, and are done with.
    cliques, edges = find_cliques(lexicon, deletions, watch, threads)
    if edges > MAX_EDGES:
        raise InputError(
            f"These words make {edges:,} pairs one edit apart, and the limit is {MAX_EDGES:,}; "
            "leave out the words of one letter, which are all neighbors."
        )
    links = Adjacency(cliques, lexicon.count, edges, watch, threads)
    return Store(
        [
            bytes([deletions]),
            lexicon.text,
            lexicon.offsets,
            links.row_starts,
            links.neighbors,
            links.components,
            links.component_sizes,
            lexicon.familiarity,
        ]
    )
