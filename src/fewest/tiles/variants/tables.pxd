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
    CHUNKS_IN_A_WORD = 64 // (CHUNK * LABEL_BITS)
    MAX_VIEWS = 8
    UNKNOWN = 255

cdef struct Chunk:
    u32 column  # in a row of `before`
    u32 taken   # what its labels take from a stock, times the length of a row

cdef struct Ranking:
    # A stock says how many of each label are left, as one number with a digit for each label.
    int chunk_count
    u32 full_stock     # times the length of a row
    const u32* before  # [stock][chunk]: the orders of that stock that start with a lesser chunk
    Chunk chunks[CHUNKS]

cdef struct View:  # a table, as one board is looked up in it
    const Ranking* ranking
    const u8* entries
    u32 slots
    u8 label[MAX_TILES + 1]  # of each tile
    u8 slot[2][MAX_TILES + 1]  # [axis][the blank's cell]
    int axis  # of the one order that it needs for single moves

cdef struct Shift:  # what one step of the blank does to the order along the other axis
    Bits kept, passed
    u8 source, target  # the bits where the tile's label starts
    u8 up, down        # how far the labels that it passes move
    bint is_wide       # The order takes more than a word, which is several times as slow.


@cython.final
cdef class Numbering:
    cdef Ranking ranking
    cdef readonly u64 orders
    cdef int tiles, stocks
    cdef int counts[MAX_LABELS]
    cdef int digit[MAX_LABELS]  # what one of a label adds to a stock
    cdef Buffer before, ways
    cdef void fill(self, u32* before, int stock, int place, int chunk, u32 rank) noexcept
    cdef int labels_in(self, int stock) noexcept


@cython.final
cdef class Views:
    cdef Targets targets
    cdef int count
    cdef View views[MAX_VIEWS]
    cdef Shift shifts[MAX_TILES + 1][4]  # [the blank's cell][direction]
    cdef list owners
    cdef Bits order_of(self, int view, const u16* tiles, int axis) noexcept nogil
    cdef int estimate(self, const u16* tiles) noexcept nogil


cdef inline u32 rank_in_word(const Ranking* ranking, u64 word, int count,
                             u32* stock) noexcept nogil:
    cdef u32 rank = 0
    cdef const Chunk* chunk
    for _ in range(count):
        chunk, word = &ranking.chunks[word % CHUNKS], word // CHUNKS
        rank += ranking.before[stock[0] + chunk.column]
        stock[0] -= chunk.taken
    return rank


cdef inline u64 rank_of(const Ranking* ranking, Bits order) noexcept nogil:
    cdef u32 stock = ranking.full_stock
    if ranking.chunk_count == 5:  # as on 4x4; the compiler unrolls this
        return rank_in_word(ranking, order.low, 5, &stock)
    cdef int count = min(ranking.chunk_count, CHUNKS_IN_A_WORD)
    cdef u32 rank = rank_in_word(ranking, order.low, count, &stock)
    order = shifted_down(order, CHUNKS_IN_A_WORD * CHUNK * LABEL_BITS)
    return rank + rank_in_word(ranking, order.low, ranking.chunk_count - count, &stock)


cdef inline const u8* entry_in(const View* view, Bits order, int axis, int blank) noexcept nogil:
    return view.entries + rank_of(view.ranking, order) * view.slots + view.slot[axis][blank]


cdef inline int axis_of(int direction) noexcept nogil:
    return direction == 0 or direction == 3


cdef inline int place_along(Grid grid, int cell, int axis) noexcept nogil:
    """Where a cell comes if the board is read row by row (axis 0), or column by column."""
    return grid.column[cell] * grid.rows + grid.row[cell] if axis else cell


cdef inline Shift shift_between(int blank, int tile, int tiles) noexcept nogil:
    """Both are places from `place_along`. The order has no place for the blank."""
    cdef int source = LABEL_BITS * (tile - (tile > blank))
    cdef int target = LABEL_BITS * (blank - (blank > tile))
    cdef Bits changed = without(from_bit(min(source, target)),
                                from_bit(max(source, target) + LABEL_BITS))
    return Shift(
        kept=without(from_bit(0), changed), source=source, target=target,
        up=LABEL_BITS * (source > target), down=LABEL_BITS * (source < target),
        is_wide=tiles > CHUNKS_IN_A_WORD * CHUNK,
        passed=without(changed, shifted_up(Bits(low=MAX_LABELS - 1, high=0), source)),
    )


cdef inline void apply_shift(const Shift* shift, const Bits* order, Bits* after) noexcept nogil:
    """An order of one word leaves the other word of `after` as it is."""
    if not shift.is_wide:
        after.low = (order.low & shift.kept.low
                     | (order.low & shift.passed.low) << shift.up >> shift.down
                     | (order.low >> shift.source) % MAX_LABELS << shift.target)
        return
    cdef Bits label = Bits(low=shifted_down(order[0], shift.source).low % MAX_LABELS, high=0)
    cdef Bits passed = shifted_down(shifted_up(both(order[0], shift.passed), shift.up), shift.down)
    after[0] = either(either(both(order[0], shift.kept), passed), shifted_up(label, shift.target))


cdef inline int line_of(Grid grid, int cell, int axis) noexcept nogil:
    return place_in_line(grid, cell, 1 - axis)
