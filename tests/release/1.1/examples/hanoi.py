"""The towers of Hanoi with four pegs. A state is the peg of each disc, smallest first."""

import fewest

PEGS = 4


class Hanoi(fewest.Problem):
    equal_costs = reversible = True

    def __init__(self, discs):
        self.start, self.goal = (0,) * discs, (PEGS - 1,) * discs

    def successors(self, pegs):
        covered = 0  # a bit for each peg that has a smaller disc
        for disc, peg in enumerate(pegs):
            if not covered >> peg & 1:
                covered |= 1 << peg
                for target in range(PEGS):
                    if not covered >> target & 1:
                        yield (peg, target), fewest.replaced(pegs, disc, target), 1


if __name__ == "__main__":
    towers = fewest.jit(Hanoi(10), bounds=PEGS)
    found = fewest.explore(towers)
    print(f"{len(found):,} states; the goal is {found[towers.goal]} moves away")
    print(f"in {found.paths().count:,} ways, such as", *fewest.solve(towers).moves)
