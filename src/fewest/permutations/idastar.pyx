"""One pass of IDA* on pattern databases, for one thread.

A node holds the position of each item of the goal. Where all pieces differ and every move can be
undone, a state and its inverse are equally far from the goal, which gives three gains:

- The inverse is looked up too (Felner and others, 2005).
- If that shows a child to be far too distant, then so is its parent.
- The search may go on from the inverse, which fixes the last move of the solution instead of the
  first. It picks the side whose tables leave less room (Zahavi and others, 2006).

A move changes a table's value by at most one, so only the tables that are near the bound are read
for all the children. Threads all walk the top of the tree, and take its subtrees by tickets.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, prefetch, shared_add, shared_read, shared_write, u8, u32
from fewest.permutations.database cimport MOST_PIECES, Database, Pattern, index_of
from fewest.search.solver cimport Solver, add_counts, allowed_expansions

from fewest.permutations.rules import inverse

cdef enum:
    LANES = 8
    POLL_EVERY = 2048
    FOUND = 1
    GIVEN_UP = 2

cdef struct Node:
    u8* views[2]    # the state and its inverse
    int history[2]  # in each side's automaton
    int side, move  # of the step that is being tried
    int* children
    u32* indexes    # by move; and then for each child, of each side and pattern
    u8* values      # for each child, side and pattern


@cython.final
cdef class Pass:
    """What the threads share."""

    cdef Solver solver
    cdef Database database
    cdef bytes forwards, backwards, start
    cdef Buffer steps  # [pattern][piece][position][move]: that piece's part of the index after it
    cdef const int[::1] automaton, inverse_automaton
    cdef int size, moves, lanes, sides, bound, split, widest
    cdef bint is_reversible
    cdef i64 tickets, is_over, end
    cdef readonly list solution  # pairs of a side and a move

    def __init__(self, Solver solver, rules, Database database, automata, bytes start):
        cdef const Pattern* pattern
        cdef u32* row
        cdef int number, place, position, move
        self.solver, self.database, self.start = solver, database, start
        self.size, self.moves = rules.size, len(rules.moves)
        self.is_reversible = rules.is_reversible
        self.lanes = (self.moves + LANES - 1) // LANES * LANES
        self.sides = 2 if rules.is_reversible and not rules.has_equal_pieces else 1
        self.forwards, self.backwards = b"".join(rules.moves), b"".join(map(inverse, rules.moves))
        self.automaton, self.inverse_automaton = automata[0], automata[-1]
        self.widest = max([database.patterns[number].size for number in range(database.count)])
        self.steps = Buffer(solver.limits.budget)
        self.steps.zeroed(database.count * self.widest * self.size * self.lanes * sizeof(u32))
        cdef const u8* forwards = self.forwards
        for number in range(database.count):
            pattern = database.patterns + number
            for place in range(pattern.size):
                for position in range(self.size):
                    row = steps_of(self, number, place, position)
                    for move in range(self.moves):
                        row[move] = (pattern.weights[place]
                                     * database.digits[forwards[move * self.size + position]])

    def begin(self, int bound, int split, i64 end):
        """Subtrees are shared out at the depth `split`. It gives up at `end` expansions."""
        self.bound, self.split, self.end = bound, split, end
        self.tickets = self.is_over = 0

    def run(self, thread):
        """Returns False if it gave up."""
        return Walker(self).run() != GIVEN_UP


cdef inline u32* steps_of(Pass shared, int pattern, int place, int position) noexcept nogil:
    return <u32*>shared.steps.data + (
        (<size_t>pattern * shared.widest + place) * shared.size + position
    ) * shared.lanes


@cython.final
cdef class Walker:
    cdef Pass shared
    cdef Database database
    cdef Buffer node_memory, memory
    cdef Node* nodes
    cdef const u8* forwards
    cdef const u8* backwards
    cdef const int* automata[2]
    cdef i64 allowed, expanded, generated, ticket, subtrees

    def __init__(self, Pass shared):
        cdef size_t lookups = <size_t>shared.lanes * 2 * shared.database.count
        cdef size_t size = (shared.lanes + lookups) * 4 + lookups + (2 * shared.size + 7) // 8 * 8
        cdef Node* node
        cdef int depth
        self.shared, self.database = shared, shared.database
        self.forwards, self.backwards = shared.forwards, shared.backwards
        self.automata[0], self.automata[1] = &shared.automaton[0], &shared.inverse_automaton[0]
        self.node_memory = Buffer(shared.solver.limits.budget)
        self.memory = Buffer(shared.solver.limits.budget)
        self.nodes = <Node*>self.node_memory.zeroed((shared.bound + 1) * sizeof(Node))
        self.memory.zeroed((shared.bound + 1) * size)
        for depth in range(shared.bound + 1):
            node = self.nodes + depth
            node.children = <int*>(self.memory.data + depth * size)
            node.indexes = <u32*>(node.children + shared.lanes)
            node.values = <u8*>(node.indexes + lookups)
            node.views[0] = node.values + lookups
            node.views[1] = node.views[0] + shared.size

    def run(self):
        cdef Pass shared = self.shared
        cdef int outcome, side, number, depth, count = self.database.count
        cdef const Pattern* pattern
        cdef bytes views = shared.start + inverse(shared.start)
        cdef bytearray values = bytearray(2 * count)
        memcpy(self.nodes.views[0], <const char*>views, len(views))
        for side in range(shared.sides):
            for number in range(count):
                pattern = self.database.patterns + number
                values[side * count + number] = pattern.depths[
                    index_of(self.database, pattern, self.nodes.views[side])
                ]
        if max(values) - 1 > shared.bound:
            return 0
        cdef const u8* first_values = values
        self.ticket = shared_add(&shared.tickets, 1)
        try:
            with nogil:
                outcome = self.visit(self.nodes, first_values, shared.bound)
        finally:
            add_counts(shared.solver, self.expanded, self.generated)
        if outcome == FOUND:
            shared_write(&shared.is_over, True)
            shared.solution = [(self.nodes[depth].side, self.nodes[depth].move)
                               for depth in range(shared.bound)]
        return outcome

    cdef int visit(self, Node* node, const u8* values, int left) except -1 nogil:
        """`values` are the node's own, and each is one more than a distance of at most `left`."""
        if left == 0:
            return FOUND
        if self.expanded == self.allowed and not self.renew():
            return GIVEN_UP
        self.expanded += 1
        cdef int tables = self.database.count, size = self.shared.size, moves = self.shared.moves
        cdef int side = self.shared.sides == 2 and (tightness(values + tables, tables, left)
                                                    > tightness(values, tables, left))
        cdef const int* row = self.automata[side] + node.history[side] * moves
        cdef int move, number, slack, child, position, outcome, highest, count = 0
        for move in range(moves):
            node.children[count] = move
            count += row[move] >= 0
        self.generated += count
        for slack in range(2 if self.shared.is_reversible else 1):
            for number in range(tables):
                if count and (values[side * tables + number] == left + 1 - slack
                              or not self.shared.is_reversible):
                    count = self.keep_within(node, side, number, count, left)
        self.look_up_children(node, side, count)
        cdef int lookups = self.shared.sides * tables
        cdef const u8* permutation
        cdef const u8* view
        cdef u8* next_view
        for child in range(count):  # Their indexes have served, and make room for their estimates.
            highest = 0
            for number in range(lookups):
                highest = max(highest, node.values[child * lookups + number])
            if highest > left + 2 and self.shared.sides == 2:
                return 0
            node.indexes[child] = highest
        for child in range(count):
            if node.indexes[child] > <u32>left:
                continue
            if node + 1 - self.nodes == self.shared.split:
                self.subtrees += 1
                if self.subtrees != self.ticket:
                    continue
            move = node.children[child]
            node.side, node.move = side, move
            node[1].history[side], node[1].history[1 - side] = row[move], node.history[1 - side]
            permutation, view = self.forwards + move * size, node.views[side]
            next_view = node[1].views[side]
            for position in range(size):
                next_view[position] = permutation[view[position]]
            permutation, view = self.backwards + move * size, node.views[1 - side]
            next_view = node[1].views[1 - side]
            if self.shared.sides == 2:
                for position in range(size):
                    next_view[position] = view[permutation[position]]
            outcome = self.visit(node + 1, node.values + child * lookups, left - 1)
            if outcome:
                return outcome
            if node + 1 - self.nodes == self.shared.split:
                self.ticket = shared_add(&self.shared.tickets, 1)
        return 0

    cdef inline int keep_within(self, Node* node, int side, int number, int count,
                                int left) noexcept nogil:
        """Drops the children that one table rules out, and counts the rest."""
        cdef const Pattern* pattern = self.database.patterns + number
        cdef const u8* depths = pattern.depths
        cdef const u32* rows[MOST_PIECES]
        cdef u32 sums[LANES]
        cdef u32* indexes = node.indexes
        cdef int* children = node.children
        cdef int place, lane, first, child, move, kept = 0
        for place in range(pattern.size):
            rows[place] = steps_of(self.shared, number, place,
                                   node.views[side][pattern.pieces[place]])
        for first in range(0, self.shared.lanes, 8):  # LANES, which Cython needs as a literal
            for lane in range(LANES):
                sums[lane] = 0
            for place in range(pattern.size):
                for lane in range(LANES):
                    sums[lane] += rows[place][first + lane]
            memcpy(indexes + first, sums, sizeof(sums))
        for child in range(count):
            prefetch(depths + indexes[children[child]])
        for child in range(count):
            move = children[kept] = children[child]
            kept += depths[indexes[move]] <= left
        return kept

    cdef inline void look_up_children(self, Node* node, int side, int count) noexcept nogil:
        """Fills in their values. All the waits for memory overlap."""
        cdef int tables = self.database.count, sides = self.shared.sides, size = self.shared.size
        cdef int child, number, place, piece
        cdef const u8* digits = self.database.digits
        cdef const u8* view = node.views[side]
        cdef const u8* inverse_view = node.views[1 - side]
        cdef const u8* forward
        cdef const u8* backward
        cdef const Pattern* pattern
        cdef u32* indexes = node.indexes
        cdef u32 index, inverse_index
        for child in range(count):
            forward = self.forwards + node.children[child] * size
            backward = self.backwards + node.children[child] * size
            for number in range(tables):
                pattern, index, inverse_index = self.database.patterns + number, 0, 0
                for place in range(pattern.size):
                    piece = pattern.pieces[place]
                    index += pattern.weights[place] * digits[forward[view[piece]]]
                    inverse_index += pattern.weights[place] * digits[inverse_view[backward[piece]]]
                indexes[side * tables + number] = index
                prefetch(pattern.depths + index)
                if sides == 2:
                    indexes[(1 - side) * tables + number] = inverse_index
                    prefetch(pattern.depths + inverse_index)
            indexes += sides * tables
        cdef u8* values = node.values
        indexes = node.indexes
        for _ in range(count * sides):
            for number in range(tables):
                values[number] = self.database.patterns[number].depths[indexes[number]]
            values, indexes = values + tables, indexes + tables

    cdef int renew(self) except -1 nogil:
        """Counts the work so far, and checks the limits. Returns whether to go on."""
        add_counts(self.shared.solver, self.expanded, self.generated)
        self.expanded = self.generated = 0
        if (shared_read(&self.shared.is_over)
                or shared_read(&self.shared.solver.expanded) >= self.shared.end):
            return False
        self.allowed = allowed_expansions(self.shared.solver, POLL_EVERY)
        return True


cdef inline int tightness(const u8* values, int count, int left) noexcept nogil:
    """How well these tables are likely to prune the children."""
    cdef int number, total = 0
    for number in range(count):
        total += 64 >> 2 * min(left + 1 - values[number], 3)
    return total
