"""Sort a stack of pancakes by flipping some from the top, with Helmert's gap heuristic."""

import random

import fewest


def flipped(stack, count):
    result = stack
    for place in range(count):
        result = fewest.replaced(result, place, stack[count - 1 - place])
    return result


class Pancakes(fewest.Problem):
    admissible = equal_costs = reversible = True

    def __init__(self, stack):
        self.start, self.goal = tuple(stack), tuple(sorted(stack))

    def successors(self, stack):
        for count in range(2, len(stack) + 1):
            yield count, flipped(stack, count), 1

    def heuristic(self, stack):
        """Neighbors that are not next in size must be parted, and a flip parts only one pair."""
        gaps = 0 if stack[-1] == len(stack) - 1 else 1
        for place in range(len(stack) - 1):
            gaps += abs(stack[place] - stack[place + 1]) > 1
        return gaps


if __name__ == "__main__":
    stacks = [random.Random(seed).sample(range(16), 16) for seed in range(100)]
    results = fewest.solve_many(fewest.jit(Pancakes(stack), bounds=16) for stack in stacks)
    print(f"100 stacks of 16 take {sum(result.depth for result in results):,} flips in all")
