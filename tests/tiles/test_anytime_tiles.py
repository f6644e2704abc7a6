import random
import threading
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import slide_all

import fewest
from fewest.search.limits import Limits
from fewest.search.solver import Solver
from fewest.tiles.approximate import scoring
from fewest.tiles.approximate.beam import Beam
from fewest.tiles.board import in_rows
from fewest.tiles.grid import Grid
from fewest.tiles.optimal import auto


def any_board(rows, columns, seed):
    goal = in_rows(random.Random(seed).sample(range(rows * columns), rows * columns), columns)
    return fewest.Tiles.random(rows, columns, seed=seed, goal=goal)


def naive_score(tiles, rows, columns, blank, weights):
    ways = {
        divmod(cell, columns): (tile // columns - cell // columns, tile % columns - cell % columns)
        for cell, tile in enumerate(tiles)
        if tile != blank
    }
    total = 0
    for (row, column), (down, across) in ways.items():
        far = abs(row + down - blank // columns) + abs(column + across - blank % columns)
        moves, (if_away, per_move) = abs(down) + abs(across), weights.of_home(far)
        total += weights.of_displacement(down, across) + if_away * (moves > 0) + per_move * moves
        for place, (y, x) in enumerate(scoring.NEIGHBOURS):
            inside = 0 <= row + y < rows and 0 <= column + x < columns
            if (row + y, column + x) in ways or not inside:
                other = scoring.heading(*ways[row + y, column + x]) if inside else scoring.OUTSIDE
                term = scoring.pair_terms()[
                    (scoring.heading(down, across) * 12 + place) * 32 + other
                ]
                total += weights.values[term] / (1 + inside)
    return total


@settings(max_examples=30)
@given(st.integers(3, 7), st.integers(4, 7), st.integers(1, 70), st.integers(0, 999))
def test_a_beams_running_score_and_path_are_those_of_its_board(rows, columns, width, seed):
    chance, weights = random.Random(seed), scoring.fitted_weights()
    tiles, blank = chance.sample(range(rows * columns), rows * columns), seed % (rows * columns)
    beam = Beam(Solver(Limits(), "test"), Grid(rows, columns, blank), tiles, weights)
    before = naive_score(tiles, rows, columns, blank, weights)
    beam.advance(width, 12)
    after = naive_score(beam.tiles_at(beam.best()), rows, columns, blank, weights)
    assert beam.lowest == after - before
    place = chance.randrange(beam.size)
    for cell in beam.blanks_to(beam.depth, place):
        tiles[tiles.index(blank)], tiles[cell] = tiles[cell], blank
    assert tiles == beam.tiles_at(place)


@pytest.mark.parametrize("size", [(2, 2), (2, 5), (3, 3), (4, 3)])
@pytest.mark.parametrize("jobs", [1, 3])
def test_anytime_ends_in_the_proof(size, jobs):
    for seed in range(5):
        board = any_board(*size, seed)
        result = fewest.solve(board, algorithm="anytime", jobs=jobs)
        fewest_moves = fewest.solve(board, algorithm="astar", heuristic="conflict").depth
        assert (result.depth, result.optimal, result.limit) == (fewest_moves, True, None)
        assert slide_all(board.start, result.moves) == board.goal


@pytest.mark.parametrize("size", [(6, 6), (5, 9), (2, 30), (13, 12), (24, 20)])
def test_a_limit_leaves_the_best_so_far_and_a_true_bound(size):
    board, reports = any_board(*size, seed=1), []
    result = fewest.solve(board, algorithm="anytime", max_expanded=1e6, progress=reports.append)
    assert (result.status, result.optimal, result.limit) == ("solved", False, "expanded")
    assert slide_all(board.start, result.moves) == board.goal
    assert board.heuristic(board.start) <= result.lower_bound < result.depth
    bests = [report.best for report in reports if report.best] + [result.depth]
    assert bests == sorted(bests, reverse=True)


def test_anytime_keeps_to_a_small_memory_a_depth_and_a_cancel():
    board, cancel = any_board(7, 7, 2), threading.Event()
    result = fewest.solve(board, algorithm="anytime", max_memory=4 << 20, max_expanded=2e6)
    assert (result.status, result.limit) == ("solved", "expanded")
    result = fewest.solve(
        board, algorithm="anytime", cancel=cancel, progress=lambda now: now.best and cancel.set()
    )
    assert (result.status, result.limit) == ("solved", "cancelled")
    result = fewest.solve(fewest.Tiles("8 6 7/2 5 4/3 0 1"), algorithm="anytime", max_depth=29)
    assert (result.status, result.limit, result.lower_bound) == ("limit", "depth", 31)


@pytest.mark.parametrize("seed", range(6))
def test_a_beam_that_spares_the_last_pass_gives_the_same_moves_early_or_late(seed, monkeypatch):
    board = fewest.Tiles.random(3, 4, seed=seed)
    fewest_moves = fewest.solve(board).depth
    monkeypatch.setattr(auto, "BEAM_CELLS", range(99))
    monkeypatch.setattr(auto, "BEAM_WORK", {10: 1e3, 30: 1e5})
    answers = set()
    for price, jobs in product((0, 1e9), (1, 2)):
        monkeypatch.setattr(auto, "SECONDS_PER_WORK", price)
        answers.add(fewest.solve(board, jobs=jobs).moves)
    assert [len(moves) for moves in answers] == [fewest_moves]
