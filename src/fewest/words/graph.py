"""The graph of words that are one edit apart."""

from __future__ import annotations

import os
from functools import cached_property, lru_cache

from fewest._system.errors import InputError, listed, one_of, quoted
from fewest._system.hints import final
from fewest._system.watch import Watch
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.words import building, bundled, saved
from fewest.words.spelling import normalized, unaccented
from fewest.words.sweeps import distances, meet
from fewest.words.terrain import Terrain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any

    from numpy import int32
    from numpy.typing import NDArray

    from fewest._system.watch import Progress
    from fewest.words.building import Source
    from fewest.words.shortest import Ladders
    from fewest.words.store import Store

RULES = ("all", "substitute")
SUGGESTIONS = 3


@final
class WordGraph:
    """Words, joined where one edit turns one into another. Immutable, and safe among threads.

    A source is a bundled name (small, medium, large, huge), the path of a word list or a saved
    graph, or an iterable of words; several give their union. `edits` is "all" (add, delete or
    change a letter) or "substitute"; by default it is "all", or what a saved graph was built with.
    `names=False` drops entries that occur only with capitals.

    >>> WordGraph(["cat", "cot", "coat", "dog"]).path("cat", "cot")
    ['cat', 'cot']
    """

    __module__ = "fewest"
    _store: Store
    _name: str
    _recipe: dict[str, Any]  # the flags that make it

    def __init__(
        self,
        source: Source = bundled.DEFAULT,
        *more: Source,
        edits: str | None = None,
        encoding: str | None = None,
        names: bool = True,
        jobs: int | None = None,
        progress: Callable[[Progress], object] | None = None,
    ) -> None:
        if edits is not None:
            one_of("edits", edits, RULES)
        sources = (source, *more)
        watch = Watch(jobs=jobs, progress=progress)
        watch.reporter = lambda: ("building the word graph", {})
        store = building.store_from(sources, edits, encoding, names, watch)
        name = listed(map(building.describe, sources), "plus")
        name += "" if names else " without its capitalised words"
        paths = [os.fspath(s) if isinstance(s, str | os.PathLike) else "(words)" for s in sources]
        recipe = {"dict": ",".join(paths), "encoding": encoding, "names": names}
        self.__dict__.update(_store=store, _name=name, _recipe=recipe)

    @property
    def edits(self) -> str:
        return building.rule_name(self._store.deletions)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """All the words, sorted by code point."""
        return self._store.words()

    def __len__(self) -> int:
        return self._store.count

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._store.find(normalized(word)) is not None

    def neighbors(self, word: str) -> list[str]:
        return [self._store.word(other) for other in self._store.row(self._id_of(word))]

    def path(self, start: str, end: str) -> list[str] | None:
        """A shortest ladder, with both its ends, or None if there is none."""
        store, first, last = self._store, self._id_of(start), self._id_of(end)
        if store.component(first) != store.component(last):
            return None
        words = meet(*self._sweep(), first, last)
        if words is None:
            raise store.damaged()
        return list(map(store.word, words))

    def ladders(
        self,
        start: str,
        end: str,
        *,
        via: Iterable[str] = (),
        avoid: Iterable[str] = (),
        loose: bool = False,
    ) -> Ladders:
        """All shortest ladders, with the options of Ladder."""
        from fewest.words.ladder import Ladder

        return Ladder(start, end, self, via=via, avoid=avoid, loose=loose)._all_shortest()

    def distances(self, word: str) -> NDArray[int32]:
        """The moves from a word to each of `words`; -1 where there is no ladder."""
        import numpy

        found, _ = distances(*self._sweep(), self._id_of(word))
        return numpy.frombuffer(memoryview(found), numpy.int32).copy()

    def csr(self) -> tuple[NDArray[int32], NDArray[int32]]:
        """Read-only (indptr, indices), in the order of `words`, as scipy's csr_array takes them."""
        import numpy

        self._store.verify_all()
        row_starts, neighbors = self._store.sections.row_starts, self._store.sections.neighbors
        return numpy.frombuffer(row_starts, numpy.int32), numpy.frombuffer(neighbors, numpy.int32)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that opens at once. It replaces a saved graph, and no other file."""
        saved.save(self._store, path)

    def __reduce__(self) -> tuple[Callable[..., WordGraph], tuple[Any, ...]]:
        return restore, (b"".join(saved.pieces(self._store)), self._name, self._recipe)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A WordGraph is immutable.")

    def __repr__(self) -> str:
        return f"<WordGraph of {self._name}: {len(self):,} words, edits={self.edits!r}>"

    def _sweep(self) -> tuple[Solver, Terrain]:
        limits = Limits()
        return Solver(limits, "bfs"), Terrain(self._store, limits.meter)

    def _id_of(self, word: str) -> int:
        number = self._store.find(normalized(word))
        if number is None:
            raise InputError(self._missing(normalized(word)))
        return number

    def _missing(self, word: str) -> str:
        from fewest.words.nearby import nearby

        store = self._store
        english = self._recipe["dict"] in bundled.NAMES  # Elsewhere two accents are one slip.
        near = (english and nearby(store, word, 1, True)) or nearby(store, word, 2, True)
        letters, plain = sorted(word), unaccented(word)

        def likelihood(entry: tuple[int, int]) -> tuple[bool, int, bool, float]:
            edits, other = entry[0], store.word(entry[1])
            alike, same_letters = unaccented(other) == plain, sorted(other) == letters
            return not alike, edits, not same_letters, -store.familiarity(entry[1])

        message = f"{quoted(word)} is not in {self._name}."
        if english and (home := bundled.smallest_with(word)):
            message += f" The {home} dictionary has it (--dict {home})."
        if near:
            best = [store.word(other) for _, other in sorted(near, key=likelihood)[:SUGGESTIONS]]
            message += f" Did you mean {listed(map(quoted, best))}?"
        return message


def restore(contents: bytes, name: str, recipe: dict[str, Any]) -> WordGraph:
    graph = WordGraph.__new__(WordGraph)
    store = saved.unseal(contents, "The pickled graph")
    graph.__dict__.update(_store=store, _name=name, _recipe=recipe)
    return graph


@lru_cache
def bundled_graph(name: str) -> WordGraph:
    return WordGraph(name)


def graph_from(source: WordGraph | Source) -> WordGraph:
    """A bundled list is built once, so that naming it for each of many ladders costs nothing."""
    if isinstance(source, WordGraph):
        return source
    return bundled_graph(str(source)) if building.is_bundled(source) else WordGraph(source)
