from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from problems import Digraph, answer_of, assert_replays, cheapest, digraphs

import fewest

HARD = "24 10 21 13 0/2 15 18 12 6/22 17 9 7 16/14 3 8 23 1/19 20 4 5 11"


@settings(max_examples=400)
@given(digraphs(), st.sampled_from([None, 1, 1.5, 1e6]))
def test_costs_only_fall_bounds_only_rise_and_the_end_is_a_proof(problem, weight):
    best, reports = cheapest(problem), []
    final = fewest.solve(problem, algorithm="anytime", weight=weight, progress=reports.append)
    assert (final.cost, final.optimal, final.limit) == (best, best is not None, None)
    assert final.status == ("unsolvable" if best is None else "solved")
    reported = [report.best for report in reports if report.best is not None]
    assert reported == sorted(reported, reverse=True)
    assert reported[-1:] == [best][: best is not None]
    cost, bound = inf, 0
    for budget in range(final.expanded):
        result = fewest.solve(problem, algorithm="anytime", weight=weight, max_expanded=budget)
        assert (result.limit, result.optimal) == ("expanded", False)
        assert bound <= result.lower_bound <= (inf if best is None else best)
        bound = result.lower_bound
        assert result.status == "solved" or cost == inf
        if result.status == "solved":
            assert_replays(problem, result)
            assert result.cost <= cost
            cost = result.cost


@given(digraphs(), st.integers(0, 4))
def test_a_depth_limit_claims_nothing_false(problem, depth):
    result = fewest.solve(problem, algorithm="anytime", max_depth=depth)
    assert result.cost == cheapest(problem, depth)
    assert not result.optimal or result.cost == cheapest(problem)
    assert result.status != "unsolvable" or cheapest(problem) is None


@given(digraphs())
def test_stepping_to_the_end_equals_solve(problem):
    search = fewest.Search(problem, algorithm="anytime")
    while search.step() == "ongoing":
        pass
    assert answer_of(search.result) == answer_of(fewest.solve(problem, algorithm="anytime"))


def test_a_heuristic_that_may_overestimate_proves_nothing():
    problem = Digraph([(0, 2, 5), (0, 1, 1), (1, 2, 1)], 0, 2, {1: 100})
    problem.admissible = False
    result = fewest.solve(problem, algorithm="anytime")
    assert (result.status, result.optimal) == ("solved", False)
    assert result.lower_bound <= 2


def test_a_limit_leaves_the_best_so_far_where_auto_only_points_to_it(run):
    result = fewest.solve(fewest.Tiles(HARD), algorithm="anytime", max_expanded=200_000)
    assert (result.status, result.limit, result.optimal) == ("solved", "expanded", False)
    assert 0 < result.lower_bound < result.cost == len(result.moves)
    shown = run("tiles", HARD, "--algorithm", "anytime", "--max-expanded", 200_000)
    assert shown.status == 0
    assert f"Best so far: {result.cost}," in shown.err
    assert "Stopped" in shown.err
    assert "--algorithm anytime" in run("tiles", HARD, "--max-expanded", 1000).err


@pytest.mark.parametrize("pair", [("war", "peace"), ("cold", "warm")])
def test_on_ladders_it_is_exact(pair, medium):
    ladder = fewest.Ladder(*pair, medium)
    result = fewest.solve(ladder, algorithm="anytime")
    assert (result.optimal, result.cost) == (True, fewest.solve(ladder).cost)
