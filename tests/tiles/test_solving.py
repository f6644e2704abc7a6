import csv
import random
from collections import Counter
from itertools import product
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import slide_all, slides, tile_distances
from problems import ALGORITHMS

import fewest
from fewest._system.monitor import Monitor
from fewest.search.limits import Limits
from fewest.search.puzzle import domain_of
from fewest.search.solver import Solver
from fewest.tiles.board import in_rows, is_solvable
from fewest.tiles.grid import Grid
from fewest.tiles.optimal.idastar import Pass, Tree
from fewest.tiles.optimal.move_pruning import duplicate_sequences
from fewest.tiles.patterns import cache
from fewest.tiles.patterns.partition import partitions, tables_of
from fewest.tiles.symmetry import Shape, symmetry_of

HEURISTICS = ["misplaced", "euclidean", "manhattan", "conflict", "pattern"]
BOARDS_AT_DEPTH = [
    *(1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529),
    *(10878, 16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2),
]


def estimator(goal, heuristic):
    return domain_of(fewest.Tiles(goal, goal=goal)).own_space(heuristic, Limits()).measure


def any_goal(rows, columns, blank):
    tiles = random.Random(blank).sample(range(1, rows * columns), rows * columns - 1)
    return in_rows([*tiles[:blank], 0, *tiles[blank:]], columns)


def published(folder, name):
    with open(folder / name) as file:
        rows = list(csv.DictReader(file))
    return [(fewest.Tiles(row["board"], goal="blank-first"), int(row["moves"])) for row in rows]


def assert_replays(board, result):
    assert slide_all(board.start, result.moves) == board.goal == result.states[-1]
    middle = result.depth // 2
    assert slide_all(board.start, result.moves[:middle]) == result.states[middle]


@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("1 2 3/4 5 6/0 7 8", 2),
        ("1 2 3/5 0 6/4 7 8", 4),
        ("1 3 6/5 0 2/4 7 8", 8),
        ("1 3 6/5 0 7/4 8 2", 12),
        ("1 6 7/5 0 3/4 8 2", 16),
        ("7 1 2/4 8 5/6 3 0", 20),
        ("0 7 2/4 6 1/3 5 8", 24),
        ("7 8 0/6 5 4/1 2 3", 26),
        ("8 6 7/2 5 4/3 0 1", 31),
        ("6 4 7/8 5 0/3 2 1", 31),
    ],
)
def test_the_classroom_boards(board, moves):
    assert fewest.solve(fewest.Tiles(board)).depth == moves
    for heuristic in HEURISTICS:
        assert (
            fewest.solve(fewest.Tiles(board), algorithm="astar", heuristic=heuristic).depth == moves
        )


@pytest.mark.slow
def test_8_puzzles_have_the_published_depths():
    distances = tile_distances(((1, 2, 3), (4, 5, 6), (7, 8, 0)))
    assert list(Counter(sorted(distances.values())).values()) == BOARDS_AT_DEPTH
    for board in list(distances)[::-19]:
        assert fewest.solve(fewest.Tiles(board)).depth == distances[board]


def test_exact_values_of_the_heuristics():
    goal, board = ((1, 2, 3), (4, 5, 6), (7, 8, 0)), ((1, 2, 8), (4, 5, 6), (7, 3, 0))
    values = [estimator(goal, name)(board) for name in HEURISTICS[:3]]
    assert values == [2, pytest.approx(2 * sqrt(5)), 6]
    goal = in_rows([*range(1, 16), 0], 4)
    assert estimator(goal, "conflict")(((2, 1, 4, 3), *goal[1:])) == 8


