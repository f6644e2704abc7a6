import random
from math import inf

from hypothesis import given
from hypothesis import strategies as st
from problems import Digraph, assert_replays, cheapest, digraphs, example

import fewest


@given(digraphs(), st.sampled_from([1, 2, 1000]))
def test_it_claims_only_what_is_true(problem, width):
    result, best = fewest.solve(problem, algorithm="beam", width=width), cheapest(problem)
    if best is None:
        assert result.status == "unsolvable" or (result.limit == "width" and width < 1000)
    elif result.status == "solved":
        assert_replays(problem, result)
        assert result.lower_bound <= best <= result.cost <= (best if result.optimal else inf)
        assert result.optimal or not (problem.equal_costs and width == 1000)
    else:
        assert (result.limit, width < 1000) == ("width", True)


def test_it_keeps_the_states_with_the_least_sum():
    edges = [(0, 1, 1), (0, 2, 1), (0, 3, 1), (1, 4, 1), (2, 5, 1), (5, 4, 1)]
    problem = Digraph(edges, 0, 4, {1: 1, 2: 0.5})
    results = [fewest.solve(problem, algorithm="beam", width=width) for width in (1, 2, 3)]
    assert [result.cost for result in results] == [None, 3, 2]
    assert results[0].reason.endswith("try a larger `width`.")


def test_anytime_gains_from_beams():
    stack = fewest.jit(example("pancakes").Pancakes(random.Random(1).sample(range(60), 60)))
    result = fewest.solve(stack, algorithm="anytime", max_expanded=12_000)
    assert result.cost <= 1.07 * result.lower_bound
