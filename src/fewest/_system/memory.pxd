cimport cython

from fewest._system.native cimport i64


@cython.final
cdef class Meter:
    cdef i64 used
    cdef i64 allowed  # negative until the default has been looked up
    cdef int charge(self, i64 size) except -1 nogil
    cpdef i64 budget(self) except -1


@cython.final
@cython.no_gc
cdef class Buffer:
    cdef char* data
    cdef size_t size  # the bytes in use
    cdef size_t capacity
    cdef Meter meter
    cdef void* reserve(self, size_t capacity) except NULL nogil
    cdef void* resize(self, size_t size) except NULL nogil
    cdef void* zeroed(self, size_t size) except NULL nogil
    cdef void release(self) noexcept nogil


cdef inline void* append(Buffer buffer, size_t size) except NULL nogil:
    """Room for `size` more bytes at the end. Earlier pointers into the buffer may dangle."""
    if buffer.size + size >= buffer.capacity:
        buffer.reserve(buffer.capacity + buffer.capacity // 2 + size + 256)
    buffer.size += size
    return buffer.data + buffer.size - size


cdef int stop(const char* limit) except -1 nogil
