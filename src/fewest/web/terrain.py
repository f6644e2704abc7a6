"""A walk across a painted grid, which shows a class how costs and heuristics change a search."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import dist
from typing import TypeAlias

from fewest import Problem
from fewest.web.fields import Fields, Refusal

Cell: TypeAlias = tuple[int, int]

COSTS = {".": 1, "S": 1, "G": 1, "m": 5}  # to step onto a cell. An x is a wall.
STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
MAX_SIDE = 30


class Terrain(Problem[Cell, str]):
    def __init__(self, rows: list[str]) -> None:
        marks = {(r, c): mark for r, row in enumerate(rows, 1) for c, mark in enumerate(row, 1)}
        self.costs = {cell: COSTS[mark] for cell, mark in marks.items() if mark in COSTS}
        self.start, self.goal = (next(c for c in marks if marks[c] == mark) for mark in "SG")

    def successors(self, state: Cell, /) -> Iterator[tuple[str, Cell, float]]:
        for move, (down, across) in STEPS.items():
            if (cell := (state[0] + down, state[1] + across)) in self.costs:
                yield move, cell, self.costs[cell]

    def predecessors(self, state: Cell, /) -> Iterator[tuple[str, Cell, float]]:
        for move, (down, across) in STEPS.items():
            if (cell := (state[0] - down, state[1] - across)) in self.costs:
                yield move, cell, self.costs[state]

    def manhattan(self, cell: Cell) -> float:
        return abs(cell[0] - self.goal[0]) + abs(cell[1] - self.goal[1])

    def estimates(self) -> dict[str, tuple[Callable[[Cell], float], bool]]:
        """Returns each heuristic by its name, and whether it is admissible."""
        return {
            "manhattan": (self.manhattan, True),
            "euclidean": (lambda cell: dist(cell, self.goal), True),
            "zero": (lambda cell: 0, True),
            "5 × manhattan": (lambda cell: 5 * self.manhattan(cell), False),
        }


def terrain_from(fields: Fields) -> Terrain:
    text = fields.text("grid", MAX_SIDE * (MAX_SIDE + 1))
    rows = text.split("/")
    is_rectangle = len(set(map(len, rows))) == 1 and max(len(rows), len(rows[0])) <= MAX_SIDE
    if (
        not is_rectangle
        or set(text) - {*COSTS, *"x/"}
        or (text.count("S"), text.count("G")) != (1, 1)
    ):
        raise Refusal(400, "This grid is damaged. Press Reset for a new one.", "grid")
    return Terrain(rows)
