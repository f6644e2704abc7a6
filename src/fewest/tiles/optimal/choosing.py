"""The partitions of a catalogue that prune one board's tree best, by local search.

    chosen = those that served so far
    while there is room for another: add the one that leaves the smallest tree
    for each of the chosen: put in its place the one that leaves the smallest tree

Each board has its own conflicts between tiles, and a partition sees only those within a pattern.
"""

from __future__ import annotations

from array import array

from fewest.tiles.optimal.idastar import MOST_PARTITIONS
from fewest.tiles.optimal.move_pruning import duplicate_sequences
from fewest.tiles.optimal.sampling import Sampler
from fewest.tiles.patterns import cache
from fewest.tiles.patterns.partition import Partition, partitions
from fewest.tiles.solver import BoardSolver

WIDTH_PER_SECOND = 50  # of the pass, so that the samples take a few hundredths of its time
LEAST_WIDTH, MOST_WIDTH = 100, 10_000
BYTES_PER_WIDTH = 8000  # twice what it takes


def best_partitions(
    solver: BoardSolver, so_far: list[Partition], seconds: float
) -> tuple[list[Partition], float]:
    """For the next pass, which may take so long. Those that prune most come first, to spare the
    look-ups of the others. Also gives an estimate of the pass's expansions."""
    catalogue = partitions(solver.shape, "catalogue")
    database = cache.database_for(solver.shape, catalogue, solver.limits)
    sampler = Sampler(solver, solver.grid, solver.tiles, database, duplicate_sequences().memory)
    width = int(min(max(WIDTH_PER_SECOND * seconds, LEAST_WIDTH), MOST_WIDTH))
    width = min(width, 1 + solver.limits.budget.spare() // BYTES_PER_WIDTH)
    as_sets = list(map(set, catalogue))
    chosen = [as_sets.index(set(partition)) for partition in so_far]
    size_without = {}
    for _ in range(2 * MOST_PARTITIONS - len(chosen)):
        others = chosen[1 - MOST_PARTITIONS :]
        sizes = sampler.sizes(array("H", others), int(solver.lower_bound), width)
        best = min((n for n in range(len(catalogue)) if n not in others), key=sizes.__getitem__)
        # To add one of the others again changes nothing.
        chosen, size_without[best] = [*others, best], sizes[others[0]]
    chosen.sort(key=size_without.__getitem__, reverse=True)
    return [catalogue[number] for number in chosen], sizes[best]
