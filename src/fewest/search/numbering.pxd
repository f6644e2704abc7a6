cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport NONE, u32

cdef struct Slot:
    u32 code    # of the state's hash
    u32 number  # plus one; 0 is a free slot


@cython.final
cdef class Numbering:
    cdef list states
    cdef Buffer codes, slots
    cdef size_t mask
    cdef u32 number_of(self, object state) except? NONE
    cdef int forget_from(self, Py_ssize_t first) except -1
