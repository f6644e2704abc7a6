"""Sort a stack of pancakes by flipping some from the top, with Helmert's gap heuristic."""

import random
from itertools import pairwise

import fewest


class Pancakes(fewest.Problem):
    admissible = equal_costs = reversible = True

    def __init__(self, stack):
        self.start, self.goal = tuple(stack), tuple(sorted(stack))

    def successors(self, stack):
        for count in range(2, len(stack) + 1):
            yield count, stack[:count][::-1] + stack[count:], 1

    def heuristic(self, stack):
        """Neighbors that are not next in size must be parted, and a flip parts only one pair."""
        plate = len(stack)
        return sum(abs(upper - lower) > 1 for upper, lower in pairwise((*stack, plate)))


if __name__ == "__main__":
    stacks = [random.Random(seed).sample(range(16), 16) for seed in range(100)]
    results = fewest.solve_many(fewest.jit(Pancakes(stack)) for stack in stacks)
    print(f"100 stacks of 16 take {sum(result.depth for result in results):,} flips in all")
