"""The geometry of a board, with Manhattan distance and linear conflicts, and where a variant
lets each tile end."""

cimport cython

from fewest._system.native cimport u16


@cython.final
cdef class Grid:
    def __init__(self, int rows, int columns, int blank_home):
        cdef int cell, row, column
        self.rows, self.columns, self.cells = rows, columns, rows * columns
        self.blank_home = blank_home
        for cell in range(self.cells):
            row, column = cell // columns, cell % columns
            self.row[cell], self.column[cell] = row, column
            self.beside[cell][0] = cell - columns if row > 0 else WALL
            self.beside[cell][1] = cell - 1 if column > 0 else WALL
            self.beside[cell][2] = cell + 1 if column < columns - 1 else WALL
            self.beside[cell][3] = cell + columns if row < rows - 1 else WALL

    cdef int manhattan(self, const u16* tiles) noexcept nogil:
        cdef int cell, total = 0
        for cell in range(self.cells):
            if tiles[cell] != self.blank_home:
                total += distance(self, cell, tiles[cell])
        return total

    cdef int conflicts(self, const u16* tiles) noexcept nogil:
        """Each tile that must leave its line costs two moves more than its Manhattan distance."""
        cdef int line, total = 0
        for line in range(self.rows):
            total += must_leave(self, tiles, line, True)
        for line in range(self.columns):
            total += must_leave(self, tiles, line, False)
        return total

    def least_moves(self, board):
        """Manhattan distance with linear conflicts."""
        cdef u16 tiles[MAX_CELLS]
        for cell in range(self.cells):
            tiles[cell] = board[cell]
        return self.manhattan(tiles) + 2 * self.conflicts(tiles)


@cython.final
cdef class Targets:
    def __init__(self, Grid grid, variant):
        cdef int axis, cell, place, line
        self.grid, self.multi_tile = grid, variant.multi_tile
        self.is_partial = variant.groups is not None
        self.length[0], self.length[1] = grid.columns, grid.rows
        members = {}
        for cell, group in enumerate(variant.groups or range(grid.cells)):
            self.group[cell] = group
            members.setdefault(group, []).append(cell)
        for cells in members.values():
            for axis in range(2):
                lines = set()
                for cell in cells:
                    lines.add(place_in_line(grid, cell, axis))
                for place in range(self.length[axis]):
                    least = min([abs(place - line) for line in lines])
                    for cell in cells:
                        self.steps[axis][cell][place] = 0 if cell == grid.blank_home else least
                        self.has_one_home[cell] = len(cells) == 1

    cdef bint are_met(self, const u16* tiles) noexcept nogil:
        cdef int cell
        for cell in range(self.grid.cells):
            if self.group[tiles[cell]] != self.group[cell]:
                return False
        return True

    cdef int steps_along(self, const u16* tiles, int axis) noexcept nogil:
        cdef int cell, total = 0
        for cell in range(self.grid.cells):
            total += self.steps[axis][tiles[cell]][place_in_line(self.grid, cell, axis)]
        return total

    cdef int moves_for(self, int across, int down) noexcept nogil:
        """The fewest moves that can take the tiles so many steps. A multi-tile move takes all but
        one cell of a line, and a shortest solution never makes two in a row along one axis."""
        if not self.multi_tile:
            return across + down
        across = (across + self.length[0] - 2) // (self.length[0] - 1)
        down = (down + self.length[1] - 2) // (self.length[1] - 1)
        return max(across + down, 2 * max(across, down) - 1)

    def least_moves(self, board):
        """Returns a lower bound, which is 0 only if the board meets the goal."""
        cdef u16 tiles[MAX_CELLS]
        for cell in range(self.grid.cells):
            tiles[cell] = board[cell]
        if self.are_met(tiles):
            return 0
        return max(1, self.moves_for(self.steps_along(tiles, 0), self.steps_along(tiles, 1)))
