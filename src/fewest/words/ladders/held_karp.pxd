cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i32, u32, u64
from fewest._system.monitor cimport Monitor
from fewest.words.ladders.view cimport GraphView

cdef enum:
    MAX_STOPS = 21  # the required words, and the end


@cython.final
cdef class HeldKarp:
    cdef int required
    cdef u32 stops[MAX_STOPS]
    cdef Buffer memory
    cdef i32* table
    cdef int tabulate(self, const i32* legs, Monitor monitor) except -1 nogil
    cdef i32 remaining(self, const i32* to_stop, u32 pending) noexcept nogil


@cython.final
cdef class DistanceOracle:
    cdef readonly object unreached
    cdef GraphView view
    cdef HeldKarp held_karp
    cdef list memory
    cdef const i32* from_stop[MAX_STOPS]
    cdef i32 moves_left(self, u32 word, u32 pending) noexcept nogil
    cdef int find_steps(self, u64 node, Buffer out) except -1 nogil


cdef inline u32 after_visiting(HeldKarp held_karp, u32 word, u32 pending) noexcept nogil:
    cdef int index
    for index in range(held_karp.required):
        if held_karp.stops[index] == word:
            return pending & ~(<u32>1 << index)
    return pending
