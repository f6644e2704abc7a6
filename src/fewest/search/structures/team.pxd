cimport cython

from fewest._system.native cimport i64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space


@cython.final
cdef class Team:
    cdef Space space
    cdef Limits limits
    cdef object crew
    cdef list copies
    cdef bint has_begun, is_disbanded
    cdef double least_step, next_offer
    cdef int is_due(self, i64 parents, i64 expanded) except -1 nogil
