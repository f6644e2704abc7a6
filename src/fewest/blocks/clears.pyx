"""A search from one clearing of lines to the next, which does not try every order of the moves.

    arrive(board):
        if it is a goal: done
        for each set of lines, and each way to fill their empty cells:
            if one of those pieces touches all the lines: play it last, and arrive(what is left)

Between two clears the order of moves does not matter, and a move that touches none of the lines
about to be cleared can wait until after them. So it is enough to choose the lines of the next
clear, in rising order; to fill each from its first empty cell on; and to play last some piece that
touches all of them, so that none goes early. Lines without diamonds, and lines that cross, must be
among the choices: either can be the only way to make room.
"""

from libc.math cimport INFINITY
from libc.string cimport memset

from fewest._system.native cimport NO_LIMIT, u32
from fewest._system.rounding cimport just_over, slack
from fewest.search.structures.bitboard cimport (
    Bits, covers, either, first_of, is_empty, no_bits, one_bit, overlap, without
)
from fewest.blocks.rules cimport (
    Move, Option, Rules, clear_lines, full_lines, in_stock, put, wanted_gone
)
from fewest.search.solver cimport Solver, count_expansion

cdef enum:
    POLL_EVERY = 256


cdef class ClearSearch:
    def __init__(self, Solver solver, Rules rules, start):
        self.solver, self.rules, self.start = solver, rules, rules.pack(start)
        self.work_left = NO_LIMIT

    cdef int begin(self) except -1 nogil:
        """A line that is full at the start goes with the first move, so each is tried."""
        cdef Play play, after
        cdef Bits filled
        cdef u32 move
        memset(&play, 0, sizeof(Play))
        play.board = self.start
        if (is_empty(full_lines(self.rules, self.start.filled))
                or is_empty(wanted_gone(self.rules, &self.start))):
            return self.arrive(&play, no_bits())
        self.note_expansion()
        for move in range(self.rules.move_count):
            if self.advance(&play, move, &after):
                filled = after.board.filled
                clear_lines(self.rules, &after.board, full_lines(self.rules, filled))
                if self.arrive(&after, filled):
                    return True
        return False

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        """Goes on from a board that has no line left to clear."""
        return False

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        return True

    cdef int options_at(self, int cell, const Option** options) except -1 nogil:
        """The moves that are worth trying on a cell, and their count."""
        options[0] = self.rules.options + self.rules.option_starts[cell]
        return self.rules.option_starts[cell + 1] - self.rules.option_starts[cell]

    cdef int try_clears(self, const Play* play) except -1 nogil:
        cdef Clear clear = Clear(
            diamonds=wanted_gone(self.rules, &play.board), chosen=no_bits(), full=no_bits(),
            closers=no_bits(), line=NO_LINE, first_move=play.depth,
        )
        return add_lines(self, play, &clear)

    cdef int note_expansion(self) except -1 nogil:
        count_expansion(self.solver, POLL_EVERY)
        spend(self, 1)
        return 0

    cdef bint advance(self, const Play* play, u32 move, Play* after) noexcept nogil:
        """Puts a piece down and clears nothing; False if it cannot go there."""
        cdef const Move* made = &self.rules.moves[move]
        if overlap(made.cells, play.board.filled) or not in_stock(self.rules, &play.board,
                                                                  made.piece):
            return False
        if play.depth == MAX_MOVES:
            self.too_deep = True
            return False
        after[0] = play[0]
        put(self.rules, &after.board, made)
        after.g, after.depth = play.g + made.cost, play.depth + 1
        self.path[play.depth] = move
        self.solver.generated += 1
        self.solver.max_frontier = max(self.solver.max_frontier, after.depth)
        return True

    cdef int report(self, const u32* moves) except -1:
        """Ends the search with these moves."""
        self.solver.solved(*self.rules.replay(self.start, moves, self.length), not self.too_deep)
        return 0


