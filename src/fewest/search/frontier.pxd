cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32
from fewest.search.table cimport Node

cdef struct Entry:
    double priority
    double tie      # among equal priorities, the higher goes first
    u32 node

cdef enum:
    RECENT = 256


@cython.final
cdef class Frontier:
    cdef Entry* heap
    cdef size_t size
    cdef Buffer memory
    cdef Entry recent[RECENT]
    cdef int push(self, Node* nodes, u32 node, double priority, double tie) except -1 nogil
    cdef u32 pop(self, Node* nodes) noexcept nogil  # size must not be 0
