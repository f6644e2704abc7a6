"""Woody Block for the engine. A state is those words of a Board (rules.pxd) that the level uses,
and a move's label is its number in the rules."""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32, u64
from fewest.blocks.bitboard cimport Bits, either, is_empty, no_bits, overlap, size_of, without
from fewest.blocks.cover cimport Cover, Target
from fewest.blocks.rules cimport TRAY, Board, Move, Rules, in_stock, play_move, wanted_gone
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space


@cython.final
cdef class BlockSpace(Space):
    cdef Rules rules
    cdef int used_words[6]
    cdef bint counts_diamonds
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
        self.rules, self.stride = rules, 4
        self.equal_costs, self.whole_costs = rules.equal_costs, rules.whole_costs
        self.counts_diamonds = heuristic == "diamonds"
        if heuristic == "cover" and rules.goal != TRAY:
            self.cover, self.targets = Cover(rules, limits), Buffer(limits.meter)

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
            if self.rules.goal == TRAY:
                self.out.costs[count] = size_of(after.filled) if is_empty(after.stock) else 0
            count += 1
        return count

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef Board board = self.board_of(state)
        if self.counts_diamonds:
            return size_of(board.diamonds)
        cdef Bits diamonds = wanted_gone(self.rules, &board)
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
                best * (1 - 1e-9),
            )
            if cost <= best * (1 - 1e-9):
                best, self.last_best = cost, index
        return best

    cdef int pack(self, object state, u64* packed) except -1:
        cdef Board board = self.rules.pack(state)
        self.store(&board, packed)
        return 0

    cdef object unpack(self, const u64* packed):
        cdef Board board = self.board_of(packed)
        return self.rules.unpack(&board)

    cdef object move(self, object before, object after, u32 label):
        return self.rules.placement(label)
