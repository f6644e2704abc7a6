cimport cython

from fewest._system.native cimport u64
from fewest.search.structures.bitboard cimport Bits
from fewest.blocks.geometry cimport Geometry
from fewest.blocks.rules cimport MAX_CELLS, MAX_LINES, Rules

cdef extern from "network.h" nogil:
    enum:
        FIRST_UNITS
        SECOND_UNITS

    ctypedef struct Inputs:
        int count
        int* places
        float* values

    ctypedef struct Network:
        pass

    void add_input(Inputs* inputs, int place, float value)
    float output_of(const Network* network, const Inputs* inputs)

cdef enum:
    QUICK_FEATURES = 8
    ALL_FEATURES = 19
    MAX_SHAPES = 48

cdef struct Sight:  # what is seen of a board
    float features[ALL_FEATURES]
    float scarcities[MAX_SHAPES]  # from 1 for a shape that fits nowhere, down towards 0
    u64 clearing                  # a bit for each shape that could complete a line at once


@cython.final
cdef class Judge:
    cdef Geometry geometry
    cdef Rules rules  # for its lines
    cdef Bits covering[MAX_CELLS][MAX_SHAPES]  # the places from which a shape lies on a cell
    cdef u64 spanning[MAX_CELLS][MAX_CELLS]    # a bit for each shape that can lie on both cells
    cdef int scarcity_of[MAX_SHAPES]           # the feature that a shape's few places count in
    cdef Bits box_lefts, box_tops              # the cells along those sides of a box
    cdef int lengths[MAX_LINES]
    cdef float quick_weights[QUICK_FEATURES]
    cdef float weights[ALL_FEATURES]
    cdef float quick_offset, offset  # make each sum the logarithm of a danger
    cdef float[::1] network_memory
    cdef const Network* network      # NULL where the features alone judge
    cdef readonly int input_count
    cdef readonly double alarm       # the danger above which it pays to look ahead
    cdef float quick_risk(self, Bits filled) noexcept nogil
    cdef float risk(self, Bits filled) noexcept nogil