@pytest.mark.parametrize(
    ("rows", "columns", "blank"),
    [
        *((2, 3, blank) for blank in range(6)),
        (3, 2, 2),
        *(pytest.param(2, 4, blank, marks=pytest.mark.slow) for blank in (2, 7)),
        *(pytest.param(3, 3, blank, marks=pytest.mark.slow) for blank in (4, 5)),
    ],
)
def test_no_heuristic_overestimates(rows, columns, blank):
    goal = any_goal(rows, columns, blank)
    estimators = [estimator(goal, name) for name in HEURISTICS]
    distances = list(tile_distances(goal).items())
    for board, distance in distances[:: 1 + len(distances) // 20_000]:
        misplaced, euclidean, manhattan, conflict, pattern = (each(board) for each in estimators)
        assert misplaced <= euclidean <= manhattan <= conflict <= distance
        assert manhattan <= pattern <= distance


@pytest.mark.parametrize("size", [(2, 2), (3, 2), (3, 3), (3, 4), (2, 8), (4, 4), (5, 5), (17, 17)])
@settings(max_examples=4)
@given(st.randoms(use_true_random=True))
def test_every_algorithm_with_every_heuristic_for_any_goal(size, chance):
    goal = board = any_goal(*size, chance.choice([0, 1, size[1] + 1, size[0] * size[1] - 1]))
    for _ in range(9):
        board = chance.choice(list(slides(board)))[1]
    tiles = fewest.Tiles(board, goal=goal)
    assert {step[:2] for step in tiles.successors(board)} == set(slides(board))
    best = fewest.solve(tiles)
    assert_replays(tiles, best)
    for algorithm in ALGORITHMS:
        for heuristic in HEURISTICS[: 4 if size == (17, 17) else 5]:
            result = fewest.solve(tiles, algorithm=algorithm, heuristic=heuristic, max_depth=9)
            assert_replays(tiles, result)
            assert result.depth == best.depth or algorithm in ("dfs", "greedy", "wastar")
            if result.heuristic is None:
                break


@pytest.mark.parametrize(
    ("rows", "columns", "blank", "walk"),
    [(3, 4, 11, 60), (3, 4, 5, 60), (2, 8, 3, 40), (4, 4, 5, 40), (4, 4, 14, 40), (4, 5, 19, 36)],
)
def test_tables_and_threads_change_no_answer(rows, columns, blank, walk):
    from fewest.tiles.generating import random_walk

    goal = any_goal(rows, columns, blank)
    view = symmetry_of(goal)
    database = cache.database_for(view.shape, partitions(view.shape, "small"), Monitor())
    for seed in range(4):
        board = random_walk(goal, walk, random.Random(seed))
        depth = fewest.solve(
            fewest.Tiles(board, goal=goal), algorithm="astar", heuristic="conflict"
        ).depth
        found = set()
        for tables, threads, pruning in product(
            (None, database), (1, 3), (None, duplicate_sequences().memory)
        ):
            solver, tiles = Solver(Limits(), "test"), view.tiles(board, goal)
            tree = Tree(solver, Grid(*view.shape), tiles, tables, pruning)
            for bound in (depth - 2, depth):
                search = Pass(tree, bound)
                search.run([(b"", 0)], depth=3 * threads)
                while search.left:
                    search.run(search.left, threads, seconds=0)
                assert len(search.solutions) == (bound == depth)
            found.add(search.solutions[0])
        assert [len(path) for path in found] == [depth]


@pytest.mark.slow
def test_korfs_100(outside_data):
    cache.fetch(tables_of(Shape(4, 4, 0), "large"), Monitor())
    boards, moves = zip(*published(outside_data, "korf-100.csv"), strict=True)
    results = list(fewest.solve_many(boards))
    assert tuple(result.depth for result in results) == moves
    for board, result in zip(boards, results, strict=True):
        assert_replays(board, result)


@pytest.mark.slow
def test_two_of_korf_and_felners_24_puzzles(outside_data):
    cache.fetch(tables_of(Shape(5, 5, 0), "large"), Monitor())
    instances = published(outside_data, "korf-felner-50.csv")
    for board, moves in (instances[number - 1] for number in (38, 40)):
        result = fewest.solve(board)
        assert (result.depth, result.optimal) == (moves, True)
        assert_replays(board, result)


@pytest.mark.slow
def test_quick_is_near_the_optimum_on_24_puzzles(outside_data):
    ratios = []
    for board, moves in published(outside_data, "korf-felner-50.csv"):
        result = fewest.solve(board, algorithm="quick")
        assert result.lower_bound <= moves <= result.depth
        ratios.append(result.depth / moves)
    assert sum(ratios) / len(ratios) < 1.03


@pytest.mark.parametrize(
    "size", [(2, 2), (2, 3), (3, 3), (2, 9), (40, 2), (3, 13), (5, 5), (7, 6), (10, 10), (30, 30)]
)
def test_quick_gives_a_valid_solution_for_any_goal(size):
    cells = size[0] * size[1]
    for seed, blank in enumerate([cells - 1, cells // 2, 1]):
        board = fewest.Tiles.random(*size, seed=seed, goal=any_goal(*size, blank))
        result = fewest.solve(board, algorithm="quick")
        assert_replays(board, result)
        assert not result.optimal
        assert board.heuristic(board.start) <= result.lower_bound <= result.depth


@settings(max_examples=150)
@given(st.integers(3, 7), st.integers(2, 7), st.integers(0, 10**6))
def test_reduction_never_gets_stuck(rows, columns, seed):
    from fewest.tiles.approximate.reduction import Reduction

    board = fewest.Tiles.random(rows, columns, seed=seed, goal="blank-first")
    reduction = Reduction(Grid(rows, columns, 0), [tile for row in board.start for tile in row])
    while max(reduction.rows, reduction.columns) > 2:
        reduction.solve_line()
    assert is_solvable(in_rows(reduction.remainder(), 2), ((0, 1), (2, 3)))
    assert sorted(reduction.remainder()) == [0, 1, 2, 3]


def test_a_hopeless_search_is_announced_and_proves_a_bound():
    notes = []
    unsolvable = fewest.Tiles("2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0")
    fewest.solve(
        unsolvable, algorithm="bfs", max_expanded=9, progress=lambda p: notes.append(p.note)
    )
    assert "unsolvable" in notes[0]
    board = fewest.Tiles.random(7, 7, seed=1)
    result = fewest.solve(board, max_expanded=10_000)
    assert 'algorithm="quick"' in result.reason
    assert result.lower_bound >= board.heuristic(board.start)


@pytest.mark.parametrize("board", ["2 1/3 0", "2 1 3/4 5 0", "2 1/3 4/5 0", "2 1 3 4/5 6 7 0"])
@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_every_heuristic_takes_an_unsolvable_board(board, heuristic):
    result = fewest.solve(fewest.Tiles(board), algorithm="astar", heuristic=heuristic)
    assert result.status == "unsolvable"
