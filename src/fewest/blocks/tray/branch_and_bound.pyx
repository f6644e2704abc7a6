"""The least cost of a tray, by depth-first branch and bound over clears.

    arrive(board):
        cost = what the tray would cost if no more lines were cleared
        if cost < best, and the pieces that are left fit without a clear: best = cost
        try each clear

Only clears lower the count of filled cells, or of diamonds. So what a board would end with is known
before the rest are fitted, and they are fitted only if that beats the best so far.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.native cimport u32
from fewest.search.structures.bitboard cimport Bits, is_empty, overlap
from fewest.blocks.clears cimport MAX_MOVES, Play
from fewest.blocks.rules cimport Kind, full_lines
from fewest.blocks.tray.clears cimport TrayClears


@cython.final
cdef class TraySearch(TrayClears):
    cdef double best
    cdef u32 best_path[MAX_MOVES]

    def run(self, double known):
        """The states, moves and cost of the best plan, if it beats the `known` cost. For a goal
        that is judged, any plan will do."""
        self.best = known
        with nogil:
            self.begin()
        if self.best == known:
            return None
        return self.rules.replay(self.start, self.best_path, self.length)

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        if not self.is_new_board(play):
            return False
        cdef int cost = self.cost_without_clears(play)
        if cost < self.best and self.has_room(play) and self.fit_the_rest(play, 0, 0):
            self.best = 0 if self.rules.is_judged else cost
        return self.best == 0 or (self.may_clear(play) and self.try_clears(play))

    cdef bint has_room(self, const Play* play) noexcept nogil:
        return self.cells_in_the_end(play) <= self.rules.cells

    cdef int fit_the_rest(self, const Play* play, int place, u32 first_move) except -1 nogil:
        """Puts down the pieces from this place in the order on, copies of one in rising order."""
        if is_empty(play.board.stock):
            self.length = play.depth
            memcpy(self.best_path, self.path, play.depth * sizeof(u32))
            return True
        cdef const Kind* kind = &self.rules.kinds[self.rules.largest_first[place]]
        if not overlap(kind.field, play.board.stock):
            return self.fit_the_rest(play, place + 1, 0)
        cdef u32 move
        cdef Play after
        self.note_expansion()
        for move in range(max(first_move, kind.first_move), kind.end_move):
            if (self.advance(play, move, &after)
                    and (not self.rules.vanish or is_empty(full_lines(self.rules,
                                                                      after.board.filled)))
                    and self.fit_the_rest(&after, place, move + 1)):
                return True
        return False
