cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8, u16, u32, u64
from fewest.search.structures.bitboard cimport (
    Bits, both, either, from_bit, shifted_down, shifted_up, without
)
from fewest.tiles.grid cimport Grid, Targets, place_in_line

cdef enum:
    LABEL_BITS = 3
    MAX_LABELS = 1 << LABEL_BITS
    MAX_TILES = 128 // LABEL_BITS
    CHUNK = 3  # labels, which one look-up ranks
    CHUNKS = 1 << CHUNK * LABEL_BITS
    MAX_VIEWS = 6
    UNKNOWN = 255

cdef struct Ranking:
    # A stock says how many of each label are left, as one number with a digit for each label.
    int chunks, full_stock
    const u32* before  # [stock][chunk]: the orders of that stock that start with a lesser chunk
    u16 taken[CHUNKS]  # from the stock, by each chunk

cdef struct Cursor:  # an order, and for each of its places the orders that agree up to there
    u8 labels[MAX_TILES]
    u32 stock[MAX_TILES + 1]
    u32 first[MAX_TILES + 1]

cdef struct View:  # a table, as one board is looked up in it
    const Ranking* ranking
    const u8* entries
    u32 slots
    u8 label[MAX_TILES + 1]  # of each tile
    u8 slot[2][MAX_TILES + 1]  # [axis][the blank's cell]
    int axis  # of the one order that it needs for single moves

cdef struct Shift:  # what one step of the blank does to the order along the other axis
    Bits kept, passed
    int source, target  # bits


@cython.final
cdef class Numbering:
    cdef Ranking ranking
    cdef readonly u64 orders
    cdef int tiles
    cdef int counts[MAX_LABELS]
    cdef int digit[MAX_LABELS]  # what one of a label adds to a stock
    cdef Buffer before, ways
    cdef void fill(self, u32* before, int stock, int place, int chunk, u32 rank) noexcept
    cdef void seek(self, Cursor* cursor, u32 rank) noexcept nogil


@cython.final
cdef class Views:
    cdef Targets targets
    cdef int count
    cdef View views[MAX_VIEWS]
    cdef Shift shifts[MAX_TILES + 1][4]  # [the blank's cell][direction]
    cdef list owners
    cdef Bits order_of(self, int view, const u16* tiles, int axis) noexcept nogil
    cdef int estimate(self, const u16* tiles) noexcept nogil


cdef inline u64 rank_of(const Ranking* ranking, Bits order) noexcept nogil:
    cdef u32 chunk, rank = 0, stock = ranking.full_stock
    for _ in range(ranking.chunks):
        chunk = order.low % CHUNKS
        rank += ranking.before[stock * CHUNKS + chunk]
        stock -= ranking.taken[chunk]
        order = shifted_down(order, CHUNK * LABEL_BITS)
    return rank


cdef inline const u8* entry_in(const View* view, Bits order, int axis, int blank) noexcept nogil:
    return view.entries + rank_of(view.ranking, order) * view.slots + view.slot[axis][blank]


cdef inline int axis_of(int direction) noexcept nogil:
    return direction == 0 or direction == 3


cdef inline int place_along(Grid grid, int cell, int axis) noexcept nogil:
    """Where a cell comes if the board is read row by row (axis 0), or column by column."""
    return grid.column[cell] * grid.rows + grid.row[cell] if axis else cell


cdef inline Shift shift_between(int blank, int tile) noexcept nogil:
    """Both are places from `place_along`. The order has no place for the blank."""
    cdef int source = LABEL_BITS * (tile - (tile > blank))
    cdef int target = LABEL_BITS * (blank - (blank > tile))
    cdef Bits changed = without(from_bit(min(source, target)),
                                from_bit(max(source, target) + LABEL_BITS))
    return Shift(
        kept=without(from_bit(0), changed), source=source, target=target,
        passed=without(changed, shifted_up(Bits(low=MAX_LABELS - 1, high=0), source)),
    )


cdef inline Bits shifted(Bits order, const Shift* shift) noexcept nogil:
    cdef Bits label = Bits(low=shifted_down(order, shift.source).low % MAX_LABELS, high=0)
    cdef Bits passed = both(order, shift.passed)
    if shift.source > shift.target:
        passed = shifted_up(passed, LABEL_BITS)
    else:
        passed = shifted_down(passed, LABEL_BITS)
    return either(either(both(order, shift.kept), passed), shifted_up(label, shift.target))


cdef inline int line_of(Grid grid, int cell, int axis) noexcept nogil:
    return place_in_line(grid, cell, 1 - axis)
