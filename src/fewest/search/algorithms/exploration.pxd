from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space
from fewest.search.structures.registry cimport StateRegistry


cdef class Explorer:
    cdef Space space
    cdef Limits limits
    cdef StateRegistry reached
    cdef double max_cost
    cdef readonly u32 size  # the states of finished costs; a position is a place in their order
    cdef readonly i64 expanded
    cdef i64 most_moves     # on a cheapest path, which bounds the rounding in a cost
    cdef int until_poll
    cdef Buffer scratch

    cdef int search(self) except -1 nogil
    cdef u32 id_at(self, u32 position) noexcept nogil
    cdef double cost_of(self, u32 id) noexcept nogil  # infinity unless that cost is finished
    cdef u32 id_of(self, object state) except? 0xFFFFFFFF
    cdef u32 first_costing_over(self, double cost) noexcept nogil
