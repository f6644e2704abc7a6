"""Pattern databases of relabelled boards.

If several tiles share a label, there are few enough boards to list the distance of each. No
solution of the real board is shorter than that of its relabelled one.

An order is the labels of a board, read along one axis with the blank left out, in three bits each.
A move along that axis leaves the order as it is. A table has a byte for each order and slot:

    single moves       the slot is the blank's cell, and the order is read along the rows.
    multi-tile moves   the slot is an axis and the blank's line. The entry stands for all the boards
                       that one move along that axis connects, and has the moves needed after it.

A table is built by breadth-first search from the goal, with the table itself as the queue.
"""

cimport cython
from libc.string cimport memchr, memset

from fewest._system.checksummed cimport address_of
from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, prefetch, shared_add, u8, u16, u32, u64
from fewest.search.structures.bitboard cimport Bits, no_bits, shifted_up
from fewest.tiles.grid cimport WALL, Grid, Targets

from fewest._system.threads import thread_map

cdef enum:
    BATCH = 1 << 18  # entries, which a thread claims at a time
    THREADS_FROM = 1 << 20  # entries
    PENDING = 32  # entries that are being fetched from memory

cdef struct Pending:
    u8* entries[PENDING]
    u32 next
    i64 reached

MOST_LABELS, MOST_TILES, MOST_VIEWS = MAX_LABELS, MAX_TILES, MAX_VIEWS


@cython.final
cdef class Numbering:
    """Numbers the orders of so many tiles of each label, in dictionary order."""

    def __init__(self, counts):
        cdef int label, stock, chunk, left, stocks = 1
        for label in range(MAX_LABELS):
            self.counts[label] = counts[label] if label < len(counts) else 0
            self.digit[label], stocks = stocks, stocks * (self.counts[label] + 1)
        self.tiles = sum(counts)
        self.before, self.ways = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        cdef u32* ways = <u32*>self.ways.zeroed(stocks * (MAX_LABELS + 1) * sizeof(u32))
        cdef u32* before = <u32*>self.before.zeroed(stocks * CHUNKS * sizeof(u32))
        # A row of `ways` has the orders that start with a label less than 0, 1, 2 and so on.
        cdef u32* row
        cdef u32 rest
        for stock in range(stocks):
            row, left = ways + stock * (MAX_LABELS + 1), 0
            for label in range(MAX_LABELS):
                rest = stock // self.digit[label] % (self.counts[label] + 1)
                left += rest
                row[label + 1] = row[label] + (orders_of(ways, stock - self.digit[label])
                                               if rest else 0)
            row[<int>MAX_LABELS] += stock == 0
            if (self.tiles - left) % CHUNK == 0:
                self.fill(before + stock * CHUNKS, stock, 0, 0, 0)
        for chunk in range(CHUNKS):
            for label in range(CHUNK):
                self.ranking.taken[chunk] += self.digit[(chunk >> label * LABEL_BITS) % MAX_LABELS]
        self.ranking.chunks, self.ranking.full_stock = (self.tiles + CHUNK - 1) // CHUNK, stocks - 1
        self.ranking.before, self.orders = before, orders_of(ways, stocks - 1)

    cdef void fill(self, u32* before, int stock, int place, int chunk, u32 rank) noexcept:
        cdef const u32* row = <u32*>self.ways.data + stock * (MAX_LABELS + 1)
        cdef int label
        if place == CHUNK or stock == 0:
            before[chunk] = rank
            return
        for label in range(MAX_LABELS):
            if row[label + 1] > row[label]:
                self.fill(before, stock - self.digit[label], place + 1,
                          chunk | label << place * LABEL_BITS, rank + row[label])

    cdef void seek(self, Cursor* cursor, u32 rank) noexcept nogil:
        """Moves a cursor on to an order. The nearer that is, the fewer labels change."""
        cdef const u32* ways = <u32*>self.ways.data
        cdef const u32* row
        cdef int label, other, place = self.tiles
        while place and rank - cursor.first[place] >= orders_of(ways, cursor.stock[place]):
            place -= 1
        for place in range(place, self.tiles):
            row, label = ways + cursor.stock[place] * (MAX_LABELS + 1), -1
            for other in range(MAX_LABELS):
                label += row[other] <= rank - cursor.first[place]
            cursor.labels[place] = label
            cursor.stock[place + 1] = cursor.stock[place] - self.digit[label]
            cursor.first[place + 1] = cursor.first[place] + row[label]


