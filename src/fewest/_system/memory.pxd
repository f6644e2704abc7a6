cimport cython

from fewest._system.native cimport NO_LIMIT, i64

cdef enum:
    NOT_LOOKED_UP = -1  # The machine is asked for its default only once a job grows.


@cython.final
cdef class MemoryBudget:
    cdef i64 used, allowed
    cdef int charge(self, i64 size) except -1 nogil
    cpdef i64 limit(self) except -1


@cython.final
@cython.no_gc
cdef class Buffer:
    cdef char* data
    cdef size_t size  # the bytes in use
    cdef size_t capacity
    cdef MemoryBudget budget
    cdef void* reserve(self, size_t capacity) except NULL nogil
    cdef void* resize(self, size_t size) except NULL nogil
    cdef void* zeroed(self, size_t size) except NULL nogil
    cdef void release(self) noexcept nogil


cdef inline i64 known_limit(MemoryBudget budget) noexcept nogil:
    return NO_LIMIT if budget.allowed == NOT_LOOKED_UP else budget.allowed


cdef inline void* append(Buffer buffer, size_t size) except NULL nogil:
    """Room for `size` more bytes at the end. Earlier pointers into the buffer may dangle."""
    if buffer.size + size >= buffer.capacity:
        buffer.reserve(buffer.capacity + buffer.capacity // 2 + size + 256)
    buffer.size += size
    return buffer.data + buffer.size - size


cdef int stop(const char* limit) except -1 nogil
