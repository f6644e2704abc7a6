"""One pass of IDA* (Korf, 1985), for multi-tile moves or a partial goal.

    search(board, moves left):
        if no moves are left: it is a solution if it meets the goal
        for each move, except along the last axis (multi-tile) or straight back (single):
            if no table says that the child needs more moves than are left: search(child)

With a partial goal, many paths lead to boards that differ only in interchangeable tiles, so each
thread remembers some boards from which it has failed.

A path is bytes: 64 times the blank's direction, plus the tiles that slide. Children are tried in
that order, so a pass returns the least solution, whatever its tables and threads.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcmp, memcpy

from fewest._system.memory cimport Buffer
from fewest._system.native cimport (
    NO_LIMIT, checksum, clock_seconds, i64, prefetch, shared_add, shared_read, shared_write, u8, u16
)
from fewest.search.solver cimport Solver, add_counts, allowed_expansions
from fewest.search.structures.bitboard cimport Bits
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, Targets, place_in_line
from fewest.tiles.variants.tables cimport MAX_VIEWS, Views, axis_of, entry_in, shifted

from fewest._system.threads import thread_map

cdef enum:
    PER_DIRECTION = 64
    NO_DIRECTION = 4
    POLL_EVERY = 1 << 12
    FAILURE_BYTES = 1 << 25  # for each thread
    REMEMBER_FROM = 1 << 13  # expansions, so that a short search allocates nothing

cdef struct Node:
    Bits orders[2][MAX_VIEWS]  # along each axis
    const u8* entries[MAX_VIEWS]
    int steps[2]  # that the tiles must still take along each axis
    int blank, direction, tiles_slid


@cython.final
cdef class Tree:
    """A board's search tree."""

    cdef Solver solver
    cdef Views views
    cdef Node root
    cdef u16 tiles[MAX_CELLS]
    cdef int least

    def __init__(self, Solver solver, Views views, tiles):
        cdef int axis, view
        self.solver, self.views = solver, views
        for cell, tile in enumerate(tiles):
            self.tiles[cell] = tile
        self.root.blank = tiles.index(views.targets.grid.blank_home)
        self.root.direction = NO_DIRECTION
        for axis in range(2):
            self.root.steps[axis] = views.targets.steps_along(self.tiles, axis)
            for view in range(views.count):
                self.root.orders[axis][view] = views.order_of(view, self.tiles, axis)
        self.least = max(views.targets.least_moves(tiles), views.estimate(self.tiles))

    def estimate(self):
        return self.least

    def blanks(self, bytes path):
        """Returns the cells at which the blank stops."""
        cdef int cell = self.root.blank
        cdef u8 move
        cells = []
        for move in path:
            for _ in range(move % PER_DIRECTION):
                cell = self.views.targets.grid.beside[cell][move // PER_DIRECTION]
            cells.append(cell)
        return cells


@cython.final
cdef class Pass:
    """It is used just as optimal/idastar.pyx's Pass is."""

    cdef readonly list solutions, left
    cdef readonly i64 count
    cdef Tree tree
    cdef list subtrees
    cdef int bound, depth
    cdef bint finds_all
    cdef i64 most, tickets, winning_ticket
    cdef double deadline

    def __init__(self, Tree tree, int bound, most=None):
        self.tree, self.bound, self.solutions = tree, bound, []
        self.finds_all, self.most = most is not None, 1 if most is None else min(most, 1 << 40)

    def run(self, list subtrees, int threads=1, double seconds=INFINITY, depth=None):
        self.subtrees, self.left, self.tickets, self.winning_ticket = subtrees, [], 0, NO_LIMIT
        self.depth = self.bound if depth is None else min(depth, self.bound)
        self.deadline = clock_seconds() + seconds
        workers = [Worker(self) for _ in range(threads)]
        thread_map(Worker.run, workers, self.tree.solver.limits, threads)
        self.left += subtrees[self.tickets:]
        self.keep_least()
        if self.solutions and not self.finds_all:
            self.left = [subtree for subtree in self.left if subtree[0] < self.solutions[0]]
        self.left.sort()

    cdef keep_least(self):
        self.solutions.sort()
        del self.solutions[self.most:]


@cython.final
cdef class Worker:
    cdef Pass shared
    cdef Views views
    cdef Targets targets
    cdef Grid grid
    cdef Buffer nodes, path, failures
    cdef size_t branching, failure_size, failure_count
    cdef bytes prefix  # of the subtree, which the search must follow
    cdef const u8* forced
    cdef int forced_length
    cdef bint is_late, is_beaten
    cdef i64 ticket, quota, granted, generated, expanded
    cdef u16 tiles[MAX_CELLS]
    cdef u16 groups[MAX_CELLS + 2]  # those of the tiles, then the blank's cell and direction

    def __init__(self, Pass shared):
        self.shared, self.views = shared, shared.tree.views
        self.targets, self.grid = self.views.targets, self.views.targets.grid
        budget = shared.tree.solver.limits.budget
        self.nodes, self.path, self.failures = Buffer(budget), Buffer(budget), Buffer(budget)
        self.branching = self.grid.rows + self.grid.columns if self.targets.multi_tile else 4
        self.nodes.resize((shared.bound + 1) * self.branching * sizeof(Node))
        self.path.resize(shared.bound + 1)
        self.failure_size = (self.grid.cells + 3) * sizeof(u16)  # `groups`, and the moves left
        self.failure_count = min(FAILURE_BYTES, budget.spare() // 64) // self.failure_size
        memcpy(self.tiles, shared.tree.tiles, sizeof(self.tiles))
        for cell in range(self.grid.cells):
            self.groups[cell] = self.targets.group[self.tiles[cell]]

    def run(self):
        cdef Pass shared = self.shared
        try:
            while not self.is_late and shared.tickets < min(len(shared.subtrees),
                                                            shared.winning_ticket):
                self.ticket = shared_add(&shared.tickets, 1) - 1
                self.prefix = shared.subtrees[self.ticket][0]
                self.forced, self.forced_length = self.prefix, len(self.prefix)
                with nogil:
                    self.search(&self.shared.tree.root, 0)
        finally:
            add_counts(shared.tree.solver, self.granted - self.quota, self.generated)

    cdef int search(self, const Node* node, int g) except -1 nogil:
        """Returns whether the whole subtree was searched, and has no solution."""
        cdef int left = self.shared.bound - g, index, count
        if left == 0:
            return not (self.targets.are_met(self.tiles) and self.note_solution())
        cdef bint is_forced = g < self.forced_length, has_failed = True
        cdef u16* failure = NULL
        if not is_forced:
            if self.quota == 0:
                self.renew_quota()
            if self.is_beaten:
                return False
            if (self.is_late and g > self.forced_length) or g == self.shared.depth:
                return self.put_off(g)
            if self.failures.size:
                failure = self.failure_for(node)
                if failure[0] == left and self.is_this_board(failure):
                    return True
            self.quota -= 1
        cdef Node* children = <Node*>self.nodes.data + g * self.branching
        cdef Node* child
        count = self.expand(node, children)
        self.generated += 0 if is_forced else count
        for index in range(count):
            child = &children[index]
            self.path.data[g] = child.direction * PER_DIRECTION + child.tiles_slid
            if (<u8>self.path.data[g] == self.forced[g] if is_forced
                    else self.fits(child, left - 1)):
                self.slide(node.blank, child.direction, child.tiles_slid)
                has_failed &= self.search(child, g + 1)
                self.slide(child.blank, 3 - child.direction, child.tiles_slid)
        if has_failed and failure != NULL:
            self.failure_for(node)
            failure[0] = left
            memcpy(failure + 1, self.groups, self.failure_size - sizeof(u16))
        return has_failed

    cdef inline int expand(self, const Node* node, Node* children) noexcept nogil:
        """Starts to fetch the entries of all the children, so that the waits for memory overlap."""
        cdef int direction, axis, cell, tile, view, read_along, count = 0
        cdef bint multi_tile = self.targets.multi_tile
        cdef const Node* last
        cdef Node* child
        for direction in range(4):
            axis, last = axis_of(direction), node
            if node.direction == 3 - direction or (multi_tile and node.direction == direction):
                continue
            while self.grid.beside[last.blank][direction] != WALL and (multi_tile or last == node):
                cell, child = self.grid.beside[last.blank][direction], &children[count]
                tile = self.tiles[cell]
                child.blank, child.direction = cell, direction
                child.tiles_slid = 1 if last == node else last.tiles_slid + 1
                child.steps[1 - axis] = last.steps[1 - axis]
                child.steps[axis] = (
                    last.steps[axis]
                    + self.targets.steps[axis][tile][place_in_line(self.grid, last.blank, axis)]
                    - self.targets.steps[axis][tile][place_in_line(self.grid, cell, axis)]
                )
                for view in range(self.views.count):
                    child.orders[axis][view] = last.orders[axis][view]
                    child.orders[1 - axis][view] = shifted(
                        last.orders[1 - axis][view], &self.views.shifts[last.blank][direction]
                    )
                    read_along = 1 - axis if multi_tile else self.views.views[view].axis
                    child.entries[view] = entry_in(
                        &self.views.views[view], child.orders[read_along][view], read_along, cell
                    )
                    prefetch(child.entries[view])
                last, count = child, count + 1
        return count

    cdef inline bint fits(self, const Node* node, int left) noexcept nogil:
        # An entry for multi-tile moves leaves out the next move.
        cdef int view, allowed = max(left - self.targets.multi_tile, 0)
        for view in range(self.views.count):
            if node.entries[view][0] > allowed:
                return False
        return self.targets.moves_for(node.steps[0], node.steps[1]) <= left

    cdef inline void slide(self, int blank, int direction, int tiles) noexcept nogil:
        cdef int cell
        for _ in range(tiles):
            cell = self.grid.beside[blank][direction]
            self.tiles[blank], self.tiles[cell] = self.tiles[cell], self.tiles[blank]
            self.groups[blank], self.groups[cell] = self.groups[cell], self.groups[blank]
            blank = cell

    cdef inline u16* failure_for(self, const Node* node) noexcept nogil:
        """The one place where a failure from this board is kept."""
        self.groups[self.grid.cells] = node.blank
        self.groups[self.grid.cells + 1] = (
            axis_of(node.direction) if self.targets.multi_tile else node.direction
        )
        return <u16*>(self.failures.data + self.failure_size * (
            checksum(<u8*>self.groups, self.failure_size - sizeof(u16), 0) % self.failure_count
        ))

    cdef inline bint is_this_board(self, const u16* failure) noexcept nogil:
        return memcmp(failure + 1, self.groups, self.failure_size - sizeof(u16)) == 0

    cdef int renew_quota(self) except -1 nogil:
        add_counts(self.shared.tree.solver, self.granted, self.generated)
        self.expanded += self.granted
        self.granted = self.generated = 0
        self.is_late = clock_seconds() > self.shared.deadline
        self.is_beaten = shared_read(&self.shared.winning_ticket) <= self.ticket
        if self.targets.is_partial and self.expanded >= REMEMBER_FROM and not self.failures.size:
            self.failures.zeroed(self.failure_count * self.failure_size)
        self.quota = self.granted = allowed_expansions(self.shared.tree.solver, POLL_EVERY)
        return 0

    cdef int put_off(self, int g) except -1 with gil:
        self.shared.left.append((self.path.data[:g], 0))
        return False

    cdef int note_solution(self) except -1 with gil:
        cdef Pass shared = self.shared
        shared.solutions.append(self.path.data[:shared.bound])
        shared.count += 1
        if len(shared.solutions) > 2 * shared.most:
            shared.keep_least()
        if not shared.finds_all:
            shared_write(&shared.winning_ticket, min(shared.winning_ticket, self.ticket))
            self.is_beaten = True
        return True
