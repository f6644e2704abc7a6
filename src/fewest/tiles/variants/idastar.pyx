"""One pass of IDA* (Korf, 1985), for multi-tile moves or a partial goal.

    stack = [the root]
    while the stack is not empty:
        pop a batch of nodes, and list their moves
        for each table in turn: drop the moves with g + h > bound
        push the children that are left, in order; one with g == bound may be a solution

As in optimal/idastar.pyx, a batch lets the look-ups wait for memory together. No move goes straight
back, and no multi-tile move goes along the same axis as the last. With a partial goal, many paths
lead to boards that differ only in interchangeable tiles, so each thread remembers recent boards.

A path is bytes: 64 times the blank's direction, plus the tiles that slide. Children are tried in
that order, so a pass returns the least solution, whatever its tables and threads.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcmp, memcpy

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport (
    NO_LIMIT, checksum, clock_seconds, i64, prefetch, shared_add, shared_read, shared_write, u8,
    u16, u32,
)
from fewest.search.solver cimport Solver, add_counts, allowed_expansions
from fewest.search.structures.bitboard cimport Bits
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, Targets, place_in_line
from fewest.tiles.variants.tables cimport (
    MAX_VIEWS, Shift, View, Views, apply_shift, axis_of, entry_in
)

from fewest._system.threads import thread_map

cdef enum:
    PER_DIRECTION = 64
    NO_DIRECTION = 4
    BATCH = 48
    POLL_EVERY = 1 << 13
    SEEN_BYTES = 1 << 25  # for each thread, once its search has outlasted a poll

cdef struct Move:
    u16 source, target  # the blank's cells before and after the last tile slides
    u8 direction, tiles
    u16 axis

cdef struct Node:  # followed by the order along each axis for each view, the board, and the path
    int steps[2]  # that the tiles must still take along each axis
    u16 blank, direction, g, unused

cdef struct Child:
    const Node* parent
    const u8* entry
    Move move
    int allowed  # the greatest entry that keeps within the bound
    int steps[2]
    Bits orders[MAX_VIEWS]  # along the axis that the move crosses


@cython.final
cdef class Tree:
    """A board's search tree."""

    cdef Solver solver
    cdef Views views
    cdef u16 tiles[MAX_CELLS]  # One tile stands for all those of its group.
    cdef int blank, least
    cdef Buffer moves
    cdef u32 first_move[MAX_CELLS][NO_DIRECTION + 2]  # by the blank's cell and last direction

    def __init__(self, Solver solver, Views views, tiles):
        self.solver, self.views = solver, views
        self.blank, standing_for = tiles.index(views.targets.grid.blank_home), {}
        for cell, tile in enumerate(tiles):
            self.tiles[cell] = (tile if cell == self.blank
                                else standing_for.setdefault(views.targets.group[tile], tile))
        self.least = max(views.targets.least_moves(tiles), views.estimate(self.tiles))
        self.list_moves()

    cdef list_moves(self):
        cdef Grid grid = self.views.targets.grid
        cdef bint multi_tile = self.views.targets.multi_tile
        cdef int start, blank, last, direction
        cdef Move move
        self.moves = Buffer(self.solver.limits.budget)
        for start in range(grid.cells * (NO_DIRECTION + 1)):
            blank, last = start // (NO_DIRECTION + 1), start % (NO_DIRECTION + 1)
            self.first_move[blank][last] = self.moves.size // sizeof(Move)
            for direction in range(4):
                move = Move(source=blank, target=blank, direction=direction, tiles=0,
                            axis=axis_of(direction))
                while (last != 3 - direction and grid.beside[move.target][direction] != WALL
                       and (last != direction if multi_tile else move.tiles == 0)):
                    move.source, move.target = move.target, grid.beside[move.target][direction]
                    move.tiles += 1
                    (<Move*>append(self.moves, sizeof(Move)))[0] = move
            self.first_move[blank][last + 1] = self.moves.size // sizeof(Move)

    def estimate(self):
        return self.least

    def blanks(self, bytes path):
        """Returns the cells at which the blank stops."""
        cdef int cell = self.blank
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
    cdef Buffer stack, fresh, children, alive, seen
    cdef size_t board_at, path_at, node_size, seen_size, seen_count
    cdef bint keeps_board  # Tables need only the orders.
    cdef i64 ticket, quota, granted, generated

    def __init__(self, Pass shared):
        self.shared, self.views = shared, shared.tree.views
        self.targets, self.grid = self.views.targets, self.views.targets.grid
        self.keeps_board = self.targets.is_partial or not self.views.count
        self.board_at = sizeof(Node) + 2 * self.views.count * sizeof(Bits)
        self.path_at = self.board_at + self.keeps_board * self.grid.cells * sizeof(u16)
        self.node_size = (self.path_at + shared.bound + 15) // 16 * 16
        budget = shared.tree.solver.limits.budget
        self.stack, self.fresh, self.seen = Buffer(budget), Buffer(budget), Buffer(budget)
        self.children, self.alive = Buffer(budget), Buffer(budget)
        most = BATCH * (self.grid.rows + self.grid.columns if self.targets.multi_tile else 4)
        self.fresh.resize(most * self.node_size)
        self.children.zeroed(most * sizeof(Child))
        self.alive.resize(most * sizeof(Child*))
        self.seen_size = (1 + self.grid.cells) * sizeof(u16)  # g, and the board
        if self.targets.is_partial:
            self.seen_count = min(SEEN_BYTES, budget.spare() // 64) // self.seen_size

    def run(self):
        cdef Pass shared = self.shared
        cdef bint goes_on = True
        try:
            while goes_on and shared.tickets < min(len(shared.subtrees), shared.winning_ticket):
                self.ticket = shared_add(&shared.tickets, 1) - 1
                self.start_at(shared.subtrees[self.ticket][0])
                with nogil:
                    goes_on = self.search()
        finally:
            add_counts(shared.tree.solver, self.granted - self.quota, self.generated)

    cdef start_at(self, bytes path):
        cdef Node* node = <Node*>self.stack.zeroed(self.node_size)
        cdef u16 tiles[MAX_CELLS]
        cdef int axis, view
        node.g, node.direction = len(path), path[-1] // PER_DIRECTION if path else NO_DIRECTION
        memcpy(self.path_of(node), <const char*>path, len(path))
        node.blank = self.replay(node, tiles)
        memcpy(self.board_of(node), tiles, self.path_at - self.board_at)
        for axis in range(2):
            node.steps[axis] = self.targets.steps_along(tiles, axis)
            for view in range(self.views.count):
                orders_of(node)[axis * self.views.count + view] = self.views.order_of(view, tiles,
                                                                                      axis)

    cdef int search(self) except -1 nogil:
        """Empties the stack. Returns whether to go on to another subtree."""
        cdef i64 count
        cdef int view, alive
        cdef bint is_late = False
        while self.stack.size and not is_late:
            if self.quota == 0:
                is_late = self.granted and clock_seconds() > self.shared.deadline
                if shared_read(&self.shared.winning_ticket) < self.ticket:
                    return False
                self.renew_quota()
            count = min(<i64>(self.stack.size // self.node_size), min(<i64>BATCH, self.quota))
            self.quota -= count
            alive = self.list_children(count)
            for view in range(self.views.count):
                alive = self.look_up(view, alive)
            self.stack.size -= count * self.node_size
            if not self.push(alive):
                return False
        while self.stack.size:
            self.stack.size -= self.node_size
            self.put_off(<Node*>(self.stack.data + self.stack.size))
        return not is_late

    cdef int list_children(self, int parents) noexcept nogil:
        """Returns the number of those that the steps of their tiles do not rule out."""
        cdef Child* child = <Child*>self.children.data
        cdef Child** alive = <Child**>self.alive.data
        cdef const Move* moves = <Move*>self.shared.tree.moves.data
        cdef const u32* first
        cdef const Node* parent
        cdef const Bits* before
        cdef const Shift* shifts = &self.views.shifts[0][0]
        cdef Move move
        cdef int place, index, view, left, allowed, axis, count = 0
        cdef int view_count = self.views.count, keeps_board = self.keeps_board
        for place in range(1, parents + 1):
            parent = <Node*>(self.stack.data + self.stack.size - place * self.node_size)
            first = self.shared.tree.first_move[parent.blank] + parent.direction
            left = self.shared.bound - parent.g - 1
            allowed = max(left - self.targets.multi_tile, 0)  # Such entries leave out a move.
            for index in range(first[0], first[1]):
                move = moves[index]
                child.parent, child.move, child.allowed = parent, move, allowed
                axis = move.axis
                before = orders_of(parent) + (1 - axis) * view_count
                before = before if move.tiles == 1 else (child - 1).orders
                for view in range(view_count):
                    apply_shift(shifts + move.source * 4 + move.direction, before + view,
                                &child.orders[view])
                alive[count] = child
                count += not keeps_board or self.least_after(child, axis) <= left
                child += 1
        self.generated += child - <Child*>self.children.data
        return count

    cdef inline int least_after(self, Child* child, int axis) noexcept nogil:
        cdef const int* before = child.parent.steps
        if child.move.tiles > 1:
            before = (child - 1).steps
        cdef int tile = self.board_of(child.parent)[child.move.target]
        cdef const u8* steps = self.targets.steps[axis][tile]
        child.steps[1 - axis] = before[1 - axis]
        child.steps[axis] = (before[axis] + steps[place_in_line(self.grid, child.move.source, axis)]
                             - steps[place_in_line(self.grid, child.move.target, axis)])
        return self.targets.moves_for(child.steps[0], child.steps[1])

    cdef int look_up(self, int number, int count) noexcept nogil:
        cdef const View* view = &self.views.views[number]
        cdef Child** alive = <Child**>self.alive.data
        cdef Child* child
        cdef const Bits* order
        cdef int index, axis, kept = 0, multi_tile = self.targets.multi_tile
        for index in range(count):
            child = alive[index]
            axis, order = 1 - child.move.axis, &child.orders[number]
            if not multi_tile and axis != view.axis:
                axis = view.axis
                order = orders_of(child.parent) + axis * self.views.count + number
            child.entry = entry_in(view, order[0], axis, child.move.target)
            prefetch(child.entry)
        for index in range(count):
            alive[kept] = child = alive[index]
            kept += child.entry[0] <= child.allowed
        return kept

    cdef int push(self, int count) except -1 nogil:
        """Returns False after a solution that ends the search."""
        cdef Node* node
        cdef int index, kept = 0
        for index in range(count):
            node = <Node*>(self.fresh.data + kept * self.node_size)
            self.make_node((<Child**>self.alive.data)[index], node)
            if node.g == self.shared.bound:
                if self.is_goal(node) and not self.note_solution(node):
                    return False
            elif node.g >= self.shared.depth:
                self.put_off(node)
            else:
                kept += not (self.seen.size and self.was_seen(node))
        cdef char* top = <char*>append(self.stack, kept * self.node_size)
        for index in range(kept):
            memcpy(top + index * self.node_size,
                   self.fresh.data + (kept - 1 - index) * self.node_size, self.node_size)
        return True

    cdef inline void make_node(self, const Child* child, Node* node) noexcept nogil:
        cdef int view, crossed = (1 - child.move.axis) * self.views.count
        memcpy(node, child.parent, self.node_size)
        self.path_of(node)[node.g] = child.move.direction * PER_DIRECTION + child.move.tiles
        if self.keeps_board:
            slide(self.grid, self.board_of(node), node.blank, self.path_of(node)[node.g])
            node.steps[0], node.steps[1] = child.steps[0], child.steps[1]
        node.blank, node.direction, node.g = child.move.target, child.move.direction, node.g + 1
        for view in range(self.views.count):
            orders_of(node)[crossed + view] = child.orders[view]

    cdef inline bint was_seen(self, const Node* node) noexcept nogil:
        """Whether a shorter path, or a lesser one of the same length, has led to this board."""
        cdef size_t size = self.seen_size - sizeof(u16)
        cdef u16* known = <u16*>(self.seen.data + self.seen_size * (
            checksum(<u8*>self.board_of(node), size, 0) % self.seen_count
        ))
        if (0 < known[0] <= node.g - self.shared.finds_all
                and memcmp(known + 1, self.board_of(node), size) == 0):
            return True
        known[0] = node.g
        memcpy(known + 1, self.board_of(node), size)
        return False

    cdef bint is_goal(self, const Node* node) noexcept nogil:
        cdef u16 tiles[MAX_CELLS]
        if self.keeps_board:
            return self.targets.are_met(self.board_of(node))
        self.replay(node, tiles)
        return self.targets.are_met(tiles)

    cdef int replay(self, const Node* node, u16* tiles) noexcept nogil:
        """Makes the board at the end of a node's path, and returns the blank's cell."""
        cdef int g, blank = self.shared.tree.blank
        memcpy(tiles, self.shared.tree.tiles, self.grid.cells * sizeof(u16))
        for g in range(node.g):
            blank = slide(self.grid, tiles, blank, self.path_of(node)[g])
        return blank

    cdef int renew_quota(self) except -1 nogil:
        if self.granted and self.seen_count and not self.seen.size:
            self.seen.zeroed(self.seen_count * self.seen_size)
        add_counts(self.shared.tree.solver, self.granted, self.generated)
        self.granted = self.generated = 0
        self.quota = self.granted = allowed_expansions(self.shared.tree.solver, POLL_EVERY)
        return 0

    cdef int put_off(self, const Node* node) except -1 with gil:
        self.shared.left.append((self.path_of(node)[:node.g], 0))
        return 0

    cdef int note_solution(self, const Node* node) except -1 with gil:
        """Returns whether to look for more."""
        cdef Pass shared = self.shared
        shared.solutions.append(self.path_of(node)[:node.g])
        shared.count += 1
        if len(shared.solutions) > 2 * shared.most:
            shared.keep_least()
        if not shared.finds_all:
            shared_write(&shared.winning_ticket, min(shared.winning_ticket, self.ticket))
        return shared.finds_all

    cdef inline u16* board_of(self, const Node* node) noexcept nogil:
        return <u16*>(<char*>node + self.board_at)

    cdef inline u8* path_of(self, const Node* node) noexcept nogil:
        return <u8*>node + self.path_at


cdef inline Bits* orders_of(const Node* node) noexcept nogil:
    return <Bits*>(node + 1)


cdef inline int slide(Grid grid, u16* tiles, int blank, int move) noexcept nogil:
    cdef int cell
    for _ in range(move % PER_DIRECTION):
        cell = grid.beside[blank][move // PER_DIRECTION]
        tiles[blank], tiles[cell] = tiles[cell], tiles[blank]
        blank = cell
    return blank
