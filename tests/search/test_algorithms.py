from itertools import pairwise
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import least_cost
from problems import ALGORITHMS, Digraph, answer_of, assert_replays, cheapest, digraphs

import fewest


@settings(max_examples=400)
@given(digraphs(), st.sampled_from([None, 4000]))
def test_every_algorithm_agrees_with_dijkstra(problem, tight_memory):
    best = cheapest(problem)
    for algorithm in ["auto", *ALGORITHMS]:
        # So little memory leaves iterative deepening room to remember only three states.
        memory = tight_memory if algorithm in ("ids", "idastar") else None
        problem.calls = problem.produced = 0
        result = fewest.solve(problem, algorithm=algorithm, weight=1.5, max_memory=memory)
        if result.limit == "memory" and memory:
            continue
        assert (result.expanded, result.generated) == (problem.calls, problem.produced)
        if best is None:
            assert (result.status, result.states, result.cost) == ("unsolvable", (), None)
            continue
        assert_replays(problem, result)
        by_moves = algorithm in ("bfs", "ids", "bidirectional")
        exact = algorithm in ("auto", "ucs", "astar", "idastar") or (
            by_moves and problem.equal_costs
        )
        assert result.optimal == exact
        assert result.lower_bound <= best <= result.cost
        assert result.cost <= (best if exact else 1.5 * best if algorithm == "wastar" else inf)
        if by_moves:
            assert cheapest(problem, result.depth - 1) is None or result.depth == 0


@settings(max_examples=400)
@given(digraphs(), st.integers(0, 4), st.booleans())
def test_a_depth_limit_loses_no_solution_within_it_and_claims_nothing_false(problem, depth, tree):
    best, best_within = cheapest(problem), cheapest(problem, depth)
    for algorithm in ["auto", *ALGORITHMS]:
        result = fewest.solve(problem, algorithm=algorithm, max_depth=depth, tree_search=tree)
        assert (result.status == "solved") == (best_within is not None)
        if best is not None:
            assert result.status != "unsolvable"
            assert result.lower_bound <= best
        if result.status == "solved":
            assert_replays(problem, result)
            assert result.depth <= depth
            assert result.cost == best or not result.optimal
            assert result.cost == best_within or algorithm not in ("ucs", "astar", "idastar")


@given(digraphs(), st.sampled_from(ALGORITHMS), st.integers(0, 6))
def test_a_stopped_search_has_a_true_lower_bound(problem, algorithm, budget):
    result = fewest.solve(problem, algorithm=algorithm, max_expanded=budget)
    assert result.expanded <= budget
    if result.status == "limit":
        best = cheapest(problem)
        assert (result.limit, result.expanded) == ("expanded", budget)
        assert best is None or result.lower_bound <= best


@given(digraphs(), st.sampled_from(ALGORITHMS))
def test_stepping_to_the_end_equals_solve(problem, algorithm):
    search, steps = fewest.Search(problem, algorithm=algorithm), 0
    while search.step() == "ongoing":
        steps += 1
        assert (search.expanded, search.result) == (steps, None)
    assert answer_of(search.result) == answer_of(fewest.solve(problem, algorithm=algorithm))
    assert search.step() == search.result.status


def test_a_step_shows_the_state_just_expanded():
    problem = Digraph([("S", "A", 2), ("A", "G", 3)], "S", "G", {"S": 4, "A": 1})
    search = fewest.Search(problem, algorithm="astar")
    seen = []
    while search.step() == "ongoing":
        seen.append((search.state, search.g, search.h, search.depth))
    assert seen == [("S", 0, 4, 0), ("A", 2, 1, 1)]


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_a_state_reached_more_cheaply_is_opened_again(algorithm):
    edges = [("S", "A", 1), ("S", "B", 2), ("A", "C", 1), ("B", "C", 2), ("C", "G", 5)]
    assert fewest.solve(Digraph(edges, "S", "G", {"A": 6}), algorithm=algorithm).cost == 7


@pytest.mark.parametrize("algorithm", ["auto", "ucs", "astar", "idastar"])
def test_a_solution_is_not_optimal_if_the_depth_limit_hid_a_cheaper_one(algorithm):
    problem = Digraph([("S", "G", 10), ("S", "A", 1), ("A", "G", 1)], "S", "G")
    result = fewest.solve(problem, algorithm=algorithm, max_depth=1)
    assert (result.cost, result.optimal, result.lower_bound) == (10, False, 1)


def test_stale_entries_are_not_counted_in_the_frontier():
    edges = [("S", "A", 1), ("S", "B", 9), ("A", "B", 1), ("A", "C", 5), ("B", "G", 9)]
    assert fewest.solve(Digraph(edges, "S", "G"), algorithm="ucs").max_frontier == 2


