"""Which words to search from at once: those whose distances to most others are nearly equal.

A word's distances to a few landmarks stand for its distances to all. The words are split in two
along the direction in which those vary most, and so on, until each part is one batch.
"""

from __future__ import annotations

from typing import Any

import numpy
from numpy.typing import NDArray


def batch_order(landmark_distances: NDArray[Any], first: int, batch: int) -> NDArray[numpy.intp]:
    """Takes a row for each word. The first word has the place `first`, and each multiple of `batch`
    starts a batch."""
    points = landmark_distances.astype(numpy.float32)
    order, parts = numpy.arange(len(points)), [(0, len(points))]
    while parts:
        start, end = parts.pop()
        middle = round((first + (start + end) / 2) / batch) * batch - first
        if start < middle < end:
            part = points[start:end]
            sample = part[:: len(part) // 512 + 1]
            sample = sample - sample.mean(0)
            direction = numpy.linalg.eigh(sample.T @ sample)[1][:, -1]
            ranks = numpy.einsum("ij,j", part, direction).argpartition(middle - start)
            points[start:end], order[start:end] = part[ranks], order[start:end][ranks]
            parts += [(start, middle), (middle, end)]
    return order
