"""The graph of words that are one edit apart."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, final

from fewest._system.classes import forbid_subclasses
from fewest._system.errors import (
    FewestNote,
    InputError,
    LimitReached,
    counted,
    listed,
    quoted,
    warn,
    whole_number,
)
from fewest._system.lazy import LazyModule
from fewest._system.monitor import Monitor
from fewest._system.progress import Cancel, Progress
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words.graph import building, saved
from fewest.words.graph.dictionary import Dictionary
from fewest.words.graph.rule import Rule, checked_options
from fewest.words.graph.sources import Reading, Source, describe, is_bundled
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.breadth_first import bidirectional, distances
from fewest.words.ladders.query import Query, word_list
from fewest.words.ladders.solver import LadderSolver
from fewest.words.ladders.view import GraphView
from fewest.words.reading import bundled
from fewest.words.spelling import MAX_LETTERS

if TYPE_CHECKING:
    import numpy
else:
    numpy = LazyModule("numpy")


@final
@forbid_subclasses
class WordGraph:
    """A word list as a graph, in which two words are joined if one edit turns one into the other.

    It is immutable and picklable, and threads can share it. `len(graph)`, `word in graph` and
    iterating work as on a sorted set. Words of letters are lower-cased, wherever you give them.
    A saved graph keeps its `edits`, `anagrams`, `symbols`, `spelling` and `clean`.

    Parameters
    ----------
    source, *more : str, path, or iterable of str
        A bundled list ("small", "medium", "large" or "huge"), the path of a word list or of a saved
        graph, some words, a mapping from words to their counts, or records such as a pandas
        DataFrame's. The graph has the words of all of them.
    edits : {"all", "substitute"}, optional
        Whether a move may add, delete or change a letter, or only change one. By default "all".
    anagrams : bool, optional
        True makes rearranging the letters a move too.
    symbols : {"letters", "any", "tokens"}, optional
        What a word is made of: letters (the default); any characters but white space, with case
        kept; or tokens with spaces between them, such as "K AE T".
    spelling : {"american", "british", "both"}, optional
        The spelling of a bundled list. The default is "american".
    clean : bool, optional
        True leaves out English slurs, profanity and sexual words. No such list is complete.
    encoding : str, optional
        The encoding of the files, if it is not UTF-8.
    column : str or int, optional
        Which column of a table, or field of a record, has the words: its name, or number from 1.
        Text such as "1,2" names several.
    names : bool, default True
        False drops the entries that occur only with capitals.
    jobs : int, optional
        The most threads to build with; by default, all cores.
    progress : callable, optional
        A function that is called with a `Progress` during a long build. Its `note` reports each
        thing that the reader assumed, such as that a line is a title.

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
    _measured: tuple[bytes, list[int]]

    def __init__(
        self,
        source: Source = bundled.DEFAULT,
        *more: Source,
        edits: str | None = None,
        anagrams: bool | None = None,
        symbols: str | None = None,
        spelling: str | None = None,
        clean: bool | None = None,
        encoding: str | None = None,
        column: str | int | None = None,
        names: bool = True,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        if "_dictionary" in vars(self):  # Ladders hold the ids of its words.
            raise AttributeError("A WordGraph is immutable. Make a new one.")
        if column is not None and not isinstance(column, str):
            column = whole_number("column", column, 1)
        options = checked_options(
            edits=edits, anagrams=anagrams, symbols=symbols, spelling=spelling, clean=clean
        )
        sources = (source, *more)
        monitor = Monitor(jobs=jobs, progress=progress)
        monitor.reporter = lambda: ("building the word graph", {})
        arrays = building.arrays_from(sources, options, Reading(encoding, column, names), monitor)
        name = listed(map(describe, sources), "plus")
        name += "" if names else " without its capitalised words"
        paths = [os.fspath(s) if isinstance(s, str | os.PathLike) else "(words)" for s in sources]
        recipe: dict[str, Any] = {"dict": ",".join(paths), "encoding": encoding, "names": names}
        recipe |= {} if column is None else {"column": column}
        self.__dict__["_dictionary"] = Dictionary(arrays, name, recipe)

    @property
    def edits(self) -> str:
        """The rule for a move: "all" or "substitute"."""
        return self._dictionary.arrays.rule.edits

    @property
    def familiarity(self) -> numpy.ndarray[Any, numpy.dtype[numpy.float32]]:
        """Each word's count, in the order of `words`; zeros where the list had none. Read-only."""
        arrays = self._dictionary.arrays
        arrays.verify_all()
        counts = arrays.sections.familiarities or bytes(4 * arrays.count)
        return numpy.frombuffer(counts, numpy.float32)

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
        """Returns the words that are one move from a word.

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

    def near(self, text: str, edits: int = 1) -> list[str]:
        """Returns the words within some edits of a text, which need not be in the list.

        Parameters
        ----------
        text : str
        edits : int, default 1
            The most edits. Each adds, deletes or changes a symbol, whatever the graph's rule for a
            move.

        Returns
        -------
        list of str
            Nearest first, and then most familiar first. If the text is a word of the list, it comes
            first.

        Raises
        ------
        InputError
            If the text has over 250 symbols.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "coat", "dog"]).near("cet", edits=2)
        ['cat', 'coat']
        """
        from fewest.words.graph.nearby import nearby

        arrays, text = self._dictionary.arrays, self._dictionary.spelling(text)
        if len(arrays.letters(text)) > MAX_LETTERS:
            raise InputError(f"{quoted(text)} has over {MAX_LETTERS} symbols. Give a shorter text.")
        found = nearby(arrays, text, min(whole_number("edits", edits), MAX_LETTERS), False)
        found.sort(key=lambda entry: (entry[0], -arrays.familiarity(entry[1])))
        return [arrays.word(word) for _, word in found]

    def hints(self, word: str, target: str, avoid: Iterable[str] = ()) -> list[str]:
        """Returns the words that can come next on a shortest ladder to the target.

        Parameters
        ----------
        word, target : str
        avoid : iterable of str, optional
            Words that the rest of the ladder may not use. The player's `word` may be one of them.

        Returns
        -------
        list of str
            Most familiar first. It is empty at the target, and where there is no ladder.

        Raises
        ------
        InputError
            If the target is avoided, or the graph lacks one of the words (an `UnknownWord`).

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph().hints("cot", "dog", avoid=["cog"])
        ['dot']
        """
        dictionary = self._dictionary
        query = Query(dictionary, word, target, (), avoid, False, False, starts_anywhere=True)
        return LadderSolver(dictionary.arrays, query, Limits()).next_words()

    def subgraph(self, words: Iterable[str]) -> WordGraph:
        """Returns the graph of only these words, with the same rule and familiarity.

        Parameters
        ----------
        words : iterable of str

        Returns
        -------
        WordGraph

        Raises
        ------
        InputError
            If the graph has none of them.

        Warns
        -----
        UserWarning
            If it lacks some, which are then left out.

        Examples
        --------
        >>> import fewest
        >>> graph = fewest.WordGraph()
        >>> graph.subgraph(["cat", "cot", "dog"]).neighbors("cat")
        ['cot']
        """
        own = self._dictionary
        ids = {word: own.arrays.find(word) for word in word_list(own, "words", words)}
        lacking = [word for word, id in ids.items() if id is None]
        if len(lacking) == len(ids):
            raise InputError("The graph has none of these words. Give some words that are in it.")
        if lacking:
            left_out = f"{counted(len(lacking), 'word')} that the graph lacks"
            warn(f"Left out {left_out}, such as {quoted(lacking[0])}.", FewestNote)
        arrays = building.subset(own.arrays, [id for id in ids.values() if id is not None])
        recipe = own.recipe | {"dict": "(words)"}
        return graph_over(Dictionary(arrays, "the word list", recipe))

    def path(self, start: str, end: str) -> list[str] | None:
        """Returns a shortest ladder. This is faster than `solve`, which also counts its work.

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
        """Returns all the shortest ladders between two words.

        Parameters
        ----------
        start, end, via, avoid, loose
            As for `Ladder`.
        max_depth, max_expanded, max_seconds, max_memory, cancel
            As for `solve`. They limit finding and counting the ladders, but not iterating over
            them.

        Returns
        -------
        Ladders
            Iterate over it for the ladders. It also has their `count`.

        Raises
        ------
        InputError
            As `Ladder` does.
        LimitReached
            If a limit is reached, because an unfinished count would prove nothing.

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
        """Returns the fewest moves from one word to every word.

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

    def components(self) -> numpy.ndarray[Any, numpy.dtype[numpy.int32]]:
        """Returns a label for each word. Two words share one exactly if a ladder joins them.

        Returns
        -------
        numpy array of int32
            In the order of `words`, and read-only. Labels count from 0, in order of first use.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "cob", "cot", "emu"]).components().tolist()
        [0, 0, 0, 1]
        """
        self._dictionary.arrays.verify_all()
        return numpy.frombuffer(self._dictionary.arrays.sections.components, numpy.int32)

    def eccentricities(
        self,
        *,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> numpy.ndarray[Any, numpy.dtype[numpy.int32]]:
        """Returns the number of moves from each word to the farthest word that it can reach.

        This searches from every word. After that, `distance_counts` takes no further time.

        Parameters
        ----------
        max_seconds, max_memory, jobs, progress, cancel
            As for `solve`.

        Returns
        -------
        numpy array of int32
            In the order of `words`, with 0 for a word that has no neighbor.

        Raises
        ------
        LimitReached
            If a limit is reached.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "cog", "cot", "emu"]).eccentricities().tolist()
        [2, 2, 1, 0]
        """
        limits = Limits(None, None, max_seconds, max_memory, jobs, progress, cancel)
        return numpy.frombuffer(self._all_pairs(limits)[0], numpy.int32).copy()

    def distance_counts(
        self,
        *,
        max_seconds: float | None = None,
        max_memory: int | None = None,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
        cancel: Cancel | None = None,
    ) -> numpy.ndarray[Any, numpy.dtype[numpy.int64]]:
        """Counts the pairs of words at each distance. It shares its work with `eccentricities`.

        Parameters
        ----------
        max_seconds, max_memory, jobs, progress, cancel
            As for `solve`.

        Returns
        -------
        numpy array of int64
            Item d counts the unordered pairs at distance d, up to the diameter. Item 0 is 0.

        Raises
        ------
        LimitReached
            If a limit is reached.

        Examples
        --------
        >>> import fewest
        >>> fewest.WordGraph(["cat", "cog", "cot", "emu"]).distance_counts().tolist()
        [0, 2, 1]
        """
        limits = Limits(None, None, max_seconds, max_memory, jobs, progress, cancel)
        return numpy.array(self._all_pairs(limits)[1], numpy.int64)

    def csr(
        self,
    ) -> tuple[
        numpy.ndarray[Any, numpy.dtype[numpy.int32]], numpy.ndarray[Any, numpy.dtype[numpy.int32]]
    ]:
        """Returns the edges in compressed sparse rows, as `scipy.sparse.csr_array` takes them.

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
            A saved graph of that name is replaced, but any other existing file is left alone.

        Raises
        ------
        InputError
            If the file cannot be written, or if another kind of file has that name.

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
        pairs = zip(Rule._fields[1:], self._dictionary.arrays.rule[1:], Rule()[1:], strict=True)
        others = "".join(f", {name}={own!r}" for name, own, usual in pairs if own != usual)
        size = f"{self._dictionary.name}: {len(self):,} words"
        return f"<WordGraph of {size}, edits={self.edits!r}{others}>"

    def _all_pairs(self, limits: Limits) -> tuple[bytes, list[int]]:
        if "_measured" not in vars(self):
            from fewest.words.graph.all_pairs import AllPairs

            job = AllPairs(self._dictionary.arrays, limits)
            limits.reporter = lambda: (
                "measuring distances",
                {"done": job.done, "total": job.total},
            )
            try:
                limits.check()
                eccentricities, counts = job.run()
            except LimitReached as reached:
                limits.explain(reached)
                raise
            finally:
                limits.reporter = None
            vars(self)["_measured"] = bytes(eccentricities), counts
        return self._measured

    def _unlimited_search(self) -> tuple[Solver, GraphView]:
        limits = Limits()
        return Solver(limits, "bfs"), GraphView(self._dictionary.arrays, limits.budget)


def dictionary_of(graph: WordGraph) -> Dictionary:
    return graph._dictionary


def restore(contents: bytes, name: str, recipe: dict[str, Any]) -> WordGraph:
    return graph_over(Dictionary(saved.from_bytes(contents, "The pickled graph"), name, recipe))


def graph_over(dictionary: Dictionary) -> WordGraph:
    graph = WordGraph.__new__(WordGraph)
    graph.__dict__["_dictionary"] = dictionary
    return graph


def of_length(graph: WordGraph, length: int | None) -> WordGraph:
    """Only the words of so many symbols, if a length is given."""
    if length is None:
        return graph
    own = graph._dictionary
    ids = own.arrays.with_length(whole_number("length", length, 1))
    if not ids:
        raise InputError(f"No word of {own.name} has {length} letters. Try another length.")
    return graph_over(Dictionary(building.subset(own.arrays, ids), own.name, own.recipe))


@lru_cache
def bundled_graph(name: str) -> WordGraph:
    return WordGraph(name)


def graph_from(source: WordGraph | Source) -> WordGraph:
    """A bundled list is built once, so that naming it for each of many ladders costs nothing."""
    if isinstance(source, WordGraph):
        return source
    return bundled_graph(str(source)) if is_bundled(source) else WordGraph(source)
