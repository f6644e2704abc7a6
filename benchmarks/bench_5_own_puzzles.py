import random
import runpy
import subprocess
import sys
import warnings
from pathlib import Path
from statistics import geometric_mean, median
from time import perf_counter

import plain
import pytest

import fewest

TITLE = "Puzzles of your own"
ROOT = Path(__file__).parents[1]
PROBLEMS = {path.stem: path for path in sorted(ROOT.glob("tests/compiler/problems/*.py"))}
HARDER = {
    *("blizzard_valley", "countdown", "flood_it", "mini_freecell", "reindeer_maze", "solar_rover"),
    *("tilt_board", "valves"),
}
# Release 1.1's examples: a file, how its problem is made, and its bounds.
OLD_EXAMPLES = [
    ("hanoi", "Hanoi(10)", 4),
    ("pancakes", "Pancakes(range(9))", 9),
    ("klotski", "Klotski()", 1 << 25),
    ("pocket_cube", "PocketCube()", 21),
    ("crucible", "Crucible(random_costs(300))", (300, 300, 4, 4)),
]
IN_A_NEW_PROCESS = """
import runpy, time, fewest
problem = runpy.run_path({path!r})["make"]()
started = time.perf_counter()
compiled = fewest.jit(problem, strict=True)
print(time.perf_counter() - started)
open("/proc/self/clear_refs", "w").write("5")  # The peak is measured from here.
print(open("/proc/self/status").read().split("VmRSS:")[1].split()[0])
result = fewest.solve(compiled)
print(result.expanded + result.max_frontier)
"""
TIME_OF_EXPLORING = """
import runpy, timeit, fewest
compiled = fewest.jit(eval({call!r}, runpy.run_path({path!r})), {bounds!r})
print(min(timeit.repeat(lambda: fewest.explore(compiled), number=1, repeat={repeats})))
"""
ratios, compile_times, state_sizes = {}, [], []


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem(race, peak_memory, name):
    problem = runpy.run_path(PROBLEMS[name])["make"]()
    compiled = fewest.jit(problem, strict=True)
    peers = {"a plain loop": lambda: plain.least_cost(problem)}
    race.run(lambda: fewest.solve(compiled, jobs=1).cost, peers, 3, 1)
    assert [race.answer] == list(race.answers.values())
    ratios[name] = race.peers["a plain loop"] / race.seconds
    peak, (seconds, before, states) = peak_memory(IN_A_NEW_PROCESS.format(path=str(PROBLEMS[name])))
    compile_times.append(float(seconds))
    state_sizes.append((peak - 1024 * int(before)) / int(states))
    race.faster(
        f"`{name}`", 1, f"; {compile_times[-1]:.2f} s to compile; {state_sizes[-1]:.0f} B a state"
    )


def test_all_the_problems(race):
    if len(ratios) < len(PROBLEMS):
        pytest.skip("needs each problem")
    for title, names, target in (
        ("the easier thirteen", ratios.keys() - HARDER, 20),
        ("the other eight", HARDER, 10),
    ):
        mean = geometric_mean(ratios[name] for name in names)
        race.row(
            f"{title}, geometric mean", "", "", f"{mean:.1f}× faster", f"{target}×", mean >= target
        )
    slowest, size = max(compile_times), median(state_sizes)
    race.row("the slowest to compile, with imports", f"{slowest:.2f} s", "", "", "1 s", slowest < 1)
    race.row("memory for a state, median", f"{size:.0f} B", "", "", "64 B", size <= 64)


@pytest.mark.parametrize(
    ("file", "call", "bounds"), OLD_EXAMPLES, ids=[each[0] for each in OLD_EXAMPLES]
)
def test_an_example_of_release_1_1(race, release_1_1, file, call, bounds):
    path, repeats = (
        str(ROOT / f"tests/release/1.1/examples/{file}.py"),
        1 if file == "pocket_cube" else 5,
    )
    script = TIME_OF_EXPLORING.format(path=path, call=call, bounds=bounds, repeats=repeats)
    pythons = [sys.executable, release_1_1] * 2
    times = [float(subprocess.check_output([python, "-c", script])) for python in pythons]
    race.seconds, race.peers = min(times[::2]), {"1.1, with numba": min(times[1::2])}
    race.faster(f"`explore` of `{file}`, as release 1.1 wrote it", 0.8)


def test_many_instances(race):
    crucible = runpy.run_path(ROOT / "examples/crucible.py")["Crucible"]
    dice = random.Random(1)
    sides = [dice.randint(30, 50) for _ in range(200)]
    grids = [crucible([[dice.randint(1, 9) for _ in range(n)] for _ in range(n)]) for n in sides]
    started = perf_counter()
    compiled = [fewest.jit(grid, strict=True) for grid in grids]
    compiling = perf_counter() - started
    peers = {"a plain loop": lambda: list(map(plain.least_cost, grids))}
    race.run(lambda: [each.cost for each in fewest.solve_many(compiled, jobs=1)], peers, 3, 1)
    assert [race.answer] == list(race.answers.values())
    race.faster(
        "`solve_many` on 200 different grids", detail=f"; {compiling:.2f} s for all `jit` calls"
    )


class Counting(fewest.Problem):
    """Python must do every expansion from the thousandth on, since the NaN cannot be stored."""

    start, goal, equal_costs = (0, 0), (-1, -1), True

    def successors(self, state):
        row, column = state
        notes = [float("inf") - float("inf")] if row + column > 44 else []
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if 0 <= row + down < 600 and 0 <= column + across < 600:
                yield len(notes), (row + down, column + across), 1 + 0 * len(notes)


def test_a_search_that_python_must_take_over(race):
    compiled = fewest.jit(Counting(), strict=True)
    with warnings.catch_warnings(action="ignore"):
        race.run(
            lambda: fewest.solve(compiled), {"without `jit`": lambda: fewest.solve(Counting())}
        )
    race.at_most("a search that Python must take over", 1.2)


def test_all_the_boards_of_two_by_five(race):
    board = fewest.Tiles("1 2 3 4 5/6 7 8 9 0")
    peers = {"plain Python on packed boards": lambda: len(plain.tile_costs(2, 5))}
    race.run(lambda: len(fewest.explore(board)), peers, 7, 2)
    assert [race.answer] == list(race.answers.values())
    race.faster(f"`explore` of the 2×5 tiles ({race.answer:,} states)", 40)
