"""The index of a pattern database (after Clausecker and Reinefeld, 2019).

An entry is a cohort and a rank. The cohort is the set of cells that the pattern's tiles occupy,
and the region of free cells that holds the blank. The rank is that of the tiles' order, as they
are read row by row. A sideways move keeps the order; a vertical one carries a tile past a few
others, and a table gives the new rank.

The largest region of each set has the set's own rank for its cohort number, so most look-ups need
no further step. The index depends only on the board and the number of tiles.

A table has a row for each rank. Most moves keep the rank, so a search stays within few pages.
"""

cimport cython

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport count_bits, lowest_bit, u16, u32, u64

from math import comb, factorial


@cython.final
cdef class PatternIndex:
    def __init__(self, int rows, int columns, int tiles):
        cdef MemoryBudget budget = MemoryBudget()
        cdef u32 sets = comb(rows * columns, tiles)
        self.rank_memory, self.cohort_memory = Buffer(budget), Buffer(budget)
        self.occupied_memory, self.shift_memory = Buffer(budget), Buffer(budget)
        self.passing_memory = Buffer(budget)
        self.index.tiles, self.index.orders = tiles, factorial(tiles)
        self.index.ways = 2 * columns - 1
        with nogil:
            rank_sets(self, rows * columns)
            find_regions(self, rows, columns, sets)
            fill_shifts(self, columns)
            fill_passing(self)
        self.index.stride = (self.count + 63) // 64 * 64

    @property
    def table_size(self):
        return <u64>self.index.orders * self.index.stride // 8


cdef int rank_sets(PatternIndex self, int cells) except -1 nogil:
    """Sets are ranked by their value as numbers."""
    cdef int half = cells // 2, lacking
    cdef u32 bits, before = 0
    cdef u32 with_size[MAX_PATTERN_CELLS + 1]
    cdef u32* low = <u32*>self.rank_memory.resize(sizeof(u32) * ((1 << half) + (1 << cells - half)))
    cdef u32* high = low + (1 << half)
    for lacking in range(MAX_PATTERN_CELLS + 1):
        with_size[lacking] = 0
    for bits in range(<u32>1 << half):
        low[bits] = with_size[count_bits(bits)]
        with_size[count_bits(bits)] += 1
    for bits in range(<u32>1 << cells - half):
        high[bits] = before
        lacking = self.index.tiles - count_bits(bits)
        before += with_size[lacking] if lacking >= 0 else 0
    self.index.half, self.index.low_half = half, (1 << half) - 1
    self.index.low, self.index.high = low, high
    return 0


cdef int find_regions(PatternIndex self, int rows, int columns, u32 sets) except -1 nogil:
    cdef u64 board = (<u64>1 << rows * columns) - 1, left_edge = board // ((1 << columns) - 1)
    cdef u64 occupied = (1 << self.index.tiles) - 1, free, region, grown, lowest
    cdef u32 rank
    cdef Cohort* first
    cdef Cohort* extra
    self.cohort_memory.resize(sets * sizeof(Cohort))
    self.occupied_memory.resize(sets * sizeof(u32))
    self.count = sets
    for rank in range(sets):
        (<u32*>self.occupied_memory.data)[rank] = occupied
        (<Cohort*>self.cohort_memory.data)[rank] = Cohort(region=0, other=NO_COHORT)
        free = board & ~occupied
        while free:
            region, grown = 0, free & -free
            while grown != region:
                region = grown
                grown = free & (region | region << columns | region >> columns
                                | (region << 1 & ~left_edge) | (region & ~left_edge) >> 1)
            free &= ~region
            first = <Cohort*>self.cohort_memory.data + rank
            if count_bits(region) > count_bits(first.region):
                first.region, region = region, first.region
            if region:
                extra = <Cohort*>append(self.cohort_memory, sizeof(Cohort))
                first = <Cohort*>self.cohort_memory.data + rank
                extra.region, extra.other, first.other = region, first.other, self.count
                (<u32*>append(self.occupied_memory, sizeof(u32)))[0] = occupied
                self.count += 1
        lowest = occupied & -occupied  # Gosper's step to the next set of this size
        occupied = (occupied + lowest) | ((occupied + lowest) ^ occupied) // lowest >> 2
    self.index.cohorts = <Cohort*>self.cohort_memory.data
    self.occupied = <u32*>self.occupied_memory.data
    return 0


cdef int fill_shifts(PatternIndex self, int columns) except -1 nogil:
    """A rank's digits (its Lehmer code) count the later tiles that are smaller. Swapping two
    neighbors changes only their two digits, and a longer shift is a series of such swaps."""
    cdef int tiles = self.index.tiles, source, target, reach, step
    cdef u32 orders = self.index.orders, rank, weight = orders, left, right, rest, size
    cdef u16* shifts = <u16*>self.shift_memory.zeroed(sizeof(u16) * tiles * tiles * orders)
    for source in range(tiles - 1):
        size = tiles - source
        weight //= size  # of the left digit
        for rank in range(orders):
            left, right = rank // weight % size, rank % weight // (weight // (size - 1))
            rest = rank - left * weight - right * (weight // (size - 1))
            left, right = right + (left <= right), left - (left > right)
            shifts[(source * tiles + source + 1) * orders + rank] = (
                rest + left * weight + right * (weight // (size - 1))
            )
            shifts[((source + 1) * tiles + source) * orders + rank] = (
                shifts[(source * tiles + source + 1) * orders + rank]
            )
    for reach in range(2, columns):
        for source in range(tiles):
            for step in range(-1, 2, 2):
                target = source + step * reach
                if 0 <= target < tiles:
                    compose(shifts + (source * tiles + target) * orders,
                            shifts + (source * tiles + target - step) * orders,
                            shifts + ((target - step) * tiles + target) * orders, orders)
    self.index.shifts = shifts
    return 0


cdef void compose(u16* both, const u16* first, const u16* second, u32 orders) noexcept nogil:
    cdef u32 rank
    for rank in range(orders):
        both[rank] = second[first[rank]]


cdef int fill_passing(PatternIndex self) except -1 nogil:
    """Each digit of a rank says which of the later tiles stands at that place in the order."""
    cdef int tiles = self.index.tiles, reach = self.index.ways // 2, source, target, tile
    cdef u32 orders = self.index.orders, ways = self.index.ways, rank, rest, weight, later, bits
    cdef u16* passing = <u16*>self.passing_memory.zeroed(sizeof(u16) * orders * tiles * ways)
    for rank in range(orders):
        rest, weight, later = rank, orders, (1 << tiles) - 1
        for source in range(tiles):
            weight //= tiles - source
            bits = later
            for _ in range(rest // weight):
                bits &= bits - 1
            tile, rest = lowest_bit(bits), rest % weight
            later ^= 1 << tile
            for target in range(max(source - reach, 0), min(source + reach + 1, tiles)):
                passing[(rank * tiles + tile) * ways + reach + target - source] = (
                    rank if target == source
                    else self.index.shifts[(source * tiles + target) * orders + rank]
                )
    self.index.passing = passing
    return 0
