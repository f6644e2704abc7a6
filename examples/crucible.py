"""A weighted grid, crossed with at most three steps in a line; and all its best paths.

Entering a cell costs its number.
"""

import random
from typing import NamedTuple

import fewest

STEPS = {"east": (0, 1), "south": (1, 0), "west": (0, -1), "north": (-1, 0)}
OPPOSITE = {"east": "west", "south": "north", "west": "east", "north": "south"}
LONGEST_RUN = 3


class Cart(NamedTuple):
    row: int
    column: int
    heading: str
    run: int  # the steps made with this heading


class Crucible(fewest.Problem):
    start = Cart(0, 0, "east", 0)
    admissible = True  # No cell costs less than 1.

    def __init__(self, costs):
        self.costs, self.rows, self.columns = costs, len(costs), len(costs[0])

    def is_goal(self, cart):
        return (cart.row, cart.column) == (self.rows - 1, self.columns - 1)

    def successors(self, cart):
        for heading, (down, across) in STEPS.items():
            row, column = cart.row + down, cart.column + across
            run = cart.run + 1 if heading == cart.heading else 1
            is_inside = 0 <= row < self.rows and 0 <= column < self.columns
            if is_inside and run <= LONGEST_RUN and heading != OPPOSITE[cart.heading]:
                yield heading, Cart(row, column, heading, run), self.costs[row][column]

    def heuristic(self, cart):
        return self.rows - 1 - cart.row + self.columns - 1 - cart.column


def random_costs(side):
    dice = random.Random(1)
    return [[dice.randint(1, 9) for _ in range(side)] for _ in range(side)]


if __name__ == "__main__":
    grid = fewest.jit(Crucible(random_costs(300)))
    paths = fewest.explore(grid).paths()
    cells = {(cart.row, cart.column) for cart in paths.states}
    print(f"cost {fewest.solve(grid).cost}: {paths.count:,} best paths, over {len(cells)} cells")
