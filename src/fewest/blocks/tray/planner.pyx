"""The safest way to play a tray, by beam search.

    for each way to go from clear to clear (clears.pyx):
        offer the board that it leaves to the beam for the pieces that are left
    for each beam, from the most pieces left to the fewest:
        put its largest piece in each place on each board, and offer the result to the next beam
    judge the boards of the last beam in full, and take the safest

A board on the way to a clear looks bad, so clears are listed and not left to the beams. The order
of the other moves does not matter, and there a quick judgement of each board is a good guide. Where
the goal has a cost, a beam ranks by that first. For `score`, it weighs the points and the combo
against the danger of losing that combo.
"""

cimport cython
from libc.math cimport exp, log

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NO_LIMIT, u32
from fewest.search.structures.bitboard cimport Bits, covers, is_empty, no_bits, overlap
from fewest.blocks.clears cimport Play
from fewest.blocks.rules cimport (
    SCORE, Board, Kind, Move, clear_lines, count_in, full_lines, lines_filled_by, points_for, put,
    tray_cost,
)
from fewest.blocks.shortlist cimport Node, Shortlist, add_step, insert, replay_steps
from fewest.blocks.tray.clears cimport TrayClears
from fewest.blocks.tray.judge cimport Judge
from fewest.search.structures.registry cimport NO_ID, StateRegistry, intern

from fewest._system.errors import LimitReached

cdef enum:
    WIDTH = 12
    LAST_WIDTH = 48
    MOST_EFFORT = 4
    FINALISTS = 4
    MOST_STOCKS = 64  # that clears leave; only a large tray has more
    MOST_WORK = 50_000  # in listing clears, so that a large tray stays quick
    PER_COST = 1000  # more than two risks can differ
    COMBO_POINTS = 8000  # what one more in the combo is worth over the rest of a game
    GAME_COMBOS = 200    # what the game is worth besides its combo, in the same unit

cdef struct Beam:
    int pieces_left
    Shortlist shortlist
    Node nodes[LAST_WIDTH * MOST_EFFORT]


@cython.final
cdef class TrayPlanner(TrayClears):
    cdef Judge judge
    cdef StateRegistry stocks  # a stock's id is the number of its Beam
    cdef Buffer beams, steps
    cdef double combo
    cdef int effort
    cdef Shortlist best
    cdef Node finalists[FINALISTS]

    def run(self, Judge judge, double combo=0, int effort=1):
        """The number of plans that it offers, best first. None at all proves nothing. The `effort`
        multiplies the width of each beam."""
        self.effort = min(effort, MOST_EFFORT)
        self.combo, self.best.nodes = combo, &self.finalists[0]
        self.best.size, self.best.width = 0, FINALISTS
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
            self.judge_in_full(self.beam(last))
        return self.best.size

    def plan(self, int place):
        """The states, moves and cost of one of those."""
        return replay_steps(self.rules, self.start, self.steps, self.finalists[place].last_step)

    def danger(self, int place):
        """That of the board which one of those leaves."""
        return exp(self.judge.risk(self.finalists[place].board.filled))

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if self.stocks.count > MOST_STOCKS:
            return True
        # Two ways to one board can differ in their points.
        if self.rules.goal != SCORE and not self.is_new_board(play):
            return False
        cdef Node node = Node(board=self.start, g=0, f=0, last_step=NO_ID, clears=0)
        cdef int step
        for step in range(play.depth if self.rules.goal == SCORE else 0):
            put(self.rules, &node.board, &self.rules.moves[self.path[step]])
            self.clear(&node, full_lines(self.rules, node.board.filled))
        node.board = play.board
        cdef Node* kept = self.offer(self.beam(self.beam_for(play.board.stock)), &node)
        if kept != NULL:
            for step in range(play.depth):
                add_step(self.steps, kept, self.path[step])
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
        cdef Node child
        cdef Node* kept
        cdef u32 move
        for place in range(self.beam(number).size):
            parent = &self.beam(number).nodes[place]
            self.note_expansion()
            for move in range(kind.first_move, kind.end_move):
                made = &self.rules.moves[move]
                if not overlap(made.cells, parent.board.filled):
                    child = parent[0]
                    put(self.rules, &child.board, made)
                    self.clear(&child, lines_filled_by(self.rules, made, child.board.filled))
                    self.solver.generated += 1
                    kept = self.offer(next_beam, &child)
                    if kept != NULL:
                        add_step(self.steps, kept, move)
        return 0

    cdef inline void clear(self, Node* node, Bits full) noexcept nogil:
        """It leaves out the points for cells, which are the same in every plan."""
        if is_empty(full):
            return
        cdef int line, count = 0
        for line in range(self.rules.line_count):
            count += covers(node.board.filled, self.rules.lines[line])
        clear_lines(self.rules, &node.board, full)
        node.clears += 1
        node.g += points_for(0, count, self.combo + node.clears, is_empty(node.board.filled))

    cdef inline Node* offer(self, Shortlist* beam, Node* node) noexcept nogil:
        node.f = self.rank(node, self.judge.quick_risk(node.board.filled))
        return insert(beam, node)

    cdef void judge_in_full(self, const Shortlist* beam) noexcept nogil:
        cdef int place
        cdef Node node
        for place in range(beam.size):
            node = beam.nodes[place]
            node.f = self.rank(&node, self.judge.risk(node.board.filled))
            insert(&self.best, &node)

    cdef inline double rank(self, const Node* node, double risk) noexcept nogil:
        if not self.rules.is_judged:
            return risk + PER_COST * tray_cost(self.rules, &node.board)
        if self.rules.goal != SCORE:
            return risk
        cdef double combo = self.combo + node.clears if node.clears else 0
        # A danger of 1 would lose all, so larger estimates only break ties.
        cdef double danger = exp(risk) if risk < log(0.5) else 0.5 + 1e-3 * (risk - log(0.5))
        return danger * (combo + GAME_COMBOS) - combo - node.g / COMBO_POINTS

    cdef u32 beam_for(self, Bits stock) except NO_ID nogil:
        """It may move the beams."""
        cdef bint is_new
        cdef u32 number = intern(self.stocks, &stock, &is_new)
        cdef Beam* beam
        if is_new:
            beam = <Beam*>append(self.beams, sizeof(Beam))
            beam.pieces_left, beam.shortlist.size = self.pieces_in(stock), 0
            beam.shortlist.width = self.effort * (WIDTH if beam.pieces_left else LAST_WIDTH)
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
