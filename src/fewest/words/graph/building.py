"""From the sources that a WordGraph is given to its GraphArrays."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeAlias, cast

from fewest._system.errors import InputError, LimitReached, listed, quoted
from fewest._system.files import chunks, named, reading
from fewest._system.monitor import Monitor
from fewest.words.graph import saved
from fewest.words.graph.arrays import GraphArrays
from fewest.words.reading import bundled

if TYPE_CHECKING:
    from fewest.words.reading.scanner import Scan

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


def is_saved(source: Source) -> bool:
    if not isinstance(source, str | os.PathLike) or is_bundled(source):
        return False
    return saved.is_saved_graph(source) or os.fspath(source).lower().endswith(".graph")


def describe(source: Source) -> str:
    if is_bundled(source):
        return f"the {source} dictionary"
    return named(source) if isinstance(source, str | os.PathLike) else "the word list"


def arrays_from(
    sources: Sequence[Source],
    edits: str | None,
    encoding: str | None,
    column: str | int | None,
    names: bool,
    monitor: Monitor,
) -> GraphArrays:
    if column is not None and all(is_bundled(source) or is_saved(source) for source in sources):
        raise InputError("`column` is for a list of your own; give one, or leave it out.")
    if len(sources) == 1 and is_default(sources[0]) and edits != "substitute":
        return saved.load(bundled.path_of(bundled.DEFAULT, "graph"), may_be_replaced=False)
    try:
        scans: list[Scan] = []
        in_union = sum(not (is_bundled(each) or is_saved(each)) for each in sources) > 1
        for source in sources:
            if is_saved(source):
                arrays = open_saved(os.fspath(cast(str, source)), edits, names)
                if len(sources) == 1:
                    return arrays
                edits, source = rule_name(arrays.deletions), counts_of(arrays)
            scans += scan_source(source, encoding, column, monitor, in_union)
        return build(scans, edits != "substitute", names, monitor)
    except LimitReached:
        raise InputError("This word graph does not fit in memory; use a shorter list.") from None


def open_saved(path: str, edits: str | None, names: bool) -> GraphArrays:
    arrays = saved.load(path)
    if edits not in (None, rule_name(arrays.deletions)):
        raise InputError(
            f'{named(path)} was built with `edits="{rule_name(arrays.deletions)}"`; '
            f'leave out `edits`, or build it again with `edits="{edits}"`.'
        )
    if not names:
        raise InputError(
            f"{named(path)} no longer knows its capitals; build it with `names=False`."
        )
    return arrays


def counts_of(arrays: GraphArrays) -> Iterable[str]:
    if not arrays.has_familiarity:
        return arrays.words()
    return {word: arrays.familiarity(number) for number, word in enumerate(arrays.words())}


def scan_source(
    source: Source, encoding: str | None, column: str | int | None, monitor: Monitor, in_union: bool
) -> list[Scan]:
    if is_bundled(source):
        return scan_bundled(str(source), monitor)

    from fewest.words.reading.lists import ListReader

    reader = ListReader(describe(source), column, monitor, in_union)
    if isinstance(source, str | os.PathLike):
        path = os.fspath(source)
        if path != "-" and not os.path.exists(path):
            raise InputError(
                f"There is no file {named(path)}; give a word list's path, or one of the bundled "
                f"dictionaries: {listed(bundled.NAMES)}."
            )
        return reader.read_file(path, encoding)
    if not hasattr(source, "__iter__"):
        raise InputError(f"{quoted(source)} is no word list; give a name, a path or some words.")
    return reader.read_data(source)


def scan_bundled(name: str, monitor: Monitor) -> list[Scan]:
    """These are known to be plain, which spares importing the reader."""
    from fewest._system.threads import thread_map
    from fewest.words.reading.scanner import Scan

    with reading(bundled.path_of(name), "ascii") as file:
        pieces, threads = chunks(file, name), monitor.threads() if name in bundled.NAMES[2:] else 1
        return thread_map(lambda text: Scan(text, monitor.budget), pieces, monitor, threads)


def build(scans: list[Scan], deletions: bool, names: bool, monitor: Monitor) -> GraphArrays:
    from fewest.words.graph.adjacency import Adjacency
    from fewest.words.graph.cliques import find_cliques
    from fewest.words.graph.lexicon import Lexicon

    threads = monitor.threads() if sum(scan.entries for scan in scans) >= THREADS_FROM else 1
    lexicon = Lexicon(scans, names, monitor, threads)
    scans.clear()  # The records are the largest thing in memory, and are done with.
    cliques, edges = find_cliques(lexicon, deletions, monitor, threads)
    if edges > MAX_EDGES:
        raise InputError(
            f"These words make {edges:,} pairs one edit apart, and the limit is {MAX_EDGES:,}; "
            "leave out the words of one letter, which are all neighbors."
        )
    links = Adjacency(cliques, lexicon.count, edges, monitor, threads)
    return GraphArrays(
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
