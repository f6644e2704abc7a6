"""Small problems in Python, for the tests of the engine and of what is built on it."""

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
