cimport cython

from fewest.blocks.bitboard cimport Bits
from fewest.blocks.geometry cimport Geometry
from fewest.blocks.rules cimport MAX_CELLS, MAX_LINES, Rules

cdef enum:
    QUICK_FEATURES = 8
    ALL_FEATURES = 19
    MAX_SHAPES = 48


@cython.final
cdef class Judge:
    cdef Geometry geometry
    cdef Rules rules  # for its lines
    cdef Bits covering[MAX_SHAPES][MAX_CELLS]  # the places from which a shape lies on a cell
    cdef int scarcity_of[MAX_SHAPES]           # the feature that a shape's few places count in
    cdef Bits box_lefts, box_tops              # the cells along those sides of a box
    cdef int lengths[MAX_LINES]
    cdef float quick_weights[QUICK_FEATURES]
    cdef float weights[ALL_FEATURES]
    cdef float quick_risk(self, Bits filled) noexcept nogil
    cdef float risk(self, Bits filled) noexcept nogil
