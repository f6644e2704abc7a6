from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import dijkstra, least_cost
from problems import ALGORITHMS, Digraph, answer_of

import fewest


@st.composite
def digraphs(draw):
    """With an admissible heuristic that is seldom consistent. Quarters add up exactly."""
    nodes = st.integers(0, draw(st.integers(1, 7)))
    costs = draw(
        st.sampled_from(
            [st.just(1), st.just(2.5), st.integers(0, 9), st.sampled_from([0, 0.25, 1.5])]
        )
    )
    edges = draw(st.lists(st.tuples(nodes, nodes, costs), min_size=3, max_size=24))
    goal = draw(nodes)
    true = dijkstra(goal, lambda node: [(a, cost) for a, b, cost in edges if b == node])
    shares = st.sampled_from([0, 0.5, 1])
    estimates = {
        n: true[n] * draw(shares) if n in true else draw(st.sampled_from([0, 3, inf]))
        for n in range(8)
    }
    return Digraph(edges, 0, goal, estimates)


def cheapest(problem, max_depth=inf):
    def successors(state):
        node, depth = state
        onward = depth + (max_depth < inf)
        return [((b, onward), c) for a, b, c in problem.edges if a == node and depth < max_depth]

    return least_cost((problem.start, 0), successors, lambda state: state[0] == problem.goal)


def assert_replays(problem, result):
    assert (result.states[0], result.states[-1]) == (problem.start, problem.goal)
    steps = [problem.edges[move] for move in result.moves]
    assert [step[:2] for step in steps] == list(zip(result.states, result.states[1:], strict=False))
    assert (result.depth, result.cost) == (len(steps), sum(step[2] for step in steps))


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
    with pytest.raises(fewest.InputError, match="scale them down"):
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
