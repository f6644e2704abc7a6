"""Klotski: slide the large block down to the exit, one step of one block at a time.

Blocks of one shape are alike, so a state is just four masks: the top left cells of the blocks of
each shape. Cell (row, column) is bit 5 * row + column, so a bit of wall ends each row.
"""

import fewest

ROW = 5
BOARD = sum(0b1111 << ROW * row for row in range(5))
NAMES = ("large", "upright", "lying", "small")
SHAPES = (0b11 | 0b11 << ROW, 1 | 1 << ROW, 0b11, 1)
STEPS = (-ROW, -1, 1, ROW)
WAYS = ("up", "left", "right", "down")


def corners(*cells):
    return sum(1 << ROW * row + column for row, column in cells)


class Klotski(fewest.Problem):
    start = (
        corners((0, 1)),
        corners((0, 0), (0, 3), (2, 0), (2, 3)),
        corners((2, 1)),
        corners((3, 1), (3, 2), (4, 0), (4, 3)),
    )
    exit = corners((3, 1))
    equal_costs = True

    def is_goal(self, blocks):
        return blocks[0] == self.exit

    def successors(self, blocks):
        free = BOARD
        for kind in range(4):
            free -= blocks[kind] * SHAPES[kind]
        for kind in range(4):
            left = blocks[kind]
            while left:
                corner = left & -left
                left -= corner
                room = free | corner * SHAPES[kind]
                for way in range(4):
                    moved = corner << STEPS[way] if STEPS[way] > 0 else corner >> -STEPS[way]
                    if moved and moved * SHAPES[kind] & ~room == 0:
                        after = fewest.replaced(blocks, kind, blocks[kind] - corner + moved)
                        yield f"{NAMES[kind]} {WAYS[way]}", after, 1


if __name__ == "__main__":
    result = fewest.solve(fewest.jit(Klotski(), bounds=1 << 5 * ROW))
    print(f"{result.depth} steps:", ", ".join(result.moves))
