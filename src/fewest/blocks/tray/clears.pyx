"""What the searches over a tray's clears have in common."""

from fewest._system.native cimport u64
from fewest.search.structures.bitboard cimport is_empty, no_bits, size_of, without
from fewest.blocks.clears cimport Clear, ClearSearch, Play
from fewest.blocks.rules cimport COLLECT, Board, Kind, Rules, count_in, kind_of
from fewest.search.solver cimport Solver
from fewest.search.structures.registry cimport StateRegistry, intern


cdef class TrayClears(ClearSearch):
    def __init__(self, Solver solver, Rules rules, start):
        ClearSearch.__init__(self, solver, rules, start)
        self.seen = StateRegistry(solver.limits, sizeof(Board) // sizeof(u64), 0)

    cdef int is_new_board(self, const Play* play) except -1 nogil:
        cdef Board key = play.board
        cdef bint is_new
        if self.rules.goal != COLLECT:
            key.diamonds = no_bits()
        intern(self.seen, &key, &is_new)
        return is_new

    cdef int cost_without_clears(self, const Play* play) noexcept nogil:
        if self.rules.goal == COLLECT:
            return size_of(play.board.diamonds)
        return self.cells_in_the_end(play)

    cdef int cells_in_the_end(self, const Play* play) noexcept nogil:
        """If no more lines are cleared."""
        cdef int piece, cells = size_of(play.board.filled)
        for piece in range(self.rules.kind_count):
            cells += self.rules.kinds[piece].size * count_in(play.board.stock,
                                                             &self.rules.kinds[piece])
        return cells

    cdef bint may_clear(self, const Play* play) noexcept nogil:
        """Whether a clear could change anything."""
        return not is_empty(play.board.stock) and (self.rules.vanish or self.rules.goal == COLLECT)

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        """Whether the pieces that are left have enough cells for the line."""
        cdef int piece, supply = 0, axis = kind_of(self.rules, clear.line)
        cdef const Kind* kind
        for piece in range(self.rules.kind_count):
            kind = &self.rules.kinds[piece]
            supply += kind.reach[axis] * count_in(play.board.stock, kind)
        return supply >= size_of(without(self.rules.lines[clear.line], play.board.filled))
