"""Searching by classes gives the costs of the plain search, and real paths."""

import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import dijkstra
from problems import ALGORITHMS

import fewest


class Tokens(fewest.Problem):
    """Tokens that are all alike hop around a ring. The goal is to have them all on 0."""

    admissible = True

    def __init__(self, start, costs):
        self.start, self.costs, self.equal_costs = start, costs, len(set(costs)) == 1
        self.goal = (0,) * len(start)

    def successors(self, state):
        for token, place in enumerate(state):
            for hop, cost in zip((1, 3), self.costs, strict=True):
                yield (token, hop), fewest.replaced(state, token, (place + hop) % 5), cost

    def predecessors(self, state):
        for token, place in enumerate(state):
            for hop, cost in zip((1, 3), self.costs, strict=True):
                yield (token, hop), fewest.replaced(state, token, (place - hop) % 5), cost

    def heuristic(self, state):
        return min(self.costs) * sum(place != 0 for place in state)


def in_order(state):
    return tuple(sorted(state))


def as_text(state):
    """A key that is no state."""
    return "".join(str(place) for place in sorted(state))


def as_counts(state):
    """A key that only looks like a state."""
    return tuple(state.count(place) for place in range(1, 5))


problems = st.builds(
    Tokens, st.tuples(*[st.integers(0, 4)] * 3), st.sampled_from([(1, 1), (2, 3), (0.5, 2.0)])
)
keys = st.sampled_from([in_order, as_text, as_counts])


def naive_costs(problem):
    return dijkstra(problem.start, lambda state: [step[1:] for step in problem.successors(state)])


def assert_is_real(problem, states):
    assert states[0] == problem.start
    assert all(b in [step[1] for step in problem.successors(a)] for a, b in pairwise(states))


@settings(max_examples=25)
@given(problems, keys, st.booleans())
def test_a_solution_is_a_real_path_of_the_least_cost(plain, canonical, compiled):
    problem = fewest.jit(plain, strict=True) if compiled else plain
    best = naive_costs(plain)[plain.goal]
    for algorithm in ["auto", "beam", "anytime", *ALGORITHMS]:
        if algorithm == "bidirectional" and not plain.equal_costs:
            continue
        result = fewest.solve(problem, algorithm=algorithm, canonical=canonical)
        steps = [
            next(step for step in plain.successors(state) if step[0] == move)
            for state, move in zip(result.states, result.moves, strict=False)
        ]
        assert (plain.start, *(step[1] for step in steps)) == result.states
        assert (result.states[-1], result.cost) == (plain.goal, sum(step[2] for step in steps))
        assert result.cost == best or (algorithm != "auto" and not result.optimal)


@settings(max_examples=25)
@given(problems, keys, st.booleans())
def test_an_exploration_counts_classes_and_looks_up_any_state(plain, canonical, compiled):
    found = fewest.explore(
        fewest.jit(plain, strict=True) if compiled else plain, canonical=canonical
    )
    costs = naive_costs(plain)
    least = {
        state: min(c for s, c in costs.items() if as_text(s) == as_text(state)) for state in costs
    }
    assert len(found) == len({canonical(state) for state in found}) == 35
    assert {state: found[state] for state in costs} == least
    whole = fewest.explore(plain)
    assert found.paths().count == whole.paths().count
    assert_is_real(plain, next(iter(found.paths())))
    back, whole_back = found.to_goal(), whole.to_goal()
    assert all(back[state] == whole_back[state] for state in costs)


def test_compiled_code_applies_it_without_python():
    calls = []
    problem = fewest.jit(Tokens((1, 2, 3, 4, 1, 2, 3, 4, 1, 2, 3, 4), (1, 1)), strict=True)
    fewest.explore(problem, canonical=in_order)
    sys.setprofile(lambda frame, *_: frame.f_code is in_order.__code__ and calls.append(1))
    try:
        found = fewest.explore(problem, canonical=in_order)
    finally:
        sys.setprofile(None)
    assert len(calls) < 24 * len(found) == 24 * 1820


def test_a_broken_promise_is_an_error_and_never_a_false_solution():
    problem = Tokens((1, 0), (1, 1))
    problem.goal = (0, 1)
    with pytest.raises(fewest.InputError, match="not equivalent"):
        fewest.solve(problem, canonical=in_order, algorithm="ucs")
    with pytest.raises(fewest.InputError, match="must be a function"):
        fewest.solve(problem, canonical="sorted")


def test_a_built_in_puzzle_takes_it_too():
    board = fewest.Tiles("1 6 7/5 0 3/4 8 2")
    result = fewest.solve(board, canonical=lambda state: state, algorithm="astar")
    assert (result.depth, result.optimal) == (16, True)
    assert result.to_dict()["moves"][0].keys() == {"tile", "direction"}
