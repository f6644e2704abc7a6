"""From the sources that a WordGraph is given to its GraphArrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from fewest._system.errors import FewestNote, InputError, LimitReached, counted, quoted, warn
from fewest._system.files import named
from fewest._system.monitor import Monitor
from fewest.words.graph import saved
from fewest.words.graph.arrays import GraphArrays
from fewest.words.graph.rule import Rule
from fewest.words.graph.sources import Reading, Source, is_bundled, is_saved, path_in, scan_all
from fewest.words.reading import bundled

if TYPE_CHECKING:
    from fewest.words.reading.scanner import Scan

MAX_EDGES = 250_000_000  # two gigabytes of neighbors; all of Polish has a twentieth of that
THREADS_FROM = 50_000  # words


def arrays_from(
    sources: Sequence[Source], options: dict[str, Any], reading: Reading, monitor: Monitor
) -> GraphArrays:
    """`options` are those of a Rule that the caller gave."""
    if reading.column is not None and all(is_bundled(each) or is_saved(each) for each in sources):
        raise InputError(
            "`column` applies only to a list of your own. Give such a list, or leave out `column`."
        )
    # This graph comes built: building it would take a third of a whole short run.
    is_default = len(sources) == 1 and is_bundled(sources[0]) and sources[0] == bundled.DEFAULT
    if is_default and Rule(**options) == Rule():
        return saved.load(bundled.path_of(bundled.DEFAULT, "graph"), may_be_replaced=False)
    has_bundled, lists = any(map(is_bundled, sources)), list(sources)
    if options.get("spelling", "american") != "american" and not any(
        is_bundled(source) or is_saved(source) for source in sources
    ):
        raise InputError(
            "`spelling` applies only to the bundled lists. Use one of them, or leave out "
            "`spelling`."
        )
    try:
        for place, source in enumerate(sources):
            if is_saved(source):
                arrays = open_saved(path_in(source), options, reading.names, has_bundled)
                options = arrays.rule._asdict() | options
                options["clean"] |= arrays.rule.clean
                if (
                    len(sources) == 1
                    and Rule(**options) == arrays.rule
                    and not has_two_sigmas(arrays)
                ):
                    return arrays
                lists[place] = counts_of(arrays)
        rule = Rule(**options)
        scans, tokens = scan_all(lists, rule, reading, monitor)
        return build(scans, rule, tokens, reading.names, monitor)
    except LimitReached:
        raise InputError("This word graph does not fit in memory. Use a shorter list.") from None


def open_saved(path: str, options: dict[str, Any], names: bool, has_bundled: bool) -> GraphArrays:
    arrays = saved.load(path)
    # Any graph can be cleaned, and a spelling may be meant for a bundled list beside it.
    free = {"clean", "spelling"} if has_bundled else {"clean"}
    for name, wanted in options.items():
        if name not in free and wanted != (own := getattr(arrays.rule, name)):
            if name == "anagrams":
                raise InputError(
                    f"{named(path)} was built {'with' if own else 'without'} `anagrams`. Leave "
                    "that option out, or build it again."
                )
            raise InputError(
                f'{named(path)} was built with `{name}="{own}"`. Leave out `{name}`, or build '
                f'it again with `{name}="{wanted}"`.'
            )
    if not names:
        raise InputError(
            f"{named(path)} was saved in lower case, so its names are not known. Build it again "
            "with `names=False`."
        )
    return arrays


def has_two_sigmas(arrays: GraphArrays) -> bool:
    """Releases 1.0 and 1.1 kept ς apart from σ, so such a graph lacks edges and is built again. Of
    a large one, only the words that sort from the Greek letters on are read."""
    text, offsets = arrays.sections.text, arrays.sections.offsets.cast("I")
    if len(text) > saved.VERIFIED_AT_ONCE:
        from bisect import bisect_left

        text = text[offsets[bisect_left(range(arrays.count), "\u0370", key=arrays.word)] :]
    return arrays.rule.symbols == "letters" and "ς".encode() in bytes(text)


def counts_of(arrays: GraphArrays) -> Iterable[str]:
    if not arrays.has_familiarity:
        return arrays.words()
    return {word: arrays.familiarity(number) for number, word in enumerate(arrays.words())}


def subset(arrays: GraphArrays, ids: Iterable[int]) -> GraphArrays:
    from fewest.words.reading.scanner import Scan

    line = "{}\t{:.9g}" if arrays.has_familiarity else "{}"
    text = "\n".join([line.format(arrays.coded_word(id), arrays.familiarity(id)) for id in ids])
    monitor = Monitor()
    scans = [Scan(text, monitor.budget, is_verbatim=True)]
    return build(scans, arrays.rule, bytes(arrays.sections.tokens), True, monitor)


def build(
    scans: list[Scan], rule: Rule, tokens: bytes, names: bool, monitor: Monitor
) -> GraphArrays:
    from fewest.words.graph.adjacency import Adjacency
    from fewest.words.graph.cliques import find_cliques
    from fewest.words.graph.lexicon import Lexicon

    threads = monitor.threads() if sum(scan.entries for scan in scans) >= THREADS_FROM else 1
    lexicon = Lexicon(scans, names, monitor, threads)
    scans.clear()  # The records are the largest thing in memory, and are done with.
    if not lexicon.count:
        raise InputError("No word is left. Leave out `clean`, or give more words.")
    cliques, edges = find_cliques(lexicon, rule.edits == "all", monitor, threads)
    if rule.anagrams:
        from fewest.words.graph.anagrams import find_anagrams

        more_cliques, more_edges = find_anagrams(lexicon, monitor)
        cliques, edges = [*cliques, more_cliques], edges + more_edges
    if edges > MAX_EDGES:
        raise InputError(
            f"These words make {edges:,} pairs that are one edit apart, and the limit is "
            f"{MAX_EDGES:,}. Leave out the words of one letter, because they are all neighbors."
        )
    links = Adjacency(cliques, lexicon.count, edges, monitor, threads)
    arrays = GraphArrays(
        [
            *(rule.to_bytes(), lexicon.text, lexicon.offsets, links.row_starts, links.neighbors),
            *(links.components, links.component_sizes, lexicon.familiarity, tokens),
        ]
    )
    arrays.names_left_out = bytes(lexicon.names_left_out)
    if lexicon.merged:
        note = (
            f"Merged the spellings that differ only in case, for {counted(lexicon.merged, 'word')} "
            f'such as {quoted(arrays.word(lexicon.merged_example))}; `symbols="any"` keeps case.'
        )
        if lexicon.merged_odd_case:  # No name is spelt so.
            warn(note, FewestNote)
        else:
            monitor.report(note)
    return arrays
