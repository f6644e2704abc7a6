cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport count_bits, u16, u32, u64

cdef extern from "<stdint.h>":
    const u32 NO_COHORT "UINT32_MAX"

cdef enum:
    MAX_PATTERN_CELLS = 32

cdef struct Cohort:
    u32 region  # the free cells that the blank can reach
    u32 other   # the next cohort with the same occupied cells, or NO_COHORT

cdef struct Index:
    int tiles, half
    u32 low_half
    u32 orders           # tiles!
    u32 stride           # the bits of a rank in a table: the cohorts, rounded up to whole words
    u32 ways             # for a tile to move in the order: past up to `columns` - 1, back or on
    const u32* low       # by the low `half` of the occupied cells, and by the rest:
    const u32* high      # their sum is the rank of the set
    const Cohort* cohorts
    const u16* shifts    # [from][to][rank]: the rank after a tile moves in the order
    const u16* passing   # the same by [rank][tile][ways // 2 + to - from]


@cython.final
cdef class PatternIndex:
    cdef Index index
    cdef readonly u32 count
    cdef const u32* occupied  # for each cohort
    cdef Buffer rank_memory, cohort_memory, occupied_memory, shift_memory, passing_memory


cdef inline u32 rank_of_set(const Index* index, u32 occupied) noexcept nogil:
    return index.low[occupied & index.low_half] + index.high[occupied >> index.half]


cdef inline u32 cohort_in_set(const Index* index, u32 set_rank, int blank) noexcept nogil:
    cdef u32 cohort = set_rank
    while not index.cohorts[cohort].region >> blank & 1:
        cohort = index.cohorts[cohort].other
    return cohort


cdef inline u32 cohort_of(const Index* index, u32 occupied, int blank) noexcept nogil:
    return cohort_in_set(index, rank_of_set(index, occupied), blank)


cdef inline u64 place_of(const Index* index, u32 cohort, u32 rank) noexcept nogil:
    return <u64>rank * index.stride + cohort


cdef inline const u16* shift_for(const Index* index, u32 occupied, int source,
                                 int target) noexcept nogil:
    """The table of ranks for a tile's move between these cells; NULL if it passes no other."""
    cdef u32 others = occupied ^ (<u32>1 << source)
    if others & ((<u32>1 << source) - 1 ^ (<u32>1 << target) - 1) == 0:
        return NULL
    return index.shifts + index.orders * (
        index.tiles * count_bits(others & (<u32>1 << source) - 1)
        + count_bits(others & (<u32>1 << target) - 1)
    )
