cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32, u64
from fewest.search.structures.registry cimport StateRegistry

cdef struct Candidate:  # The first three fields rank it, in this order.
    double f, h
    u64 order  # unique, and the same on any thread
    double g
    u32 parent
    u32 place  # of its state


@cython.final
cdef class Shortlist:
    cdef size_t most, count
    cdef int width
    cdef Buffer candidates, states
    cdef StateRegistry distinct
    cdef bint has_dropped
    cdef Candidate last  # once it has dropped any: a candidate must rank before this one
    cdef char gap[64]    # from another thread's
    cdef int offer(self, Candidate candidate, const u64* state) except -1 nogil
    cdef int trim(self) except -1 nogil
    cdef void clear(self) noexcept nogil


cdef inline bint ranks_before(const Candidate* one, const Candidate* other) noexcept nogil:
    if one.f != other.f:
        return one.f < other.f
    return one.h < other.h if one.h != other.h else one.order < other.order


cdef inline const Candidate* candidate_at(Shortlist shortlist, size_t index) noexcept nogil:
    return <Candidate*>shortlist.candidates.data + index


cdef inline const u64* state_for(Shortlist shortlist, const Candidate* candidate) noexcept nogil:
    return <u64*>shortlist.states.data + <size_t>candidate.place * shortlist.width
