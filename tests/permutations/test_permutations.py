"""Against plain breadth-first search on random sets of moves, and against published figures."""

import csv
import json
import pickle
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import dijkstra
from problems import ALGORITHMS, example

import fewest
from fewest import Permutations
from fewest.permutations import patterns, rules, solver


def moved(state, move):
    return tuple(state[i] for i in move)


def undo(move):
    return tuple(sorted(range(len(move)), key=move.__getitem__))


def naive_costs(moves, start):
    return dijkstra(start, lambda state: [(moved(state, move), 1) for move in moves.values()])


def pancakes(size):
    return {k: (*reversed(range(k)), *range(k, size)) for k in range(2, size + 1)}


@st.composite
def cases(draw):
    """Moves, a start and a goal. Pieces may have two stickers, and there may be two orbits."""
    sizes, stickers = draw(
        st.sampled_from([([1], 1), ([4], 1), ([6], 1), ([3, 4], 1), ([4], 2), ([2, 3], 2)])
    )

    def permutation():
        slots = []
        for size in sizes:
            slots += [len(slots) + each for each in draw(st.permutations(range(size)))]
        twists = [draw(st.integers(0, stickers - 1)) for _ in slots]
        pairs = zip(slots, twists, strict=True)
        return tuple(stickers * s + (n + t) % stickers for s, t in pairs for n in range(stickers))

    moves = [permutation() for _ in range(draw(st.integers(1, 3)))]
    moves += map(undo, moves[:] if draw(st.booleans()) else [])
    size = len(moves[0])
    kinds = draw(st.sampled_from([size, size, 2, 3, 4]))
    goal = tuple(item % kinds for item in draw(st.permutations(range(size))))
    moves = {f"m{number}": move for number, move in enumerate(moves)}
    solvable = st.sampled_from(sorted(naive_costs(moves, goal)))
    return moves, draw(solvable | solvable | st.permutations(goal).map(tuple)), goal


def assert_replays(moves, start, goal, result):
    states = [start]
    for name in result.moves:
        states.append(moved(states[-1], moves[name]))
    assert (tuple(states), states[-1], result.cost) == (result.states, goal, len(result.moves))


@pytest.fixture
def small_tables(monkeypatch):
    """Even tiny puzzles get IDA*, on threads, with tables of a few pieces that grow."""
    monkeypatch.setattr(solver, "SMALL_GROUP", 0)
    monkeypatch.setattr(solver, "FIRST_TRY", 0)
    monkeypatch.setattr(solver, "THREADS_FROM", 0)
    monkeypatch.setattr(solver, "SUBTREES_PER_THREAD", 2)
    monkeypatch.setattr(patterns, "TABLE_SIZES", (1, 40, 300, 1 << 20))
    monkeypatch.setattr(patterns, "FIXED_SIZE", 40)
    patterns.tables_for.cache_clear()
    yield
    patterns.tables_for.cache_clear()


@settings(max_examples=300)
@given(cases(), st.sampled_from(["auto", "anytime"]), st.sampled_from([1, 3]))
def test_its_own_solvers(small_tables, case, algorithm, jobs):
    moves, start, goal = case
    puzzle, best = Permutations(*case), naive_costs(moves, start).get(goal)
    result = fewest.solve(puzzle, algorithm=algorithm, jobs=jobs)
    assert (result.cost, result.status) == (best, "unsolvable" if best is None else "solved")
    if best:
        assert_replays(*case, result)
        assert result.optimal
        assert fewest.solve(puzzle, algorithm=algorithm, max_depth=best - 1).limit == "depth"


@given(cases())
def test_the_engine(small_tables, case):
    moves, start, goal = case
    puzzle, costs = Permutations(*case), naive_costs(moves, start)
    assert puzzle.successors(start) == [(name, moved(start, m), 1) for name, m in moves.items()]
    assert all(
        moved(before, moves[name]) == start for name, before, _ in puzzle.predecessors(start)
    )
    assert puzzle.heuristic(start) <= costs.get(goal, float("inf"))
    for algorithm in [*ALGORITHMS, "beam"]:
        result = fewest.solve(puzzle, algorithm=algorithm, max_expanded=20_000)
        if result.status == "solved":
            assert_replays(*case, result)
            assert result.cost == costs[goal] or not result.optimal
        else:
            assert result.status == "limit" or goal not in costs


