"""`explore` in one byte a state, where all the pieces differ."""

from __future__ import annotations

from bisect import bisect_right
from math import log
from typing import Any

from fewest._system.errors import InputError, LimitReached
from fewest.permutations.group_sweep import DEEPEST_LAYER, GroupSweep
from fewest.permutations.notation import Setup
from fewest.permutations.rules import inverse, then
from fewest.search.limits import Limits

ROOM = 1.05  # bytes for each state, with the tables of the sweep
SMALLEST_SHARE = 1 / 200  # of the states. The engine is faster if a limit keeps to fewer.


def dense_table(setup: Setup, limits: Limits, max_cost: float, to_goal: bool) -> DenseTable | None:
    """None leaves the job to the engine."""
    rules, root = setup.rules, setup.goal if to_goal else setup.start
    labels = rules.labels_in(setup.coded(root))
    if not rules.moves or len(set(labels.values())) < len(labels):
        return None
    order, branching = rules.chain(limits).order(), max(len(rules.moves), 2)
    if order > limits.budget.spare() / ROOM:
        return None
    deepest = min(max_cost, limits.max_depth)
    most = min(deepest * log(branching), log(branching * (limits.max_expanded + 1)))
    if most < log(SMALLEST_SHARE * order):
        return None
    table = DenseTable(setup, limits, to_goal)
    return table if table.fill(limits, max_cost) else None


class DenseTable:
    """Has what an Exploration needs of a CostTable. A state is known by the element that takes the
    root to it, and so by the positions of the root's pieces."""

    def __init__(self, setup: Setup, limits: Limits, to_goal: bool) -> None:
        rules = setup.rules
        self.setup, self.root = setup, setup.goal if to_goal else setup.start
        self.moves = list(map(inverse, rules.moves)) if to_goal else rules.moves
        self.sweep = GroupSweep(rules.chain(limits), self.moves, limits)
        labels = rules.labels_in(setup.coded(self.root))
        self.labels = [labels[piece] for piece in rules.pieces]
        self.ends = [0]  # the number of states before each depth
        self.limit: str | None = None
        self.cursor = 0, 0  # a position, and the rank from which to look for it

    @property
    def size(self) -> int:
        return self.ends[-1]

    @property
    def most_moves(self) -> int:
        return max(len(self.ends) - 2, 0)

    def fill(self, limits: Limits, max_cost: float) -> bool:
        """Returns False if some state is too deep for a byte."""
        limits.reporter = lambda: ("exploring", {"depth": self.most_moves, "states": self.size})
        try:
            while count := self.sweep.count():
                if self.sweep.depth > min(max_cost, limits.max_depth):
                    raise LimitReached("depth" if self.sweep.depth > limits.max_depth else "cost")
                self.ends.append(self.size + count)
                if self.size > limits.max_expanded:
                    raise LimitReached("expanded")
                if self.sweep.depth == DEEPEST_LAYER:
                    return False
                self.sweep.grow()
        except LimitReached as reached:
            self.limit = reached.limit
        finally:
            limits.reporter = None
        return True

    def counts(self) -> dict[float, int]:
        return {depth: end - self.ends[depth] for depth, end in enumerate(self.ends[1:])}

    def cost(self, state: object) -> float | None:
        try:
            return self.depth_of(self.setup.coded(state))
        except InputError:
            return None

    def depth_of(self, state: bytes) -> int | None:
        where = {label: position for position, label in self.setup.rules.labels_in(state).items()}
        if not all(label in where for label in self.labels):
            return None
        depth = self.sweep.depth_of(bytes(where[label] for label in self.labels))
        return depth if 0 <= depth < len(self.ends) - 1 else None

    def states(self, start: int, end: int) -> list[Any]:
        """Reading on from the last call takes no search."""
        found: list[Any] = []
        while start < min(end, self.size):
            depth = bisect_right(self.ends, start) - 1
            position, rank = self.cursor
            if not self.ends[depth] < position <= start:
                position, rank = self.ends[depth], 0
            count = min(end, self.ends[depth + 1]) - start
            states, rank = self.sweep.states_at(depth, rank, start - position, count, self.root)
            found += states
            start += count
            self.cursor = start, rank
        return found

    def on_cheapest_paths(self, target: object) -> set[Any]:
        """The states on all the cheapest paths to this one."""
        depth = self.cost(target)
        layer, found = set() if depth is None else {self.setup.coded(target)}, set()
        while layer:
            found |= layer
            depth = int(depth or 0) - 1
            earlier = {then(move, state) for state in layer for move in self.moves}
            layer = {state for state in earlier if self.depth_of(state) == depth}
        return set(map(self.setup.decoded, found))
