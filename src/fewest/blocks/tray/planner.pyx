"""The safest way to play a tray, by beam search.

    for each way to go from clear to clear (clears.pyx):
        offer the board that it leaves to the beam for the pieces that are left
    for each beam, from the most pieces left to the fewest:
        put its largest piece in each place on each board, and offer the result to the next beam
    judge the boards of the last beam in full, and take the safest

A board on the way to a clear looks bad, so clears are listed and not left to the beams. The order
of the other moves does not matter, and there a quick judgement of each board is a good guide. A
beam ranks by the tray's cost first, unless the goal is to survive.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memmove

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NO_LIMIT, u32
from fewest.blocks.bitboard cimport Bits, covers, no_bits, overlap
from fewest.blocks.clears cimport Play
from fewest.blocks.rules cimport (
    SURVIVE, Board, Kind, Move, clear_lines, count_in, lines_filled_by, put, tray_cost
)
from fewest.blocks.tray.clears cimport TrayClears
from fewest.blocks.tray.judge cimport Judge
from fewest.search.structures.registry cimport NO_ID, StateRegistry, intern

from fewest._system.errors import LimitReached

cdef enum:
    WIDTH = 12  # Ten times these widths were measured to lower the risk by under 2%.
    LAST_WIDTH = 36
    MOST_STOCKS = 64  # that clears leave; only a large tray has more
    MOST_WORK = 50_000  # in listing clears; a tray of three takes a hundredth of it
    PER_COST = 1000  # more than two risks can differ

cdef struct Entry:
    Board board
    double rank
    u32 last_step

cdef struct Beam:
    int size, pieces_left
    Entry entries[LAST_WIDTH]  # best first

cdef struct Step:
    u32 move, previous


@cython.final
cdef class TrayPlanner(TrayClears):
    cdef Judge judge
    cdef StateRegistry stocks  # a stock's id is the number of its Beam
    cdef Buffer beams, steps

    def run(self, Judge judge):
        """The states, moves and cost of a plan. None proves nothing."""
        self.judge, self.stocks = judge, StateRegistry(self.solver.limits, 2, 0)
        budget = self.solver.limits.budget
        self.beams, self.steps, self.work_left = Buffer(budget), Buffer(budget), MOST_WORK
        cdef u32 last = self.beam_for(no_bits()), number, step
        try:
            with nogil:
                self.begin()
        except LimitReached as reached:
            if reached.limit != "turn":
                raise
        self.work_left = NO_LIMIT
        cdef int pieces_left, length = self.pieces_in(self.start.stock)
        with nogil:
            for pieces_left in range(length, 0, -1):
                for number in range(self.stocks.count):
                    if self.beam(number).pieces_left == pieces_left:
                        self.extend(number)
        if not self.beam(last).size:
            return None
        step = self.safest(self.beam(last)).last_step
        for pieces_left in range(length - 1, -1, -1):
            self.path[pieces_left] = (<Step*>self.steps.data)[step].move
            step = (<Step*>self.steps.data)[step].previous
        return self.rules.replay(self.start, self.path, length)

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if self.stocks.count > MOST_STOCKS:
            return True
        if not self.is_new_board(play):
            return False
        cdef u32 number = self.beam_for(play.board.stock)
        cdef Entry* entry = self.offer(self.beam(number), &play.board)
        cdef int step
        if entry != NULL:
            for step in range(play.depth):
                entry.last_step = self.add_step(self.path[step], entry.last_step)
        return self.may_clear(play) and self.try_clears(play)

    cdef int extend(self, u32 number) except -1 nogil:
        if not self.beam(number).size:
            return 0
        cdef Board board = self.beam(number).entries[0].board
        cdef int place = 0
        while not overlap(self.rules.kinds[self.rules.largest_first[place]].field, board.stock):
            place += 1
        cdef const Kind* kind = &self.rules.kinds[self.rules.largest_first[place]]
        board.stock.low, board.stock.high = (board.stock.low - kind.unit.low,
                                             board.stock.high - kind.unit.high)
        cdef u32 next_number = self.beam_for(board.stock)
        cdef Beam* next_beam = self.beam(next_number)
        cdef const Entry* parent
        cdef const Move* made
        cdef Entry* entry
        cdef u32 move
        for place in range(self.beam(number).size):
            parent = &self.beam(number).entries[place]
            self.count_expansion()
            for move in range(kind.first_move, kind.end_move):
                made = &self.rules.moves[move]
                if not overlap(made.cells, parent.board.filled):
                    board = parent.board
                    put(self.rules, &board, made)
                    clear_lines(self.rules, &board, lines_filled_by(self.rules, made, board.filled))
                    self.solver.generated += 1
                    entry = self.offer(next_beam, &board)
                    if entry != NULL:
                        entry.last_step = self.add_step(move, parent.last_step)
        return 0

    cdef inline Entry* offer(self, Beam* beam, const Board* board) noexcept nogil:
        """Gives the board's new entry, or NULL if it is not among the best or is there already."""
        cdef double rank = self.judge.quick_risk(board.filled) + self.cost_rank(board)
        cdef int width = WIDTH if beam.pieces_left else LAST_WIDTH, place = beam.size, other
        if place == width and rank >= beam.entries[width - 1].rank:
            return NULL
        while place and beam.entries[place - 1].rank > rank:
            place -= 1
        other = place - 1
        while other >= 0 and beam.entries[other].rank == rank:
            if (covers(beam.entries[other].board.filled, board.filled)
                    and covers(board.filled, beam.entries[other].board.filled)):
                return NULL
            other -= 1
        beam.size = min(beam.size + 1, width)
        memmove(&beam.entries[place] + 1, &beam.entries[place],
                (beam.size - 1 - place) * sizeof(Entry))
        beam.entries[place] = Entry(board=board[0], rank=rank, last_step=NO_ID)
        return &beam.entries[place]

    cdef const Entry* safest(self, Beam* beam) noexcept nogil:
        cdef const Entry* best = &beam.entries[0]
        cdef double rank, least = INFINITY
        cdef int place
        for place in range(beam.size):
            rank = (self.judge.risk(beam.entries[place].board.filled)
                    + self.cost_rank(&beam.entries[place].board))
            if rank < least:
                best, least = &beam.entries[place], rank
        return best

    cdef inline double cost_rank(self, const Board* board) noexcept nogil:
        return 0 if self.rules.goal == SURVIVE else PER_COST * tray_cost(self.rules, board)

    cdef u32 beam_for(self, Bits stock) except NO_ID nogil:
        """It may move the beams."""
        cdef bint is_new
        cdef u32 number = intern(self.stocks, &stock, &is_new)
        if is_new:
            append(self.beams, sizeof(Beam))
            self.beam(number).size, self.beam(number).pieces_left = 0, self.pieces_in(stock)
        return number

    cdef inline Beam* beam(self, u32 number) noexcept nogil:
        return <Beam*>self.beams.data + number

    cdef int pieces_in(self, Bits stock) noexcept nogil:
        cdef int piece, count = 0
        for piece in range(self.rules.kind_count):
            count += count_in(stock, &self.rules.kinds[piece])
        return count

    cdef inline u32 add_step(self, u32 move, u32 previous) except NO_ID nogil:
        (<Step*>append(self.steps, sizeof(Step)))[0] = Step(move=move, previous=previous)
        return self.steps.size // sizeof(Step) - 1
