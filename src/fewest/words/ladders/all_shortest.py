"""All the shortest ladders, as the caller gets them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any


class Ladders:
    """All shortest ladders between two words, from `WordGraph.ladders`.

    Iterate over it, as often as you like, to get each ladder as a list of words. A ladder is made
    only when you reach it. The object is false if there are no ladders.

    Examples
    --------
    >>> import fewest
    >>> ladders = fewest.WordGraph().ladders("cat", "dog")
    >>> ladders.count, list(ladders)
    (2, [['cat', 'cot', 'cog', 'dog'], ['cat', 'cot', 'dot', 'dog']])
    """

    def __init__(
        self,
        count: int,
        start: Any,
        onward: Callable[[Any], list[Any]],
        spell: Callable[[Any], str],
        score: Callable[[Any], float] | None = None,
    ) -> None:
        self._score = score
        self._count, self._start, self._onward, self._spell = count, start, onward, spell

    @property
    def count(self) -> int:
        """The exact number of ladders, which may be larger than `len` could return."""
        return self._count

    def __bool__(self) -> bool:
        return self._count > 0

    def __iter__(self) -> Iterator[list[str]]:
        from fewest.search.structures.paths import each_path

        if self._score is not None:
            return self._best_first(self._score)
        return each_path([self._start] if self else [], self._onward, self._spell)

    def _best_first(self, score: Callable[[Any], float]) -> Iterator[list[str]]:
        """`score` is that of the best way on from a node, so each choice has a known regret."""
        from heapq import heappop, heappush

        frontier = [(0.0, (self._start,))]
        while frontier:
            regret, nodes = heappop(frontier)
            scores = {after: score(after) for after in self._onward(nodes[-1])}
            best = max(scores.values(), default=0)
            for after, own in scores.items():
                heappush(frontier, (regret + (best - own), (*nodes, after)))
            if not scores:
                yield list(map(self._spell, nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        words, onward = as_layered_graph(self)
        return Ladders, (self._count, 0, onward.__getitem__, words.__getitem__)

    def __repr__(self) -> str:
        return f"<Ladders: {self._count:,}>"

    def _repr_html_(self) -> str:
        from itertools import islice

        from fewest.render.html import MAX_STEPS, table_html

        rows = list(islice(self, MAX_STEPS))
        table = table_html(list(map(str, range(len(rows[0])))), rows) if rows else ""
        shown = f", of which the first {len(rows)} are shown" if len(rows) < self._count else ""
        return f"{table}<p>Shortest ladders: {self._count:,}{shown}.</p>"


def as_layered_graph(
    ladders: Ladders, most: float = float("inf")
) -> tuple[list[str], list[list[int]]]:
    """The words layer by layer, and for each the numbers of those that it leads to. It stops soon
    after `most` words."""
    nodes = [ladders._start] if ladders else []
    numbers, onward = dict.fromkeys(nodes, 0), []
    for node in nodes:
        if len(nodes) > most:
            break
        steps = ladders._onward(node)
        for after in steps:
            if numbers.setdefault(after, len(nodes)) == len(nodes):
                nodes.append(after)
        onward.append([numbers[after] for after in steps])
    return list(map(ladders._spell, nodes)), onward
