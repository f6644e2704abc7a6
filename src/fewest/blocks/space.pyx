"""Woody Block for the engine. A state is those words of a Board (rules.pxd) that the level uses,
and a move's label is its number in the rules."""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcmp

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32, u64
from fewest._system.rounding cimport just_under
from fewest.search.structures.bitboard cimport (
    Bits, both, either, is_empty, no_bits, overlap, size_of, without
)
from fewest.blocks.diamonds.cover cimport Cover, Target
from fewest.blocks.rules cimport (
    Board, Move, Rules, in_stock, play_move, tray_cost, wanted_gone
)
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space

from fewest._system.errors import InputError, quoted

cdef enum:
    WORK_OF_A_LINE = 4  # in holes: about as many as a clear opens in the other lines
    WORK_OF_A_DEAD_HOLE = 12  # Nothing fits there until another line has gone.


@cython.final
cdef class BlockSpace(Space):
    cdef Rules rules
    cdef object heuristic
    cdef int used_words[6]
    cdef bint counts_diamonds, counts_holes
    cdef double dearest
    cdef Cover cover
    cdef Buffer targets
    cdef Bits targets_for
    cdef size_t last_best

    def __init__(self, Rules rules, start, heuristic, Limits limits):
        cdef Board board = rules.pack(start)
        cdef Bits stock = no_bits()
        for piece in range(rules.kind_count):
            stock = either(stock, rules.kinds[piece].field)
        wide, studded = rules.cells > 64, not is_empty(board.diamonds)
        in_use = [True, wide, studded, wide and studded, stock.low, stock.high]
        words = [word for word in range(6) if in_use[word]]
        Space.__init__(self, limits, start, len(words), rules.move_count)
        for index, word in enumerate(words):
            self.used_words[index] = word
        self.rules, self.heuristic, self.stride = rules, heuristic, 4
        if rules.is_tray and is_empty(board.stock):  # No last move bears the cells left.
            self.start_cost = tray_cost(rules, &board)
        self.equal_costs, self.whole_costs = rules.equal_costs, rules.whole_costs
        self.counts_diamonds = heuristic == "diamonds"
        self.counts_holes = heuristic == "holes" and not rules.is_tray
        self.dearest = max([max(piece.costs) for piece in rules.pieces])
        if heuristic == "cover" and not rules.is_tray:
            self.cover, self.targets = Cover(rules, limits), Buffer(limits.budget)

    def suits_threads(self):
        return True

    def copy(self):
        return BlockSpace(self.rules, self.start, self.heuristic, self.limits)

    cdef inline Board board_of(self, const u64* state) noexcept nogil:
        cdef Board board = Board(filled=no_bits(), diamonds=no_bits(), stock=no_bits())
        cdef int index
        for index in range(self.width):
            (<u64*>&board)[self.used_words[index]] = state[index]
        return board

    cdef inline void store(self, const Board* board, u64* state) noexcept nogil:
        cdef int index
        for index in range(self.width):
            state[index] = (<const u64*>board)[self.used_words[index]]

    cdef int is_goal(self, const u64* state) except -1 nogil:
        cdef Board board = self.board_of(state)
        return is_empty(wanted_gone(self.rules, &board))

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef Board board = self.board_of(state), after
        cdef const Move* move
        cdef u32 number
        cdef int count = 0
        for number in range(self.rules.move_count):
            move = &self.rules.moves[number]
            if overlap(move.cells, board.filled) or not in_stock(self.rules, &board, move.piece):
                continue
            after = board
            play_move(self.rules, &after, move)
            self.store(&after, self.out.states + count * self.width)
            self.out.labels[count], self.out.costs[count] = number, move.cost
            if self.rules.is_tray:
                self.out.costs[count] = is_empty(after.stock) * tray_cost(self.rules, &after)
            count += 1
        return count

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef Board board = self.board_of(state)
        if self.counts_diamonds:
            return size_of(board.diamonds)
        cdef Bits diamonds = wanted_gone(self.rules, &board)
        if self.counts_holes:
            return self.dearest * self.guess_work(diamonds, board.filled)
        if self.cover is None or is_empty(diamonds):
            return 0
        if diamonds.low != self.targets_for.low or diamonds.high != self.targets_for.high:
            self.targets.size, self.targets_for, self.last_best = 0, diamonds, 0
            self.cover.list_targets(diamonds, self.targets)
        # Neighbors in a search mostly share their best target, which then bounds all the others.
        cdef size_t step, index, first = self.last_best, count = self.targets.size // sizeof(Target)
        cdef double best = INFINITY, cost
        for step in range(count):
            index = (first + step) % count
            cost = self.cover.cost(
                without(self.cover.lines_of((<Target*>self.targets.data)[index], diamonds),
                        board.filled),
                just_under(best),
            )
            if cost <= just_under(best):
                best, self.last_best = cost, index
        return best

    cdef int guess_work(self, Bits diamonds, Bits filled) noexcept nogil:
        """A guess, over lines picked greedily, that falls with each useful move. Clearing a line
        opens holes in those that cross it, which makes `cover` shy of ever doing so."""
        cdef int line, work, gain, best = 0, best_work, best_gain, total = 0
        cdef Bits fillable = filled
        cdef u32 move
        for move in range(self.rules.move_count):
            if not overlap(self.rules.moves[move].cells, filled):
                fillable = either(fillable, self.rules.moves[move].cells)
        while not is_empty(diamonds):
            best_work, best_gain = 1, 0
            for line in range(self.rules.line_count):
                if overlap(self.rules.lines[line], diamonds):
                    gain = size_of(both(self.rules.lines[line], diamonds))
                    work = WORK_OF_A_LINE + size_of(without(self.rules.lines[line], filled))
                    work += WORK_OF_A_DEAD_HOLE * size_of(without(self.rules.lines[line], fillable))
                    if work * best_gain < best_work * gain:
                        best, best_work, best_gain = line, work, gain
            total += best_work
            diamonds = without(diamonds, self.rules.lines[best])
        return total

    cdef int pack(self, object state, u64* packed) except -1:
        cdef Board board = self.rules.pack(state)
        self.store(&board, packed)
        cdef Board stored = self.board_of(packed)
        if memcmp(&stored, &board, sizeof(Board)):
            raise InputError(f"{quoted(state)} has diamonds or pieces that this level does not.")
        return 0

    cdef object unpack(self, const u64* packed):
        cdef Board board = self.board_of(packed)
        return self.rules.unpack(&board)

    cdef object move(self, object before, object after, u32 label):
        return self.rules.placement(label)
