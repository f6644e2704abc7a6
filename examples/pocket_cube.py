"""The 2x2x2 cube. One corner stays put, so a move turns the up, right or front face.

A state has the colours of the 24 stickers, face by face, and on each face row by row.
"""

import fewest

SOLVED = "WWWW" + "RRRR" + "GGGG" + "YYYY" + "OOOO" + "BBBB"  # up, right, front, down, left, back
# A clockwise quarter turn moves each sticker of a cycle to the place of the next.
CYCLES = {
    "U": [(0, 1, 3, 2), (8, 16, 20, 4), (9, 17, 21, 5)],
    "R": [(4, 5, 7, 6), (9, 1, 22, 13), (11, 3, 20, 15)],
    "F": [(8, 9, 11, 10), (2, 4, 13, 19), (3, 6, 12, 17)],
}


def turn(face, quarters):
    sources = list(range(24))
    for cycle in CYCLES[face]:
        for place, sticker in enumerate(cycle):
            sources[sticker] = cycle[place - quarters]
    return sources


MOVES = {
    face + suffix: turn(face, quarters)
    for face in CYCLES
    for quarters, suffix in enumerate(("", "2", "'"), 1)
}
CUBE = fewest.Permutations(MOVES, SOLVED, goal=SOLVED)


def make():
    return CUBE.after("R U2 F' R2 U F2 R' U' F R U")


if __name__ == "__main__":
    print(*fewest.solve(make()).moves)
    found = fewest.explore(CUBE)
    print(f"{len(found):,} positions, and none needs over {max(found.counts)} turns")
