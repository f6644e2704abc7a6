"""A board's search tree, with the tables of a tier."""

from __future__ import annotations

from fewest.tiles.optimal.idastar import Tree
from fewest.tiles.optimal.move_pruning import duplicate_sequences
from fewest.tiles.patterns import cache
from fewest.tiles.solver import BoardSolver


def tree_for(solver: BoardSolver, tier: str | None, prunes: bool) -> Tree:
    """Move pruning keeps the least solution, but not all the others."""
    database = cache.database_for(solver.shape, tier, solver.limits) if tier else None
    pruning = duplicate_sequences().memory if prunes else None
    return Tree(solver, solver.grid, solver.tiles, database, pruning)
