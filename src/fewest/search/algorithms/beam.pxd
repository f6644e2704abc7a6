cimport cython

from fewest._system.native cimport i64, u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm
from fewest.search.structures.registry cimport StateRegistry
from fewest.search.structures.shortlist cimport Shortlist
from fewest.search.structures.team cimport Team


@cython.final
cdef class Beam(Algorithm):
    cdef size_t most          # states in a layer
    cdef double upper_bound   # a state through which no solution costs less is pruned
    cdef StateRegistry reached
    cdef u32 head             # the next node to expand; the layer ends with the registry
    cdef u32 goal             # its node, or NO_ID
    cdef u64 mark             # of the space, before the layer was expanded
    cdef bint has_dropped
    cdef Shortlist shortlist
    cdef list helpers_lists   # a Shortlist for each thread
    cdef Team team            # None while it is stepped through
    cdef i64 next_parent      # for the threads
