"""The towers of Hanoi with four pegs. A state has the discs on each peg, largest first."""

from itertools import permutations

import fewest


class Hanoi(fewest.Problem):
    equal_costs = reversible = True

    def __init__(self, discs):
        tower = tuple(range(discs, 0, -1))
        self.start, self.goal = (tower, (), (), ()), ((), (), (), tower)

    def successors(self, pegs):
        for source, target in permutations(range(4), 2):
            if pegs[source] and (not pegs[target] or pegs[source][-1] < pegs[target][-1]):
                after = list(pegs)
                after[source] = pegs[source][:-1]
                after[target] = pegs[target] + pegs[source][-1:]
                yield "ABCD"[source] + "ABCD"[target], tuple(after), 1


if __name__ == "__main__":
    towers = fewest.jit(Hanoi(10))
    found = fewest.explore(towers)
    print(f"{len(found):,} states; the goal is {found[towers.goal]} moves away")
    print(f"in {found.paths().count:,} ways, such as", *fewest.solve(towers).moves)
