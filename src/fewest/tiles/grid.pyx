"""The geometry of a board, with Manhattan distance and linear conflicts."""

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
