import random
import runpy
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, mean

import plain
import pytest

import fewest

TITLE = "Threads, beams and whole spaces"
ROOT = Path(__file__).parents[1]
PROBLEMS = {path.stem: path for path in sorted(ROOT.glob("tests/compiler/problems/*.py"))}
TIME_OF_IDASTAR = """
import fewest, timeit
board = fewest.Tiles({board!r}, goal="blank-first")
run = lambda: fewest.solve(board, algorithm="idastar", heuristic="manhattan")
print(run().expanded, min(timeit.repeat(run, number=1, repeat=2)))
"""


def compiled(path, call):
    return fewest.jit(eval(call, runpy.run_path(ROOT / path)), strict=True)


def test_the_problems_without_jit(race):
    problems = [runpy.run_path(path)["make"]() for path in PROBLEMS.values()]
    ours, theirs = [[] for _ in problems], [[] for _ in problems]

    def run_all():
        for problem, our_times, their_times in zip(problems, ours, theirs, strict=True):
            result = plain.timed(our_times, fewest.solve, problem)
            assert result.cost == plain.timed(their_times, plain.least_cost, problem)

    race.run(run_all, rounds=2)
    ratios = [min(a) / min(b) for a, b in zip(ours, theirs, strict=True)]
    work, usual = f"the {len(ratios)} problems without `jit`", geometric_mean(ratios)
    race.row(
        f"{work}, geometric mean", "", "a plain loop", f"{usual:.2f}× as long", "1×", usual < 1
    )
    worst, name = max(zip(ratios, PROBLEMS, strict=True))
    race.row(
        f"the worst, `{name}`", "", "a plain loop", f"{worst:.2f}× as long", "1.15×", worst <= 1.15
    )


@pytest.mark.parametrize(
    ("work", "function", "path", "call"),
    [
        ("`explore`, the 2×5 tiles", "explore", None, "1 2 3 4 5/6 7 8 9 0"),
        ("`explore`, 11 discs", "explore", "examples/hanoi.py", "Hanoi(11)"),
        ("`explore`, 10 pancakes", "explore", "examples/pancakes.py", "Pancakes(range(10))"),
        ("`explore`, Sokoban", "explore", PROBLEMS["sokoban"], "make()"),
        (
            "`explore`, a weighted grid",
            "explore",
            "examples/crucible.py",
            "Crucible(random_costs(400))",
        ),
        ("`auto` (breadth-first), 10 pancakes", "solve", PROBLEMS["pancakes"], "make()"),
        ("`auto` (bidirectional), 13 discs", "solve", "examples/hanoi.py", "Hanoi(13)"),
    ],
)
def test_two_threads(race, work, function, path, call):
    problem, run = compiled(path, call) if path else fewest.Tiles(call), getattr(fewest, function)
    race.run(lambda: run(problem, jobs=2), {"one thread": lambda: run(problem, jobs=1)}, 4)
    race.faster(f"{work}, two threads", 1.7)


def test_a_hundred_pancakes(race):
    pancakes = runpy.run_path(ROOT / "examples/pancakes.py")["Pancakes"]
    stacks = [fewest.jit(pancakes(random.Random(n).sample(range(100), 100))) for n in range(20)]
    race.run(
        lambda: [fewest.solve(s, algorithm="anytime", max_seconds=1) for s in stacks], rounds=1
    )
    excess = mean(result.cost / result.lower_bound for result in race.answer) - 1
    work = "`anytime`, 1 s, 20 stacks of 100 pancakes, with `jit`"
    race.row(work, "", "its lower bound", f"{excess:.1%} more", "6%", excess <= 0.06)


def test_idastar_against_release_1_1(race, release_1_1, published):
    rows = sorted(published("korf-100.csv"), key=lambda row: int(list(row.values())[-2]))
    boards = [rows[rank]["board"] for rank in (0, 3, 10, 18, 25, 32, 45)]

    def run(python):
        scripts = [TIME_OF_IDASTAR.format(board=board) for board in boards]
        return [subprocess.check_output([python, "-c", script]).split() for script in scripts]

    race.run(lambda: run(sys.executable), {"1.1": lambda: run(release_1_1)}, 1)
    pairs = list(zip(race.answer, race.answers["1.1"], strict=True))
    assert all(ours[0] == theirs[0] for ours, theirs in pairs)
    ratios = [float(theirs[1]) / float(ours[1]) for ours, theirs in pairs]
    usual, spread = geometric_mean(ratios), f"from {min(ratios):.1f}× to {max(ratios):.1f}×"
    work = "`idastar` with Manhattan distance, 7 of Korf's 100"
    race.row(work, spread, "release 1.1", f"{usual:.2f}× faster", "2×", usual >= 2)


def test_reading_an_exploration(race):
    found = fewest.explore(compiled("examples/pancakes.py", "Pancakes(range(9))"))
    race.run(lambda: sum(1 for _ in found.items()), {"its keys": lambda: sum(1 for _ in found)})
    race.at_most("reading the `items()` of an exploration", 1.3)
