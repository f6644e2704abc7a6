"""A weighted grid, crossed with at most three steps in a line; and all its best paths.

Entering a cell costs its number. A state is (row, column, heading, steps made in that heading).
"""

import numpy

import fewest

HEADINGS = ("east", "south", "west", "north")
DOWN, ACROSS = (0, 1, 0, -1), (1, 0, -1, 0)
LONGEST_RUN = 3


class Crucible(fewest.Problem):
    start = (0, 0, 0, 0)
    admissible = True  # No cell costs less than 1.

    def __init__(self, costs):
        self.costs, (self.rows, self.columns) = costs, costs.shape

    def is_goal(self, state):
        return state[0] == self.rows - 1 and state[1] == self.columns - 1

    def successors(self, state):
        row, column, heading, run = state
        for turn in (0, 1, 3):
            way = (heading + turn) % 4
            down, across, steps = row + DOWN[way], column + ACROSS[way], 1 if turn else run + 1
            if 0 <= down < self.rows and 0 <= across < self.columns and steps <= LONGEST_RUN:
                yield HEADINGS[way], (down, across, way, steps), self.costs[down, across]

    def heuristic(self, state):
        return self.rows - 1 - state[0] + self.columns - 1 - state[1]


def random_costs(side):
    return numpy.random.RandomState(1).randint(1, 10, (side, side))


if __name__ == "__main__":
    grid = fewest.jit(Crucible(random_costs(300)), bounds=(300, 300, 4, LONGEST_RUN + 1))
    paths = fewest.explore(grid).paths()
    cells = {state[:2] for state in paths.states}
    print(f"cost {fewest.solve(grid).cost}: {paths.count:,} best paths, over {len(cells)} cells")
