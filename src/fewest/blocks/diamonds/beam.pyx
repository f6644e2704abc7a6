"""A good solution soon, by beam search from clear to clear.

    layer = [start]
    until a board is solved:
        for each board, and each line: find a few good ways to fill that line, with a small beam
        layer = the `width` boards that those leave, with the least cost + guess

Boards are compared only just after a clear. So a line without diamonds, which costs pieces and is
cleared only to make room, is not dropped halfway. The guess is for the best target (cover.pxd):
it counts the holes to be filled, the separate gaps that they form, and those where nothing fits.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memmove

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32, u64
from fewest._system.rounding cimport just_under
from fewest.search.structures.bitboard cimport (
    Bits, both, covers, either, first_of, is_empty, no_bits, overlap, size_of, without
)
from fewest.blocks.diamonds.cover cimport Cover, Target
from fewest.blocks.geometry cimport Geometry, fillable, with_above_in, with_left_in
from fewest.blocks.rules cimport (
    Board, Move, Rules, clear_lines, full_lines, in_stock, lines_filled_by, put,
    wanted_gone,
)
from fewest.blocks.shortlist cimport Node, Shortlist, add_step, has_room_for, insert, replay_steps
from fewest.search.solver cimport Solver, count_expansion
from fewest.search.structures.registry cimport NO_ID, StateRegistry, find, intern

cdef enum:
    POLL_EVERY = 64
    TARGETS = 6  # of a board, by which those that follow it are judged
    MAX_FILL_WIDTH = 32

cdef struct Prices:
    double hole, gap, dead_hole


@cython.final
cdef class ClearBeam:
    """`smallest` has shapes that can fill what the pieces can. `prices` are the guess's."""

    cdef Solver solver
    cdef Rules rules
    cdef Cover cover
    cdef Geometry smallest
    cdef Prices prices
    cdef Board start
    cdef StateRegistry seen
    cdef Buffer steps, listed, layers
    cdef Target targets[TARGETS]
    cdef int target_count, fill_width
    cdef Shortlist next_layer
    cdef double best_cost
    cdef u32 best_step

    def __init__(self, Solver solver, Rules rules, start, Cover cover, Geometry smallest, prices):
        self.solver, self.rules, self.start = solver, rules, rules.pack(start)
        self.cover, self.smallest = cover, smallest
        self.prices.hole, self.prices.gap, self.prices.dead_hole = prices
        budget = solver.limits.budget
        self.steps, self.listed, self.layers = Buffer(budget), Buffer(budget), Buffer(budget)
        self.seen = StateRegistry(solver.limits, sizeof(Board) // sizeof(u64), 0)

    def run(self, int width, int fill_width, int most_clears, double known):
        """The states, moves and cost of a solution that costs less than a `known` one, or None."""
        cdef Node* nodes = <Node*>self.layers.resize(2 * width * sizeof(Node))
        cdef Shortlist layer = Shortlist(nodes=nodes, size=1, width=width)
        cdef int place
        cdef bint is_new
        nodes[0] = Node(board=self.start, g=0, f=0, last_step=NO_ID, clears=0)
        self.next_layer = Shortlist(nodes=nodes + width, size=0, width=width)
        self.fill_width = min(fill_width, <int>MAX_FILL_WIDTH)
        self.best_cost, self.best_step = just_under(known), NO_ID
        with nogil:
            while layer.size and most_clears:
                for place in range(layer.size):
                    intern(self.seen, &layer.nodes[place].board, &is_new)
                for place in range(layer.size):
                    self.expand(&layer.nodes[place])
                layer, self.next_layer = self.next_layer, layer
                self.next_layer.size, most_clears = 0, most_clears - 1
        if self.best_step == NO_ID:
            return None
        return replay_steps(self.rules, self.start, self.steps, self.best_step)

    cdef int expand(self, const Node* node) except -1 nogil:
        cdef Bits diamonds = wanted_gone(self.rules, &node.board), due, line
        cdef Bits dead = self.dead_holes(node.board.filled)
        cdef int number, rank
        self.choose_targets(diamonds, node.board.filled, dead)
        cdef Bits best = self.cover.lines_of(self.targets[0], diamonds)
        cdef bint needs_room = overlap(best, dead) or not self.rules.vanish
        for number in range(self.rules.line_count):
            line = self.rules.lines[number]
            if overlap(line, dead):
                continue
            for rank in range(self.target_count):
                due = self.cover.lines_of(self.targets[rank], diamonds)
                if covers(due, line):
                    self.fill(node, line, due)
                    break
            else:
                if needs_room and self.rules.vanish or overlap(line, diamonds):
                    self.fill(node, line, either(best, line))
        return 0

    cdef int choose_targets(self, Bits diamonds, Bits filled, Bits dead) except -1 nogil:
        cdef double guesses[TARGETS + 1]
        cdef Target targets[TARGETS + 1]
        cdef size_t index
        cdef int place
        self.listed.size, self.target_count = 0, 0
        self.cover.list_targets(diamonds, self.listed)
        for index in range(self.listed.size // sizeof(Target)):
            place = self.target_count
            targets[place] = (<Target*>self.listed.data)[index]
            guesses[place] = self.guess(targets[place], diamonds, filled, dead)
            while place and guesses[place] < guesses[place - 1]:
                guesses[place], guesses[place - 1] = guesses[place - 1], guesses[place]
                targets[place], targets[place - 1] = targets[place - 1], targets[place]
                place -= 1
            self.target_count = min(self.target_count + 1, <int>TARGETS)
        memmove(self.targets, targets, sizeof(self.targets))
        return 0

    cdef int fill(self, const Node* start, Bits line, Bits due) except -1 nogil:
        """Fills the line's first hole in each way, until some line is full."""
        cdef Node nodes[3][MAX_FILL_WIDTH]
        cdef Shortlist open = Shortlist(nodes=&nodes[0][0], size=1, width=self.fill_width)
        cdef Shortlist fuller = Shortlist(nodes=&nodes[1][0], size=0, width=self.fill_width)
        cdef Shortlist full = Shortlist(nodes=&nodes[2][0], size=0, width=self.fill_width)
        cdef int place
        nodes[0][0] = start[0]
        while open.size:
            for place in range(open.size):
                self.try_moves(&open.nodes[place], line, due, &fuller, &full)
            open, fuller = fuller, open
            fuller.size = 0
        for place in range(full.size):
            self.clear(&full.nodes[place])
        return 0

    cdef int try_moves(self, const Node* node, Bits line, Bits due, Shortlist* fuller,
                       Shortlist* full) except -1 nogil:
        count_expansion(self.solver, POLL_EVERY)
        cdef Bits holes = without(line, node.board.filled)
        if is_empty(holes) and not overlap(line, wanted_gone(self.rules, &node.board)):
            return 0
        # A line that is full at the start goes with any move.
        cdef u32 option, first = 0, end = self.rules.option_starts[self.rules.cells]
        if not is_empty(holes):
            first = self.rules.option_starts[first_of(holes)]
            end = self.rules.option_starts[first_of(holes) + 1]
        cdef const Move* move
        cdef Shortlist* shortlist
        cdef Node after
        for option in range(first, end):
            if overlap(self.rules.options[option].cells, node.board.filled):
                continue
            move = &self.rules.moves[self.rules.options[option].move]
            after.board, after.g = node.board, node.g + move.cost
            if after.g >= self.best_cost or not in_stock(self.rules, &node.board, move.piece):
                continue
            self.solver.generated += 1
            put(self.rules, &after.board, move)
            after.f = after.g + self.work_in(without(due, after.board.filled))
            if has_room_for(fuller, after.f) or has_room_for(full, after.f):
                shortlist = full if self.completes(node, move, after.board.filled) else fuller
                if has_room_for(shortlist, after.f):
                    after.last_step = node.last_step
                    add_step(self.steps, &after, self.rules.options[option].move)
                    insert(shortlist, &after)
        return 0

    cdef inline bint completes(self, const Node* node, const Move* move,
                               Bits filled) noexcept nogil:
        if node.last_step == NO_ID and not is_empty(full_lines(self.rules, node.board.filled)):
            return True
        return overlap(lines_filled_by(self.rules, move, filled), move.cells)

    cdef int clear(self, Node* node) except -1 nogil:
        clear_lines(self.rules, &node.board, full_lines(self.rules, node.board.filled))
        cdef Bits diamonds = wanted_gone(self.rules, &node.board)
        if is_empty(diamonds):
            if node.g < self.best_cost:
                self.best_cost, self.best_step = just_under(node.g), node.last_step
            return 0
        if find(self.seen, <u64*>&node.board) != NO_ID:
            return 0
        cdef Bits dead = self.dead_holes(node.board.filled)
        cdef int rank
        node.f = INFINITY
        for rank in range(self.target_count):
            node.f = min(node.f,
                         node.g + self.guess(self.targets[rank], diamonds, node.board.filled, dead))
        insert(&self.next_layer, node)
        return 0

    cdef inline Bits dead_holes(self, Bits filled) noexcept nogil:
        cdef Bits empty = without(self.smallest.board, filled)
        return without(empty, fillable(self.smallest, empty))

    cdef double guess(self, Target target, Bits diamonds, Bits filled, Bits dead) noexcept nogil:
        """Where two lines cross, the cell goes with the first and is a hole of the second."""
        cdef Bits due = self.cover.lines_of(target, diamonds), once = no_bits(), twice = no_bits()
        cdef Bits cells
        cdef int line
        if self.rules.vanish:
            for line in range(self.rules.line_count):
                cells = self.rules.lines[line]
                if covers(due, cells) and overlap(cells, diamonds):
                    once, twice = either(once, cells), either(twice, both(once, cells))
        return (self.work_in(either(without(due, filled), twice))
                + self.prices.hole * size_of(without(twice, filled))
                + self.prices.dead_hole * size_of(both(due, dead)))

    cdef inline double work_in(self, Bits holes) noexcept nogil:
        cdef int gaps = (size_of(without(holes, with_left_in(self.smallest, holes)))
                         + size_of(without(holes, with_above_in(self.smallest, holes))))
        return self.prices.hole * size_of(holes) + self.prices.gap * gaps