@given(cases(), st.integers(0, 4))
def test_exploring(tmp_path_factory, case, depth):
    moves, start, goal = case
    puzzle, costs = Permutations(*case), naive_costs(moves, start)
    found = fewest.explore(puzzle)
    assert dict(found.items()) == dict(found) == costs
    assert (found.get(goal), found.get("other"), found.get(start * 2)) == (
        costs.get(goal),
        None,
        None,
    )
    engine = fewest.explore(puzzle, starts=[start])
    assert (found.counts, set(found.farthest)) == (engine.counts, set(engine.farthest))
    assert sorted(found.paths()) == sorted(engine.paths())
    assert dict(found.to_goal()) == dict(engine.to_goal())
    part = fewest.explore(puzzle, max_depth=depth)
    assert dict(part) == {state: cost for state, cost in costs.items() if cost <= depth}
    assert (part.complete, goal in part) == (len(part) == len(costs), costs.get(goal, 99) <= depth)
    for each in (found, part, found.to_goal()):
        each.save(path := tmp_path_factory.getbasetemp() / "permutations")
        loaded = fewest.Exploration.load(path, puzzle)
        assert (loaded == each, loaded.limit) == (True, each.limit)


@given(cases())
def test_shuffling_keeps_the_goal_and_can_be_solved(case):
    moves, _, goal = case
    shuffled = Permutations(*case).shuffled(seed=3)
    assert (shuffled.goal, shuffled.start in naive_costs(moves, goal)) == (goal, True)
    assert shuffled.shuffled(seed=3).start == shuffled.start


def test_shuffling_is_uniform():
    puzzle = Permutations(pancakes(4), range(4))
    counts = Counter(puzzle.shuffled(seed).start for seed in range(2400))
    assert (len(counts), min(counts.values()) > 65) == (24, True)


