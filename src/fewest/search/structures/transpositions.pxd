cimport cython

from fewest._system.native cimport i64, u32
from fewest.search.structures.registry cimport StateRegistry

cdef struct Route:  # how a state was reached
    double g
    u32 depth

cdef struct Transposition:
    Route best
    u32 last_pass   # that pushed the state
    bint is_waiting  # in the frontier


@cython.final
cdef class TranspositionTable:
    cdef StateRegistry states
    cdef i64 capacity
    cdef bint cost_matters, depth_matters


cdef inline Transposition* entry_of(TranspositionTable table, u32 id) noexcept nogil:
    return <Transposition*>table.states.records + id


cdef inline bint is_as_good(TranspositionTable table, Route one, Route other) noexcept nogil:
    return ((one.g <= other.g or not table.cost_matters)
            and (one.depth <= other.depth or not table.depth_matters))
