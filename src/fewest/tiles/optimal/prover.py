"""The passes of IDA*, with better tables and more threads as the work grows.

    while no pass has found a solution:
        fetch the best tables that the time spent has earned; of a catalogue, choose the best
        search the tree up to the lower bound, and raise the bound by two

All solutions of a board have one parity, hence the two. variants/prover.py adapts this loop to
multi-tile moves and partial goals.
"""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any

from fewest.tiles.goals import Variant
from fewest.tiles.optimal.idastar import Pass, Tree
from fewest.tiles.solver import BoardSolver
from fewest.tiles.symmetry import Shape

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from fewest.tiles.patterns.partition import Partition

TABLES_FROM = 0.02  # seconds; an easier board does not even look for tables
THREADS_FROM = 0.02
CHOOSING_FROM = 0.2  # A shorter pass gains less from a catalogue than the choice takes.
SUBTREE_SECONDS = 0.002  # Splitting costs a few microseconds for each.
FEWEST_SUBTREES, MOST_SUBTREES = 32, 2048  # for each thread

# By this process, so that many easy boards earn tables just as one hard board does.
seconds_searched: dict[tuple[Shape, Variant], float] = {}


class Prover:
    """Raises the solver's lower bound. With `most`, it finds all solutions, and keeps so many."""

    pass_class: Any = Pass
    step = 2  # from the bound of one pass to that of the next
    usual_growth = 6.0  # of each pass over the one before

    def __init__(
        self, solver: BoardSolver, executor: Executor | None = None, most: int | None = None
    ) -> None:
        self.solver, self.most, self.spread = solver, most, None
        if executor is not None:
            from fewest.tiles.optimal.spreading import Spread

            self.spread = Spread(solver, executor)
        solver.heuristic = "manhattan"
        self.tier: str | None = None  # of the tables in use
        self.partitions: list[Partition] = []
        self.kind, self.tree = (solver.shape, solver.variant), self.begin()
        self.is_prepared = False  # for the next pass, or the one under way
        self.left: list[tuple[bytes, int]] = []  # the subtrees of the pass under way
        self.passes: list[int] = []  # the expansions of each, with the tables in use
        self.expected = self.spent = 0.0  # seconds, of the next pass or the one under way
        self.expected_size = 0.0  # in expansions; 0 where new tables leave it unknown

    def begin(self) -> Any:
        """Returns the tree that needs no tables."""
        return Tree(self.solver, self.solver.grid, self.solver.tiles, None, None)

    def best_tree(self, seconds: float) -> Any:
        """Returns the tree with the tables that so much searching has earned."""
        from fewest.tiles.optimal.trees import tree_for

        self.choose_partitions(seconds)
        return tree_for(self.solver, self.partitions, prunes=self.most is None)

    def growth(self) -> float:
        if len(self.passes) < 2 or self.passes[-2] < 1000:
            return self.usual_growth
        return self.passes[-1] / self.passes[-2]

    def seconds_to_prove(self, moves: int) -> float:
        """An estimate."""
        passes = min((moves - int(self.solver.lower_bound)) // self.step, 100)
        return sum(self.expected * self.growth() ** step for step in range(passes)) - self.spent

    def prepare(self) -> None:
        """Call it before each `advance`. Better tables may raise the lower bound."""
        solver = self.solver
        seconds = seconds_searched.get(self.kind, 0) + self.expected
        if self.is_prepared or self.left or (self.expected if self.tier else seconds) < TABLES_FROM:
            return
        started = solver.limits.seconds()
        try:
            self.tree = self.best_tree(seconds)
        finally:
            solver.uncounted_seconds += solver.limits.seconds() - started
        self.is_prepared = True
        solver.heuristic = "pattern" if self.tier else "manhattan"
        estimate = self.tree.estimate()
        # In whole steps, since a table's entry loses its parity if it is too large for a byte.
        while solver.lower_bound < estimate:
            solver.lower_bound += self.step

    def choose_partitions(self, seconds: float) -> None:
        from fewest.tiles.patterns import cache
        from fewest.tiles.patterns.partition import partitions, tiers_of

        solver = self.solver
        tier = cache.worthwhile_tier(tiers_of(solver.shape), seconds, solver.limits)
        if tier == "catalogue" and (self.expected >= CHOOSING_FROM or self.tier == tier):
            from fewest.tiles.optimal.choosing import best_partitions

            so_far = self.partitions if self.tier == tier else partitions(solver.shape, "large")
            self.partitions, size = best_partitions(solver, so_far, self.expected)
            self.expected, self.expected_size = self.expected * size / self.expected_size, size
        else:
            tier = "large" if tier == "catalogue" else tier
            self.partitions = partitions(solver.shape, tier) if tier else []
            if tier != self.tier:
                self.expected_size = 0.0
        if tier != self.tier:
            self.tier, self.passes = tier, []

    def advance(self, seconds: float = inf) -> list[int] | None:
        """Goes on with a pass, or starts one. Gives the blank's path if it ends in a solution."""
        solver = self.solver
        bound, started, before = int(solver.lower_bound), solver.limits.seconds(), solver.expanded
        threads = solver.threads() if self.expected >= THREADS_FROM else 1
        spread = self.spread if self.expected >= THREADS_FROM and solver.may_share_out() else None
        if not self.left:
            self.current, self.expanded = self.pass_class(self.tree, bound, self.most), 0
            self.left = [(b"", (bound - self.tree.estimate()) // 2)]
            solver.max_frontier = max(solver.max_frontier, bound)
            if spread or threads > 1:
                self.split(spread.threads() if spread else threads)
        if spread:
            found = self.current.solutions
            self.left = spread.search(self.partitions, self.left, found, seconds, self.expected)
        else:
            self.current.run(self.left, threads, seconds)
            self.left = self.current.left
        spent = solver.limits.seconds() - started
        seconds_searched[self.kind] = seconds_searched.get(self.kind, 0) + spent
        self.spent, self.expanded = self.spent + spent, self.expanded + solver.expanded - before
        if self.left:
            return None
        if self.current.solutions:
            return list(self.tree.blanks(min(self.current.solutions)))
        solver.lower_bound += self.step
        self.passes.append(self.expanded)
        self.expected_size, self.is_prepared = self.growth() * max(self.expanded, 1), False
        self.expected, self.spent = self.growth() * self.spent, 0.0
        return None

    def split(self, threads: int) -> None:
        each = min(max(self.expected / SUBTREE_SECONDS, FEWEST_SUBTREES), MOST_SUBTREES)
        while 0 < len(self.left) < each * threads:
            self.current.run(self.left, depth=len(self.left[0][0]) + 2)
            self.left = self.current.left
