"""The figures of a whole word graph."""

from __future__ import annotations

from typing import Any

import numpy
from numpy.typing import NDArray

from fewest.words.word_graph import WordGraph

OF_DISTANCES = ("diameter", "mean_distance", "distance_counts", "radius", "center")


class Statistics:
    """What needs the distances is None until they have been measured."""

    eccentricities: NDArray[numpy.int32] | None = None
    distance_counts: list[int] | None = None

    def __init__(self, graph: WordGraph) -> None:
        self.graph, self.degrees = graph, numpy.diff(graph.csr()[0])
        self.components = graph.components()
        self.sizes = numpy.bincount(self.components)

    def measure_distances(self, **limits: Any) -> None:
        eccentricities = self.graph.eccentricities(**limits)
        counts = self.graph.distance_counts().tolist()
        self.eccentricities, self.distance_counts = eccentricities, counts

    def to_dict(self) -> dict[str, Any]:
        return {
            "words": len(self.graph),
            "edges": int(self.degrees.sum()) // 2,
            "components": len(self.sizes),
            "largest": int(self.sizes.max()),
            "isolated": int((self.degrees == 0).sum()),
            **dict(zip(OF_DISTANCES, self.distance_figures(), strict=True)),
        }

    def distance_figures(self) -> tuple[Any, ...]:
        """Of equally large components, the first has the radius and the center."""
        counts, eccentricities = self.distance_counts, self.eccentricities
        if counts is None or eccentricities is None:
            return (None,) * len(OF_DISTANCES)
        pairs, moves = sum(counts), sum(distance * count for distance, count in enumerate(counts))
        in_largest = self.components == self.sizes.argmax()
        radius = int(eccentricities[in_largest].min())
        center = numpy.flatnonzero(in_largest & (eccentricities == radius))
        words = [self.graph.words[word] for word in center]
        return len(counts) - 1, moves / pairs if pairs else None, counts, radius, words

    def columns(self) -> dict[str, NDArray[Any]]:
        known = {
            "familiarity": self.graph.familiarity,
            "degree": self.degrees,
            "component": self.components,
            "component_size": self.sizes[self.components],
        }
        return known | (
            {} if self.eccentricities is None else {"eccentricity": self.eccentricities}
        )
