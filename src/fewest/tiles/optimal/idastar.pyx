"""One pass of IDA* (Korf, 1985), tuned for tiles.

    stack = [the root]
    while the stack is not empty:
        pop a batch of nodes, and list their moves that complete no duplicate sequence
        for each heuristic in turn: drop the moves with g + h > bound
        push the children that are left, in order; one with g == bound is a solution

Look-ups in pattern databases miss the cache. Those of a batch are independent, so their misses
overlap; and a move is dropped by counting, not by a branch that the processor would have to guess.

A path is bytes, one direction of the blank for each move. The stack is always sorted by path, and
a solution ends only the nodes after it. So a pass gives the least solution, whichever heuristics
prune, and however its subtrees are shared out.
"""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.math cimport INFINITY
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport (
    NO_LIMIT, clock_seconds, i64, prefetch, shared_add, shared_read, shared_write, u8, u16, u32
)
from fewest.search.solver cimport Solver, add_counts, allowed_expansions
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, distance
from fewest.tiles.optimal.move_pruning cimport followed_by, pruned_after
from fewest.tiles.patterns.database cimport (
    MAX_PATTERNS, Database, Entry, Partition, Pattern, falls_at, moved
)
from fewest.tiles.patterns.index cimport cohort_in_set, place_of, rank_of_set

from fewest._system.threads import thread_map

cdef enum:
    BATCH = 64
    BATCH_BYTES = 1 << 15  # of nodes, so that large boards keep within the cache
    POLL_EVERY = 1 << 14
    ANY_MOVE = 15
    MAX_SLACK = 255
    BYTES_PER_PATH = 48  # besides its moves

cdef struct Root:
    const u8* path
    int length

MAX_BOUND = 1000
MOST_PARTITIONS = MAX_VIEWS


@cython.final
cdef class Tree:
    """A board's search tree. With no database, h is Manhattan distance. `pruning` is
    move_pruning.pyx's table, or None."""

    def __init__(self, Solver solver, Grid grid, tiles, Database database, Buffer pruning):
        cdef u16 board[MAX_CELLS]
        cdef Entry entries[MAX_VIEWS * MAX_PATTERNS]
        cdef Node node
        cdef const Partition* partition
        cdef int view, part, entry_count = 0
        self.solver, self.grid, self.owners = solver, grid, (database, pruning)
        if pruning is not None:
            self.pruning = <const u8*>pruning.data
        self.view_count = 0 if database is None else min(database.partition_count, MAX_VIEWS)
        for cell in range(grid.cells):
            board[cell] = tiles[cell]
        self.start_h[0] = grid.manhattan(board)
        for view in range(self.view_count):
            partition, self.start_h[view] = &database.partitions[view], 0
            for tile in range(grid.cells):
                part = partition.part_with[tile]
                self.views[view].pattern[tile] = &database.patterns[partition.patterns[part]]
                self.views[view].entry[tile] = entry_count + part
            for part in range(database.parts):
                entries[entry_count] = database.entry_of(board, partition.patterns[part], NULL)
                self.start_h[view] += entries[entry_count].value
                entry_count += 1
        node.history, node.blank, node.g = 0, tiles.index(grid.blank_home), 0
        self.tiles_at = sizeof(Node) + entry_count * sizeof(Entry)
        self.path_at = self.tiles_at + grid.cells * sizeof(u16)
        self.start_bytes = (
            (<char*>&node)[:sizeof(Node)] + (<char*>entries)[:entry_count * sizeof(Entry)]
            + (<char*>board)[:grid.cells * sizeof(u16)]
        )
        self.start = <const Node*>PyBytes_AS_STRING(self.start_bytes)

    def estimate(self):
        return max([self.start_h[number] for number in range(max(self.view_count, 1))])

    def blanks(self, bytes path):
        """The cells that the blank visits."""
        cdef int cell = self.start.blank
        return [(cell := self.grid.beside[cell][<int>direction]) for direction in path]


