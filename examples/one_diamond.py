"""Woody Block with a goal of one's own: collect any one diamond.

The wrapper borrows the level's moves. It inherits neither `cover` nor `auto`'s pruning, which are
proofs about collecting all the diamonds.
"""

import fewest


def diamonds(position: fewest.Position) -> int:
    return sum(row.count("*") + row.count("o") for row in position.rows)


class AnyDiamond(fewest.Problem[fewest.Position, fewest.Placement]):
    def __init__(self, level: fewest.Blocks) -> None:
        self.level, self.start = level, level.start

    def successors(
        self, position: fewest.Position
    ) -> list[tuple[fewest.Placement, fewest.Position, float]]:
        return self.level.successors(position)

    def is_goal(self, position: fewest.Position) -> bool:
        return diamonds(position) < diamonds(self.start)


if __name__ == "__main__":
    level = fewest.Blocks("*x.../...../...../...../....*")
    one, both = fewest.solve(AnyDiamond(level)), fewest.solve(level)
    print(f"one diamond: {one.cost}, both: {both.cost}")
