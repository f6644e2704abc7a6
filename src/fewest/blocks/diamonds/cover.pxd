cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32
from fewest.search.structures.bitboard cimport Bits
from fewest.blocks.diamonds.coverings cimport Coverings
from fewest.blocks.rules cimport MAX_CELLS, Rules
from fewest.search.limits cimport Limits
from fewest.search.structures.registry cimport StateRegistry

# A set of lines that holds all diamonds is named by its lines in the board's shorter direction (at
# most 11, so a bit for each), and by its boxes. The diamonds that those leave decide the lines that
# cross them.
ctypedef u32 Target

cdef enum:
    FIRST_BOX = 16  # its bit


@cython.final
cdef class Cover:
    cdef Rules rules
    cdef Coverings coverings
    cdef Limits limits
    cdef StateRegistry memo
    cdef u32 ceiling
    cdef i64 branchings  # so far: the measure of its work
    cdef int main_count, box_count
    cdef const Bits* boxes
    cdef const Bits* main_lines
    cdef Bits crossing[MAX_CELLS]
    cdef int list_targets(self, Bits diamonds, Buffer out) except -1 nogil
    cdef Bits lines_of(self, Target target, Bits diamonds) noexcept nogil
    cdef double cost(self, Bits holes, double budget) except -1 nogil
