"""Small problems in Python, for the tests of the engine and of what is built on it."""

import importlib.util
import sys
from functools import cache
from math import inf
from pathlib import Path

from hypothesis import strategies as st
from oracles import dijkstra, least_cost

import fewest

ALGORITHMS = ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "wastar", "idastar", "bidirectional"]


class Digraph(fewest.Problem):
    """`edges` are (from, to, cost). A move is an edge's index."""

    admissible = True

    def __init__(self, edges, start, goal, estimates=None):
        self.edges, self.start, self.goal, self.estimates = edges, start, goal, estimates or {}
        self.equal_costs = len({cost for _, _, cost in edges}) <= 1
        self.calls = self.produced = 0

    def successors(self, state):
        return self.counted([(i, b, c) for i, (a, b, c) in enumerate(self.edges) if a == state])

    def predecessors(self, state):
        return self.counted([(i, a, c) for i, (a, b, c) in enumerate(self.edges) if b == state])

    def counted(self, steps):
        self.calls += 1
        self.produced += len(steps)
        return steps

    def heuristic(self, state):
        return self.estimates.get(state, 0)


class Endless(fewest.Problem):
    """A binary tree with no goal."""

    start, goal = 1, 0
    equal_costs = True

    def successors(self, number):
        return [("left", 2 * number, 1), ("right", 2 * number + 1, 1)]

    def predecessors(self, number):
        return [("left", 2 * number - 1, 1), ("right", 2 * number - 2, 1)]


def answer_of(result):
    """All of a result but its time."""
    return result.to_dict() | {"seconds": 0}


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


@cache
def example(name, folder="examples"):
    """A module of examples/, under a name by which its classes can be pickled."""
    path = Path(__file__).parents[1] / folder / f"{name}.py"
    spec = importlib.util.spec_from_file_location(name, path)
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
