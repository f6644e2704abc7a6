cimport cython

from fewest._system.native cimport i64
from fewest._system.watch cimport Watch


@cython.final
cdef class Limits(Watch):
    cdef readonly i64 max_depth, max_expanded  # NO_LIMIT where there is none
    cdef readonly bint depth_limited
