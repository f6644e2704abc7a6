cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport count_bits, count_bits_by_half, u16, u32, u64

cdef extern from "<stdint.h>":
    const u32 NO_COHORT "UINT32_MAX"

cdef enum:
    MAX_PATTERN_CELLS = 32
    MAX_PATTERN_TILES = 8

cdef struct Cohort:
    u32 region  # the free cells that the blank can reach
    u32 other   # the next cohort with the same occupied cells, or NO_COHORT

cdef struct Index:
    int tiles, half
    u32 orders           # tiles!
    u32 stride           # the bits of a cohort in a table: `orders`, rounded up to whole words
    const u32* low       # by the low `half` of the occupied cells, and by the rest:
    const u32* high      # their sum is the rank of the set
    const Cohort* cohorts
    const u16* shifts    # [from][to][rank]: the rank after a tile moves in the order


@cython.final
cdef class PatternIndex:
    cdef Index index
    cdef readonly u32 count
    cdef const u32* occupied  # for each cohort
    cdef Buffer rank_memory, cohort_memory, occupied_memory, shift_memory


cdef inline u32 rank_of_set(const Index* index, u32 occupied) noexcept nogil:
    return index.low[occupied & ((<u32>1 << index.half) - 1)] + index.high[occupied >> index.half]


cdef inline u32 cohort_in_set(const Index* index, u32 set_rank, int blank) noexcept nogil:
    cdef u32 cohort = set_rank
    while not index.cohorts[cohort].region >> blank & 1:
        cohort = index.cohorts[cohort].other
    return cohort


cdef inline u32 cohort_of(const Index* index, u32 occupied, int blank) noexcept nogil:
    return cohort_in_set(index, rank_of_set(index, occupied), blank)


cdef inline u32 rank_after(const Index* index, u32 occupied, u32 rank, int source,
                           int target) noexcept nogil:
    """When a tile moves between these cells. It takes no branch."""
    cdef u32 others = occupied ^ (<u32>1 << source)
    cdef u64 counts = count_bits_by_half(
        others & (<u32>1 << source) - 1 | <u64>(others & (<u32>1 << target) - 1) << 32
    )
    cdef u32 before = <u32>counts, after = counts >> 32, passes = -<u32>(before != after)
    cdef u32 shifted = index.shifts[(before * index.tiles + after) * index.orders + rank & passes]
    return shifted & passes | rank & ~passes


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
