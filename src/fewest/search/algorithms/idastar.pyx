"""IDA*: iterative deepening on f = g + h (Korf, 1985).

    bound = h(start)
    while the bound is finite:
        search depth-first, and prune the nodes with f > bound
        if that finds a goal: return its path
        bound = the least f that was pruned

The transposition table pays where many routes meet, or an expansion is dear. In a large compiled
space with few such meetings, a look-up costs more than the small subtree that it might save. There
the table is kept for nodes with room under the bound, whose subtrees are large, and for a sample of
the others. If that sample shows many meetings, all nodes use it again.
"""

cimport cython
from libc.math cimport INFINITY, ceil

from fewest._system.native cimport hash_words, i64, u32, u64
from fewest.search.algorithms.algorithm cimport note_cutoff, note_frontier, prove
from fewest.search.algorithms.depth_first cimport (
    UNKNOWN, DepthFirst, push, relax, state_in, step_at
)
from fewest.search.algorithms.rounding cimport same_but_for_rounding
from fewest.search.space cimport Successors
from fewest.search.structures.registry cimport NO_ID
from fewest.search.structures.transpositions cimport TranspositionTable

cdef double ROUNDING = 1e-9  # Costs may be whole where the heuristic, a sum of roots, is not.
cdef enum:
    SPARING_FROM = 1 << 12  # expansions
    LITTLE_ROOM = 2         # under the bound, in moves
    SAMPLE_ONE_IN = 32
    SAMPLES_TO_JUDGE = 128
    MANY_MEETINGS = SAMPLES_TO_JUDGE * 7 // 8


@cython.final
cdef class IDAStar(DepthFirst):
    cdef double bound, next_bound
    cdef bint may_spare_table
    cdef i64 samples, meetings

    cdef int begin(self) except -1:
        self.exact = self.admissible
        self.set_up(
            TranspositionTable(self.space, small=True, bounds_cost=True, bounds_depth=False)
        )
        self.may_spare_table = (self.space.compiled and not self.space.state_count
                                and not self.tree_search)
        self.next_bound = self.h(self.current)
        self.pruned = self.next_bound == INFINITY
        return 0

    cdef int start_pass(self) except -1 nogil:
        if self.next_bound == INFINITY:
            return False
        self.bound, self.next_bound = self.next_bound, INFINITY
        if self.space.whole_costs:
            self.bound = max(ceil(self.bound - ROUNDING), 0.0)
        if self.exact:
            prove(self, self.bound)
        return True

    cdef int is_within_bound(self, const u64* state, double g) except -1 nogil:
        cdef double f = g + self.h(state)
        if f <= self.bound or self.is_bound_but_for_rounding(f):
            return True
        self.pruned |= f == INFINITY
        self.next_bound = min(self.next_bound, f)
        return False

    cdef inline bint is_bound_but_for_rounding(self, double f) noexcept nogil:
        if self.space.whole_costs:
            return f <= self.bound + ROUNDING
        return same_but_for_rounding(f, self.bound, self.current_depth + 1)

    cdef int expand(self) except -1 nogil:
        if not self.may_spare_table or self.expanded < SPARING_FROM or self.current_depth == 0:
            return DepthFirst.expand(self)
        cdef const Successors* out = &self.space.out
        cdef const u64* state
        cdef u32 label, depth = self.current_depth + 1
        cdef int pick, index
        cdef double g, f = step_at(self, depth - 1).f
        if self.space.rewinds:
            step_at(self, depth - 1).mark = self.space.mark()
        if f == UNKNOWN:
            f = self.current_g + self.h(self.current)
        for pick in reversed(range(self.space.expand_below(
            self.current, state_in(step_at(self, depth - 2)), self.current_g, f, self.next_bound,
            &self.generated
        ))):
            index = out.picks[pick]
            state, label = out.states + index * self.width, out.labels[index]
            g, f = self.current_g + out.costs[index], out.totals[index]
            if f > self.bound:  # It may set the next bound.
                relax(self, state, g, depth, label, UNKNOWN)
            elif self.bound - f > LITTLE_ROOM * out.costs[index] or g == self.current_g:
                relax(self, state, g, depth, label, f)  # It may also close a cycle of no cost.
            elif hash_words(state, self.width) >> 32 & SAMPLE_ONE_IN - 1 == 0:
                self.count_sample(not relax(self, state, g, depth, label, f))
            else:
                self.frontier_size += 1
                push(self, self.frontier, state, g, depth, label, NO_ID, f)
        note_frontier(self, self.frontier_size)
        return 0

    cdef inline void count_sample(self, bint is_meeting) noexcept nogil:
        self.samples += 1
        self.meetings += is_meeting
        if self.samples == SAMPLES_TO_JUDGE:
            self.may_spare_table = self.meetings < MANY_MEETINGS
            self.samples = self.meetings = 0

    cdef int cut_off(self) except -1 nogil:
        note_cutoff(self, self.current_g + (self.h(self.current) if self.admissible else 0))
        return 0

    cdef inline double h(self, const u64* state) except -1 nogil:
        return self.space.estimate(state) if self.informed else 0

    def details(self):
        return {"f": self.current_g + self.h(self.current), "h_weight": 1,
                "pass_number": self.pass_number, "bound": self.bound}
