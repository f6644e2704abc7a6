from fewest._system.memory cimport Meter
from fewest._system.native cimport i64


cdef class Watch:
    cdef readonly Meter meter
    cdef int jobs
    cdef readonly object max_seconds
    cdef public object reporter
    cdef object cancel, progress
    cdef double started, paused, deadline, next_visit, next_report
    cdef unsigned long owner
    cdef i64 halted
    cdef int poll(self) except -1 nogil
    cdef int visit(self) except -1
    cpdef double seconds(self) noexcept
    cpdef void pause(self) noexcept
    cpdef void resume(self) noexcept
