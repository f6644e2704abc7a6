cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, u8

cdef enum:
    MOST_ITEMS = 256


@cython.final
cdef class StabilizerChain:
    cdef int size, levels
    cdef int full_from                      # each orbit from this level on is as large as can be
    cdef u8 base[MOST_ITEMS]
    cdef int orbit_sizes[MOST_ITEMS]
    cdef int most[MOST_ITEMS]
    cdef short places[MOST_ITEMS][MOST_ITEMS]  # of each point in each level's orbit, or -1
    cdef Buffer elements, inverses
    cdef list generators

    cdef int clear(self) except -1
    cdef int fill_from(self, list samples) except -1
    cdef int add(self, int level, const u8* element, Monitor monitor) except -1
    cdef void add_point(self, int level, const u8* element) noexcept


cdef inline u8* element_at(StabilizerChain chain, Buffer store, int level,
                           int place) noexcept nogil:
    return <u8*>store.data + (<size_t>level * chain.size + place) * chain.size


cdef inline i64 sift(StabilizerChain chain, u8* images, int first, int end) noexcept nogil:
    """`images` has an element's image of each base point. This divides it by its factors from these
    levels, and returns their rank, which means nothing if it overflows. It is -1 if one is absent.
    """
    cdef int level, later, place, levels = chain.levels
    cdef const u8* inverse
    cdef unsigned long long rank = 0
    for level in range(first, end):
        place = chain.places[level][images[level]]
        if place < 0:
            return -1
        rank = rank * chain.orbit_sizes[level] + place
        inverse = element_at(chain, chain.inverses, level, place)
        for later in range(level + 1, levels):
            images[later] = inverse[images[later]]
    return rank << 1 >> 1


cdef inline void apply_rank(StabilizerChain chain, i64 rank, int first, int end, u8* points,
                            int count) noexcept nogil:
    """Maps some points by the product of the factors that have this rank in these levels."""
    cdef int level, index
    cdef const u8* element
    for level in reversed(range(first, end)):
        element = element_at(chain, chain.elements, level, rank % chain.orbit_sizes[level])
        rank //= chain.orbit_sizes[level]
        for index in range(count):
            points[index] = element[points[index]]
