cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u16, u32
from fewest.blocks.bitboard cimport Bits
from fewest.blocks.rules cimport MAX_CELLS, Rules
from fewest.search.limits cimport Limits
from fewest.search.table cimport Table

# A set of lines that holds all diamonds is named by its lines in the board's shorter direction (at
# most 11, so a bit for each). The diamonds that those leave decide the lines that cross them.
ctypedef u16 Target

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
    cdef Bits near[MAX_CELLS]      # the cells that one patch can cover along with this one
    cdef double cheapest[MAX_CELLS]
    cdef double per_cell
    cdef void restrict_to(self, Bits rows, Bits columns, Bits filled) noexcept nogil
    cdef int prepare(self, int cell) except -1 nogil


@cython.final
cdef class Cover:
    cdef Rules rules
    cdef Coverings coverings
    cdef Limits limits
    cdef Table memo
    cdef u32 ceiling
    cdef int until_poll, main_count
    cdef const Bits* main_lines
    cdef Bits crossing[MAX_CELLS]
    cdef int list_targets(self, Bits diamonds, Buffer out) except -1 nogil
    cdef Bits lines_of(self, Target target, Bits diamonds) noexcept nogil
    cdef double cost(self, Bits holes, double budget) except -1 nogil
