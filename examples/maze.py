"""A weighted maze: entering a cell costs its digit, and # is a wall."""

from collections.abc import Iterator

import fewest

MAP = """\
11111#1111
1###1#1##1
1199111#11
1#9##9##1#
1111991111"""
STEPS = {"north": (-1, 0), "west": (0, -1), "east": (0, 1), "south": (1, 0)}

Cell = tuple[int, int]


class Maze(fewest.Problem[Cell, str]):
    admissible = True  # No cell costs less than 1.

    def __init__(self, text: str) -> None:
        self.costs = {
            (row, column): int(mark)
            for row, line in enumerate(text.splitlines())
            for column, mark in enumerate(line)
            if mark != "#"
        }
        self.start, self.goal = min(self.costs), max(self.costs)

    def successors(self, cell: Cell) -> Iterator[tuple[str, Cell, int]]:
        for name, (down, across) in STEPS.items():
            beside = cell[0] + down, cell[1] + across
            if beside in self.costs:
                yield name, beside, self.costs[beside]

    def heuristic(self, cell: Cell) -> int:
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])


if __name__ == "__main__":
    result = fewest.solve(Maze(MAP))
    print(f"cost {result.cost}:", *result.moves)
