import runpy
from pathlib import Path
from statistics import geometric_mean
from time import perf_counter

import plain
import pytest

import fewest

TITLE = "Your own puzzle, explored whole"
EXAMPLES = Path(__file__).parents[1] / "examples"
# A file, what is explored, how it is made, and its bounds.
PUZZLES = [
    ("hanoi", "Hanoi, 4 pegs and 10 discs", "Hanoi(10)", 4),
    ("pancakes", "9 pancakes", "Pancakes(range(9))", 9),
    ("klotski", "Klotski", "Klotski()", 1 << 25),
    ("pocket_cube", "the pocket cube", "PocketCube()", 21),
    ("crucible", "a weighted 300×300 grid", "Crucible(random_costs(300))", (300, 300, 4, 4)),
]
ratios, compile_times = [], []


def made(file, call):
    return eval(call, runpy.run_path(EXAMPLES / f"{file}.py"))


def test_the_first_compilation(race):
    started = perf_counter()
    fewest.jit(made("hanoi", "Hanoi(3)"))
    race.about("the first `jit`, which also loads numba", perf_counter() - started, 2)


@pytest.mark.parametrize(("file", "title", "call", "bounds"), PUZZLES, ids=[p[0] for p in PUZZLES])
def test_an_example(race, file, title, call, bounds):
    problem, started = made(file, call), perf_counter()
    compiled = fewest.jit(problem, bounds)
    compile_times.append(perf_counter() - started)
    loop = "a `deque` loop" if problem.equal_costs else "a `heapq` loop"
    peers = {
        loop: lambda: len(plain.problem_costs(problem)),
        "plain": lambda: len(fewest.explore(problem)),
    }
    race.run(lambda: len(fewest.explore(compiled)), peers, 3, 3 if file == "klotski" else 1)
    assert race.answer == race.answers[loop] == race.answers["plain"]
    without_jit = race.peers.pop("plain")
    ratios.append(race.peers[loop] / race.seconds)
    race.faster(f"{title} ({race.answer:,} states), with `jit`", 12)
    race.seconds = without_jit
    race.faster(f"{title}, without `jit`", 1)


def test_all_the_examples(race):
    if len(ratios) < len(PUZZLES):
        pytest.skip("needs each example")
    mean = geometric_mean(ratios)
    race.row("the geometric mean, with `jit`", "", "", f"{mean:.0f}× faster", "25×", mean >= 25)
    race.about("compiling the slowest of them", max(compile_times), 2)


def test_all_the_boards_of_two_by_five(race):
    board = fewest.Tiles("1 2 3 4 5/6 7 8 9 0")
    peers = {"plain Python on packed boards": lambda: len(plain.tile_costs(2, 5))}
    race.run(lambda: len(fewest.explore(board)), peers, 7, 2)
    assert [race.answer] == list(race.answers.values())
    race.faster(f"the 2×5 tiles ({race.answer:,} states)", 40)
