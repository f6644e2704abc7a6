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
from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, prefetch, shared_add, u8, u16, u32
from fewest.search.structures.bitboard cimport Bits, either, no_bits, shifted_down, shifted_up
from fewest.tiles.grid cimport WALL, Grid, Targets

from fewest._system.threads import thread_map

cdef enum:
    BATCH = 1 << 18  # entries, which a thread claims at a time
    THREADS_FROM = 1 << 20  # entries
    TAIL = 6  # the last labels of an order, which are listed for every stock
    PENDING = 32  # entries that are being fetched from memory

cdef struct Cursor:  # the orders from `first` up to `end`, which differ only in their tails
    Bits head
    u32 first, end
    const u32* tails

cdef struct Pending:
    u8* entries[PENDING]
    u32 next
    i64 reached

MOST_LABELS, MOST_TILES, MOST_VIEWS = MAX_LABELS, MAX_TILES, MAX_VIEWS


@cython.final
cdef class Numbering:
    """Numbers the orders of so many tiles of each label, in dictionary order."""

    def __init__(self, counts):
        cdef int label, stock, chunk, place, labels = len(counts), row_length = labels**CHUNK
        self.tiles, self.stocks = sum(counts), 1
        for label in range(MAX_LABELS):
            self.counts[label] = counts[label] if label < labels else 0
            self.digit[label], self.stocks = self.stocks, self.stocks * (self.counts[label] + 1)
        for chunk in range(CHUNKS):
            for place in range(CHUNK):
                label = (chunk >> place * LABEL_BITS) % MAX_LABELS
                self.ranking.chunks[chunk].column += label * <int>(labels**<object>place)
                self.ranking.chunks[chunk].taken += self.digit[label] * row_length
        self.before, self.ways = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        cdef u32* ways = <u32*>self.ways.zeroed(self.stocks * (MAX_LABELS + 1) * sizeof(u32))
        cdef u32* before = <u32*>self.before.zeroed(self.stocks * row_length * sizeof(u32))
        cdef u32* row  # a stock's orders that start with a label less than 0, 1, 2 and so on
        for stock in range(self.stocks):
            row = ways + stock * (MAX_LABELS + 1)
            for label in range(MAX_LABELS):
                row[label + 1] = row[label]
                if stock // self.digit[label] % (self.counts[label] + 1):
                    row[label + 1] += orders_of(ways, stock - self.digit[label])
            row[<int>MAX_LABELS] += stock == 0
            if (self.tiles - self.labels_in(stock)) % CHUNK == 0:
                self.fill(before + stock * row_length, stock, 0, 0, 0)
        self.ranking.chunk_count = (self.tiles + CHUNK - 1) // CHUNK
        self.ranking.before, self.ranking.full_stock = before, (self.stocks - 1) * row_length
        self.orders = orders_of(ways, self.stocks - 1)

    cdef int labels_in(self, int stock) noexcept:
        cdef int label, total = 0
        for label in range(MAX_LABELS):
            total += stock // self.digit[label] % (self.counts[label] + 1)
        return total

    cdef void fill(self, u32* before, int stock, int place, int chunk, u32 rank) noexcept:
        cdef const u32* row = <u32*>self.ways.data + stock * (MAX_LABELS + 1)
        cdef int label
        if place == CHUNK or stock == 0:
            before[self.ranking.chunks[chunk].column] = rank
            return
        for label in range(MAX_LABELS):
            if row[label + 1] > row[label]:
                self.fill(before, stock - self.digit[label], place + 1,
                          chunk | label << place * LABEL_BITS, rank + row[label])


