"""A board's edges, and shapes as the shifts that find all their places at once."""

cimport cython

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport u8
from fewest.search.structures.bitboard cimport Bits, either, no_bits, one_bit, without


@cython.final
cdef class Geometry:
    """Shapes that are larger than the board are left out."""

    def __init__(self, int rows, int columns, shapes):
        self.rows, self.columns, self.down = rows, columns, columns if rows > 1 else 0
        self.board = rectangle(columns, 0, 0, rows, columns)
        self.rim = without(self.board, rectangle(columns, 1, 1, rows - 1, columns - 1))
        self.has_left = rectangle(columns, 0, 1, rows, columns)
        self.has_right = rectangle(columns, 0, 0, rows, columns - 1)
        self.shapes, self.offsets = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        for shape in shapes:
            if len(shape) <= rows and len(shape[0]) <= columns:
                (<Shape*>append(self.shapes, sizeof(Shape)))[0] = Shape(
                    anchors=rectangle(columns, 0, 0, rows - len(shape) + 1,
                                      columns - len(shape[0]) + 1),
                    first_offset=self.offsets.size, size="".join(shape).count("#"),
                )
                for row, marks in enumerate(shape):
                    for column, mark in enumerate(marks):
                        if mark == "#":
                            (<u8*>append(self.offsets, 1))[0] = row * columns + column
                            self.all_offsets = either(self.all_offsets,
                                                      one_bit(row * columns + column))
                self.shape_count += 1


cdef Bits rectangle(int columns, int top, int left, int bottom, int right) noexcept:
    cdef Bits cells = no_bits()
    cdef int row, column
    for row in range(top, bottom):
        for column in range(left, right):
            cells = either(cells, one_bit(row * columns + column))
    return cells
