from fewest._system.memory cimport stop
from fewest._system.native cimport i64, u32, u64
from fewest._system.rounding cimport just_under
from fewest.search.structures.bitboard cimport Bits
from fewest.blocks.diamonds.cover cimport Cover
from fewest.blocks.rules cimport Board, Option, Rules
from fewest.search.solver cimport Solver

cdef enum:
    MAX_MOVES = 512  # The search recurses, by about 400 bytes a move.
    NO_LINE = -1

cdef struct Play:  # a board, and how the search came to it
    Board board
    double g
    int depth
    u32 first_target, end_target  # for OpenSearch: where its targets are on the stack
    u64 cleared                   # for PlanSearch: a bit for each line that has been cleared

cdef struct Clear:  # one that is being prepared
    Bits diamonds  # what was to go when it began
    Bits chosen    # the cells of the lines chosen so far
    Bits full      # the cells of the lines that are full so far
    Bits closers   # by their place in it: the moves that touch all those lines, and can go last
    int line       # the one being filled, or NO_LINE
    int first_move


cdef class ClearSearch:
    cdef Solver solver  # has the counters and the limits
    cdef Rules rules
    cdef Board start
    cdef u32 path[MAX_MOVES]
    cdef int length
    cdef i64 work_left  # of expansions, and of its Covers' branchings
    cdef readonly bint too_deep

    # These give True to end the whole search.
    cdef int begin(self) except -1 nogil
    cdef int arrive(self, Play* play, Bits before_clearing) except -1 nogil
    cdef int try_clears(self, const Play* play) except -1 nogil

    cdef int is_promising(self, Play* play, const Clear* clear) except -1 nogil
    cdef int options_at(self, int cell, const Option** options) except -1 nogil
    cdef int note_expansion(self) except -1 nogil
    cdef bint advance(self, const Play* play, u32 move, Play* after) noexcept nogil
    cdef int report(self, const u32* moves) except -1


cdef class BoundedSearch(ClearSearch):
    cdef double bound, next_bound
    cdef int run_pass(self) except -1 nogil


cdef inline bint is_within_bound(BoundedSearch search, double total) noexcept nogil:
    if total > search.bound:
        search.next_bound = min(search.next_bound, total)
    return total <= search.bound


cdef inline int spend(ClearSearch search, i64 work) except -1 nogil:
    search.work_left -= work
    return stop("turn") if search.work_left < 0 else 0


cdef inline int can_cover(BoundedSearch search, Cover cover, double g, Bits holes) except -1 nogil:
    """Whether the holes can be covered within the bound, after a cost of g."""
    cdef i64 before = cover.branchings
    cdef double cost = cover.cost(holes, search.bound - g)
    spend(search, cover.branchings - before)
    return is_within_bound(search, g + cost)


cdef inline bint is_less(double one, double other) noexcept nogil:
    return one < just_under(other)
