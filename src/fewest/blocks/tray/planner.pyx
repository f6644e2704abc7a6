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

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NO_LIMIT, u32
from fewest.blocks.bitboard cimport Bits, no_bits, overlap
from fewest.blocks.clears cimport Play
from fewest.blocks.rules cimport (
    SURVIVE, Board, Kind, Move, clear_lines, count_in, lines_filled_by, put, tray_cost
)
from fewest.blocks.shortlist cimport Node, Shortlist, add_step, insert, replay_steps
from fewest.blocks.tray.clears cimport TrayClears
from fewest.blocks.tray.judge cimport Judge
from fewest.search.structures.registry cimport NO_ID, StateRegistry, intern

from fewest._system.errors import LimitReached

cdef enum:
    WIDTH = 12  # Ten times these widths were measured to lower the risk by under 2%.
    LAST_WIDTH = 36
    MOST_STOCKS = 64  # that clears leave; only a large tray has more
    MOST_WORK = 50_000  # in listing clears, so that a large tray stays quick
    PER_COST = 1000  # more than two risks can differ

cdef struct Beam:
    int pieces_left
    Shortlist shortlist
    Node nodes[LAST_WIDTH]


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
        cdef u32 last = self.beam_for(no_bits()), number
        try:
            with nogil:
                self.begin()
        except LimitReached as reached:
            if reached.limit != "turn":
                raise
        self.work_left = NO_LIMIT
        cdef int pieces_left
        with nogil:
            for pieces_left in range(self.pieces_in(self.start.stock), 0, -1):
                for number in range(self.stocks.count):
                    if (<Beam*>self.beams.data)[number].pieces_left == pieces_left:
                        self.extend(number)
        if not self.beam(last).size:
            return None
        return replay_steps(self.rules, self.start, self.steps,
                            self.safest(self.beam(last)).last_step)

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if self.stocks.count > MOST_STOCKS:
            return True
        if not self.is_new_board(play):
            return False
        cdef u32 number = self.beam_for(play.board.stock)
        cdef Node* node = self.offer(self.beam(number), &play.board, NO_ID)
        cdef int step
        if node != NULL:
            for step in range(play.depth):
                add_step(self.steps, node, self.path[step])
        return self.may_clear(play) and self.try_clears(play)

    cdef int extend(self, u32 number) except -1 nogil:
        if not self.beam(number).size:
            return 0
        cdef Board board = self.beam(number).nodes[0].board
        cdef int place = 0
        while not overlap(self.rules.kinds[self.rules.largest_first[place]].field, board.stock):
            place += 1
        cdef const Kind* kind = &self.rules.kinds[self.rules.largest_first[place]]
        board.stock.low, board.stock.high = (board.stock.low - kind.unit.low,
                                             board.stock.high - kind.unit.high)
        cdef u32 next_number = self.beam_for(board.stock)
        cdef Shortlist* next_beam = self.beam(next_number)
        cdef const Node* parent
        cdef const Move* made
        cdef Node* node
        cdef u32 move
        for place in range(self.beam(number).size):
            parent = &self.beam(number).nodes[place]
            self.note_expansion()
            for move in range(kind.first_move, kind.end_move):
                made = &self.rules.moves[move]
                if not overlap(made.cells, parent.board.filled):
                    board = parent.board
                    put(self.rules, &board, made)
                    clear_lines(self.rules, &board, lines_filled_by(self.rules, made, board.filled))
                    self.solver.generated += 1
                    node = self.offer(next_beam, &board, parent.last_step)
                    if node != NULL:
                        add_step(self.steps, node, move)
        return 0

    cdef inline Node* offer(self, Shortlist* beam, const Board* board, u32 step) noexcept nogil:
        cdef double f = self.judge.quick_risk(board.filled) + self.cost_rank(board)
        cdef Node node = Node(board=board[0], g=0, f=f, last_step=step)
        return insert(beam, &node)

    cdef const Node* safest(self, const Shortlist* beam) noexcept nogil:
        cdef const Node* best = beam.nodes
        cdef double rank, least = INFINITY
        cdef int place
        for place in range(beam.size):
            rank = (self.judge.risk(beam.nodes[place].board.filled)
                    + self.cost_rank(&beam.nodes[place].board))
            if rank < least:
                best, least = beam.nodes + place, rank
        return best

    cdef inline double cost_rank(self, const Board* board) noexcept nogil:
        return 0 if self.rules.goal == SURVIVE else PER_COST * tray_cost(self.rules, board)

    cdef u32 beam_for(self, Bits stock) except NO_ID nogil:
        """It may move the beams."""
        cdef bint is_new
        cdef u32 number = intern(self.stocks, &stock, &is_new)
        cdef Beam* beam
        if is_new:
            beam = <Beam*>append(self.beams, sizeof(Beam))
            beam.pieces_left, beam.shortlist.size = self.pieces_in(stock), 0
            beam.shortlist.width = WIDTH if beam.pieces_left else LAST_WIDTH
        return number

    cdef inline Shortlist* beam(self, u32 number) noexcept nogil:
        cdef Beam* beam = <Beam*>self.beams.data + number
        beam.shortlist.nodes = &beam.nodes[0]  # It may have moved.
        return &beam.shortlist

    cdef int pieces_in(self, Bits stock) noexcept nogil:
        cdef int piece, count = 0
        for piece in range(self.rules.kind_count):
            count += count_in(stock, &self.rules.kinds[piece])
        return count
