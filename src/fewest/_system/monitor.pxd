from fewest._system.memory cimport MemoryBudget
from fewest._system.native cimport i64


cdef class Monitor:
    cdef readonly MemoryBudget budget
    cdef int jobs
    cdef readonly object max_seconds
    cdef public object reporter, adviser
    cdef object cancel, progress
    cdef double started, paused_at, deadline, next_visit, next_report
    cdef bint is_paused
    cdef bint has_raised  # in a visit, which may not happen again: a signal, or a progress function
    cdef double reporting_since  # infinity unless the caller's progress function is running
    cdef unsigned long owner
    cdef i64 halted
    cdef int poll(self) except -1 nogil
    cdef int visit(self) except -1
    cpdef double seconds(self) noexcept
    cpdef void pause(self) noexcept
    cpdef void resume(self) noexcept
