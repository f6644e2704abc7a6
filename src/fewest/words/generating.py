"""Seeded random pairs of words."""

from __future__ import annotations

import numpy
from numpy.typing import NDArray

from fewest._system.errors import InputError, whole_number
from fewest._system.seeds import seeded
from fewest.words.diameter import diameter
from fewest.words.word_graph import WordGraph, dictionary_of

KINDS = ("near", "far", "unconnected")
DEFAULT_DEPTH = 5
NEAR_DEPTHS = (2, 3, 4)
FAMILIAR_WORDS = 10_000  # about as many as are in everyday use
TRIES = 60


class PairSampler:
    """Draws from the most familiar words first, and from all words if those have no such pair."""

    def __init__(self, graph: WordGraph, seed: int | None) -> None:
        self.graph, self.random = graph, seeded(seed)
        self.name = dictionary_of(graph).name
        self.arrays = arrays = dictionary_of(graph).arrays
        arrays.verify_all()
        self.components = numpy.frombuffer(arrays.sections.components, numpy.uint32)
        sizes = numpy.frombuffer(arrays.sections.component_sizes, numpy.uint32)
        self.reach = sizes[self.components] - 1
        self.pools = [numpy.ones(len(graph), bool)]
        if arrays.has_familiarity:
            counts = numpy.frombuffer(arrays.sections.familiarities, numpy.float32)
            least = numpy.sort(counts)[-min(FAMILIAR_WORDS, (len(graph) + 1) // 2)]
            self.pools.insert(0, counts >= least)

    def pick(self, words: NDArray[numpy.bool_]) -> int | None:
        choices = numpy.flatnonzero(words)
        return int(choices[self.random.randrange(len(choices))]) if len(choices) else None

    def spell(self, start: int, end: int) -> tuple[str, str]:
        return self.arrays.word(start), self.arrays.word(end)

    def distances(self, start: int) -> NDArray[numpy.int32]:
        return self.graph.distances(self.arrays.word(start))

    def pair_at(self, depth: int) -> tuple[str, str]:
        depth = whole_number("depth", depth)
        for pool in self.pools:
            for _ in range(TRIES):
                start = self.pick(pool & (self.reach >= depth))
                if start is None:
                    break
                end = self.pick(pool & (self.distances(start) == depth))
                if end is not None:
                    return self.spell(start, end)

        longest = diameter(self.graph)
        if depth > longest.length:
            raise InputError(
                f"No two words of {self.name} are {depth} moves apart. Ask for {longest.length} "
                "or fewer."
            )
        offset = self.random.randint(0, longest.length - depth)
        return longest.path[offset], longest.path[offset + depth]

    def pair_of(self, kind: str) -> tuple[str, str]:
        """Two words a few moves apart, as far apart as the first allows, or with no ladder."""
        if kind == "near":
            return self.pair_at(self.random.choice(NEAR_DEPTHS))
        for pool in self.pools:
            start = self.pick(pool & (self.reach == self.reach.max()))
            if start is None:
                continue
            if kind == "far":
                distances = numpy.where(pool, self.distances(start), -1)
                end = self.pick((distances == distances.max()) & (distances > 0))
            else:
                end = self.pick(pool & (self.components != self.components[start]))
            if end is not None:
                return self.spell(start, end)
        raise InputError(f"There are no {kind} pairs in {self.name}. Use a longer list.")
