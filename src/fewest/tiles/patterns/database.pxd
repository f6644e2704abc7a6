cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8, u16, u32, u64
from fewest.tiles.grid cimport Grid
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS, Index

cdef enum:
    MAX_PATTERNS = 8  # in a partition
    PASSED = 16  # sets of cells that a tile can pass, as tables are for up to five columns
    MEMO_SIZE = 1 << 14

cdef struct Slide:  # a move, on the board as a table has it
    u32 cells  # the two that it changes
    u8 source
    u8 first_passed  # of the cells between the two
    u8 way[PASSED]  # by which of those are occupied: see Index.passing

cdef struct Pattern:
    Index index
    const u8* table
    const Slide* slides  # by 4 * the blank's cell + its direction
    u32 homes  # on the board as the table has it
    u32 goal  # the place of its entry
    u32 rank_stride  # in Index.passing
    u8 tile_offset[MAX_PATTERN_CELLS]  # likewise
    u8 symmetry[MAX_PATTERN_CELLS]  # from our cells to the table's

cdef struct Partition:
    u16 patterns[MAX_PATTERNS]
    u8 part_with[MAX_PATTERN_CELLS]  # each tile

cdef struct Entry:  # where a pattern's tiles are, and their distance from home
    u32 occupied
    u16 rank
    u16 value

cdef struct MemoEntry:  # a value that has been worked out before
    u64 key
    int value


@cython.final
cdef class Database:
    cdef Grid grid
    cdef int pattern_count, partition_count, parts  # in each partition
    cdef Pattern* patterns
    cdef Partition* partitions
    cdef Buffer pattern_memory, partition_memory
    cdef list owners
    cdef Entry entry_of(self, const u16* tiles, int number, MemoEntry* memo) except * nogil
    cdef int estimate(self, const u16* tiles, int partition, MemoEntry* memo) except -1 nogil


cdef inline Entry moved(const Pattern* pattern, Entry entry, int tile, int move) noexcept nogil:
    """After one of its tiles slides into the blank; `value` is left. It takes no branch."""
    cdef const Slide* slide = pattern.slides + move
    entry.occupied ^= slide.cells
    entry.rank = pattern.index.passing[
        entry.rank * pattern.rank_stride + pattern.tile_offset[tile]
        + slide.way[(entry.occupied >> slide.first_passed) % PASSED]
    ]
    return entry


cdef inline u32 falls_at(const u8* table, u64 place, u32 value) noexcept nogil:
    """1 if a move to this place lowers the value by one, and 0 if it raises it."""
    return (table[place // 8] >> place % 8 ^ (value + 1) >> 1) & 1
