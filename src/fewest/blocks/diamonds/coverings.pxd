cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32
from fewest.search.structures.bitboard cimport Bits
from fewest.blocks.rules cimport MAX_CELLS, Rules

cdef struct Patch:
    Bits cells
    double cost


@cython.final
cdef class Coverings:
    cdef Rules rules
    cdef Buffer memory
    cdef Bits prepared             # the cells for which the arrays below are filled in
    cdef Bits usable, walls        # where a patch counts, and where it cannot lie
    cdef Bits barred[MAX_CELLS]    # what a patch does not cover if it lies on this cell
    cdef Bits barring              # the cells that bar anything
    cdef u32 starts[MAX_CELLS]
    cdef u32 ends[MAX_CELLS]
    cdef Bits reach[MAX_CELLS]     # the cells that one patch can cover along with this one
    cdef double cheapest[MAX_CELLS]
    cdef double per_cell
    cdef void restrict_to(self, Bits rows, Bits columns, Bits filled) noexcept nogil
    cdef int prepare(self, int cell) except -1 nogil
