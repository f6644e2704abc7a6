"""One pass of IDA* (Korf, 1985), tuned for tiles.

    visit(g, h):
        if h == 0: return FOUND
        for each move that completes no duplicate sequence:
            make it in place, and update h
            if g + 1 + h <= bound: visit(g + 1, h)
            undo it

Moves are always tried in one order, and the pass gives the first solution in that order. That is
the same whichever heuristic prunes, and however many threads share the work: each thread walks
the top of the tree, and takes tickets for the subtrees below SPLIT_DEPTH. A solution ends only
the subtrees that come after it.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport (
    NO_LIMIT, i64, prefetch, shared_add, shared_read, shared_write, u8, u16, u32, u64
)
from fewest.search.solver cimport Solver
from fewest.tiles.patterns.database cimport MAX_PATTERNS, Database, Entry, Pattern, change_at, slide
from fewest.tiles.move_pruning cimport pruned_after, followed_by
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, distance

from fewest._system.threads import thread_map

cdef enum:
    DEEPEST = 1000  # This recurses, with frames of about 200 bytes.
    SPLIT_DEPTH = 14
    NO_SPLIT = -1  # as a split depth: one worker searches the whole tree
    POLL_EVERY = 1 << 14

cdef enum Outcome:
    NOT_HERE
    FOUND
    OVERTAKEN

cdef struct Child:
    int cell
    u32 history
    Entry entries[2]
    u64 places[2]

MAX_BOUND = DEEPEST


@cython.final
cdef class Pass:
    """`database` is None for Manhattan distance."""

    cdef Solver solver
    cdef Grid grid
    cdef Database database
    cdef u16 tiles[MAX_CELLS]
    cdef int blank, bound
    cdef i64 tickets, winning_ticket

    def __init__(self, Solver solver, Grid grid, Database database, tiles):
        self.solver, self.grid, self.database = solver, grid, database
        for cell in range(grid.cells):
            self.tiles[cell] = tiles[cell]
        self.blank = tiles.index(grid.blank_home)

    def estimate(self):
        cdef Worker worker = Worker(self, False)
        return max(worker.sums[0], worker.sums[1])

    def run(self, int bound, int threads):
        """The cells that the blank visits, if a solution has no more than `bound` moves."""
        self.bound, self.tickets, self.winning_ticket = bound, 0, NO_LIMIT
        if bound <= SPLIT_DEPTH:
            threads = 1  # A solution above the subtrees would belong to no ticket.
        workers = [Worker(self, threads > 1) for _ in range(threads)]
        solutions = thread_map(Worker.run, workers, self.solver.limits, threads)
        return min(filter(None, solutions), default=(0, None))[1]


@cython.final
cdef class Worker:
    """One thread's board and path."""

    cdef Pass shared
    cdef Grid grid
    cdef Database database
    cdef Buffer pruning
    cdef u16 tiles[MAX_CELLS]
    cdef u16 path[DEEPEST + 1]
    cdef Entry entries[2][MAX_PATTERNS]
    cdef int sums[2]
    cdef int bound, split_depth, length
    cdef i64 ticket, subtrees, quota, granted, generated

    def __init__(self, Pass shared, bint splits):
        self.shared, self.grid, self.database = shared, shared.grid, shared.database
        self.bound, self.split_depth = shared.bound, SPLIT_DEPTH if splits else NO_SPLIT
        memcpy(self.tiles, shared.tiles, self.grid.cells * sizeof(u16))
        if self.database is None:
            self.sums[0] = self.grid.manhattan(self.tiles)
        else:
            from fewest.tiles.move_pruning import duplicate_sequences
            self.pruning = duplicate_sequences().memory
            for view in range(self.database.views):
                self.sums[view] = self.database.evaluate(self.tiles, view, self.entries[view], NULL)

    def run(self):
        cdef int outcome
        try:
            with nogil:
                self.ticket = shared_add(&self.shared.tickets, 1)
                outcome = self.visit(self.shared.blank, 0, 0, self.sums[0], self.sums[1])
        finally:
            self.hand_in_counts()
        if outcome == FOUND:
            return self.ticket, [self.path[step] for step in range(self.length)]

    cdef inline int visit(self, int blank, u32 history, int g, int h,
                          int mirror_h) except -1 nogil:
        if h == 0:
            self.length = g
            if self.ticket < shared_read(&self.shared.winning_ticket):
                shared_write(&self.shared.winning_ticket, self.ticket)  # A race only wastes time.
            return FOUND
        if g == self.split_depth:
            return self.visit_if_mine(blank, history, g, h, mirror_h)
        return self.expand(blank, history, g, h, mirror_h)

    cdef int visit_if_mine(self, int blank, u32 history, int g, int h,
                           int mirror_h) except -1 nogil:
        self.subtrees += 1
        if self.subtrees != self.ticket:
            return NOT_HERE
        if self.ticket > shared_read(&self.shared.winning_ticket):
            return OVERTAKEN
        cdef int outcome = self.expand(blank, history, g, h, mirror_h)
        if outcome == NOT_HERE:
            self.ticket = shared_add(&self.shared.tickets, 1)
        return outcome

    cdef inline int expand(self, int blank, u32 history, int g, int h,
                           int mirror_h) except -1 nogil:
        if self.quota == 0 and self.renew_quota() == OVERTAKEN:
            return OVERTAKEN
        self.quota -= 1
        if self.database is None:
            return self.expand_by_manhattan(blank, history, g, h)
        return self.expand_by_patterns(blank, history, g, h, mirror_h)

    cdef int expand_by_manhattan(self, int blank, u32 history, int g, int h) except -1 nogil:
        """For boards too easy to pay for move pruning, so its history is only the last move."""
        cdef int direction, cell, tile, after, outcome
        for direction in range(4):
            cell = self.grid.beside[blank][direction]
            if cell == WALL or (g and direction == 3 - <int>history):
                continue
            self.generated += 1
            tile = self.tiles[cell]
            after = h + distance(self.grid, blank, tile) - distance(self.grid, cell, tile)
            if g + 1 + after <= self.bound:
                self.tiles[blank], self.path[g] = tile, cell
                outcome = self.visit(cell, direction, g + 1, after, 0)
                if outcome != NOT_HERE:
                    return outcome
                self.tiles[cell] = tile
        return NOT_HERE

    cdef int expand_by_patterns(self, int blank, u32 history, int g, int h,
                                int mirror_h) except -1 nogil:
        cdef Child children[4]
        cdef Child* child
        cdef int count = 0, index, direction, cell, tile, change, mirror_change = 0, outcome
        cdef int room = self.bound - g - 1
        cdef bint mirrored = self.database.views == 2
        cdef u32 pruned = pruned_after(<const u8*>self.pruning.data, history, g)
        # The look-ups miss the cache, so all of them are started before the first is read.
        for direction in range(4):
            cell = self.grid.beside[blank][direction]
            if cell != WALL and not pruned >> direction & 1:
                children[count].cell = cell
                children[count].history = followed_by(history, g, direction)
                self.prefetch_entry(&children[count], blank, 0)
                if mirrored:
                    self.prefetch_entry(&children[count], blank, 1)
                count += 1
        self.generated += count
        for index in range(count):
            child = &children[index]
            tile = self.tiles[child.cell]
            change = self.read(child, tile, 0)
            if h + change > room:
                continue
            if mirrored:
                mirror_change = self.read(child, tile, 1)
                if mirror_h + mirror_change > room:
                    continue
            self.swap_entries(child, tile, mirrored)
            self.tiles[blank], self.path[g] = tile, child.cell
            outcome = self.visit(child.cell, child.history, g + 1, h + change,
                                 mirror_h + mirror_change)
            if outcome != NOT_HERE:
                return outcome
            self.tiles[child.cell] = tile
            self.swap_entries(child, tile, mirrored)
        return NOT_HERE

    cdef inline void prefetch_entry(self, Child* child, int blank, int view) noexcept nogil:
        cdef int number = self.database.pattern_of[view][self.tiles[child.cell]]
        cdef const Pattern* pattern = &self.database.patterns[number]
        child.entries[view] = self.entries[view][number]
        child.places[view] = slide(pattern, &child.entries[view],
                                   self.database.reflected[view][child.cell],
                                   self.database.reflected[view][blank])
        prefetch(pattern.table + child.places[view] // 8)

    cdef inline int read(self, Child* child, int tile, int view) noexcept nogil:
        cdef int change = change_at(&self.database.patterns[self.database.pattern_of[view][tile]],
                                    child.places[view], child.entries[view].value)
        child.entries[view].value += change
        return change

    cdef inline void swap_entries(self, Child* child, int tile, bint mirrored) noexcept nogil:
        cdef Entry* entry
        cdef int view
        for view in range(1 + mirrored):
            entry = &self.entries[view][self.database.pattern_of[view][tile]]
            entry[0], child.entries[view] = child.entries[view], entry[0]

    cdef int renew_quota(self) except -1 nogil:
        self.hand_in_counts()
        cdef i64 left = (self.shared.solver.limits.max_expanded
                         - shared_read(&self.shared.solver.expanded))
        if left <= 0:
            stop("expanded")
        self.shared.solver.limits.poll()
        self.quota = self.granted = min(left, POLL_EVERY)
        return OVERTAKEN if self.ticket > shared_read(&self.shared.winning_ticket) else NOT_HERE

    cdef void hand_in_counts(self) noexcept nogil:
        shared_add(&self.shared.solver.expanded, self.granted - self.quota)
        shared_add(&self.shared.solver.generated, self.generated)
        self.quota = self.granted = self.generated = 0
