"""The 2x2x2 cube. One corner stays put, so a move turns the up, right or front face.

A state has, for each of the other seven corners' places, 3 * the cubie there + its twist.
"""

import fewest

# For each place, where its cubie comes from in a clockwise quarter turn, and its added twist.
QUARTER_TURNS = {
    "U": ((3, 0, 1, 2, 4, 5, 6), (0, 0, 0, 0, 0, 0, 0)),
    "R": ((4, 1, 2, 0, 6, 5, 3), (2, 0, 0, 1, 1, 0, 2)),
    "F": ((1, 5, 2, 3, 0, 4, 6), (1, 2, 0, 0, 2, 1, 0)),
}
SOLVED = tuple(range(0, 21, 3))
TWISTED = tuple(
    cubie - cubie % 3 + (cubie + twist) % 3 for twist in range(3) for cubie in range(21)
)


def turned(cube, sources, twists):
    return (
        TWISTED[21 * twists[0] + cube[sources[0]]],
        TWISTED[21 * twists[1] + cube[sources[1]]],
        TWISTED[21 * twists[2] + cube[sources[2]]],
        TWISTED[21 * twists[3] + cube[sources[3]]],
        TWISTED[21 * twists[4] + cube[sources[4]]],
        TWISTED[21 * twists[5] + cube[sources[5]]],
        TWISTED[21 * twists[6] + cube[sources[6]]],
    )


class PocketCube(fewest.Problem):
    goal = SOLVED
    equal_costs = reversible = True
    faces, turns = tuple(QUARTER_TURNS), tuple(QUARTER_TURNS.values())

    def __init__(self, scramble=""):
        self.start = SOLVED
        for move in scramble.split():
            self.start = next(cube for name, cube, _ in self.successors(self.start) if name == move)

    def successors(self, cube):
        for face in range(3):
            after = cube
            for quarters in range(3):
                after = turned(after, self.turns[face][0], self.turns[face][1])
                yield self.faces[face] + ("", "2", "'")[quarters], after, 1


if __name__ == "__main__":
    cube = fewest.jit(PocketCube("R U2 F' R2 U F2 R' U' F R U"), bounds=21)
    print(*fewest.solve(cube).moves)
    found = fewest.explore(cube)
    print(f"{len(found):,} positions, and none needs over {max(found.counts)} turns")
