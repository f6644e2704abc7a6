"""A board's search tree, with the tables of some partitions."""

from __future__ import annotations

from fewest.tiles.optimal.idastar import Tree
from fewest.tiles.optimal.move_pruning import duplicate_sequences
from fewest.tiles.patterns import cache
from fewest.tiles.patterns.partition import Partition
from fewest.tiles.solver import BoardSolver


def tree_for(solver: BoardSolver, partitions: list[Partition], prunes: bool) -> Tree:
    """Move pruning keeps the least solution, but not all the others."""
    database = cache.database_for(solver.shape, partitions, solver.limits) if partitions else None
    pruning = duplicate_sequences().memory if prunes else None
    return Tree(solver, solver.grid, solver.tiles, database, pruning)
