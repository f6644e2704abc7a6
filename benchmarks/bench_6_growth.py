"""Ten times the job must take no more than about ten times the time and the memory.

Each size runs in a process of its own, which prints how much work it did, and in how long.
"""

import pytest

TITLE = "Ten times the job"
START = """
import fewest, time
def timed(work):
    started = time.perf_counter()
    print(work(), time.perf_counter() - started)
"""
TREE = """
class Tree(fewest.Problem):
    start, goal = (1,), None
    def successors(self, state):
        return [("left", (2 * state[0],), 1), ("right", (2 * state[0] + 1,), 2)]
timed(lambda: fewest.solve(Tree(), max_expanded={}).expanded)
"""
ASTAR = """
board = fewest.Tiles.random(5, 5, seed=1)
timed(lambda: fewest.solve(board, algorithm="astar", max_expanded={}).expanded)
"""
TABLE = """
from fewest._system.monitor import Monitor
from fewest.tiles import grid
from fewest.tiles.patterns import building, index
pattern = {}
cohorts = index.PatternIndex(4, 4, pattern.bit_count())
table = building.TableBuilder(cohorts, grid.Grid(4, 4, 0), pattern, Monitor())
timed(lambda: table.run() and table.total)
"""
BATCH = """
ladders = (fewest.Ladder("war", "peace") for _ in range({}))
timed(lambda: sum(1 for _ in fewest.solve_many(ladders)))
"""
LATTICE = """
class Lattice(fewest.Problem):
    start, equal_costs, side = (0, 0, 0), True, {}
    def is_goal(self, cell):
        return False
    def successors(self, cell):
        for axis in range(3):
            yield axis, fewest.replaced(cell, axis, (cell[axis] + 1) % self.side), 1
fewest.explore(problem := fewest.jit(Lattice(), Lattice.side), max_depth=1)
"""
EXPLORING = LATTICE + "timed(lambda: len(fewest.explore(problem)))"
SOLVING = LATTICE + "timed(lambda: fewest.solve(problem).expanded)"
DIAMETER = "timed(lambda: fewest.diameter({!r}).words)"


def growth(race, peak_memory, work, script, sizes):
    def run(size):
        peak, (done, seconds) = peak_memory(START + script.format(size))
        return float(seconds), int(done), peak

    idle, _ = peak_memory(START)
    race.run(lambda: [[run(size) for size in sizes] for _ in range(3)], rounds=1)
    (seconds, done, peak), (more_seconds, more_done, more_peak) = map(
        min, zip(*race.answer, strict=True)
    )
    job, time, memory = more_done / done, more_seconds / seconds, (more_peak - idle) / (peak - idle)
    measured = f"{time:.1f}× the time, {memory:.1f}× the memory"
    met = max(time, memory) <= 1.5 * job
    race.row(work, measured, f"{job:.1f}× the job", "", f"about {job:.0f}×", met)


@pytest.mark.parametrize(
    ("work", "script", "sizes"),
    [
        ("A* on a 24-puzzle, 1 to 10 million expansions", ASTAR, (10**6, 10**7)),
        ("`ucs` in Python, 100,000 to a million expansions", TREE, (10**5, 10**6)),
        ("a 15-puzzle's table, 7 to 8 tiles", TABLE, (0xFE, 0xFF00)),
        ("`solve_many`, 10,000 to 100,000 ladders", BATCH, (10**4, 10**5)),
        ("`explore` with `jit`, 8 to 80 million states", EXPLORING, (200, 431)),
        ("`auto` with `jit`, 8 to 80 million states", SOLVING, (200, 431)),
    ],
    ids=["astar", "python", "table", "batch", "explore", "auto"],
)
def test_growth(race, peak_memory, work, script, sizes):
    growth(race, peak_memory, work, script, sizes)


def test_growth_of_the_diameter(race, peak_memory, polish):
    growth(race, peak_memory, "file to diameter, `huge` to Polish", DIAMETER, ("huge", polish))
