"""The 2x2x2 cube. One corner stays put, so a move turns the up, right or front face.

A state has the cubie, and its twist, in each of the other seven corners.
"""

import fewest

# For each corner, where its cubie comes from in a clockwise quarter turn, and the twist it gains.
QUARTER_TURNS = {
    "U": [(3, 0), (0, 0), (1, 0), (2, 0), (4, 0), (5, 0), (6, 0)],
    "R": [(4, 2), (1, 0), (2, 0), (0, 1), (6, 1), (5, 0), (3, 2)],
    "F": [(1, 1), (5, 2), (2, 0), (3, 0), (0, 2), (4, 1), (6, 0)],
}


def turned(cube, face):
    return tuple(
        (cube[source][0], (cube[source][1] + twist) % 3) for source, twist in QUARTER_TURNS[face]
    )


class PocketCube(fewest.Problem):
    goal = tuple((cubie, 0) for cubie in range(7))
    equal_costs = reversible = True

    def __init__(self, scramble=""):
        self.start = self.goal
        for move in scramble.split():
            self.start = next(cube for name, cube, _ in self.successors(self.start) if name == move)

    def successors(self, cube):
        for face in QUARTER_TURNS:
            after = cube
            for amount in ("", "2", "'"):
                after = turned(after, face)
                yield face + amount, after, 1


if __name__ == "__main__":
    cube = fewest.jit(PocketCube("R U2 F' R2 U F2 R' U' F R U"))
    print(*fewest.solve(cube).moves)
    found = fewest.explore(cube)
    print(f"{len(found):,} positions, and none needs over {max(found.counts)} turns")
