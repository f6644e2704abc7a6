cimport cython

from fewest._system.native cimport i64
from fewest._system.monitor cimport Monitor


@cython.final
cdef class Limits(Monitor):
    cdef readonly i64 max_depth, max_expanded  # NO_LIMIT where there is none
    cdef readonly bint depth_limited
