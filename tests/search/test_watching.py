"""Search.path and Search.frontier, and check_heuristic."""

import random
from itertools import pairwise
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import least_cost
from problems import ALGORITHMS

import fewest


class Web(fewest.Problem):
    """A random directed graph, with a heuristic that may have any fault."""

    start = 0

    def __init__(self, seed):
        chance = random.Random(seed)
        size, costs = chance.randint(1, 14), chance.choice([[1], [0, 1, 2, 300], [0.5, 1.25, 3]])
        self.edges = {
            node: {chance.randrange(size): chance.choice(costs) for _ in range(3)}
            for node in range(size)
        }
        self.goals = set(chance.sample(range(size), min(size, chance.randrange(3))))
        self.true = {node: least_cost(node, self.steps, self.is_goal) for node in self.edges}
        shares = chance.choice([[1], [0.5], [0, 1], [1, 1, 1, 2]])
        self.h = {
            node: inf if cost is None else cost * chance.choice(shares)
            for node, cost in self.true.items()
        }

    def steps(self, node):
        return self.edges[node].items()

    def successors(self, node):
        return [(after, after, cost) for after, cost in self.steps(node)]

    def is_goal(self, node):
        return node in self.goals

    def heuristic(self, node):
        return self.h[node]


@settings(max_examples=300)
@given(st.integers(0, 10**6))
def test_check_heuristic_agrees_with_the_definitions(seed):
    web = Web(seed)
    reachable, report = set(fewest.explore(web)), fewest.check_heuristic(web)
    over = {n for n in reachable if web.true[n] is not None and web.h[n] > web.true[n]}
    jumps = {(n, m) for n in reachable for m, cost in web.steps(n) if web.h[n] > cost + web.h[m]}
    assert (report.admissible, report.consistent) == (not over, not jumps)
    assert report.inconsistency in (jumps or {None})
    least = min(map(web.true.get, over), default=None)
    nearest = {(n, web.h[n], least) for n in over if web.true[n] == least}
    assert report.overestimate in (nearest or {None})


def test_a_limit_leaves_a_heuristic_unproved_but_can_refute_it():
    board = fewest.Tiles("1 2 3/4 0 5/7 8 6")
    for limit in ({"max_expanded": 50}, {"max_depth": 3}, {"max_cost": 3}, {"max_memory": 0}):
        report = fewest.check_heuristic(board, **limit)
        assert (report.admissible, report.consistent) == (None, None)
    report = fewest.check_heuristic(board, lambda s: 2 * board.heuristic(s), max_expanded=50)
    assert (report.admissible, report.overestimate[1:]) == (False, (2, 1))


def test_rounding_is_no_fault():
    report = fewest.check_heuristic(fewest.Tiles("1 2 3 4/5 6 7 0"), "euclidean")
    assert (report.admissible, report.consistent, report.states) == (True, True, 20160)


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, "anytime"])
@pytest.mark.parametrize("heuristic", ["manhattan", "euclidean"])
def test_the_path_leads_to_the_state_and_the_frontier_tells_the_next(algorithm, heuristic):
    board = fewest.Tiles("1 3 6/5 0 7/4 8 2")
    options = {"algorithm": algorithm, "heuristic": heuristic, "max_expanded": 150}
    search, foretold = fewest.Search(board, **options), 0
    assert (search.path, search.frontier(5)[0][:2]) == ([], (board.start, 0))
    while (waiting := search.frontier(1)) is not None and search.step() == "ongoing":
        foretold += waiting == [(search.state, search.g, search.h)]
        path = search.path
        assert path[0] in (board.start, board.goal)
        assert (path[-1], len(path)) == (search.state, search.depth + 1)
        assert all(b in [way[1] for way in board.successors(a)] for a, b in pairwise(path))
    # A new pass, or a state at its depth limit, comes between a frontier and the next expansion.
    assert foretold == search.expanded or (foretold and algorithm in ("ids", "idastar", "anytime"))
    assert (search.path[-1], search.frontier()) == (search.state, [])


@pytest.mark.parametrize("cost", [1, 0.5, 1000])
def test_the_whole_frontier_is_in_the_order_of_expansion(cost):
    class Star(fewest.Problem):
        start, goal = 0, -1

        def successors(self, node):
            return [] if node else [(n, n % 50 + 1, cost * (n * n % 7)) for n in range(90)]

    search = fewest.Search(Star(), algorithm="ucs")
    search.step()
    waiting, expanded = search.frontier(1000), []
    assert search.frontier(7) == waiting[:7]
    while search.step() == "ongoing":
        expanded.append((search.state, search.g, None))
    assert (expanded, len(waiting)) == (waiting, 50)
