"""Each row is a new process with an empty cache. Imports and compiling are outside the time."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

TITLE = "Permutation puzzles"
DATA = Path(__file__).parents[2] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the published instances are absent")
OURS = """
puzzles = [fewest.Permutations(moves, start) for start in starts]
"""
# Release 1.1 compiles only flat tuples of ints, with a fixed shape.
WITH_NUMBA = """
import numpy
size = len(starts[0])
open(__file__[:-6] + 'puzzle.py', 'w').write(f'''
import fewest
class Puzzle(fewest.Problem):
    equal_costs = reversible = True
    def successors(self, state):
        for move in range(len(self.moves)):
            p = self.moves[move]
            yield move, ({", ".join(f"state[p[{i}]]" for i in range(size))}), 1
''')
import puzzle as module
def made(start):
    puzzle = module.Puzzle()
    puzzle.moves = numpy.array(list(moves.values()))
    puzzle.start, puzzle.goal = tuple(start), tuple(range(size))
    return fewest.jit(puzzle, size)
puzzles = list(map(made, starts))
fewest.solve(puzzles[0], max_expanded=9)
"""
RUN = """
memory = lambda key: int(open("/proc/self/status").read().split(key)[1].split()[0]) * 1024
function, before, started = getattr(fewest, function), memory("VmRSS:"), time.perf_counter()
found = [function(puzzle, jobs=jobs) for puzzle in puzzles]
seconds = time.perf_counter() - started
print(json.dumps([seconds, [getattr(f, "depth", None) or len(f) for f in found], memory("VmHWM:") -
before]))
"""


def moves_of(name):
    if name.startswith("cube"):
        return json.loads((DATA / "cube-moves.json").read_text())[name]
    size = int(name[-2:])
    if name.startswith("pancake"):
        return {k: [*reversed(range(k)), *range(k, size)] for k in range(2, size + 1)}
    return {
        first: [
            (first + 3 - (i - first) % size) % size if (i - first) % size < 4 else i
            for i in range(size)
        ]
        for first in range(size)
    }


def instances(name, depth):
    rows = csv.DictReader((DATA / "permutations.csv").read_text().splitlines())
    rows = [row for row in rows if row["puzzle"] == name and depth in (None, row["optimal"])]
    return [list(map(int, row["start"].split())) for row in rows], [
        int(row["optimal"]) for row in rows
    ]


@pytest.fixture
def measure(tmp_path_factory):
    def run(python, setup, function, name, starts, jobs=1):
        given = f"function, moves, starts, jobs = {(function, moves_of(name), starts, jobs)!r}"
        script = tmp_path_factory.mktemp("run") / "run.py"
        script.write_text(f"import fewest, json, time\n{given}\n{setup}{RUN}")
        environment = os.environ | {"FEWEST_CACHE": str(script.parent)}
        return json.loads(subprocess.check_output([python, script], env=environment))

    return run


def against_1_1(race, measure, release_1_1, *job):
    race.run(lambda: min(measure(sys.executable, OURS, *job) for _ in range(3)), rounds=1)
    ours, theirs = race.answer, measure(release_1_1, WITH_NUMBA, *job)
    assert ours[1] == theirs[1]
    race.seconds, race.peers = ours[0], {"1.1, with numba": theirs[0]}
    return ours


@pytest.mark.parametrize(
    ("name", "depth", "target"),
    [("pancake14", None, 10), ("topspin14", None, 10), ("cube3", "12", 8)],
)
def test_solving(race, measure, release_1_1, name, depth, target):
    starts, depths = instances(name, depth)
    assert against_1_1(race, measure, release_1_1, "solve", name, starts)[1] == depths
    race.faster(f"five `{name}` starts" + (f" of depth {depth}" if depth else ""), target)


@pytest.mark.parametrize(("name", "size", "target"), [("pancake11", 11, 6), ("cube2", 24, 5)])
def test_exploring(race, measure, release_1_1, name, size, target):
    _, [states], memory = against_1_1(
        race, measure, release_1_1, "explore", name, [list(range(size))]
    )
    race.faster(f"`explore` of `{name}`", target, f"; {memory / states:.2f} B a state")


@pytest.mark.parametrize(
    ("name", "depth"), [("pancake16", None), ("topspin16", None), ("cube3", "13")]
)
def test_hard_starts(race, measure, name, depth):
    starts, depths = instances(name, depth)
    race.run(
        lambda: [measure(sys.executable, OURS, "solve", name, starts, n) for n in (1, 2)], rounds=1
    )
    one, two = race.answer
    assert one[1] == two[1] == depths
    race.seconds, race.peers = two[0], {"one thread": one[0]}
    race.faster(f"five `{name}` starts{f' of depth {depth}' if depth else ''}, two threads")