cdef inline Bits labels_at(Numbering numbering, int* stock, u32* rank, int count) noexcept nogil:
    """Returns the first so many labels of a stock's order, and leaves the stock and the rank of the
    rest."""
    cdef const u32* row
    cdef Bits order = no_bits()
    cdef int place, label, other
    for place in range(count):
        row, label = <u32*>numbering.ways.data + stock[0] * (MAX_LABELS + 1), -1
        for other in range(MAX_LABELS):
            label += row[other] <= rank[0]
        stock[0], rank[0] = stock[0] - numbering.digit[label], rank[0] - row[label]
        order = either(order, shifted_up(Bits(low=label, high=0), place * LABEL_BITS))
    return order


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
                    self.shifts[cell][direction] = shift_between(
                        place_along(grid, cell, axis), place_along(grid, other, axis),
                        grid.cells - 1,
                    )

    cdef Bits order_of(self, int view, const u16* tiles, int axis) noexcept nogil:
        cdef int place, tile, rows = self.targets.grid.rows, columns = self.targets.grid.columns
        cdef Bits order = no_bits()
        for place in reversed(range(rows * columns)):
            tile = tiles[place % rows * columns + place // rows if axis else place]
            if tile != self.targets.grid.blank_home:
                order = shifted_up(order, LABEL_BITS)
                order.low |= self.views[view].label[tile]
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


@cython.final
cdef class LabelTableBuilder:
    """`labels` has one for each cell. In a goal, the blank is on one of `blanks`, which all have
    the same label. `done` of `total` entries are known."""

    cdef readonly i64 done, total
    cdef Numbering numbering
    cdef Views views
    cdef Grid grid
    cdef Monitor monitor
    cdef Buffer table, tails, tail_starts, crossings
    cdef int head_length
    cdef object blanks
    cdef bint multi_tile
    cdef int distance
    cdef i64 claimed

    def __init__(self, Numbering numbering, Targets targets, labels, blanks, Monitor monitor):
        self.numbering, self.grid, self.multi_tile = numbering, targets.grid, targets.multi_tile
        self.views, self.blanks = Views(targets, [(numbering, b"?", labels, False)]), blanks
        self.monitor, self.total = monitor, numbering.orders * self.views.views[0].slots
        self.list_tails()
        if self.multi_tile:
            self.list_crossings()

    cdef list_tails(self):
        cdef Numbering numbering = self.numbering
        cdef int stock, rest, length = min(TAIL, numbering.tiles)
        cdef u32 rank, left
        self.head_length = numbering.tiles - length
        self.tails, self.tail_starts = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        for stock in range(numbering.stocks):
            (<u32*>append(self.tail_starts, sizeof(u32)))[0] = self.tails.size // sizeof(u32)
            if numbering.labels_in(stock) == length:
                for rank in range(orders_of(<u32*>numbering.ways.data, stock)):
                    rest, left = stock, rank
                    (<u32*>append(self.tails, sizeof(u32)))[0] = (
                        labels_at(numbering, &rest, &left, length).low
                    )

    cdef list_crossings(self):
        """For each slot and chunk of an order: where those labels are along the other axis, if the
        blank is at the start of its line."""
        cdef Grid grid = self.grid
        cdef int slot, axis, blank, cell, place, other, chunk
        cdef int chunk_count = self.numbering.ranking.chunk_count
        self.crossings = Buffer(MemoryBudget())
        cdef Bits* crossings = <Bits*>self.crossings.zeroed(
            (grid.rows + grid.columns) * chunk_count * CHUNKS * sizeof(Bits)
        )
        cdef Bits* row
        cdef Bits label = no_bits()
        for slot in range(grid.rows + grid.columns):
            axis, blank = slot >= grid.rows, self.start_of_line(slot)
            for cell in range(grid.cells):
                place, other = place_along(grid, cell, axis), place_along(grid, cell, 1 - axis)
                place -= place > place_along(grid, blank, axis)
                other -= other > place_along(grid, blank, 1 - axis)
                row = crossings + (slot * chunk_count + place // CHUNK) * CHUNKS
                for chunk in range(CHUNKS if cell != blank else 0):
                    label.low = (chunk >> place % CHUNK * LABEL_BITS) % MAX_LABELS
                    row[chunk] = either(row[chunk], shifted_up(label, other * LABEL_BITS))

    cdef inline int start_of_line(self, int slot) noexcept nogil:
        return slot - self.grid.rows if slot >= self.grid.rows else slot * self.grid.columns

    cdef inline Bits order_at(self, u32 rank, Cursor* cursor) noexcept nogil:
        cdef int stock = self.numbering.stocks - 1
        cdef u32 left = rank
        if rank >= cursor.end:
            cursor.head = labels_at(self.numbering, &stock, &left, self.head_length)
            cursor.first = rank - left
            cursor.end = cursor.first + orders_of(<u32*>self.numbering.ways.data, stock)
            cursor.tails = <u32*>self.tails.data + (<u32*>self.tail_starts.data)[stock]
        cdef Bits tail = Bits(low=cursor.tails[rank - cursor.first], high=0)
        return either(cursor.head, shifted_up(tail, self.head_length * LABEL_BITS))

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
        cdef Bits order
        cdef Cursor cursor
        cdef Pending pending
        memset(&cursor, 0, sizeof(cursor))
        memset(&pending, 0, sizeof(pending))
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
                    order = self.order_at(index // slots, &cursor)
                    if self.multi_tile:
                        self.expand_line(order, index % slots, &pending)
                    else:
                        self.expand_board(order, index % slots, entry, &pending)
                    index += 1
            for _ in range(PENDING):
                self.reach(NULL, &pending)
            shared_add(&self.done, pending.reached)

    cdef inline void expand_board(self, Bits order, int blank, const u8* entry,
                                  Pending* pending) noexcept nogil:
        cdef int direction, cell
        cdef Bits after = order
        for direction in range(4):
            cell = self.grid.beside[blank][direction]
            if cell != WALL and axis_of(direction):
                apply_shift(&self.views.shifts[blank][direction], &order, &after)
                self.reach(entry_in(&self.views.views[0], after, 0, cell), pending)
            elif cell != WALL:
                self.reach(entry + (cell - blank), pending)

    cdef inline void expand_line(self, Bits labels, int slot, Pending* pending) noexcept nogil:
        """Puts the blank on each cell of its line, and reads that board along the other axis."""
        cdef int axis = slot >= self.grid.rows, length = self.views.targets.length[axis]
        cdef int along, direction = 2 + axis, cell = self.start_of_line(slot)
        cdef int chunk_count = self.numbering.ranking.chunk_count
        cdef const Bits* row = <Bits*>self.crossings.data + slot * chunk_count * CHUNKS
        cdef Bits order = no_bits()
        for _ in range(chunk_count):
            order, row = either(order, row[labels.low % CHUNKS]), row + CHUNKS
            labels = shifted_down(labels, CHUNK * LABEL_BITS)
        for along in range(length):
            self.reach(entry_in(&self.views.views[0], order, 1 - axis, cell), pending)
            if along + 1 < length:
                apply_shift(&self.views.shifts[cell][direction], &order, &order)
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
