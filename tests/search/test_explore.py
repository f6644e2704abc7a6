from collections import Counter
from math import comb, inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import dijkstra, tile_distances, word_neighbors
from problems import Digraph, Endless, digraphs

import fewest


def least_costs(problem):
    return dijkstra(problem.start, lambda node: [(b, c) for a, b, c in problem.edges if a == node])


def cheapest_walks(problem, target, longest=9):
    """With at most eight nodes, one of nine has a cycle."""
    costs = least_costs(problem)
    tight = {(a, b) for a, b, c in problem.edges if a in costs and costs[a] + c == costs[b]}
    useful = dijkstra(target, lambda node: [(a, 1) for a, b in tight if b == node])
    walks, found = [(problem.start,)], []
    for _ in range(longest):
        found += [walk for walk in walks if walk[-1] == target]
        walks = [(*walk, b) for walk in walks for a, b in tight if a == walk[-1] and b in useful]
        if any(len(set(walk)) < len(walk) for walk in walks):
            return None
    return sorted(map(list, found))


@settings(max_examples=400)
@given(digraphs())
def test_costs_counts_and_paths_agree_with_the_oracle(problem):
    costs, found = least_costs(problem), fewest.explore(problem)
    assert (dict(found), found.complete, found.limit) == (costs, True, None)
    assert list(found.values()) == sorted(costs.values())
    assert list(found.counts.items()) == sorted(Counter(costs.values()).items())
    assert set(found.farthest) == {s for s in costs if costs[s] == max(costs.values())}
    for target in range(8):
        walks = cheapest_walks(problem, target)
        if walks is None:
            with pytest.raises(fewest.InputError, match="infinitely many cheapest paths"):
                found.paths(target)
            continue
        paths = found.paths() if target == problem.goal else found.paths(target)
        assert (paths.count, sorted(paths), bool(paths)) == (len(walks), walks, bool(walks))
        assert paths.states == {state for walk in walks for state in walk}


@settings(max_examples=300)
@given(digraphs(), st.sampled_from([None, 0, 1, 2.5, 6]), st.sampled_from([None, 0, 1, 2, 4]))
def test_a_limit_keeps_whole_costs_only_and_says_what_it_hid(problem, max_cost, max_expanded):
    costs = least_costs(problem)
    found = fewest.explore(problem, max_cost=max_cost, max_expanded=max_expanded)
    reach = max(found.values(), default=-1)
    assert dict(found) == {state: cost for state, cost in costs.items() if cost <= reach}
    assert reach <= (inf if max_cost is None else max_cost)
    assert not found.complete or len(found) == len(costs)
    if max_expanded is None:
        assert len(found) == sum(max_cost is None or cost <= max_cost for cost in costs.values())
        assert found.complete == (len(found) == len(costs))
    for state in costs:
        if state not in found:
            with pytest.raises(fewest.InputError, match="may have hidden"):
                found.paths(state)
        elif (walks := cheapest_walks(problem, state)) is not None:
            assert sorted(found.paths(state)) == walks


@pytest.mark.parametrize(
    ("limits", "limit"),
    [
        ({"max_depth": 3}, "depth"),
        ({"max_seconds": 0.02}, "seconds"),
        ({"max_memory": 1 << 20}, "memory"),
        ({"max_memory": 100}, "memory"),
    ],
)
def test_an_endless_space_ends_at_a_limit(limits, limit):
    found = fewest.explore(Endless(), **limits)
    assert (found.limit, found.complete) == (limit, False)
    assert found.counts == {depth: 2**depth for depth in range(len(found.counts))}


@pytest.mark.parametrize("cost", [1, 0.1])
def test_the_count_of_paths_is_exact_past_64_bits_and_despite_rounding(cost):
    class Grid(fewest.Problem):
        start, goal = (0, 0), (40, 40)

        def successors(self, cell):
            yield "down", (min(cell[0] + 1, 40), cell[1]), cost
            yield "across", (cell[0], min(cell[1] + 1, 40)), 3 * cost

    assert fewest.explore(Grid()).paths().count == comb(80, 40)


def test_the_three_puzzles(medium):
    goal = ((1, 2, 3), (4, 5, 0))
    found = fewest.explore(fewest.Tiles(goal))
    assert dict(found) == tile_distances(goal)
    assert list(found.counts.values())[-6:] == [29, 21, 18, 12, 6, 1]
    assert "not a board" not in found and [] not in found

    words = [word for word in medium if len(word) <= 3]
    neighbors = word_neighbors(words)
    found = fewest.explore(fewest.Ladder("cat", "dog", words))
    assert dict(found) == dijkstra("cat", lambda word: [(other, 1) for other in neighbors[word]])

    level = fewest.Blocks("o../.x./...", pieces="xx,x/x")
    costs = dijkstra(level.start, lambda state: [step[1:] for step in level.successors(state)])
    assert dict(fewest.explore(level)) == costs


@pytest.mark.slow
def test_the_farthest_boards_of_two_by_five():
    found = fewest.explore(fewest.Tiles("1 2 3 4 5/6 7 8 9 0"))
    assert (len(found), max(found.counts)) == (1_814_400, 55)
    assert list(found.counts.values())[-4:] == [225, 75, 20, 2]


def test_a_depth_limit_needs_equal_costs():
    with pytest.raises(fewest.InputError, match="max_cost"):
        fewest.explore(Digraph([(0, 1, 1), (1, 2, 2)], 0, 2), max_depth=1)
