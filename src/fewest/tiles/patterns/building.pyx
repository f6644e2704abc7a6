"""Builds a pattern database, by breadth-first search from the goal over bitmaps.

    layer = seen = {the goal}
    for distance = 1, 2, ... while the layer is not empty:
        layer = the entries a move away from it, less those seen
        add them to seen, and write their distance in the table

Only moves of the pattern's tiles count, so tables of disjoint patterns add up. Each move takes one
tile to a square of the other colour, so it changes the distance by exactly one. The table keeps
only bit 1 of each distance, which is enough to tell up from down.

For the same reason a cohort has entries at only even or only odd distances, so one bitmap holds
both the last layer and the next. Each cohort pulls from its neighbors, and so threads never write
to the same place. These bitmaps have a row for each cohort; the table is transposed at the end.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer
from fewest._system.native cimport (
    count_bits, i64, lowest_bit, shared_add, transpose_bits, u8, u16, u32, u64
)
from fewest._system.monitor cimport Monitor
from fewest.tiles.patterns.index cimport PatternIndex, Index, cohort_of, shift_for
from fewest.tiles.grid cimport WALL, Grid

from fewest._system.threads import thread_map

cdef enum:
    BATCH_BITS = 1 << 21  # how much of a layer a thread claims at a time
    THREADS_FROM = 1 << 22  # entries


@cython.final
cdef class TableBuilder:
    """`pattern` has a bit for each of its tiles' homes. `done` of `total` entries are known."""

    cdef readonly i64 done, total
    cdef PatternIndex cohorts
    cdef Grid grid
    cdef Monitor monitor
    cdef u32 pattern, dark_squares, words
    cdef Buffer table, seen, layer, in_layer, unseen
    cdef int distance
    cdef i64 claimed

    def __init__(self, PatternIndex cohorts, Grid grid, u32 pattern, Monitor monitor):
        self.cohorts, self.grid, self.pattern, self.monitor = cohorts, grid, pattern, monitor
        self.words = (cohorts.index.orders + 63) // 64
        self.total = <i64>cohorts.count * cohorts.index.orders
        for cell in range(grid.cells):
            self.dark_squares |= <u32>((grid.row[cell] + grid.column[cell]) % 2) << cell

    def run(self):
        budget, size = self.monitor.budget, <size_t>self.cohorts.index.stride * self.words * 8
        self.table, self.seen, self.layer = Buffer(budget), Buffer(budget), Buffer(budget)
        self.in_layer, self.unseen = Buffer(budget), Buffer(budget)
        self.table.zeroed(size)
        self.seen.zeroed(size)
        self.layer.zeroed(size)
        self.in_layer.zeroed(self.cohorts.count)
        cdef u32* unseen = <u32*>self.unseen.resize(self.cohorts.count * sizeof(u32))
        cdef u32 cohort, goal = cohort_of(&self.cohorts.index, self.pattern, self.grid.blank_home)
        for cohort in range(self.cohorts.count):
            unseen[cohort] = self.cohorts.index.orders - (cohort == goal)
        self.bits(self.seen, goal)[0] = self.bits(self.layer, goal)[0] = 1
        self.in_layer.data[goal] = True

        threads = self.monitor.threads() if self.total >= THREADS_FROM else 1
        before, self.done = 0, 1
        while self.done > before:
            before, self.claimed = self.done, 0
            self.distance += 1
            thread_map(self.work_on_layer, range(threads), self.monitor, threads)
        self.seen = self.layer = None
        return self.by_rank()

    cdef Buffer by_rank(self):
        cdef const Index* index = &self.cohorts.index
        cdef Buffer transposed = Buffer(self.monitor.budget)
        cdef u64* rows = <u64*>transposed.resize(self.cohorts.table_size)
        cdef size_t row_words = index.stride // 64, column, word, line
        cdef u64 block[64]
        with nogil:
            for column in range(row_words):
                self.monitor.poll()
                for word in range(self.words):
                    for line in range(64):
                        block[line] = self.bits(self.table, 64 * column + line)[word]
                    transpose_bits(block)
                    for line in range(min(<size_t>64, index.orders - 64 * word)):
                        rows[(64 * word + line) * row_words + column] = block[line]
        self.table = None
        return transposed

    def work_on_layer(self, _):
        cdef i64 batch = BATCH_BITS // (64 * self.words), end, cohort, found
        cdef int colour = count_bits(self.pattern & self.dark_squares) + self.distance
        with nogil:
            while True:
                self.monitor.poll()
                end, found = shared_add(&self.claimed, batch), 0
                if end - batch >= self.cohorts.count:
                    break
                for cohort in range(end - batch, min(end, self.cohorts.count)):
                    if (count_bits(self.cohorts.occupied[cohort] & self.dark_squares)
                            + colour) % 2 == 0:
                        found += self.advance(cohort)
                shared_add(&self.done, found)

    cdef inline u64* bits(self, Buffer bitmap, u32 cohort) noexcept nogil:
        return <u64*>bitmap.data + <size_t>cohort * self.words

    cdef u32 advance(self, u32 cohort) noexcept nogil:
        """Finds a cohort's entries at the new distance, and gives their number."""
        cdef u64* layer = self.bits(self.layer, cohort)
        cdef u64* seen = self.bits(self.seen, cohort)
        cdef u64* table = self.bits(self.table, cohort)
        cdef u32* unseen = <u32*>self.unseen.data + cohort
        cdef u32 word, found = 0
        self.in_layer.data[cohort] = False
        if unseen[0] == 0 or not self.pull(cohort, layer):
            return 0
        for word in range(self.words):
            layer[word] &= ~seen[word]
            seen[word] |= layer[word]
            found += count_bits(layer[word])
        if self.distance & 2:
            for word in range(self.words):
                table[word] |= layer[word]
        self.in_layer.data[cohort] = found != 0
        unseen[0] -= found
        return found

    cdef bint pull(self, u32 cohort, u64* layer) noexcept nogil:
        """Marks each entry that is a move away from the last layer; False if there is none."""
        cdef const Index* index = &self.cohorts.index
        cdef u32 occupied = self.cohorts.occupied[cohort], tiles = occupied, moved, neighbor
        cdef int cell, direction, target
        cdef bint pulled = False
        while tiles:
            cell = lowest_bit(tiles)
            tiles &= tiles - 1
            for direction in range(4):
                target = self.grid.beside[cell][direction]
                if target == WALL or not index.cohorts[cohort].region >> target & 1:
                    continue
                moved = occupied ^ <u32>1 << cell ^ <u32>1 << target
                neighbor = cohort_of(index, moved, cell)
                if self.in_layer.data[neighbor]:
                    if not pulled:
                        memset(layer, 0, self.words * sizeof(u64))
                        pulled = True
                    merge(layer, self.bits(self.layer, neighbor), self.words,
                          shift_for(index, moved, target, cell))
        return pulled


cdef inline void merge(u64* target, const u64* source, u32 words, const u16* shift) noexcept nogil:
    cdef u32 word, rank
    cdef u64 bits
    if shift == NULL:
        for word in range(words):
            target[word] |= source[word]
        return
    for word in range(words):
        bits = source[word]
        while bits:
            rank = shift[64 * word + lowest_bit(bits)]
            (<u8*>target)[rank // 8] |= 1 << rank % 8
            bits &= bits - 1
