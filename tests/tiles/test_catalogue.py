"""A small catalogue for 4x4 stands in for that of 5x5, which takes most of a minute to build."""

from array import array
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fewest
from fewest.search.limits import Limits
from fewest.tiles.optimal import choosing, prover
from fewest.tiles.optimal.all_solutions import AllSolutions
from fewest.tiles.optimal.idastar import Pass
from fewest.tiles.optimal.move_pruning import duplicate_sequences
from fewest.tiles.optimal.sampling import Sampler
from fewest.tiles.optimal.trees import tree_for
from fewest.tiles.patterns import cache, partition
from fewest.tiles.solver import BoardSolver
from fewest.tiles.symmetry import Shape

SHAPE = Shape(4, 4, 0)
PATTERNS = [[1, 2, 3, 6, 7], [1, 2, 3, 5, 6], [1, 2, 4, 5, 6], [1, 2, 3, 7, 11], [1, 4, 5, 8, 9]]


@pytest.fixture(scope="module")
def catalogue():
    def forget():
        partition.partitions.cache_clear()
        partition.tables_of.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(partition.PATTERN_SIZES, 16, (6, 5))
        patch.setitem(partition.CATALOGUES, SHAPE, PATTERNS + partition.compact_groups(SHAPE, 5))
        forget()
        cache.fetch(partition.tables_of(SHAPE, "catalogue"), Limits())
        yield partition.partitions(SHAPE, "catalogue")
    forget()


def solver_of(board):
    return BoardSolver(board.start, board.goal, Limits(), "test")


def sampler_of(board, catalogue):
    solver, database = solver_of(board), cache.database_for(SHAPE, catalogue, Limits())
    return Sampler(solver, solver.grid, solver.tiles, database, duplicate_sequences().memory)


def all_solutions(board):
    return AllSolutions(board.start, board.goal, Limits()).find(3)


def expansions(board, partitions, bound):
    solver = solver_of(board)
    search = Pass(tree_for(solver, partitions, prunes=True), bound)
    search.run([(b"", 0)])
    assert not search.solutions
    return solver.expanded


def test_the_catalogue_of_5x5_has_the_large_partitions_and_no_idle_table():
    shape = Shape(5, 5, 0)
    whole = partition.partitions(shape, "catalogue")
    assert all(set(each) in map(set, whole) for each in partition.partitions(shape, "large"))
    assert partition.tables_in(shape, whole) == sorted(partition.tables_of(shape, "catalogue"))


@settings(max_examples=15)
@given(st.integers(0, 1000), st.data())
def test_a_whole_sample_counts_what_a_pass_expands(catalogue, seed, data):
    board = fewest.Tiles.random(4, 4, seed=seed)
    numbers = st.integers(0, len(catalogue) - 1)
    chosen, last = data.draw(st.lists(numbers, min_size=1, max_size=3)), data.draw(numbers)
    bound = fewest.solve(board).depth - 4
    sizes = sampler_of(board, catalogue).sizes(array("H", chosen), bound, 2**31 - 1)
    assert sizes[last] == expansions(board, [catalogue[n] for n in (*chosen, last)], bound)


def test_narrow_samples_are_right_on_average(catalogue):
    board = fewest.Tiles.random(4, 4, seed=1)
    bound, sampler = fewest.solve(board).depth - 2, sampler_of(board, catalogue)
    estimates = [sampler.sizes(array("H", [0]), bound, 30)[0] for _ in range(300)]
    assert len(set(estimates)) > 100
    assert sum(estimates) / 300 == pytest.approx(expansions(board, catalogue[:1], bound), rel=0.1)


def test_the_chosen_partitions_prune_better_than_any_four(catalogue):
    ours = others = 0
    for seed in range(8):
        board = fewest.Tiles.random(4, 4, seed=seed)
        solver = solver_of(board)
        solver.lower_bound = bound = fewest.solve(board).depth - 2
        chosen, _ = choosing.best_partitions(solver, partition.partitions(SHAPE, "large"), 0)
        assert len(set(chosen)) == 4
        ours += expansions(board, chosen, bound)
        others += expansions(board, catalogue[seed :: len(catalogue) // 4][:4], bound)
    assert ours < 0.7 * others


def test_the_samples_of_a_long_pass_keep_within_the_memory_limit(catalogue):
    board = fewest.Tiles.random(4, 4, seed=1)
    solver = BoardSolver(board.start, board.goal, Limits(max_memory=200_000), "test")
    solver.lower_bound = fewest.solve(board).depth + 6
    assert choosing.best_partitions(solver, partition.partitions(SHAPE, "large"), 1000)[1] > 10_000


def test_a_catalogue_changes_no_answer(catalogue, monkeypatch):
    boards = [fewest.Tiles.random(4, 4, depth=40, seed=seed) for seed in range(4)]
    with monkeypatch.context() as without_tables:
        without_tables.setattr(prover, "TABLES_FROM", float("inf"))
        right = [(fewest.solve(b).moves, all_solutions(b)) for b in boards]
    choices, choose = [], choosing.best_partitions
    monkeypatch.setattr(choosing, "best_partitions", lambda *a: choices.append(a) or choose(*a))
    for name, seconds in (("TABLES_FROM", 0), ("THREADS_FROM", 0), ("CHOOSING_FROM", 1e-9)):
        monkeypatch.setattr(prover, name, seconds)
    with ThreadPoolExecutor(2) as pool:
        for board, (moves, solutions) in zip(boards, right, strict=True):
            assert fewest.solve(board).moves == fewest.solve(board, executor=pool).moves == moves
            assert fewest.solve(board, algorithm="anytime").depth == 40
            assert all_solutions(board) == solutions
    assert choices
