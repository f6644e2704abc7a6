"""A pattern database for the towers of Hanoi with four pegs. A state has the peg of each disc.

The database holds the exact costs of a smaller puzzle. Moving all the discs takes at least as many
moves as moving the largest ones alone, plus moving the smallest ones alone.
"""

import fewest


class Hanoi(fewest.Problem):
    equal_costs = reversible = True

    def __init__(self, discs):
        self.start, self.goal = (0,) * discs, (3,) * discs

    def successors(self, pegs):
        covered = set()  # the pegs that hold a smaller disc than the one at hand
        for disc, source in enumerate(pegs):
            if source not in covered:
                covered.add(source)
                for target in range(4):
                    if target not in covered:
                        yield (disc, target), fewest.replaced(pegs, disc, target), 1


class GuidedHanoi(Hanoi):
    admissible = True

    def __init__(self, discs, large):
        super().__init__(discs)
        self.small = discs - large
        self.tables = [fewest.explore(fewest.jit(Hanoi(n))).to_goal() for n in (self.small, large)]

    def heuristic(self, pegs):
        return self.tables[0][pegs[: self.small]] + self.tables[1][pegs[self.small :]]


def make():
    return GuidedHanoi(12, 10)


if __name__ == "__main__":
    result = fewest.solve(fewest.jit(make()))
    print(
        f"12 discs take {result.depth} moves; A* expanded {result.expanded:,} of {4**12:,} states."
    )
