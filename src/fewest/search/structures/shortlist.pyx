"""The best few of a stream of candidate states, each state once.

Candidates pile up until there are several times too many, and are then sorted and cut. After that,
most newcomers rank behind the last that was kept, and cost one comparison.
"""

cimport cython
from libc.stdlib cimport qsort
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport u64
from fewest.search.space cimport Space, copy_state
from fewest.search.structures.registry cimport StateRegistry, intern

cdef enum:
    SURPLUS = 3  # times as many as are wanted; a sliding tile's layer then needs no early cut


@cython.final
cdef class Shortlist:
    def __init__(self, Space space not None, size_t most):
        self.most, self.width = most, space.width
        self.candidates, self.states = Buffer(space.limits.budget), Buffer(space.limits.budget)
        self.distinct = StateRegistry(space.limits, space.width, 0)

    cdef int offer(self, Candidate candidate, const u64* state) except -1 nogil:
        if self.has_dropped and not ranks_before(&candidate, &self.last):
            return 0
        candidate.place = self.count
        (<Candidate*>append(self.candidates, sizeof(Candidate)))[0] = candidate
        copy_state(<u64*>append(self.states, self.width * sizeof(u64)), state, self.width)
        self.count += 1
        return self.trim() if self.count > SURPLUS * self.most else 0

    cdef int trim(self) except -1 nogil:
        """Leaves the best, in order."""
        cdef Candidate* candidates = <Candidate*>self.candidates.data
        cdef size_t index, kept = 0
        cdef bint is_new
        if self.count == 0:
            return 0
        qsort(candidates, self.count, sizeof(Candidate), compare)
        self.distinct.clear()
        for index in range(self.count):
            intern(self.distinct, state_for(self, candidates + index), &is_new)
            if is_new and kept == self.most:
                self.has_dropped = True
                break
            if is_new:
                candidates[kept] = candidates[index]
                candidates[kept].place = kept
                kept += 1
        self.count, self.last = kept, candidates[kept - 1]
        self.candidates.size = kept * sizeof(Candidate)
        self.states.size = kept * self.width * sizeof(u64)
        memcpy(self.states.data, self.distinct.states, self.states.size)
        return 0

    cdef void clear(self) noexcept nogil:
        self.count = self.candidates.size = self.states.size = 0
        self.has_dropped = False


cdef int compare(const void* one, const void* other) noexcept nogil:
    if ranks_before(<Candidate*>one, <Candidate*>other):
        return -1
    return ranks_before(<Candidate*>other, <Candidate*>one)
