"""IDA* over clears, open to any line at any time.

    arrive(board, targets):
        targets = those that `cover` can still fill within the bound
        if there are any, and no cheaper way to the board is known: try each clear

Any solution clears all the lines of some target (cover.pxd). Each step of the search carries the
targets that can still be covered within the bound, and a step with none is cut off. The lists lie
on one stack, each after its parent's.

Boards between clears are remembered with their least cost, from pass to pass. With endless pieces
that is what lets the passes end, and so proves a level unsolvable.

Where lines stay, order does not matter at all, and a solution is a packing of one target.
"""

cimport cython

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport UINT32_MAX, u32, u64
from fewest.search.structures.bitboard cimport (
    Bits, either, first_of, is_empty, no_bits, one_bit, overlap, without
)
from fewest.blocks.clears cimport BoundedSearch, Clear, Play, can_cover, is_less, is_within_bound
from fewest.blocks.diamonds.cover cimport Cover, Target
from fewest.blocks.rules cimport EMPTY, Board, Option, Rules, in_stock, wanted_gone
from fewest.search.solver cimport Solver
from fewest.search.structures.registry cimport StateRegistry, intern

cdef struct Transposition:
    double g
    u32 last_pass


@cython.final
cdef class OpenSearch(BoundedSearch):
    cdef Cover cover
    cdef Buffer targets
    cdef StateRegistry seen
    cdef u32 pass_number

    def __init__(self, Solver solver, Rules rules, start, Cover cover):
        BoundedSearch.__init__(self, solver, rules, start)
        self.cover, self.targets = cover, Buffer(solver.limits.budget)
        self.seen = StateRegistry(solver.limits, sizeof(Board) // sizeof(u64),
                                  sizeof(Transposition))

    cdef int run_pass(self) except -1 nogil:
        self.pass_number += 1
        return self.begin()

    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil:
        cdef Bits diamonds = wanted_gone(self.rules, &play.board)
        if is_empty(diamonds):
            self.length = play.depth
            return is_within_bound(self, play.g)
        if not self.is_best_way_to(play):
            return False
        # A target stays good as diamonds go, but new filled cells need new ones.
        if self.rules.goal == EMPTY or play.end_target == 0:
            play.first_target = play.end_target
            self.targets.size = play.end_target * sizeof(Target)
            self.cover.list_targets(diamonds, self.targets)
            play.end_target = self.targets.size // sizeof(Target)
        if not self.narrow(play, diamonds, no_bits()):
            return False
        if self.rules.vanish:
            return self.try_clears(play)
        cdef size_t index
        for index in range(play.first_target, play.end_target):
            if self.pack(play, self.cover.lines_of(self.target_at(index), diamonds)):
                return True
        return False

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil:
        return self.narrow(play, clear.diamonds, clear.chosen)

    cdef int narrow(self, Play* play, Bits diamonds, Bits also) except -1 nogil:
        """Keeps the targets that can be covered within the bound, along with some other cells."""
        cdef size_t index
        cdef Target target
        self.targets.size = play.end_target * sizeof(Target)
        for index in range(play.first_target, play.end_target):
            target = self.target_at(index)
            if self.can_fill(play, either(self.cover.lines_of(target, diamonds), also)):
                (<Target*>append(self.targets, sizeof(Target)))[0] = target
        play.first_target = play.end_target
        play.end_target = self.targets.size // sizeof(Target)
        return play.end_target > play.first_target

    cdef inline Target target_at(self, size_t index) noexcept nogil:
        return (<Target*>self.targets.data)[index]

    cdef inline int can_fill(self, const Play* play, Bits lines) except -1 nogil:
        return can_cover(self, self.cover, play.g, without(lines, play.board.filled))

    cdef int is_best_way_to(self, const Play* play) except -1 nogil:
        """The cheapest known way to a board is followed once in each pass."""
        cdef bint is_new
        cdef u32 id = intern(self.seen, &play.board, &is_new)
        cdef Transposition* known = <Transposition*>self.seen.records + id
        if not is_new and (is_less(known.g, play.g) or (
            known.last_pass == self.pass_number and not is_less(play.g, known.g)
        )):
            return False
        known.g, known.last_pass = play.g, self.pass_number
        return True

    cdef int pack(self, const Play* play, Bits lines) except -1 nogil:
        cdef Bits holes = without(lines, play.board.filled)
        if is_empty(holes):
            self.length = play.depth
            return True
        cdef int cell = self.tightest(play, holes)
        cdef u32 option
        cdef Play after
        self.note_expansion()
        for option in range(self.rules.option_starts[cell], self.rules.option_starts[cell + 1]):
            if (self.advance(play, self.rules.options[option].move, &after)
                    and self.can_fill(&after, lines) and self.pack(&after, lines)):
                return True
        return False

    cdef int tightest(self, const Play* play, Bits holes) noexcept nogil:
        """The hole that the fewest moves can fill: a dead end then shows at once."""
        cdef int cell, best = 0
        cdef u32 index, fitting, fewest = UINT32_MAX
        cdef const Option* option
        while not is_empty(holes) and fewest > 1:
            cell, fitting = first_of(holes), 0
            holes = without(holes, one_bit(cell))
            for index in range(self.rules.option_starts[cell], self.rules.option_starts[cell + 1]):
                option = &self.rules.options[index]
                fitting += not overlap(option.cells, play.board.filled) and in_stock(
                    self.rules, &play.board, self.rules.moves[option.move].piece
                )
                if fitting == fewest:
                    break
            if fitting < fewest:
                best, fewest = cell, fitting
        return best
