"""IDA* over clears, one plan at a time. A plan is the set of all lines that a solution clears.

`cover` lets pieces lie on filled cells, since those may be gone by then, and so falls several moves
short on a cluttered board. A plan says which cells can go at all. That gives a far closer bound
(Coverings.restrict_to), and leaves far fewer moves to try: cells outside the plan are only ever in
the way, so of moves that agree within it, only those with the least outside it matter.

Every solution has a plan. Plans are listed line by line, and a partial one is dropped, with all
that extend it, once plain `cover` cannot fill it within the bound.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer
from fewest._system.native cimport NONE, count_bits, lowest_bit, u32, u64
from fewest.blocks.bitboard cimport (
    Bits, both, covers, either, first_of, from_bit, is_empty, no_bits, one_bit, overlap, without
)
from fewest.blocks.clears cimport BoundedSearch, Clear, Play, is_less, is_within_bound
from fewest.blocks.cover cimport Cover
from fewest.blocks.rules cimport (
    EMPTY, MAX_CELLS, Board, Move, Option, Rules, full_lines, wanted_gone
)
from fewest.search.solver cimport Solver
from fewest.search.space cimport Space
from fewest.search.table cimport Node, Place, Table, add, enter, locate, reserve

cdef enum:
    DONE = 0  # Play.notes: a bit for each line that has been cleared

cdef struct Key:
    Board board
    u64 done


@cython.final
cdef class PlanSearch(BoundedSearch):
    cdef Cover loose, tight
    cdef Table plans  # Node.g: no solution with this plan costs less
    cdef int crossness
    cdef u64 plan     # a bit for each line
    cdef Bits plan_cells, walls, listed
    cdef Buffer useful  # the options of the `listed` cells, each list where the rules have theirs
    cdef int useful_counts[MAX_CELLS]

    def __init__(self, Solver solver, Rules rules, start, Cover cover):
        BoundedSearch.__init__(self, solver, rules, start)
        self.loose, self.tight = cover, Cover(rules, solver.limits)
        self.seen = Table(Space(solver.limits, None, sizeof(Key) // sizeof(u64), 0), True)
        self.plans = Table(Space(solver.limits, None, 1, 0), True)
        self.useful = Buffer(solver.limits.meter)
        self.useful.resize(rules.option_starts[rules.cells] * sizeof(Option))

    def applies(self):
        return (self.rules.vanish and self.rules.line_count <= 64
                and is_empty(full_lines(self.rules, self.start.filled)))

    cdef int run_pass(self) except -1 nogil:
        # Each crossing must be filled twice, which no bound here sees. So plans with few rows, or
        # few columns, go first: nearly all solutions were measured to be theirs, and little work.
        cdef int crossness
        for crossness in range(min(self.rules.rows, self.rules.columns) + 1):
            self.crossness = crossness
            if self.choose_rows(0, 0, no_bits()):
                return True
        return False

    cdef inline int crossness_of(self, u64 plan) noexcept nogil:
        cdef int columns = count_bits(plan >> self.rules.rows)
        return min(columns, count_bits(plan) - columns)

    cdef int choose_rows(self, int row, u64 plan, Bits cells) except -1 nogil:
        """Each row is in the plan, or else the columns of its diamonds are."""
        if row == self.rules.rows:
            return self.add_columns(plan, cells, ~plan >> row << row)
        cdef Bits diamonds = both(wanted_gone(self.rules, &self.start), self.rules.lines[row])
        cdef Bits crossed = cells, whole_row = either(cells, self.rules.lines[row])
        cdef u64 crossing_plan = plan
        cdef int line
        while not is_empty(diamonds):
            line = self.rules.rows + first_of(diamonds) % self.rules.columns
            diamonds = without(diamonds, self.rules.lines[line])
            crossing_plan |= <u64>1 << line
            crossed = either(crossed, self.rules.lines[line])
        return (
            (crossing_plan == plan or self.may_fill(crossing_plan, crossed))
            and self.choose_rows(row + 1, crossing_plan, crossed)
        ) or (
            self.may_fill(plan | <u64>1 << row, whole_row)
            and self.choose_rows(row + 1, plan | <u64>1 << row, whole_row)
        )

    cdef int add_columns(self, u64 plan, Bits cells, u64 offered) except -1 nogil:
        """Tries a plan, and then with more columns, which hold no diamond but can make room."""
        if self.crossness_of(plan) == self.crossness and self.try_plan(plan):
            return True
        cdef u64 fitting = 0
        cdef int line
        for line in range(self.rules.rows, self.rules.line_count):
            if offered >> line & 1 and self.may_fill(plan | <u64>1 << line,
                                                     either(cells, self.rules.lines[line])):
                fitting |= <u64>1 << line
        while fitting:
            line = lowest_bit(fitting)
            fitting &= fitting - 1
            if self.add_columns(plan | <u64>1 << line, either(cells, self.rules.lines[line]),
                                fitting):
                return True
        return False

    cdef inline int may_fill(self, u64 plan, Bits cells) except -1 nogil:
        return self.crossness_of(plan) <= self.crossness and is_within_bound(
            self, self.loose.cost(without(cells, self.start.filled), self.bound)
        )

    cdef int try_plan(self, u64 plan) except -1 nogil:
        self.count_expansion()
        reserve(self.plans, 1)
        self.plan = plan
        cdef Place place = locate(self.plans, &self.plan)
        if place.node == NONE:
            place.node = add(self.plans, &self.plan, Node(g=0, parent=0, label=0, depth=0, link=0))
            enter(place, place.node)
        cdef double others = self.next_bound
        if self.plans.nodes[place.node].g <= self.bound:
            self.adopt(plan)
            self.next_bound = INFINITY
            if self.begin():
                return True
            self.plans.nodes[place.node].g = self.next_bound
        self.next_bound = min(others, self.plans.nodes[place.node].g)
        return False

    cdef void adopt(self, u64 plan) noexcept nogil:
        cdef u64 rows = plan & (<u64>1 << self.rules.rows) - 1
        self.plan_cells, self.listed = self.cells_of(plan), no_bits()
        self.walls = without(self.start.filled, self.plan_cells)
        self.tight.coverings.restrict_to(self.cells_of(rows), self.cells_of(plan ^ rows),
                                         self.start.filled)
        if self.rules.goal == EMPTY:  # Nothing may be left outside the plan.
            self.walls = self.tight.coverings.walls = without(from_bit(0), self.plan_cells)
        self.tight.memo.clear()
        self.seen.clear()

    cdef inline Bits cells_of(self, u64 lines) noexcept nogil:
        cdef Bits cells = no_bits()
        while lines:
            cells = either(cells, self.rules.lines[lowest_bit(lines)])
            lines &= lines - 1
        return cells

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if is_empty(wanted_gone(self.rules, &play.board)):
            self.length = play.depth
            return is_within_bound(self, play.g)
        cdef u64 lines = self.plan & ~play.notes[DONE]
        while lines:
            if covers(before_clearing, self.rules.lines[lowest_bit(lines)]):
                play.notes[DONE] |= lines & -lines
            lines &= lines - 1
        return self.can_finish(play) and self.is_new(play) and self.try_clears(play)

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        if not self.plan >> clear.line & 1 or not covers(self.plan_cells, clear.full):
            return False
        cdef Bits due = self.cells_of(self.plan & ~play.notes[DONE])
        # A line may be cleared again, but the tight bound holds only for its first time.
        return self.can_finish(play) and (covers(due, clear.chosen) or is_within_bound(
            self,
            play.g + self.loose.cost(without(either(due, clear.chosen), play.board.filled),
                                     self.bound - play.g),
        ))

    cdef inline int can_finish(self, const Play* play) except -1 nogil:
        cdef Bits holes = without(self.cells_of(self.plan & ~play.notes[DONE]), play.board.filled)
        return is_within_bound(self, play.g + self.tight.cost(holes, self.bound - play.g))

    cdef int is_new(self, const Play* play) except -1 nogil:
        cdef Key key = Key(board=play.board, done=play.notes[DONE])
        reserve(self.seen, 1)
        cdef Place place = locate(self.seen, <const u64*>&key)
        if place.node != NONE and not is_less(play.g, self.seen.nodes[place.node].g):
            return False
        enter(place, add(self.seen, <const u64*>&key,
                         Node(g=play.g, parent=0, label=0, depth=0, link=0)))
        return True

    cdef int options_at(self, int cell, const Option** options) except -1 nogil:
        cdef Option* useful = <Option*>self.useful.data + self.rules.option_starts[cell]
        cdef const Option* option
        cdef int index, count = 0, kept = 0
        cdef u32 number
        options[0] = useful
        if overlap(self.listed, one_bit(cell)):
            return self.useful_counts[cell]
        for number in range(self.rules.option_starts[cell], self.rules.option_starts[cell + 1]):
            option = &self.rules.options[number]
            if overlap(option.cells, self.walls):
                continue
            for index in range(count):
                if self.serves_for(&useful[index], option):
                    break
            else:
                kept = 0
                for index in range(count):
                    useful[kept] = useful[index]
                    kept += not self.serves_for(option, &useful[kept])
                useful[kept], count = option[0], kept + 1
        self.listed, self.useful_counts[cell] = either(self.listed, one_bit(cell)), count
        return count

    cdef inline bint serves_for(self, const Option* one, const Option* other) noexcept nogil:
        if not covers(other.cells, one.cells) or overlap(without(other.cells, one.cells),
                                                         self.plan_cells):
            return False
        cdef const Move* move = &self.rules.moves[one.move]
        return (move.cost <= self.rules.moves[other.move].cost
                and is_empty(self.rules.kinds[move.piece].field))
