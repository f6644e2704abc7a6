"""One pass of IDA*, over the workers of an executor.

    queue = the pass's subtrees, in order
    until the queue is empty and no piece is out:
        send the first subtrees of the queue to a worker, which searches them for a few seconds
        put back what it had no time for; after a solution, drop all that comes later

So a pass ends only when all of it has been searched, and gives the solution that one thread would.
Dask sends a lost worker's pieces to another.
"""

from __future__ import annotations

import uuid
from concurrent.futures import Executor, Future
from heapq import heapify, heappop, heappush
from typing import TypeAlias

from fewest._system.errors import LimitReached
from fewest.batch.executors import Workers
from fewest.tiles.optimal.pieces import Piece, Reply, search_piece
from fewest.tiles.patterns.partition import Partition
from fewest.tiles.solver import BoardSolver

Subtrees: TypeAlias = list[tuple[bytes, int]]

SHORTEST_PIECE, LONGEST_PIECE = 0.1, 2.0  # seconds
PIECES_IN_A_PASS = 20  # for each thread, at least: the last one is waited for
PIECES_AHEAD = 2  # for each thread, so that none waits for its next
GROWTH = 6.0  # of a subtree, with each unit of slack
MAX_SUBTREES = 5000  # in a piece


def weight(subtree: tuple[bytes, int]) -> float:
    return GROWTH ** min(subtree[1], 20)


class Spread:
    def __init__(self, solver: BoardSolver, executor: Executor) -> None:
        self.solver = solver
        self.workers = Workers(executor, self)
        self.piece_weight = 0.0

    def is_set(self) -> bool:
        """The workers' `cancel`. Any limit raises LimitReached."""
        self.solver.limits.check()
        return False

    def threads(self) -> int:
        """Asked before each pass."""
        self.slots = self.workers.threads(self.solver.limits.threads())
        return self.slots

    def search(
        self,
        partitions: list[Partition],
        queue: Subtrees,
        found: list[bytes],
        seconds: float,
        expected: float,
    ) -> Subtrees:
        """Adds solutions to `found`, and gives the subtrees that are left after so long."""
        solver, limits = self.solver, self.solver.limits
        each = min(max(expected / PIECES_IN_A_PASS, SHORTEST_PIECE), LONGEST_PIECE, seconds)
        deadline, bound = limits.seconds() + seconds, int(solver.lower_bound)
        self.piece_weight = sum(map(weight, queue)) / (PIECES_IN_A_PASS * self.slots)
        out: dict[Future[Reply], bytes] = {}  # with each one's first path
        try:
            while True:
                limits.check()
                is_open = limits.seconds() < deadline
                while is_open and queue and len(out) < PIECES_AHEAD * self.slots:
                    subtrees = self.take(queue)
                    job = solver.board, solver.goal, partitions, bound, subtrees, each
                    piece = Piece(*job, limits.budget.limit(), uuid.uuid4().hex)
                    out[self.workers.submit(search_piece, piece)] = subtrees[0][0]
                if not out:
                    return sorted(queue)
                future = self.workers.first_done(out)
                assert future is not None
                del out[future]
                self.take_in(self.workers.receive(future), queue, found, each)
                for needless in [f for f, first in out.items() if found and first > min(found)]:
                    self.workers.abandon([needless])
                    del out[needless]
        finally:
            self.workers.abandon(out)

    def take(self, queue: Subtrees) -> Subtrees:
        """Near the end of a pass, pieces shrink so that each thread has one."""
        most = MAX_SUBTREES if len(queue) > MAX_SUBTREES else len(queue) // self.slots + 1
        subtrees, total = [heappop(queue)], 0.0
        while queue and len(subtrees) < most and total + weight(subtrees[-1]) < self.piece_weight:
            total += weight(subtrees[-1])
            subtrees.append(heappop(queue))
        return subtrees

    def take_in(
        self, reply: Reply | None, queue: Subtrees, found: list[bytes], allowed: float
    ) -> None:
        assert reply is not None
        if reply.limit is not None:
            raise LimitReached(reply.limit)
        self.solver.expanded += reply.expanded
        self.solver.generated += reply.generated
        found += reply.solutions
        for subtree in reply.left:
            heappush(queue, subtree)
        if found:
            least = min(found)
            queue[:] = [subtree for subtree in queue if subtree[0] < least]
            heapify(queue)
        if reply.seconds is not None:
            # Most pieces should end just within their time. All that are out share the change.
            factor = 0.7 if reply.left else 1.5 if reply.seconds < allowed / 2 else 1.0
            self.piece_weight = min(self.piece_weight * factor ** (1 / self.slots), 1e100)
