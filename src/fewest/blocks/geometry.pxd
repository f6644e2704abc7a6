# What can be seen of all the cells of a board at once, by shifting it.

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8
from fewest.search.structures.bitboard cimport (
    Bits, both, either, first_of, is_empty, no_bits, one_bit, shifted_down, shifted_up, without
)

cdef struct Shape:
    Bits anchors  # where its top left may lie
    int first_offset, size


@cython.final
cdef class Geometry:
    cdef int rows, columns, down, shape_count
    cdef Bits board, rim, has_left, has_right, all_offsets
    cdef Buffer shapes, offsets


# Each gives the cells whose neighbour on that side is one of these.

cdef inline Bits with_left_in(Geometry geometry, Bits cells) noexcept nogil:
    return both(shifted_up(cells, 1), geometry.has_left)


cdef inline Bits with_right_in(Geometry geometry, Bits cells) noexcept nogil:
    return both(shifted_down(cells, 1), geometry.has_right)


cdef inline Bits with_above_in(Geometry geometry, Bits cells) noexcept nogil:
    return shifted_up(cells, geometry.down) if geometry.down else no_bits()


cdef inline Bits with_below_in(Geometry geometry, Bits cells) noexcept nogil:
    return shifted_down(cells, geometry.down) if geometry.down else no_bits()


cdef inline Bits places_for(Geometry geometry, int number, Bits empty) noexcept nogil:
    """Where a shape's top left can lie."""
    cdef Shape shape = (<Shape*>geometry.shapes.data)[number]
    cdef const u8* offsets = <u8*>geometry.offsets.data + shape.first_offset
    cdef int index
    for index in range(shape.size):
        shape.anchors = both(shape.anchors, shifted_down(empty, offsets[index]))
    return shape.anchors


cdef inline void places_for_all(Geometry geometry, Bits empty, Bits* places) noexcept nogil:
    """The same for every shape. Shapes have most of their shifts in common."""
    cdef Bits shifted[128]
    cdef Bits found, offsets = geometry.all_offsets
    cdef const Shape* shape
    cdef int number, index
    while not is_empty(offsets):
        index = first_of(offsets)
        shifted[index], offsets = shifted_down(empty, index), without(offsets, one_bit(index))
    for number in range(geometry.shape_count):
        shape = <Shape*>geometry.shapes.data + number
        found = shape.anchors
        for index in range(shape.first_offset, shape.first_offset + shape.size):
            found = both(found, shifted[(<u8*>geometry.offsets.data)[index]])
        places[number] = found


cdef inline Bits places_over(Geometry geometry, int number, int cell) noexcept nogil:
    """Those from which a shape lies on a cell."""
    cdef Shape shape = (<Shape*>geometry.shapes.data)[number]
    cdef Bits places = no_bits()
    cdef int index
    for index in range(shape.first_offset, shape.first_offset + shape.size):
        places = either(places, shifted_down(one_bit(cell), (<u8*>geometry.offsets.data)[index]))
    return both(places, shape.anchors)


cdef inline Bits fillable(Geometry geometry, Bits empty) noexcept nogil:
    """The cells on which some shape can lie."""
    cdef Bits cells = no_bits(), places
    cdef const Shape* shape
    cdef int number, index
    for number in range(geometry.shape_count):
        shape, places = <Shape*>geometry.shapes.data + number, places_for(geometry, number, empty)
        for index in range(shape.first_offset, shape.first_offset + shape.size):
            cells = either(cells, shifted_up(places, (<u8*>geometry.offsets.data)[index]))
    return cells