def test_published_counts():
    cube = example("pocket_cube").CUBE
    found = fewest.explore(cube, max_memory=5_000_000)
    known = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644]
    assert list(found.counts.values()) == known
    assert (
        fewest.solve(Permutations(example("pocket_cube").MOVES, found.farthest[9], cube.goal)).depth
        == 11
    )
    nine = fewest.explore(Permutations(pancakes(9), range(9)))
    assert list(nine.counts.values()) == [
        1,
        8,
        56,
        391,
        2278,
        10666,
        38015,
        93585,
        132697,
        79379,
        5804,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pancake14", "topspin14", "cube3"])
def test_published_starts(outside_data, name):
    topspin = example("topspin").topspin(14)
    moves = {
        "pancake14": pancakes(14),
        "topspin14": {
            n: [t - 1 for t in after] for n, after, _ in topspin.successors(topspin.goal)
        },
        "cube3": json.loads((outside_data / "cube-moves.json").read_text())["cube3"],
    }[name]
    rows = csv.DictReader((outside_data / "permutations.csv").read_text().splitlines())
    rows = [row for row in rows if row["puzzle"] == name][:5]
    puzzles = [Permutations(moves, map(int, row["start"].split())) for row in rows]
    assert [r.depth for r in fewest.solve_many(puzzles)] == [int(row["optimal"]) for row in rows]


def test_a_group_that_is_too_deep_for_a_byte():
    turn = (*range(1, 17), 0, *range(18, 36), 17)
    puzzle = Permutations({"turn": turn}, range(36))
    assert max(fewest.explore(puzzle).counts) == 17 * 19 - 1
    assert fewest.solve(puzzle.after("turn")).depth == 17 * 19 - 1


def test_large_unsolvable_starts_are_proved():
    cycles = {n: (*range(n), n + 1, n + 2, n, *range(n + 3, 256)) for n in range(254)}
    assert fewest.solve(Permutations(cycles, (1, 0, *range(2, 256)))).status == "unsolvable"
    cube, module = list(example("pocket_cube").SOLVED), example("pocket_cube")
    cube[3], cube[4], cube[9] = cube[4], cube[9], cube[3]
    assert fewest.solve(Permutations(module.MOVES, cube, module.SOLVED)).expanded == 0
    assert fewest.solve(Permutations(pancakes(256), range(256)).after("99 7")).depth == 2


def test_an_undecided_search_says_so_and_ends_at_a_limit(monkeypatch):
    monkeypatch.setattr(rules, "STEPS_PER_PIECE", 0)
    monkeypatch.setattr(rules, "MOST_STEPS", 0)
    puzzle, reports = Permutations(pancakes(24), [n // 2 for n in range(24)]).shuffled(1), []
    result = fewest.solve(puzzle, max_memory=5_000_000, progress=reports.append)
    assert (result.limit, "it is not known" in reports[0].note) == ("memory", True)


def test_anytime_on_thirty_pancakes():
    puzzle = Permutations(pancakes(30), range(30)).shuffled(seed=1)
    result = fewest.solve(puzzle, algorithm="anytime", max_expanded=100_000)
    assert_replays(pancakes(30), puzzle.start, puzzle.goal, result)
    assert (result.optimal, result.lower_bound < result.cost <= 40) == (False, True)
    assert (
        "no solution has been found"
        in fewest.solve(puzzle, algorithm="anytime", max_expanded=9).reason
    )


def test_limits():
    puzzle, cancel = Permutations(pancakes(24), range(24)).shuffled(seed=1), threading.Event()
    assert fewest.solve(puzzle, max_expanded=5000).expanded == 5000
    assert fewest.solve(puzzle, max_seconds=0.2, max_memory=2_000_000).limit == "seconds"
    assert fewest.solve(puzzle, cancel=cancel, progress=lambda _: cancel.set()).limit == "cancelled"
    assert fewest.explore(puzzle, max_memory=2_000_000).limit == "memory"


def test_large_tables_are_cached_and_a_damaged_one_is_built_again(tmp_path, monkeypatch, run):
    monkeypatch.setenv("FEWEST_CACHE", str(tmp_path))
    monkeypatch.setattr(patterns, "SAVED_FROM", 100_000)

    def expanded():
        patterns.tables_for.cache_clear()
        puzzle = Permutations(pancakes(11), (3, 9, 1, 7, 5, 10, 0, 8, 2, 6, 4))
        return fewest.solve(puzzle, algorithm="idastar", max_expanded=100).lower_bound

    first, [file, *_] = expanded(), list(tmp_path.iterdir())
    whole = file.read_bytes()
    file.write_bytes(whole[:9000] + bytes(9000) + whole[18000:])
    assert (expanded(), file.read_bytes() == whole) == (first, True)
    assert file.name in run("cache").out
    assert (run("cache", "clear").status, list(tmp_path.iterdir())) == (0, [])


def test_it_goes_wherever_a_problem_does(run, root):
    puzzle = Permutations(pancakes(7), "gbfadce")
    depth = fewest.solve(puzzle).depth
    assert fewest.solve(pickle.loads(pickle.dumps(puzzle))).depth == depth
    with ProcessPoolExecutor(1) as pool:
        assert next(fewest.solve_many([puzzle], executor=pool)).depth == depth
    assert {row["depth"] for row in fewest.compare([puzzle]).rows if row["optimal"]} == {depth}
    assert (fewest.jit(puzzle), fewest.check_heuristic(puzzle).admissible) == (puzzle, True)
    assert "<table" in fewest.solve(puzzle)._repr_html_()
    assert run("solve", root / "examples/pocket_cube.py", "--json").json[0]["optimal"]
    assert run("explore", root / "examples/pocket_cube.py", "--json").json[0]["states"] == 3674160


def test_moves_by_name():
    puzzle = Permutations({2: (1, 0, 2), "flip 3": (2, 1, 0), "R'": (0, 2, 1)}, "abc")
    assert puzzle.after("2, R'").start == puzzle.after([2, "R'"]).start == tuple("bca")
    assert (puzzle.after("flip 3").start, puzzle.after("").start) == (tuple("cba"), tuple("abc"))
    with pytest.raises(fewest.InputError, match="Unknown move 'R'"):
        puzzle.after("2 R")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (({"a": (0, 0, 1)}, "abc"), "not a permutation, because it lacks 2"),
        (({"a": (1, 2, 3)}, "abc"), "not a permutation, because it lacks 0"),
        (({"a": (1, 0, 2), "b": (1, 0)}, "abc"), "'b' has 2 positions"),
        (({"a": "102"}, "abc"), "sequence of positions"),
        (([(1, 0)], "ab"), "must be a dict"),
        (({"a": (1, 0)}, "ab", "ac"), "give both the same"),
        (({"a": (1, 0)}, "ab", "abb"), "give both the same"),
        (({"a": (1, 0)}, (1, "a")), "give a `goal`"),
        (({"a": (1, 0)}, ([1], [2])), "not hashable"),
        (({"a": range(257)}, range(257)), "1 to 256 items"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(fewest.InputError, match=message):
        Permutations(*arguments)
