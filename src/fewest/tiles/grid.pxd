# The geometry of a board, and the heuristics that need no tables. Here a tile is named for the
# cell where it belongs, so the blank is the tile `blank_home`.

cimport cython

from fewest._system.native cimport u8, u16

cdef enum:
    MAX_SIDE = 40
    MAX_CELLS = MAX_SIDE * MAX_SIDE
    WALL = 0xFFFF


@cython.final
cdef class Grid:
    cdef int rows, columns, cells, blank_home
    cdef u8 row[MAX_CELLS]
    cdef u8 column[MAX_CELLS]
    cdef u16 beside[MAX_CELLS][4]  # the cells above, left, right and below; or WALL
    cdef int manhattan(self, const u16* tiles) noexcept nogil
    cdef int conflicts(self, const u16* tiles) noexcept nogil


cdef inline int distance(Grid grid, int one, int other) noexcept nogil:
    cdef int down = grid.row[one] - grid.row[other], across = grid.column[one] - grid.column[other]
    return max(down, -down) + max(across, -across)


cdef inline int must_leave(Grid grid, const u16* tiles, int line, bint is_row) noexcept nogil:
    """Of the tiles that are in their home line, the fewest that must leave it to let the others
    pass: all but a longest rising subsequence."""
    cdef u16 ends[MAX_SIDE]  # the least tile that ends a rising subsequence of each length
    cdef const u8* line_of = &grid.row[0] if is_row else &grid.column[0]
    cdef int cell = line * grid.columns if is_row else line
    cdef int at_home = 0, longest = 0, length
    cdef u16 tile
    for _ in range(grid.columns if is_row else grid.rows):
        tile = tiles[cell]
        cell += 1 if is_row else grid.columns
        if line_of[tile] == line and tile != grid.blank_home:
            at_home += 1
            length = longest
            while length > 0 and ends[length - 1] > tile:
                length -= 1
            ends[length] = tile
            longest += length == longest
    return at_home - longest


cdef enum:
    ANY = 0xFFFF  # as in goals.py


@cython.final
cdef class Targets:
    cdef Grid grid
    cdef bint multi_tile, is_partial
    cdef u16 group[MAX_CELLS]  # of a cell, and so of the tile that is named for it
    cdef bint has_one_home[MAX_CELLS]
    # Axis 0 runs along a row, and axis 1 along a column.
    cdef int length[2]  # of a line
    cdef u8 steps[2][MAX_CELLS][MAX_SIDE]  # that a tile must take, from each place in a line
    cdef bint are_met(self, const u16* tiles) noexcept nogil
    cdef int steps_along(self, const u16* tiles, int axis) noexcept nogil
    cdef int moves_for(self, int across, int down) noexcept nogil


cdef inline int place_in_line(Grid grid, int cell, int axis) noexcept nogil:
    return grid.row[cell] if axis else grid.column[cell]
