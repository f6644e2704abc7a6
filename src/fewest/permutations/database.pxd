cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8, u32
from fewest.permutations.chain cimport MOST_ITEMS

cdef enum:
    MOST_PIECES = 32  # of a pattern

cdef struct Pattern:
    const u8* depths  # as a Sweep leaves them
    int size
    u8 pieces[MOST_PIECES]
    u32 weights[MOST_PIECES]


@cython.final
cdef class Database:
    cdef list tables
    cdef Buffer memory
    cdef Pattern* patterns
    cdef int count
    cdef u8 digits[MOST_ITEMS]  # each position's place in its orbit


cdef inline u32 index_of(Database database, const Pattern* pattern,
                         const u8* positions) noexcept nogil:
    """`positions` has where each piece is."""
    cdef u32 index = 0
    cdef int place
    for place in range(pattern.size):
        index += pattern.weights[place] * database.digits[positions[pattern.pieces[place]]]
    return index
