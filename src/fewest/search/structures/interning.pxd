cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport UINT32_MAX, u32

cdef enum:
    FREE = 0

cdef struct Slot:
    u32 code    # of the state's hash
    u32 number  # plus one, or FREE


@cython.final
cdef class Interner:
    cdef list states
    cdef Buffer codes, slots
    cdef size_t mask
    cdef u32 number_of(self, object state) except? UINT32_MAX
    cdef object find(self, object state)
    cdef int forget_from(self, Py_ssize_t first) except -1