def test_tree_search_expands_a_state_for_each_way_to_it():
    diamond = Digraph([(0, 1, 1), (0, 2, 1), (1, 3, 1), (2, 3, 1), (3, 4, 1)], 0, 4)
    assert fewest.solve(diamond, algorithm="bfs").expanded == 4
    assert fewest.solve(diamond, algorithm="bfs", tree_search=True).expanded == 5


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "astar", "idastar"])
def test_a_very_long_path_needs_no_stack(algorithm):
    class Corridor(fewest.Problem):
        start, goal = 0, 100_000

        def successors(self, place):
            return [("on", place + 1, 1)]

        def heuristic(self, place):
            return self.goal - place

    assert fewest.solve(Corridor(), algorithm=algorithm).depth == 100_000


@given(
    st.lists(
        st.tuples(
            st.sampled_from([0, 0.5, 1, 2, 192, 255, 256]), st.sampled_from([0, 0.5, 63, 64])
        ),
        max_size=40,
    )
)
def test_the_frontier_keeps_one_order_across_its_buckets_and_its_heap(keys):
    edges = [("start", leaf, g) for leaf, (g, _) in enumerate(keys)]
    star = Digraph(edges, "start", "nowhere", {leaf: h for leaf, (_, h) in enumerate(keys)})
    search, taken = fewest.Search(star, algorithm="astar"), []
    while search.step() == "ongoing":
        taken.append((search.g + search.h, search.h))
    assert taken[1:] == sorted((g + h, h) for g, h in keys)


def test_costs_that_overflow_are_refused_and_prove_nothing():
    with pytest.raises(fewest.InputError, match="Use smaller costs"):
        fewest.solve(Digraph([(0, 1, 1e308), (1, 2, 1.5e308)], 0, 2), algorithm="ucs")


class Clashing(int):
    def __hash__(self):
        return self % 3


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("tree_search", [False, True])
def test_states_with_equal_hashes_stay_apart(algorithm, tree_search):
    def solved(kind):
        edges = [(kind(child // 3), kind(child), 1) for child in range(3, 200)]
        tree = Digraph(edges, kind(1), kind(150))
        return answer_of(fewest.solve(tree, algorithm=algorithm, tree_search=tree_search))

    assert solved(Clashing) == solved(int)
    assert solved(Clashing)["states"] == [1, 5, 16, 50, 150]


class TwoWay(fewest.Problem):
    reversible = equal_costs = True

    def __init__(self, edges, goal):
        self.edges, self.start, self.goal = [*edges, *((b, a) for a, b in edges)], 0, goal

    def successors(self, node):
        return [(f"{a} to {b}", b, 1) for a, b in self.edges if a == node]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=16), st.integers(0, 9))
def test_a_reversible_problem_is_searched_from_both_ends_with_forward_moves(edges, goal):
    problem = TwoWay(edges, goal)
    result = fewest.solve(problem)
    best = least_cost(0, lambda node: [s[1:] for s in problem.successors(node)], goal.__eq__)
    assert (result.algorithm, result.cost) == ("bidirectional", best)
    assert list(result.moves) == [f"{a} to {b}" for a, b in pairwise(result.states)]


def test_a_false_promise_of_reversibility_gives_no_false_path():
    problem = TwoWay([], 3)
    problem.edges = [(0, 1), (0, 4), (1, 2), (3, 2), (3, 1)]
    with pytest.raises(fewest.InputError, match="reversible"):
        fewest.solve(problem)


class OpenGrid(fewest.Problem):
    start, admissible = (0, 0), True

    def __init__(self, side, cost):
        self.side, self.cost, self.goal = side, cost, (side - 1, side - 1)

    def successors(self, cell):
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            after = cell[0] + down, cell[1] + across
            if min(after) >= 0 and max(after) < self.side:
                yield (down, across), after, self.cost

    def heuristic(self, cell):
        return (2 * self.side - 2 - sum(cell)) * self.cost


@pytest.mark.parametrize("cost", [1, 0.1, 1 / 3, 1e-7])
def test_rounding_does_not_defeat_the_breaking_of_ties(cost):
    result = fewest.solve(OpenGrid(100, cost), algorithm="astar")
    assert (result.depth, result.expanded, result.optimal) == (198, 198, True)


@pytest.mark.parametrize("algorithm", ["astar", "idastar", "anytime"])
def test_a_difference_that_is_more_than_rounding_is_no_tie(algorithm):
    edges = [(0, 1, 0.3), (1, 3, 0.7 + 1e-13), (0, 2, 0.1), (2, 3, 0.9)]
    problem = Digraph(edges, 0, 3, {1: 0.7, 2: 0.9})
    assert fewest.solve(problem, algorithm=algorithm).states == (0, 2, 3)


def test_idastar_still_ends_on_a_large_graph_with_cycles_and_no_goal():
    problem = OpenGrid(40, 1)
    problem.goal = (-1, -1)
    assert fewest.solve(problem, algorithm="idastar").status == "unsolvable"
