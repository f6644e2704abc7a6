cimport cython

from fewest._system.native cimport u8, u16, u32, u64
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS, Index, cohort_of, shift_for
from fewest.tiles.grid cimport Grid

cdef enum:
    MAX_PATTERNS = 8

cdef struct Pattern:
    Index index
    u32 homes
    const u8* table

cdef struct Entry:  # where a pattern's tiles are, and their distance from home
    u32 occupied
    u16 rank
    u16 value

cdef struct MemoEntry:  # a value that `evaluate` has worked out before
    u64 key
    int value


@cython.final
cdef class Database:
    cdef Grid grid
    cdef int count
    cdef int views  # 2 where the board's reflection in its diagonal has the same goal
    cdef Pattern patterns[MAX_PATTERNS]
    cdef u8 reflected[2][MAX_PATTERN_CELLS]   # a cell, in each view
    cdef u8 pattern_of[2][MAX_PATTERN_CELLS]  # a tile's, in each view
    cdef list owners
    cdef int evaluate(self, const u16* tiles, int view, Entry* entries,
                      MemoEntry* memo) except -1 nogil


cdef enum:
    MEMO_SIZE = 1 << 14


cdef inline u64 slide(const Pattern* pattern, Entry* entry, int source, int target) noexcept nogil:
    """Moves a tile into the blank. Gives the place of the entry's new bit; `value` is left."""
    cdef const u16* shift = shift_for(&pattern.index, entry.occupied, source, target)
    if shift != NULL:
        entry.rank = shift[entry.rank]
    entry.occupied ^= <u32>1 << source | <u32>1 << target
    cdef u64 cohort = cohort_of(&pattern.index, entry.occupied, source)
    return cohort * pattern.index.stride + entry.rank


cdef inline int change_at(const Pattern* pattern, u64 place, int value) noexcept nogil:
    """+1 or -1: what a move that leads to this place does to the value."""
    return 1 - 2 * ((pattern.table[place // 8] >> place % 8 ^ (value + 1) >> 1) & 1)
