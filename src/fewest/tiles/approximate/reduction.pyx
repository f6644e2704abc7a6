"""Reduces a large board as a person would, a line at a time (after Parberry, 1995).

    for each tile of the shorter outer line but its last two:
        lead it home, and lock it
    put the last two in place together, and drop the line from the board

The blank's home is the top left corner, so the unsolved part is always a rectangle there, and its
last row or column is the next to be finished. A tile is led home step by step, with the blank
going round it. The last two tiles of a line are brought into a window of three by two cells, and
a small search puts them both in place.
"""

cimport cython

from fewest._system.native cimport u8, u16, u32
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, distance

from collections import deque


@cython.final
cdef class Reduction:
    """`blanks` are the cells that the blank has visited."""

    cdef readonly int rows, columns
    cdef readonly list blanks
    cdef Grid grid
    cdef int blank
    cdef u16 tiles[MAX_CELLS]
    cdef u16 cell_of[MAX_CELLS]
    cdef u8 locked[MAX_CELLS]
    cdef u16 came_from[MAX_CELLS]
    cdef u32 seen_in[MAX_CELLS]
    cdef u32 trip

    def __init__(self, Grid grid, tiles):
        self.grid, self.rows, self.columns, self.blanks = grid, grid.rows, grid.columns, []
        for cell, tile in enumerate(tiles):
            self.tiles[cell], self.cell_of[tile] = tile, cell
        self.blank = self.cell_of[0]

    def remainder(self):
        """The unsolved rectangle, as a board of its own."""
        return [
            self.grid.row[tile] * self.columns + self.grid.column[tile]
            for row in range(self.rows)
            for column in range(self.columns)
            for tile in [self.tiles[row * self.grid.columns + column]]
        ]

    def follow(self, cells):
        """Takes the blank through these cells of the remainder."""
        for cell in cells:
            self.slide(cell // self.columns * self.grid.columns + cell % self.columns)

    def solve_line(self):
        """Finishes the shorter outer line. The rectangle must be at least three cells long."""
        cdef int inward, last, second_last, tile
        width = self.grid.columns
        if self.rows >= self.columns:
            self.rows -= 1
            line, inward = range(self.rows * width, self.rows * width + self.columns), -width
        else:
            self.columns -= 1
            line, inward = range(self.columns, self.columns + self.rows * width, width), -1
        last, second_last = line[0], line[1]
        for tile in line[:1:-1]:
            self.lead(tile, tile, ())
            self.locked[tile] = True

        window = [cell + depth * inward for cell in (last, second_last) for depth in range(3)]
        if self.tiles[last] != last or self.tiles[second_last] != second_last:
            self.lead(second_last, last, ())
            self.locked[last] = True
            self.lead(last, last + inward, window)
            self.locked[self.cell_of[last]] = True
            self.walk_blank([cell for cell in window if not self.locked[cell]])
            self.locked[last] = self.locked[self.cell_of[last]] = False
            self.finish_pair(last, second_last, window)
        self.locked[last] = self.locked[second_last] = True

    cdef void slide(self, int cell):
        cdef int tile = self.tiles[cell]
        self.tiles[self.blank], self.cell_of[tile] = tile, self.blank
        self.tiles[cell], self.blank = 0, cell
        self.blanks.append(cell)

    cdef lead(self, int tile, int target, near_enough):
        cdef int cell, direction
        while self.cell_of[tile] != target and self.cell_of[tile] not in near_enough:
            cell = self.cell_of[tile]
            self.locked[cell] = True
            self.walk_blank([
                step for direction in range(4)
                if (step := self.grid.beside[cell][direction]) != WALL and not self.locked[step]
                and distance(self.grid, step, target) < distance(self.grid, cell, target)
            ])
            self.locked[cell] = False
            self.slide(cell)

    cdef walk_blank(self, list targets):
        """Takes the blank to the nearest target, round the locked cells."""
        cdef u16 queue[MAX_CELLS]
        cdef int head = 0, tail = 1, direction, cell = self.blank, step
        self.trip += 1
        self.seen_in[cell] = self.trip
        while cell not in targets:
            for direction in range(4):
                step = self.grid.beside[cell][direction]
                if step != WALL and not self.locked[step] and self.seen_in[step] != self.trip:
                    self.seen_in[step], self.came_from[step], queue[tail] = self.trip, cell, step
                    tail += 1
            head += 1
            if head == tail:
                raise RuntimeError("the blank is shut in")
            cell = queue[head]
        way = []
        while cell != self.blank:
            way.append(cell)
            cell = self.came_from[cell]
        for cell in reversed(way):
            self.slide(cell)

    cdef finish_pair(self, int one, int other, list window):
        """Breadth-first search over where the blank and the two tiles are in the window."""
        start = (self.blank, self.cell_of[one], self.cell_of[other])
        ways, queue = {start: []}, deque([start])
        while queue[0][1:] != (one, other):
            blank, first, second = state = queue.popleft()
            for cell in window:
                if distance(self.grid, cell, blank) == 1:
                    after = (cell, blank if cell == first else first,
                             blank if cell == second else second)
                    if after not in ways:
                        ways[after] = ways[state] + [cell]
                        queue.append(after)
        for cell in ways[queue[0]]:
            self.slide(cell)
