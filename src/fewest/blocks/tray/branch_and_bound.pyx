"""The best way to play a tray, by depth-first branch and bound over clears.

    arrive(board):
        left = its filled cells + the cells of the pieces still to place
        if left < best, and those pieces fit without a clear: best = left
        try each clear

Only clears lower the count of filled cells, so what a board would end with is known before the
rest are fitted, and they are fitted only if that beats the best so far.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.native cimport u32, u64
from fewest.blocks.bitboard cimport Bits, is_empty, no_bits, overlap, size_of, without
from fewest.blocks.clears cimport MAX_MOVES, Clear, ClearSearch, Play
from fewest.blocks.rules cimport Board, Kind, count_in, full_lines
from fewest.search.structures.registry cimport StateRegistry, intern

cdef enum:
    NO_WAY = 1 << 30


@cython.final
cdef class TraySearch(ClearSearch):
    cdef StateRegistry seen
    cdef int best
    cdef u32 best_path[MAX_MOVES]

    def run(self):
        """False if the pieces cannot all be placed."""
        self.best = NO_WAY
        self.seen = StateRegistry(self.solver.limits, sizeof(Board) // sizeof(u64), 0)
        with nogil:
            self.begin()
        if self.best != NO_WAY:
            self.report(self.best_path)
        return self.best != NO_WAY

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        cdef Board key = play.board
        key.diamonds = no_bits()
        cdef bint is_new
        intern(self.seen, &key, &is_new)
        if not is_new:
            return False

        cdef int piece, left = size_of(play.board.filled)
        for piece in range(self.rules.kind_count):
            left += self.rules.kinds[piece].size * count_in(key.stock, &self.rules.kinds[piece])
        if left < self.best and left <= self.rules.cells and self.fit_the_rest(play, 0, 0):
            self.best = left
        if self.best == 0:
            return True
        return self.rules.vanish and not is_empty(key.stock) and self.try_clears(play)

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        """Whether the pieces that are left have enough cells for the line."""
        cdef int piece, supply = 0, across = clear.line >= self.rules.rows
        cdef const Kind* kind
        for piece in range(self.rules.kind_count):
            kind = &self.rules.kinds[piece]
            supply += kind.reach[across] * count_in(play.board.stock, kind)
        return supply >= size_of(without(self.rules.lines[clear.line], play.board.filled))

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
        self.count_expansion()
        for move in range(max(first_move, kind.first_move), kind.end_move):
            if (self.advance(play, move, &after)
                    and (not self.rules.vanish or is_empty(full_lines(self.rules,
                                                                      after.board.filled)))
                    and self.fit_the_rest(&after, place, move + 1)):
                return True
        return False
