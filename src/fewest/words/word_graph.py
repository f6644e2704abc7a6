"""The graph of words that are one edit apart."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import listed, one_of, whole_number
from fewest._system.lazy import LazyModule
from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel, Progress
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words.graph import building, saved
from fewest.words.graph.building import Source
from fewest.words.graph.dictionary import Dictionary
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.breadth_first import bidirectional, distances
from fewest.words.ladders.query import Query
from fewest.words.ladders.solver import LadderSolver
from fewest.words.ladders.view import GraphView
from fewest.words.reading import bundled

if TYPE_CHECKING:
    import numpy
else:
    numpy = LazyModule("numpy")

RULES = ("all", "substitute")


@final
@forbid_subclasses
class WordGraph:
    """Words, joined where one edit turns one into another.

    It is immutable and picklable, and threads can share it. `len(graph)`, `word in graph` and
    iterating work as on a sorted set. Words are lower-cased, wherever you give them.

    Parameters
    ----------
    source, *more : str, path, or iterable of str
        A bundled list ("small", "medium", "large" or "huge"), the path of a word list or of a saved
        graph, some words, a mapping from words to their counts, or records such as a pandas
        DataFrame's. The graph is their union.
    edits : {"all", "substitute"}, optional
        Whether a move may add, delete or change a letter, or only change one. By default "all", or
        what a saved graph was built with.
    encoding : str, optional
        That of the files, if they are not UTF-8.
    column : str or int, optional
        Which column of a table, or field of a record, has the words: its name, or number from 1.
    names : bool, default True
        False drops the entries that occur only with capitals.
    jobs : int, optional
        The most threads to build with; by default, all cores.
    progress : callable, optional
        Is called with a `Progress` during a long build. Its `note` tells of each thing that the
        reader assumed, such as that a line is a title.

    Raises
    ------
    InputError
        If a source cannot be read, or has no words.

    Warns
    -----
    UserWarning
        If entries of a list were left out.

    Examples
    --------
    >>> import fewest
    >>> graph = fewest.WordGraph(["cat", "cot", "Coat", "dog"])
    >>> len(graph), "CAT" in graph, graph.words, graph.edits
    (4, True, ('cat', 'coat', 'cot', 'dog'), 'all')
    """

    _dictionary: Dictionary

    def __init__(
        self,
        source: Source = bundled.DEFAULT,
        *more: Source,
        edits: str | None = None,
        encoding: str | None = None,
        column: str | int | None = None,
        names: bool = True,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        if "_dictionary" in vars(self):  # Ladders hold the ids of its words.
            raise AttributeError("A WordGraph is immutable; make a new one.")
        if column is not None and not isinstance(column, str):
            column = whole_number("column", column, 1)
        if edits is not None:
            one_of("edits", edits, RULES)
        sources = (source, *more)
        monitor = Monitor(jobs=jobs, progress=progress)
        monitor.reporter = lambda: ("building the word graph", {})
        arrays = building.arrays_from(sources, edits, encoding, column, names, monitor)
        name = listed(map(building.describe, sources), "plus")
        name += "" if names else " without its capitalised words"
        paths = [os.fspath(s) if isinstance(s, str | os.PathLike) else "(words)" for s in sources]
        recipe: dict[str, Any] = {"dict": ",".join(paths), "encoding": encoding, "names": names}
        recipe |= {} if column is None else {"column": column}
        self.__dict__["_dictionary"] = Dictionary(arrays, name, recipe)

    @property
    def edits(self) -> str:
        """The rule for a move: "all" or "substitute"."""
        return building.rule_name(self._dictionary.arrays.deletions)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """All the words, sorted by code point."""
        return self._dictionary.arrays.words()

    def __len__(self) -> int:
        return self._dictionary.arrays.count

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._dictionary.find(word) is not None

    def neighbors(self, word: str) -> list[str]:
        """The words that are one move from a word.

        Parameters
        ----------
        word : str

        Returns
        -------
        list of str
            In the order of `words`.

        Raises
        ------
        InputError
            If the graph lacks the word.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph().neighbors("zebra")
        ['zebras']
        """
        arrays = self._dictionary.arrays
        return [arrays.word(other) for other in arrays.row(self._dictionary.id_of(word))]

    def path(self, start: str, end: str) -> list[str] | None:
        """A shortest ladder. This is the fastest way to one; `solve` also gives counters.

        Parameters
        ----------
        start, end : str

        Returns
        -------
        list of str, or None
            The words, with both ends; None proves that there is no ladder.

        Raises
        ------
        InputError
            If the graph lacks one of the ends.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph().path("cold", "warm")
        ['cold', 'cord', 'card', 'ward', 'warm']
        """
        dictionary = self._dictionary
        arrays, first, last = dictionary.arrays, dictionary.id_of(start), dictionary.id_of(end)
        if arrays.component(first) != arrays.component(last):
            return None
        words = bidirectional(*self._unlimited_search(), first, last)
        if words is None:
            raise arrays.damaged()
        return list(map(arrays.word, words))

    def ladders(
        self,
        start: str,
        end: str,
        *,
        via: Iterable[str] = (),
        avoid: Iterable[str] = (),
        loose: bool = False,
        max_depth: int | None = None,
        max_expanded: int | None = None,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        cancel: Cancel | None = None,
    ) -> Ladders:
        """All shortest ladders.

        Parameters
        ----------
        start, end, via, avoid, loose
            As for `Ladder`.
        max_depth, max_expanded, max_seconds, max_memory, cancel
            As for `solve`. They bound the finding and counting; the ladders then come lazily.

        Returns
        -------
        Ladders
            Their `count`, and each in turn.

        Raises
        ------
        InputError
            As `Ladder` does.
        LimitReached
            At a limit, since a part of the count would prove nothing.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph().ladders("cat", "dog", avoid=["cog"]).count
        1
        """
        query = Query(self._dictionary, start, end, via, avoid, loose, False)
        limits = Limits(max_depth, max_expanded, max_seconds, max_memory, cancel=cancel)
        return LadderSolver(self._dictionary.arrays, query, limits).all_shortest()

    def distances(self, word: str) -> numpy.ndarray[Any, numpy.dtype[numpy.int32]]:
        """The fewest moves from a word to every word.

        Parameters
        ----------
        word : str

        Returns
        -------
        numpy array of int32
            In the order of `words`, with -1 where there is no ladder.

        Raises
        ------
        InputError
            If the graph lacks the word.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "cog", "cot", "emu"]).distances("cat").tolist()
        [0, 2, 1, -1]
        """
        found, _ = distances(*self._unlimited_search(), self._dictionary.id_of(word))
        return numpy.frombuffer(memoryview(found), numpy.int32).copy()

    def csr(
        self,
    ) -> tuple[
        numpy.ndarray[Any, numpy.dtype[numpy.int32]], numpy.ndarray[Any, numpy.dtype[numpy.int32]]
    ]:
        """The edges in compressed sparse rows, as `scipy.sparse.csr_array` takes them.

        Returns
        -------
        indptr, indices : numpy arrays of int32
            Read-only. The neighbors of word i are `indices[indptr[i]:indptr[i + 1]]`.

        Raises
        ------
        InputError
            If the graph is read from a saved file that proves to be damaged.

        Examples
        --------
        >>> import fewest
        >>> [array.tolist() for array in fewest.WordGraph(["cat", "cog", "cot"]).csr()]
        [[0, 1, 2, 4], [2, 2, 0, 1]]
        """
        arrays = self._dictionary.arrays
        arrays.verify_all()
        row_starts, neighbors = arrays.sections.row_starts, arrays.sections.neighbors
        return numpy.frombuffer(row_starts, numpy.int32), numpy.frombuffer(neighbors, numpy.int32)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that `WordGraph` opens at once, in this release and all later ones.

        Parameters
        ----------
        path : str or path
            It replaces a saved graph, and no other file.

        Raises
        ------
        InputError
            If the file cannot be written, or is something else.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "cot"]).save("pets.graph")
        >>> fewest.WordGraph("pets.graph").words
        ('cat', 'cot')
        """
        saved.save(self._dictionary.arrays, path)

    def __reduce__(self) -> tuple[Callable[..., WordGraph], tuple[Any, ...]]:
        own = self._dictionary
        return restore, (b"".join(saved.pieces(own.arrays)), own.name, own.recipe)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A WordGraph is immutable.")

    def __repr__(self) -> str:
        return f"<WordGraph of {self._dictionary.name}: {len(self):,} words, edits={self.edits!r}>"

    def _unlimited_search(self) -> tuple[Solver, GraphView]:
        limits = Limits()
        return Solver(limits, "bfs"), GraphView(self._dictionary.arrays, limits.budget)


def dictionary_of(graph: WordGraph) -> Dictionary:
    return graph._dictionary


def restore(contents: bytes, name: str, recipe: dict[str, Any]) -> WordGraph:
    graph = WordGraph.__new__(WordGraph)
    arrays = saved.from_bytes(contents, "The pickled graph")
    graph.__dict__["_dictionary"] = Dictionary(arrays, name, recipe)
    return graph


@lru_cache
def bundled_graph(name: str) -> WordGraph:
    return WordGraph(name)


def graph_from(source: WordGraph | Source) -> WordGraph:
    """A bundled list is built once, so that naming it for each of many ladders costs nothing."""
    if isinstance(source, WordGraph):
        return source
    return bundled_graph(str(source)) if building.is_bundled(source) else WordGraph(source)
