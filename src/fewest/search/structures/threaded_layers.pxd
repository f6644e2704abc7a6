cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32
from fewest.search.structures.layers cimport Layers
from fewest.search.structures.team cimport Team

cdef struct Round:
    u32 first, end  # the parents
    u32 block_size
    u32 room        # for each thread's claims
    size_t claim_size
    char gap[64]    # All threads write the following, so those have a cache line to themselves.
    i64 blocks_taken, is_full, has_failed
    char other_gap[64]


@cython.final
cdef class ThreadedLayers(Layers):
    cdef Team team
    cdef Round round
    cdef Buffer claims, blocks
    cdef int join(self, Team team) except -1
