from fewest.blocks.clears cimport Clear, ClearSearch, Play
from fewest.search.structures.registry cimport StateRegistry


cdef class TrayClears(ClearSearch):
    cdef StateRegistry seen
    cdef int is_new_board(self, const Play* play) except -1 nogil
    cdef int cells_in_the_end(self, const Play* play) noexcept nogil
    cdef int cost_without_clears(self, const Play* play) noexcept nogil
    cdef bint may_clear(self, const Play* play) noexcept nogil
