"""`auto` and `anytime` for a permutation puzzle.

Group theory first says whether the start can be solved at all, since IDA* would never end
otherwise. Where it cannot tell, the engine searches from both ends, which ends at the limit on
memory. The engine also takes small puzzles, and has the first try where equal pieces make the
tables weak.
"""

from __future__ import annotations

from contextlib import suppress
from itertools import count
from math import log
from typing import Any

from fewest._system.errors import LimitReached
from fewest._system.threads import thread_map
from fewest.permutations.database import Database
from fewest.permutations.idastar import Pass
from fewest.permutations.notation import Setup
from fewest.permutations.patterns import tables_for
from fewest.permutations.rules import Undecided, inverse, is_odd
from fewest.permutations.sequences import automata_of
from fewest.search.domain import Domain
from fewest.search.engine import engine_solver
from fewest.search.limits import Limits
from fewest.search.options import Method
from fewest.search.solver import Solver

OPTIMAL, ANYTIME = "permutations-idastar", "permutations-anytime"
ENDLESS = 1 << 62
SMALL_GROUP = 10**7
FIRST_TRY = 5_000_000  # states that the engine may generate
DEEPEST = 250  # moves, which a table's byte must hold
THREADS_FROM = 0.003  # seconds that a pass is likely to take
SUBTREES_PER_THREAD = 200
FIRST_WIDTH, WIDENING = 4, 4
UNDECIDED = (
    "Some items are equal, and it is not known whether this start can be solved. The search keeps "
    "every state, so it may end at the limit on memory."
)


class OptimalSolver(Solver):
    def __init__(self, domain: Domain, setup: Setup, limits: Limits, name: str = OPTIMAL) -> None:
        super().__init__(limits, name)
        self.domain, self.setup, self.rules = domain, setup, setup.rules
        self.pass_seconds = self.last_work = 0.0
        self.growth = float(len(self.rules.moves))
        self.known_pass: tuple[Database, Pass] | None = None

    def run(self) -> None:
        rules = self.rules
        try:
            placement = rules.placement_of(self.setup.coded(self.setup.start), self.limits)
        except Undecided:
            self.limits.report(UNDECIDED)
            self.search_both_ends(ENDLESS)
            return
        if placement is None:
            self.unsolvable("No sequence of these moves turns the start into the goal.")
        elif rules.chain(self.limits).order() <= SMALL_GROUP or self.setup.start == self.setup.goal:
            self.search_both_ends(ENDLESS)
        else:
            self.search(placement)

    def search(self, placement: bytes) -> None:
        if self.rules.has_equal_pieces:
            with suppress(MemoryError):
                self.search_both_ends(FIRST_TRY // len(self.setup.names))
        if not self.finished:
            self.deepen(placement, ENDLESS)

    def search_both_ends(self, expansions: int) -> None:
        engine = engine_solver(Method(self.domain), self.limits)
        if outcome := self.delegate(engine, expansions):
            self.name = engine.name if self.name == OPTIMAL else self.name
            if outcome["status"] == "solved":
                self.solved(outcome["states"], outcome["moves"], outcome["cost"], True)
            else:
                self.unsolvable(outcome["reason"])

    def deepen(self, placement: bytes, expansions: int, best: float = ENDLESS) -> None:
        """Runs passes until one solves it, the bound meets `best`, or the expansions are used
        up."""
        end = self.expanded + expansions
        while not self.finished:
            bound = int(self.lower_bound)
            if self.rules.parities == {True} and not self.rules.has_equal_pieces:
                self.lower_bound = bound = bound + (bound % 2 != is_odd(placement))
            if bound >= best:
                self.prove_incumbent()
            elif bound > self.limits.max_depth:
                raise LimitReached("depth")
            elif bound > DEEPEST:
                self.search_both_ends(expansions)
                return
            elif self.run_pass(placement, bound, end):
                self.lower_bound = bound + 1
            else:
                return

    def run_pass(self, placement: bytes, bound: int, end: int) -> bool:
        """Returns whether it has proved that no solution has this many moves."""
        limits, tables = self.limits, tables_for(self.rules)
        ahead = self.pass_seconds * self.growth
        share = min((end - self.expanded) / max(self.last_work * self.growth, 1), 0.5)
        database = tables.worthwhile(share * ahead, limits)
        is_new = self.known_pass is None or self.known_pass[0] is not database
        if self.known_pass is None or is_new:
            self.known_pass = (
                database,
                Pass(self, self.rules, database, automata_of(self.rules), placement),
            )
        search, before, started = self.known_pass[1], self.expanded, limits.seconds()
        is_long = ahead >= THREADS_FROM and limits.max_expanded > ENDLESS
        threads = limits.threads() if is_long else 1
        split = int(log(SUBTREES_PER_THREAD * threads, max(self.growth, 1.2))) + 1
        search.begin(bound, min(split, bound) if threads > 1 else 0, end)
        try:
            is_whole = all(thread_map(search.run, range(threads), limits, threads))
        finally:
            tables.seconds += limits.seconds() - started
        if search.solution is not None:
            self.solve_with(search.solution)
        elif is_whole:
            work = self.expanded - before
            if self.last_work and not is_new:
                self.growth = min(max(work / self.last_work, 1), len(self.rules.moves))
            self.pass_seconds, self.last_work = limits.seconds() - started, work
        return is_whole and not self.finished

    def solve_with(self, steps: list[tuple[int, int]]) -> None:
        """A step on the inverse state undoes one of the last moves."""
        moves, setup = self.rules.moves, self.setup
        sources = [inverse(moves[move]) for side, move in steps if side == 0]
        sources += [moves[move] for side, move in reversed(steps) if side == 1]
        numbers = list(map(setup.sources.index, sources))
        self.solved(setup.path(numbers), [setup.names[n] for n in numbers], len(numbers), True)

    def status_report(self) -> tuple[str, dict[str, Any]]:
        stage, fields = super().status_report()
        return stage, fields | {"depth": int(self.lower_bound)}


class AnytimeSolver(OptimalSolver):
    """Takes turns with ever wider beams, which look for solutions, and IDA*, which raises the
    bound."""

    def search(self, placement: bytes) -> None:
        moves, best, width = len(self.setup.names), ENDLESS, FIRST_WIDTH
        # A beam that has lost its way gives up, at some times the depth that counting would need.
        depth = 20 + int(3 * log(self.rules.chain(self.limits).order(), max(moves / 2, 1.5)))
        for turn in count():
            expansions = width * min(best - 1, depth + depth * turn // 2)
            beam = engine_solver(Method(self.domain, "beam", width=width), self.limits)
            try:
                outcome = self.delegate(beam, expansions)
            except LimitReached as reached:
                if reached.limit not in ("width", "depth", "memory"):
                    raise
                outcome, expansions = None, ENDLESS if reached.limit == "memory" else expansions
            del beam
            width *= WIDENING
            if outcome and outcome["cost"] < best:
                best = outcome["cost"]
                self.improve(outcome["states"], outcome["moves"], best)
            self.deepen(placement, expansions, best)
            if self.finished:
                return
