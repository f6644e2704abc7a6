"""Klotski: slide the large block down to the exit, one step of one block at a time.

A state is a sorted tuple of blocks, so that blocks of the same shape are interchangeable.
"""

from typing import NamedTuple

import fewest

BOARD = {(row, column) for row in range(5) for column in range(4)}
SHAPES = {"large": (2, 2), "upright": (2, 1), "lying": (1, 2), "small": (1, 1)}
WAYS = {"up": (-1, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0)}


class Block(NamedTuple):
    shape: str
    row: int
    column: int

    def cells(self):
        height, width = SHAPES[self.shape]
        return {(self.row + r, self.column + c) for r in range(height) for c in range(width)}


class Klotski(fewest.Problem):
    equal_costs = True

    def __init__(self):
        blocks = [Block("large", 0, 1), Block("lying", 2, 1)]
        blocks += [Block("upright", row, column) for row in (0, 2) for column in (0, 3)]
        blocks += [Block("small", *cell) for cell in ((3, 1), (3, 2), (4, 0), (4, 3))]
        self.start = tuple(sorted(blocks))

    def is_goal(self, blocks):
        return Block("large", 3, 1) in blocks

    def successors(self, blocks):
        free = BOARD - {cell for block in blocks for cell in block.cells()}
        for block in blocks:
            room = free | block.cells()
            for way, (down, across) in WAYS.items():
                moved = Block(block.shape, block.row + down, block.column + across)
                if moved.cells() <= room:
                    after = sorted(moved if other == block else other for other in blocks)
                    yield f"{block.shape} {way}", tuple(after), 1


if __name__ == "__main__":
    result = fewest.solve(fewest.jit(Klotski()))
    print(f"{result.depth} steps:", ", ".join(result.moves))
