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
from libc.math cimport INFINITY

from fewest._system.memory cimport append
from fewest._system.native cimport hash_words, i64, u8, u32, u64
from fewest._system.rounding cimport round_up, same_but_for_rounding, slack
from fewest.search.algorithms.algorithm cimport note_cutoff, note_frontier, prove
from fewest.search.algorithms.depth_first cimport (
    UNKNOWN, DepthFirst, Step, backtrack_to, relax, state_in, step_at, tag_of, write_step
)
from fewest.search.space cimport Successors
from fewest.search.structures.registry cimport NO_ID
from fewest.search.structures.transpositions cimport TranspositionTable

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
            self.bound = round_up(self.bound)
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
            return f <= self.bound + slack()
        return same_but_for_rounding(f, self.bound, self.current_depth + 1)

    cdef int expand(self) except -1 nogil:
        if self.current_depth == 0:
            return DepthFirst.expand(self)
        if self.may_spare_table and self.expanded > SPARING_FROM:
            return descend(self, 1, True) if self.width == 1 else descend(self, self.width, True)
        # A parent that the table has seen is always refused, so it need not even be made.
        if (self.space.updates_estimates and self.width == 1 and not self.tree_search
                and not step_at(self, self.current_depth - 1).skipped_table):
            return descend(self, 1, False)
        return DepthFirst.expand(self)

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


cdef inline int descend(IDAStar search, int width, bint is_sparing) except -1 nogil:
    """Expands the current state, and goes on as the main loop would, while the next step needs
    neither the table nor a check of the limits. This halves the time of a cheap expansion."""
    cdef size_t size = sizeof(Step) + width * sizeof(u64)
    cdef const Successors* out = &search.space.out
    cdef i64 steps = min(search.until_poll, search.pause_at - search.expanded,
                         search.limits.max_expanded - search.expanded) if is_sparing else 0
    # A goal has an estimate of 0, if the heuristic is one of the puzzle's own that can be trusted.
    cdef bint tests_all = search.space.users_heuristic or not search.admissible
    cdef bint rewinds = search.space.rewinds
    cdef Step* step = step_at(search, search.current_depth)
    cdef Step* child
    cdef const u64* state
    cdef u32 depth
    cdef int pick, index
    cdef double g, f
    if step.f == UNKNOWN:
        step.f = step.route.g + search.h(state_in(step))
    while True:
        depth = step.route.depth + 1
        if rewinds:
            step.mark = search.space.mark()
        pick = search.space.expand_below(state_in(step), state_in(<Step*>(<char*>step - size)),
                                         step.route.g, step.f, search.next_bound, &search.generated)
        while pick:
            pick -= 1
            index = out.picks[pick]
            state, f = out.states + index * width, out.totals[index]
            g = step.route.g + out.costs[index]
            if f > search.bound:  # It may set the next bound.
                search.current_depth = depth - 1
                relax(search, state, g, depth, out.labels[index], UNKNOWN)
            elif (not is_sparing or search.bound - f > LITTLE_ROOM * out.costs[index]
                  or g == step.route.g):  # It may also close a cycle of no cost.
                relax(search, state, g, depth, out.labels[index], f)
            elif hash_words(state, width) >> 32 & SAMPLE_ONE_IN - 1 == 0:
                search.count_sample(not relax(search, state, g, depth, out.labels[index], f))
                steps = steps if search.may_spare_table else 0
            else:
                search.frontier_size += 1
                write_step(<Step*>append(search.frontier, size), state, width, g, depth,
                           out.labels[index], NO_ID, f, True)
        note_frontier(search, search.frontier_size)

        if steps <= 0 or search.frontier.size == 0:
            return 0
        child = <Step*>(search.frontier.data + search.frontier.size - size)
        depth = child.route.depth
        if child.id != NO_ID or child.f == UNKNOWN or depth == search.depth_limit:
            return 0
        if (tests_all or child.f < child.route.g + 0.5) and search.space.is_goal(state_in(child)):
            return 0
        if rewinds:
            backtrack_to(search, depth)
        search.current_path.size, search.path_tags.size = depth * size, depth
        step = write_step(<Step*>append(search.current_path, size), state_in(child), width,
                          child.route.g, depth, child.label, NO_ID, child.f, child.skipped_table)
        (<u8*>append(search.path_tags, 1))[0] = tag_of(state_in(child), width)
        search.frontier.size -= size
        search.frontier_size -= 1
        search.expanded += 1
        search.until_poll -= 1
        steps -= 1