cdef class BoundedSearch(ClearSearch):
    """IDA*. Its solver's lower bound is the next to try, so that searches can take turns."""

    def attempt(self, work, double known=INFINITY):
        """Makes passes until one finds a solution (True), or none can that costs less than a
        `known` one (False)."""
        cdef Solver solver = self.solver
        cdef double affordable = sum([
            INFINITY if count is None else count * max(piece.costs)
            for piece, count in zip(self.rules.pieces, self.rules.counts)
        ])
        cdef double bound = solver.lower_bound
        cdef bint found = False
        self.work_left = work
        with nogil:
            while bound < INFINITY and bound <= affordable * (1 + slack()):
                if not self.too_deep:
                    solver.lower_bound = bound
                self.bound, self.next_bound = just_over(bound), INFINITY
                if self.bound >= known:
                    break
                solver.limits.poll()
                found = self.run_pass()
                if found:
                    break
                bound = self.next_bound
        if found:
            self.report(self.path)
        return found

    cdef int run_pass(self) except -1 nogil:
        return self.begin()


cdef int add_lines(ClearSearch search, const Play* play, const Clear* clear) except -1 nogil:
    """Tries each later line as the next of this clear."""
    cdef Clear wider
    cdef Play narrowed
    cdef int line
    for line in range(clear.line + 1, search.rules.line_count):
        if covers(play.board.filled, search.rules.lines[line]):
            continue
        wider = clear[0]
        wider.line, wider.chosen = line, either(clear.chosen, search.rules.lines[line])
        if not is_empty(clear.full) and not keep_closers(search, &wider, line):
            continue
        narrowed = play[0]
        if search.is_promising(&narrowed, &wider) and fill(search, &narrowed, &wider):
            return True
    return False


cdef int fill(ClearSearch search, const Play* play, const Clear* clear) except -1 nogil:
    cdef Bits holes = without(search.rules.lines[clear.line], play.board.filled)
    if is_empty(holes):
        return finish(search, play, clear) or add_lines(search, play, clear)
    cdef const Option* options
    cdef int option, count = search.options_at(first_of(holes), &options)
    cdef u32 move
    cdef Play after
    cdef Clear fuller
    search.note_expansion()
    for option in range(count):
        if overlap(options[option].cells, play.board.filled):
            continue
        move = options[option].move
        fuller = clear[0]
        if (search.advance(play, move, &after)
                and note_full_lines(search, &after, &search.rules.moves[move], &fuller)
                and search.is_promising(&after, &fuller) and fill(search, &after, &fuller)):
            return True
    return False


cdef inline bint note_full_lines(ClearSearch search, const Play* play, const Move* move,
                                 Clear* clear) noexcept nogil:
    """False if the lines that a move fills cannot be cleared together with the others, or belong
    to a clear that is tried in another order."""
    cdef int index, line, first_box = search.rules.rows + search.rules.columns
    if is_empty(clear.full):
        clear.closers = either(clear.closers, one_bit(play.depth - 1 - clear.first_move))
    for index in range(move.height + move.width + search.rules.line_count - first_box):
        if index < move.height:
            line = move.row + index
        elif index < move.height + move.width:
            line = search.rules.rows + move.column + index - move.height
        else:
            line = first_box + index - move.height - move.width
        if (covers(play.board.filled, search.rules.lines[line])
                and overlap(move.cells, search.rules.lines[line])):
            if line < clear.line or not keep_closers(search, clear, line):
                return False
            clear.full = either(clear.full, search.rules.lines[line])
    return True


cdef inline bint keep_closers(ClearSearch search, Clear* clear, int line) noexcept nogil:
    """Drops the closers that do not touch a line; False if none is left."""
    cdef Bits closers = clear.closers
    cdef int place
    while not is_empty(closers):
        place = first_of(closers)
        closers = without(closers, one_bit(place))
        if not overlap(search.rules.moves[search.path[clear.first_move + place]].cells,
                       search.rules.lines[line]):
            clear.closers = without(clear.closers, one_bit(place))
    return not is_empty(clear.closers)


cdef int finish(ClearSearch search, const Play* play, const Clear* clear) except -1 nogil:
    cdef u32* last = &search.path[play.depth - 1]
    cdef u32* closer = &search.path[clear.first_move + first_of(clear.closers)]
    cdef Play after = play[0]
    clear_lines(search.rules, &after.board, clear.full)
    last[0], closer[0] = closer[0], last[0]
    if search.arrive(&after, play.board.filled):
        return True
    last[0], closer[0] = closer[0], last[0]
    return False
