cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space
from fewest.search.structures.registry cimport StateRegistry

cdef struct Level:
    double cost
    u32 end  # the position after its last state


@cython.final
cdef class CostTable:
    cdef readonly Space space
    cdef Limits limits
    cdef StateRegistry reached
    cdef readonly u32 size       # the states of finished costs
    cdef list roots              # the ids of the starts
    cdef readonly i64 most_moves  # on a cheapest path, which bounds the rounding in a cost
    cdef Buffer levels, scratch
    cdef Buffer order            # the id at each position; None if those are the same
    cdef double dearest
    cdef bint has_fractions      # in a file, whose moves the space has not seen

    cdef int add_level(self, double cost, u32 end) except -1 nogil
    cdef int add_state(self, const u64* state) except -1 nogil
    cdef double cost_of(self, u32 id) noexcept nogil  # infinity unless that cost is finished
    cdef u32 id_of(self, object state) except? 0xFFFFFFFF
    cdef object cost_value(self, double cost)
    cdef u32 first_costing_over(self, double cost) noexcept nogil


cdef inline u32 id_at(CostTable table, u32 position) noexcept nogil:
    return position if table.order is None else (<u32*>table.order.data)[position]