@cython.final
cdef class Pass:
    """Searches subtrees for solutions of just `bound` moves; there must be no shorter one.

    It keeps the least in `solutions`. With `most`, it finds and counts all, and keeps so many.
    A subtree is a (path, slack); `left` has those that a run has not searched, in order.
    """

    cdef readonly list solutions, left
    cdef readonly i64 count
    cdef Tree tree
    cdef int bound, depth
    cdef bint finds_all
    cdef i64 most, root_count, tickets, winning_ticket
    cdef double deadline
    cdef Buffer roots

    def __init__(self, Tree tree, int bound, most=None):
        self.tree, self.bound, self.solutions = tree, bound, []
        self.finds_all, self.most = most is not None, 1 if most is None else min(most, 1 << 40)
        self.roots = Buffer(tree.solver.limits.budget)

    def run(self, list subtrees, int threads=1, double seconds=INFINITY, depth=None):
        """Searches these sorted subtrees, for about so long, and down to this depth."""
        cdef bytes path
        self.left, self.roots.size = [], 0
        if self.bound < self.tree.estimate():
            return
        for path, _ in subtrees:
            (<Root*>append(self.roots, sizeof(Root)))[0] = Root(
                path=<const u8*>PyBytes_AS_STRING(path), length=len(path)
            )
        self.root_count, self.tickets, self.winning_ticket = len(subtrees), 0, NO_LIMIT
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
    """One thread's nodes. They stay where they are, and `stack` and `spare` hold their offsets."""

    cdef Pass shared
    cdef Tree tree
    cdef Grid grid
    cdef Buffer node_memory, stack_memory, spare_memory
    # Not the Buffers' own fields: two threads' Buffers may share a line of the cache.
    cdef char* nodes
    cdef u32* stack
    cdef u32* spare
    cdef i64 stack_size, spare_size
    cdef size_t node_size
    cdef i64 ticket, quota, granted, generated, earlier
    cdef Child children[4 * BATCH]
    cdef Child* alive[4 * BATCH]
    cdef LookUp look_ups[4 * BATCH]

    def __init__(self, Pass shared):
        self.shared, self.tree, self.grid = shared, shared.tree, shared.tree.grid
        self.node_size = (self.tree.path_at + shared.bound // 4 + 32) // 32 * 32
        budget = self.tree.solver.limits.budget
        self.node_memory = Buffer(budget)
        self.stack_memory, self.spare_memory = Buffer(budget), Buffer(budget)

    def run(self):
        try:
            with nogil:
                while self.take_root() and self.search():
                    pass
        finally:
            self.hand_in_counts()
        for place in range(self.stack_size):
            self.set_aside(self.node_at(self.stack[place]))

    cdef int take_root(self) except -1 nogil:
        """Pushes the next one, by making its moves from the start."""
        if shared_read(&self.shared.winning_ticket) != NO_LIMIT:
            return False
        self.ticket = shared_add(&self.shared.tickets, 1) - 1
        if self.ticket >= self.shared.root_count:
            return False
        self.make_room(1)
        cdef Node* start = self.push()
        cdef int step, view
        memcpy(start, self.tree.start, self.tree.path_at)
        for view in range(MAX_VIEWS):
            start.slack[view] = min((self.shared.bound - self.tree.start_h[view]) // 2, MAX_SLACK)
        cdef Root root = (<Root*>self.shared.roots.data)[self.ticket]
        for step in range(root.length):
            if self.stack_size:  # The tables may be better than those that split the pass.
                self.expand(1, 1 << root.path[step])
        return True

    cdef int search(self) except -1 nogil:
        """False if the time is up first."""
        cdef i64 batch, most = min(<size_t>BATCH, BATCH_BYTES // self.node_size)
        while self.stack_size:
            if self.quota == 0:
                if self.granted and clock_seconds() > self.shared.deadline:
                    return False
                self.renew_quota()
                if self.ticket > shared_read(&self.shared.winning_ticket):
                    self.stack_size = 0
                    break
            # A solution wastes up to a batch for each move, which a short search would notice.
            batch = 4 + (self.earlier + self.granted - self.quota) // 256
            batch = min(batch, most, self.quota, self.stack_size)
            self.quota -= batch
            self.generated += self.expand(batch, ANY_MOVE)
        return True

    cdef int expand(self, int batch, u32 directions) except -1 nogil:
        """Replaces the top nodes with their children. Gives the number of moves tried."""
        cdef u32 parents[BATCH]
        cdef int place, view
        self.make_room(4 * batch)
        self.stack_size -= batch
        for place in range(batch):
            parents[place] = self.stack[self.stack_size + place]
        cdef int moves = self.list_moves(parents, batch, directions), count = moves
        if self.tree.view_count == 0:
            count = self.filter_by_manhattan(count)
        for view in range(self.tree.view_count):
            count = self.filter_by_patterns(count, view)
        for place in range(count):
            self.make_move(self.alive[place])
        memcpy(self.spare + self.spare_size, parents, batch * sizeof(u32))
        self.spare_size += batch
        return moves

    cdef inline int list_moves(self, const u32* parents, int batch, u32 directions) noexcept nogil:
        """From the last to the first, as they will be pushed."""
        cdef const Node* parent
        cdef const u16* beside
        cdef Child* child
        cdef int place, direction, blank, count = 0
        cdef u32 allowed
        for place in range(batch):
            parent = self.node_at(parents[place])
            blank = parent.blank
            beside = self.grid.beside[blank]
            if self.tree.pruning != NULL:
                allowed = directions & ~pruned_after(self.tree.pruning, parent.history, parent.g)
            else:
                allowed = directions & ~(<u32>(parent.g > 0) << 3 - parent.history % 4)
            for direction in range(3, -1, -1):
                child = &self.children[count]
                child.parent, child.cell = parent, beside[direction]
                child.move = 4 * blank + direction
                count += allowed >> direction & (beside[direction] != WALL)
        for place in range(count):
            child = self.alive[place] = &self.children[place]
            child.tile = (<const u16*>(<const char*>child.parent + self.tree.tiles_at))[child.cell]
        return count

    cdef inline int filter_by_manhattan(self, int count) noexcept nogil:
        cdef Child* child
        cdef int place, slack, kept = 0
        for place in range(count):
            child = self.alive[kept] = self.alive[place]
            slack = child.parent.slack[0] - (distance(self.grid, child.parent.blank, child.tile)
                                             > distance(self.grid, child.cell, child.tile))
            child.slack[0] = slack
            kept += slack >= 0
        return kept

    cdef inline int filter_by_patterns(self, size_t count, size_t number) noexcept nogil:
        """The first loop asks for the memory that the others read."""
        cdef const View* view = &self.tree.views[number]
        cdef Child** alive = self.alive
        cdef const Pattern* pattern
        cdef Child* child
        cdef Entry* entry
        cdef Entry after
        cdef LookUp* look_up
        cdef u32 enclosed[4 * BATCH]
        cdef size_t place, enclosed_count = 0, kept = 0
        cdef u32 cohort, falls
        for place in range(count):
            child, look_up = alive[place], &self.look_ups[place]
            pattern = view.pattern[child.tile]
            after = moved(
                pattern, entries_of(child.parent)[view.entry[child.tile]], child.tile, child.move
            )
            cohort = rank_of_set(&pattern.index, after.occupied)
            look_up[0] = LookUp(
                cohort=pattern.index.cohorts + cohort, table=pattern.table,
                place=place_of(&pattern.index, cohort, after.rank),
                blank=pattern.slides[child.move].source,
            )
            prefetch(look_up.cohort)
            prefetch(look_up.table + look_up.place // 8)
            child.entries[number] = after
        for place in range(count):
            enclosed[enclosed_count], look_up = place, &self.look_ups[place]
            enclosed_count += ~look_up.cohort.region >> look_up.blank & 1
        for place in range(enclosed_count):
            child, look_up = alive[enclosed[place]], &self.look_ups[enclosed[place]]
            pattern = view.pattern[child.tile]
            cohort = cohort_in_set(&pattern.index, look_up.cohort.other, look_up.blank)
            look_up.place = place_of(&pattern.index, cohort, child.entries[number].rank)
            prefetch(look_up.table + look_up.place // 8)
        for place in range(count):
            child = alive[kept] = alive[place]
            entry, look_up = &child.entries[number], &self.look_ups[place]
            falls = falls_at(look_up.table, look_up.place, entry.value)
            entry.value += 1 - 2 * falls
            falls += child.parent.slack[number]
            child.slack[number] = falls - 1
            kept += falls > 0
        return kept

    cdef inline int make_move(self, const Child* child) except -1 nogil:
        cdef const Node* parent = child.parent
        cdef Node* node = self.push()
        cdef size_t offset
        cdef int number
        cdef const View* view
        for offset in range(self.node_size // 32):  # A call to memcpy was measured slower.
            memcpy(<char*>node + 32 * offset, <const char*>parent + 32 * offset, 32)
        node.history = followed_by(parent.history, parent.g, child.move % 4)
        node.blank, node.g = child.cell, parent.g + 1
        memcpy(node.slack, child.slack, MAX_VIEWS)
        for number in range(self.tree.view_count):
            view = &self.tree.views[number]
            entries_of(node)[view.entry[child.tile]] = child.entries[number]
        (<u16*>(<char*>node + self.tree.tiles_at))[parent.blank] = child.tile
        # Each byte has four moves, and the latest of them lowest.
        (<u8*>node)[self.tree.path_at + parent.g // 4] = node.history << 6 - parent.g % 4 * 2
        if node.g == self.shared.depth:
            self.take_leaf(node)
        return 0

    cdef int take_leaf(self, const Node* node) except -1 with gil:
        """It is on top of the stack, and all the others come after it."""
        cdef Pass shared = self.shared
        cdef i64 ended = 1
        if node.g < shared.bound:
            self.set_aside(node)
        else:
            shared.count += 1
            if shared.count <= shared.most:
                self.tree.solver.limits.budget.reserve(2 * (node.g + BYTES_PER_PATH))
            shared.solutions.append(self.path_of(node))
            if <i64>len(shared.solutions) > 2 * shared.most + 64:
                shared.keep_least()
            if not shared.finds_all:
                shared_write(&shared.winning_ticket, min(self.ticket, shared.winning_ticket))
                ended = self.stack_size
        self.stack_size -= ended
        memcpy(self.spare + self.spare_size, self.stack + self.stack_size, ended * sizeof(u32))
        self.spare_size += ended
        return 0

    cdef set_aside(self, const Node* node):
        slack = min([node.slack[view] for view in range(max(self.tree.view_count, 1))])
        self.shared.left.append((self.path_of(node), slack))

    cdef bytes path_of(self, const Node* node):
        cdef const u8* moves = <const u8*>node + self.tree.path_at
        cdef int step
        return bytes([moves[step // 4] >> 6 - step % 4 * 2 & 3 for step in range(node.g)])

    cdef inline Node* node_at(self, u32 offset) noexcept nogil:
        return <Node*>(self.nodes + offset)

    cdef inline Node* push(self) noexcept nogil:
        cdef u32 offset = self.spare[self.spare_size - 1]
        self.stack[self.stack_size] = offset
        self.stack_size, self.spare_size = self.stack_size + 1, self.spare_size - 1
        return self.node_at(offset)

    cdef inline int make_room(self, i64 count) except -1 nogil:
        """For so many pushes. Either list can then hold every node."""
        cdef size_t list_bytes
        while self.spare_size < count:
            append(self.node_memory, self.node_size)
            list_bytes = self.node_memory.capacity // self.node_size * sizeof(u32)
            self.nodes = self.node_memory.data
            self.stack = <u32*>self.stack_memory.reserve(list_bytes)
            self.spare = <u32*>self.spare_memory.reserve(list_bytes)
            self.spare[self.spare_size] = self.node_memory.size - self.node_size
            self.spare_size += 1
        return 0

    cdef int renew_quota(self) except -1 nogil:
        self.hand_in_counts()
        self.earlier = shared_read(&self.tree.solver.expanded)
        self.granted = allowed_expansions(self.tree.solver, POLL_EVERY)
        self.quota = self.granted
        return 0

    cdef void hand_in_counts(self) noexcept nogil:
        add_counts(self.tree.solver, self.granted - self.quota, self.generated)
        self.quota = self.granted = self.generated = 0


cdef inline Entry* entries_of(const Node* node) noexcept nogil:
    return <Entry*>(node + 1)