cdef inline u32 orders_of(const u32* ways, int stock) noexcept nogil:
    return ways[stock * (MAX_LABELS + 1) + MAX_LABELS]


@cython.final
cdef class Views:
    """The tables in which a board is looked up. Each of `tables` is its Numbering, its entries,
    the label of each tile, and whether the board is first reflected in its diagonal."""

    def __init__(self, Targets targets, tables):
        cdef Grid grid = targets.grid
        cdef Numbering numbering
        cdef View* view
        cdef int cell, axis, direction, other
        self.targets, self.owners = targets, list(tables)
        for numbering, entries, labels, is_reflected in self.owners[:MAX_VIEWS]:
            view, self.count = &self.views[self.count], self.count + 1
            view.ranking, view.axis = &numbering.ranking, is_reflected
            view.entries = <const u8*>address_of(memoryview(entries))
            view.slots = grid.rows + grid.columns if targets.multi_tile else grid.cells
            for cell in range(grid.cells):
                view.label[cell] = labels[place_along(grid, cell, view.axis)]
                for axis in range(2):
                    view.slot[axis][cell] = (
                        line_of(grid, cell, axis) + (axis != view.axis) * grid.rows
                        if targets.multi_tile else place_along(grid, cell, axis)
                    )
        for cell in range(grid.cells if self.count else 0):
            for direction in range(4):
                other, axis = grid.beside[cell][direction], 1 - axis_of(direction)
                if other != WALL:
                    self.shifts[cell][direction] = shift_between(place_along(grid, cell, axis),
                                                                 place_along(grid, other, axis))

    cdef Bits order_of(self, int view, const u16* tiles, int axis) noexcept nogil:
        cdef int place, tile, rows = self.targets.grid.rows, columns = self.targets.grid.columns
        cdef Bits order = no_bits()
        for place in reversed(range(rows * columns)):
            tile = tiles[place % rows * columns + place // rows if axis else place]
            if tile != self.targets.grid.blank_home:
                order = with_first(order, self.views[view].label[tile])
        return order

    cdef int estimate(self, const u16* tiles) noexcept nogil:
        """A lower bound for a board that does not meet the goal."""
        cdef int number, axis, blank = 0
        cdef int most[2]
        cdef const View* view
        while tiles[blank] != self.targets.grid.blank_home:
            blank += 1
        for axis in range(2):
            most[axis] = 0
            for number in range(self.count):
                view = &self.views[number]
                if self.targets.multi_tile or axis == view.axis:
                    most[axis] = max(most[axis], entry_in(view, self.order_of(number, tiles, axis),
                                                          axis, blank)[0])
        return 1 + min(most[0], most[1]) if self.targets.multi_tile else max(most[0], most[1])


cdef inline Bits with_first(Bits order, int label) noexcept nogil:
    order = shifted_up(order, LABEL_BITS)
    order.low |= label
    return order


@cython.final
cdef class LabelTableBuilder:
    """`labels` has one for each cell. In a goal, the blank is on one of `blanks`, which all have
    the same label. `done` of `total` entries are known."""

    cdef readonly i64 done, total
    cdef Numbering numbering
    cdef Views views
    cdef Grid grid
    cdef Monitor monitor
    cdef Buffer table
    cdef object blanks
    cdef bint multi_tile
    cdef int distance
    cdef i64 claimed

    def __init__(self, Numbering numbering, Targets targets, labels, blanks, Monitor monitor):
        self.numbering, self.grid, self.multi_tile = numbering, targets.grid, targets.multi_tile
        self.views, self.blanks = Views(targets, [(numbering, b"?", labels, False)]), blanks
        self.monitor, self.total = monitor, numbering.orders * self.views.views[0].slots

    def run(self):
        cdef u16 tiles[MAX_TILES + 1]
        cdef int cell, axis, blank
        self.table = Buffer(self.monitor.budget)
        cdef View* view = &self.views.views[0]
        view.entries = <u8*>memset(self.table.resize(self.total), UNKNOWN, self.total)
        for blank in self.blanks:
            for cell in range(self.grid.cells):
                tiles[cell] = cell
            tiles[blank], tiles[self.grid.blank_home] = self.grid.blank_home, blank
            for axis in range(1 + self.multi_tile):
                (<u8*>entry_in(view, self.views.order_of(0, tiles, axis), axis, blank))[0] = 0
        threads = self.monitor.threads() if self.total >= THREADS_FROM else 1
        # An entry that stays UNKNOWN is at least that far away, so it is still a lower bound.
        for self.distance in range(UNKNOWN - 1):
            before, self.claimed = self.done, 0
            thread_map(LabelTableBuilder.sweep, [self] * threads, self.monitor, threads)
            if self.done == before:
                break
        return self.table

    def sweep(self):
        """Expands the entries at one distance. Threads that reach the same entry write the same
        value, so they need no lock."""
        cdef const u8* entries = <u8*>self.table.data
        cdef const u8* entry
        cdef u32 slots = self.views.views[0].slots, index, end
        cdef i64 start
        cdef Cursor cursor
        cdef Pending pending
        memset(&cursor, 0, sizeof(cursor))
        memset(&pending, 0, sizeof(pending))
        cursor.stock[0] = self.numbering.ranking.full_stock
        for index in range(1, MAX_TILES + 1):
            cursor.first[index] = self.numbering.orders  # No order agrees with it yet.
        with nogil:
            while True:
                start = shared_add(&self.claimed, BATCH) - BATCH
                if start >= self.total:
                    break
                self.monitor.poll()
                index, end = start, min(start + BATCH, self.total)
                while True:
                    entry = <const u8*>memchr(entries + index, self.distance, end - index)
                    if entry == NULL:
                        break
                    index = entry - entries
                    self.numbering.seek(&cursor, index // slots)
                    if self.multi_tile:
                        self.expand_line(cursor.labels, index % slots, &pending)
                    else:
                        self.expand_board(cursor.labels, index % slots, entry, &pending)
                    index += 1
            for _ in range(PENDING):
                self.reach(NULL, &pending)
            shared_add(&self.done, pending.reached)

    cdef inline void expand_board(self, const u8* labels, int blank, const u8* entry,
                                  Pending* pending) noexcept nogil:
        cdef Bits order = no_bits()
        cdef int place, direction, cell
        for place in reversed(range(self.numbering.tiles)):
            order = with_first(order, labels[place])
        for direction in range(4):
            cell = self.grid.beside[blank][direction]
            if cell != WALL:
                self.reach(
                    entry_in(&self.views.views[0],
                             shifted(order, &self.views.shifts[blank][direction]), 0, cell)
                    if axis_of(direction) else entry + (cell - blank),
                    pending,
                )

    cdef inline void expand_line(self, const u8* labels, int slot, Pending* pending) noexcept nogil:
        """Puts the blank on each cell of its line, and reads that board along the other axis."""
        cdef int axis = slot >= self.grid.rows, line = slot - axis * self.grid.rows
        cdef int length = self.views.targets.length[axis], lines = self.grid.cells // length
        cdef int along, across, place, direction = 3 if axis else 2
        cdef int cell = line if axis else line * length
        cdef Bits order = no_bits()
        for along in reversed(range(length)):
            for across in reversed(range(lines)):
                place = across * length + along
                if place != line * length:
                    order = with_first(order, labels[place - (place > line * length)])
        for along in range(length):
            self.reach(entry_in(&self.views.views[0], order, 1 - axis, cell), pending)
            if along + 1 < length:
                order = shifted(order, &self.views.shifts[cell][direction])
                cell = self.grid.beside[cell][direction]

    cdef inline void reach(self, const u8* entry, Pending* pending) noexcept nogil:
        """Starts to fetch this entry, and marks one that was asked for a while ago."""
        cdef u8* oldest = pending.entries[pending.next % PENDING]
        prefetch(entry)
        pending.entries[pending.next % PENDING] = <u8*>entry
        pending.next += 1
        if oldest != NULL and oldest[0] == UNKNOWN:
            oldest[0] = self.distance + 1
            pending.reached += 1
