from fewest._system.memory cimport Buffer
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, u16

cdef enum:
    DEEPEST = 254

cdef struct Neighbor:  # of a whole block, by one move
    i64 block
    const u16* places


cdef class Sweep:
    cdef Monitor monitor
    cdef readonly Buffer depths  # one more than each state's depth, or 0
    cdef Buffer touched, rows
    cdef i64 blocks
    cdef int block_size, moves
    cdef readonly int depth      # of the frontier

    cdef void add_root(self, i64 index) noexcept nogil
    cdef void find_neighbors(self, i64 block, Neighbor* neighbors) noexcept nogil
