"""IDA* over clears, one plan at a time. A plan is the set of all lines that a solution clears.

    for each set of lines that holds all diamonds, and that `cover` can fill within the bound:
        search over the clears of just those lines

`cover` lets pieces lie on filled cells, since those may be gone by then, and so falls several moves
short on a cluttered board. A plan says which cells can go at all. That gives a far closer bound
(Coverings.restrict_to), and leaves far fewer moves to try: cells outside the plan are only ever in
the way, so of moves that agree within it, only those with the least outside it matter.

A plan also tells where its lines cross. A filled crossing goes with the first of its two lines, and
must be filled again for the second, unless one piece completes both. A rectangle that touches both
lines lies on the crossing. So where all pieces are rectangles, a filled crossing counts as a hole.

Every solution has a plan. Plans are listed line by line, and a partial one is dropped, with all
that extend it, once plain `cover` cannot fill it within the bound.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer
from fewest._system.native cimport count_bits, lowest_bit, u32, u64
from fewest.search.structures.bitboard cimport (
    Bits, both, covers, either, first_of, from_bit, has_bit, is_empty, no_bits, one_bit, overlap,
    without,
)
from fewest.blocks.clears cimport BoundedSearch, Clear, Play, can_cover, is_less, is_within_bound
from fewest.blocks.diamonds.cover cimport Cover
from fewest.blocks.rules cimport (
    EMPTY, MAX_CELLS, Board, Move, Option, Rules, full_lines, wanted_gone
)
from fewest.search.solver cimport Solver
from fewest.search.structures.registry cimport StateRegistry, intern

cdef struct Key:
    Board board
    u64 cleared


@cython.final
cdef class PlanSearch(BoundedSearch):
    cdef Cover loose, tight
    cdef StateRegistry plans  # with a double for each: no solution with that plan costs less
    cdef StateRegistry seen   # of Keys under this plan, with the least g of each
    cdef int minor_lines      # the lesser of a plan's rows and columns
    cdef u64 plan     # a bit for each line
    cdef Bits plan_cells, walls, listed
    cdef Buffer useful  # the options of the `listed` cells, each list where the rules have theirs
    cdef int useful_counts[MAX_CELLS]

    def __init__(self, Solver solver, Rules rules, start, Cover cover):
        BoundedSearch.__init__(self, solver, rules, start)
        self.loose, self.tight = cover, Cover(rules, solver.limits)
        self.seen = StateRegistry(solver.limits, sizeof(Key) // sizeof(u64), sizeof(double))
        self.plans = StateRegistry(solver.limits, 1, sizeof(double))
        self.useful = Buffer(solver.limits.budget)
        self.useful.resize(rules.option_starts[rules.cells] * sizeof(Option))

    def applies(self):
        return (self.rules.vanish and self.rules.line_count <= 64 and not self.rules.boxes
                and is_empty(full_lines(self.rules, self.start.filled)))

    cdef int run_pass(self) except -1 nogil:
        # Most crossings are filled twice, which the bounds see only in part. So plans with few
        # rows, or few columns, go first: they hold most solutions, and are little work.
        cdef int minor_lines
        for minor_lines in range(min(self.rules.rows, self.rules.columns) + 1):
            self.minor_lines = minor_lines
            if self.choose_rows(0, 0):
                return True
        return False

    cdef inline int minor_lines_of(self, u64 plan) noexcept nogil:
        cdef int columns = count_bits(plan >> self.rules.rows)
        return min(columns, count_bits(plan) - columns)

    cdef int choose_rows(self, int row, u64 plan) except -1 nogil:
        """Each row is in the plan, or else the columns of its diamonds are."""
        if row == self.rules.rows:
            return self.add_columns(plan, ~plan >> row << row)
        cdef Bits diamonds = both(wanted_gone(self.rules, &self.start), self.rules.lines[row])
        cdef u64 crossed = plan, with_row = plan | <u64>1 << row
        cdef int line
        while not is_empty(diamonds):
            line = self.rules.rows + first_of(diamonds) % self.rules.columns
            diamonds = without(diamonds, self.rules.lines[line])
            crossed |= <u64>1 << line
        if (crossed == plan or self.may_fill(crossed)) and self.choose_rows(row + 1, crossed):
            return True
        return self.may_fill(with_row) and self.choose_rows(row + 1, with_row)

    cdef int add_columns(self, u64 plan, u64 offered) except -1 nogil:
        """Tries a plan, and then with more columns, which hold no diamond but can make room."""
        if self.minor_lines_of(plan) == self.minor_lines and self.try_plan(plan):
            return True
        cdef u64 fitting = 0
        cdef int line
        for line in range(self.rules.rows, self.rules.line_count):
            if offered >> line & 1 and self.may_fill(plan | <u64>1 << line):
                fitting |= <u64>1 << line
        while fitting:
            line = lowest_bit(fitting)
            fitting &= fitting - 1
            if self.add_columns(plan | <u64>1 << line, fitting):
                return True
        return False

    cdef inline int may_fill(self, u64 plan) except -1 nogil:
        return self.minor_lines_of(plan) <= self.minor_lines and can_cover(
            self, self.loose, 0, self.holes_in(plan, self.start.filled)
        )

    cdef int try_plan(self, u64 plan) except -1 nogil:
        self.note_expansion()
        self.plan = plan
        cdef bint is_new
        cdef u32 id = intern(self.plans, &self.plan, &is_new)
        cdef double* least_cost = <double*>self.plans.records + id
        cdef double others = self.next_bound
        if is_new or least_cost[0] <= self.bound:
            self.adopt(plan)
            least_cost[0], self.next_bound = 0, INFINITY
            if self.begin():
                return True
            least_cost[0] = self.next_bound
        self.next_bound = min(others, least_cost[0])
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

    cdef inline Bits crossings_of(self, u64 lines) noexcept nogil:
        cdef u64 rows = lines & (<u64>1 << self.rules.rows) - 1
        return both(self.cells_of(rows), self.cells_of(lines ^ rows))

    cdef inline Bits holes_in(self, u64 lines, Bits filled) noexcept nogil:
        """The cells that pieces must yet cover, if each of these lines is to be cleared."""
        cdef Bits holes = without(self.cells_of(lines), filled)
        return either(holes, self.crossings_of(lines)) if self.rules.rectangles else holes

    cdef inline Bits closed_together(self, const Play* play, const Clear* clear,
                                     u64 lines) noexcept nogil:
        """The crossings on which lies a piece of this clear that may yet complete both lines."""
        cdef Bits closers = clear.closers, cells = no_bits()
        cdef u64 passed = lines & (<u64>1 << clear.line) - 1
        while passed:
            if not covers(play.board.filled, self.rules.lines[lowest_bit(passed)]):
                lines ^= passed & -passed
            passed &= passed - 1
        while not is_empty(closers):
            cells = either(cells,
                           self.rules.moves[self.path[clear.first_move + first_of(closers)]].cells)
            closers = without(closers, one_bit(first_of(closers)))
        return both(cells, self.crossings_of(lines))

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if is_empty(wanted_gone(self.rules, &play.board)):
            self.length = play.depth
            return is_within_bound(self, play.g)
        cdef u64 lines = self.plan & ~play.cleared
        while lines:
            if covers(before_clearing, self.rules.lines[lowest_bit(lines)]):
                play.cleared |= lines & -lines
            lines &= lines - 1
        cdef Bits holes = self.holes_in(self.plan & ~play.cleared, play.board.filled)
        return (can_cover(self, self.tight, play.g, holes) and self.is_best_way_to(play)
                and self.try_clears(play))

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        if not self.plan >> clear.line & 1 or not covers(self.plan_cells, clear.full):
            return False
        cdef u64 due = self.plan & ~play.cleared
        cdef Bits holes = self.holes_in(due, play.board.filled)
        if overlap(holes, play.board.filled):
            holes = without(holes, self.closed_together(play, clear, due))
        # A line may be cleared again, but the tight bound holds only for its first time.
        cdef Bits again = without(without(clear.chosen, play.board.filled), holes)
        return can_cover(self, self.tight, play.g, holes) and (
            is_empty(again) or can_cover(self, self.loose, play.g, either(holes, again))
        )

    cdef int is_best_way_to(self, const Play* play) except -1 nogil:
        cdef Key key = Key(board=play.board, cleared=play.cleared)
        cdef bint is_new
        cdef u32 id = intern(self.seen, &key, &is_new)
        cdef double* least_g = <double*>self.seen.records + id
        if not is_new and not is_less(play.g, least_g[0]):
            return False
        least_g[0] = play.g
        return True

    cdef int options_at(self, int cell, const Option** options) except -1 nogil:
        cdef Option* useful = <Option*>self.useful.data + self.rules.option_starts[cell]
        cdef const Option* option
        cdef int index, count = 0, kept = 0
        cdef u32 number
        options[0] = useful
        if has_bit(self.listed, cell):
            return self.useful_counts[cell]
        for number in range(self.rules.option_starts[cell], self.rules.option_starts[cell + 1]):
            option = &self.rules.options[number]
            if overlap(option.cells, self.walls):
                continue
            for index in range(count):
                if self.dominates(&useful[index], option):
                    break
            else:
                kept = 0
                for index in range(count):
                    useful[kept] = useful[index]
                    kept += not self.dominates(option, &useful[kept])
                useful[kept], count = option[0], kept + 1
        self.listed, self.useful_counts[cell] = either(self.listed, one_bit(cell)), count
        return count

    cdef inline bint dominates(self, const Option* one, const Option* other) noexcept nogil:
        if not covers(other.cells, one.cells) or overlap(without(other.cells, one.cells),
                                                         self.plan_cells):
            return False
        cdef const Move* move = &self.rules.moves[one.move]
        return (move.cost <= self.rules.moves[other.move].cost
                and is_empty(self.rules.kinds[move.piece].field))
