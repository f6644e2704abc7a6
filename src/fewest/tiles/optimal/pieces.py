"""A piece of a pass, as a worker in another process searches it."""

from __future__ import annotations

import random
from typing import NamedTuple

from fewest._system.errors import LimitReached
from fewest.batch.executors import within_worker
from fewest.search.limits import Limits
from fewest.tiles.board import Board
from fewest.tiles.optimal.idastar import Pass
from fewest.tiles.optimal.trees import tree_for
from fewest.tiles.patterns import cache
from fewest.tiles.patterns.partition import Partition, tables_in
from fewest.tiles.solver import BoardSolver


class Piece(NamedTuple):
    board: Board
    goal: Board
    partitions: list[Partition]
    bound: int
    subtrees: list[tuple[bytes, int]]
    seconds: float
    max_memory: int
    nonce: str  # so that Dask takes no two pieces for one


class Reply(NamedTuple):
    left: list[tuple[bytes, int]]
    solutions: list[bytes]
    expanded: int = 0
    generated: int = 0
    seconds: float | None = None  # None if it did not search
    limit: str | None = None


def search_piece(piece: Piece) -> Reply:
    """No piece lasts long, so that a search which ends soon leaves the workers free. One that
    lacks tables only builds one: any of them, as other workers may share the cache folder."""
    limits = Limits(max_memory=within_worker(piece.max_memory), jobs=1)
    solver = BoardSolver(piece.board, piece.goal, limits, "piece")
    try:
        if missing := cache.missing(tables_in(solver.shape, piece.partitions)):
            cache.build_ahead(random.choice(missing), limits)
            return Reply(piece.subtrees, [])
        search = Pass(tree_for(solver, piece.partitions, prunes=True), piece.bound)
        started = limits.seconds()
        search.run(piece.subtrees, seconds=piece.seconds)
    except LimitReached as reached:
        return Reply(piece.subtrees, [], limit=reached.limit)
    seconds = limits.seconds() - started
    return Reply(search.left, search.solutions, solver.expanded, solver.generated, seconds)
