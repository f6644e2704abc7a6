"""Beam search (Lowerre, 1976).

    layer = the start; reached = {start}
    while the layer is not empty:
        if a successor of the layer is a goal: return the path to the cheapest
        layer = the `width` successors with the least g + h, of those that are not in reached
        add them to reached

Of equal sums, the one with less h comes first. Further ties are broken as if at random, since a
layer of close relatives all meets the same obstacle. The order does not depend on the threads.

Until it first drops a state, it is breadth-first search, and proves what that does.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport i64, mix, shared_add, u32, u64
from fewest._system.rounding cimport same_but_for_rounding
from fewest.search.algorithms.algorithm cimport (
    Algorithm, label_between, note_frontier, prove, set_current
)
from fewest.search.solver cimport add_counts
from fewest.search.space cimport Space, Successors
from fewest.search.structures.nodes cimport Node, add_node, nodes_of, path_to
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, enter, find, look_up, prefetch_slot, reserve, state_of
)
from fewest.search.structures.shortlist cimport (
    Candidate, Shortlist, candidate_at, ranks_before, state_for
)
from fewest.search.structures.team cimport Team

from functools import partial

cdef enum:
    GOAL_FIRST = -1  # as an f
    SHARES = 32      # of a layer, for each thread to take in turn


@cython.final
cdef class Beam(Algorithm):
    def __init__(self, Space space, name, heuristic, method):
        Algorithm.__init__(self, space, name, heuristic, method)
        self.most, self.upper_bound, self.goal = method.width, INFINITY, NO_ID

    def run(self):
        self.team = Team(self.space)
        try:
            Algorithm.run(self)
        finally:
            self.team.disband()

    cdef int begin(self) except -1:
        self.reached = StateRegistry(self.limits, self.width, sizeof(Node), self.space)
        self.shortlist, self.helpers_lists = Shortlist(self.space, self.most), []
        self.mark = self.space.mark()
        offer(self, self.space, self.shortlist, self.current, 0, NO_ID, 0)
        return 0

    cdef int pop(self) except -1 nogil:
        if self.head == self.reached.count:
            with gil:
                next_layer(self)
            if self.head == self.reached.count:
                return False
            if wants_threads(self):
                with gil:
                    expand_together(self)
        cdef const Node* node = nodes_of(self.reached) + self.head
        set_current(self, state_of(self.reached, self.head), node.g, node.depth)
        self.head += 1
        return True

    cdef int is_at_goal(self) except -1 nogil:
        if self.goal == NO_ID:
            return False
        with gil:
            self.exact = self.current_g <= self.proved() or same_but_for_rounding(
                self.current_g, self.lower_bound, self.current_depth
            )
        return True

    cdef int expand(self) except -1 nogil:
        self.generated += offer_successors(self, self.space, self.shortlist, self.head - 1)
        return 0

    cdef int end_with_empty_frontier(self) except -1:
        if self.has_dropped and not self.was_cut_off:
            stop("width")
        return Algorithm.end_with_empty_frontier(self)

    cdef list path(self):
        """Labels are found only now, since a space may have forgotten them."""
        path = path_to(self.reached, self.goal)
        return path[:1] + [
            (state, label_between(self.space, before, state, g - earlier, self.current_g), g)
            for (before, _, earlier), (state, _, g) in zip(path, path[1:])
        ]

    cdef list waiting(self, Py_ssize_t count):
        return self.entries(self.reached, range(self.head, self.reached.count)[:count])

    def last_node(self):
        return self.reached, self.head - 1

    def states_reached(self):
        return self.reached.count if self.reached else 0

    def details(self):
        h = self.space.estimate(self.current) if self.informed else 0
        return {"f": self.current_g + h, "h_weight": 1}


cdef int offer_successors(Beam beam, Space space, Shortlist shortlist, u32 parent) except -1 nogil:
    cdef int index, count = space.expand(state_of(beam.reached, parent))
    cdef const Successors* out = &space.out
    cdef const u64* state
    cdef double g = nodes_of(beam.reached)[parent].g
    for index in range(0 if beam.reached.direct else count):
        prefetch_slot(beam.reached, out.states + index * beam.width)
    for index in range(count):
        state = out.states + index * beam.width
        if beam.tree_search or find(beam.reached, state) == NO_ID:
            offer(beam, space, shortlist, state, g + out.costs[index], parent, index)
    return count


cdef inline int offer(Beam beam, Space space, Shortlist shortlist, const u64* state, double g,
                      u32 parent, u32 index) except -1 nogil:
    cdef double h = space.estimate(state) if beam.informed else 0
    cdef Candidate candidate = Candidate(f=g + h, h=h, order=mix(0, <u64>parent << 32 | index), g=g,
                                         parent=parent, place=0)
    if h == INFINITY or (g + h if beam.admissible else g) >= beam.upper_bound < INFINITY:
        beam.pruned = True
        return 0
    if space.is_goal(state):
        candidate.f, candidate.h = GOAL_FIRST, g
    return shortlist.offer(candidate, state)


cdef inline int wants_threads(Beam beam) except -1 nogil:
    cdef i64 parents = beam.reached.count - beam.head
    return (beam.team is not None and beam.goal == NO_ID
            and nodes_of(beam.reached)[beam.head].depth < beam.depth_limit
            and parents <= beam.limits.max_expanded - beam.expanded
            and beam.team.is_due(parents, beam.expanded))


cdef int expand_together(Beam beam) except -1:
    """Leaves the layer's last node to the main loop."""
    spaces = beam.team.spaces()
    if not beam.helpers_lists:
        beam.helpers_lists = [Shortlist(space, beam.most) for space in spaces]
    beam.next_parent = beam.head
    share = 1 + (beam.reached.count - beam.head) // (SHARES * len(spaces))
    beam.team.run([partial(expand_shares, beam, space, shortlist, share)
                   for space, shortlist in zip(spaces, beam.helpers_lists)])
    beam.head = beam.reached.count - 1
    return 0


def expand_shares(Beam beam, Space space, Shortlist shortlist, i64 share):
    cdef i64 parent, first, generated, end = beam.reached.count - 1
    with nogil:
        while (first := shared_add(&beam.next_parent, share) - share) < end:
            generated = 0
            for parent in range(first, min(first + share, end)):
                beam.limits.poll()
                generated += offer_successors(beam, space, shortlist, parent)
            add_counts(beam, min(share, end - first), generated)
        shortlist.trim()


cdef int next_layer(Beam beam) except -1:
    """Merges the shortlists, which are each in order."""
    cdef Shortlist shortlist
    cdef list shortlists = [beam.shortlist, *beam.helpers_lists]
    cdef bint was_complete = not beam.has_dropped
    cdef double least_f
    with nogil:
        beam.shortlist.trim()
    if beam.space.rewinds and beam.space.state_count:
        forget_the_dropped(beam)
    least_f = merge(beam, shortlists)
    for shortlist in shortlists:
        beam.has_dropped |= shortlist.has_dropped
        shortlist.clear()
    beam.mark = beam.space.mark()
    if beam.head == beam.reached.count:
        return 0
    note_frontier(beam, beam.reached.count - beam.head)
    if least_f == GOAL_FIRST:
        beam.goal = beam.head
    if beam.head == 0 or (was_complete and beam.space.equal_costs):
        prove(beam, max(nodes_of(beam.reached)[beam.head].g, least_f if beam.admissible else 0))
    return 0


cdef double merge(Beam beam, list shortlists) except? 0:
    """Adds the next layer to `reached`, and returns its least f."""
    cdef Buffer memory = Buffer(beam.limits.budget)
    cdef size_t* taken = <size_t*>memory.zeroed(len(shortlists) * sizeof(size_t))
    cdef const Candidate* best
    cdef const u64* state
    cdef Shortlist shortlist
    cdef Py_ssize_t number, source = 0
    cdef double least_f = INFINITY
    cdef Lookup found
    while True:
        best = NULL
        for number in range(len(shortlists)):
            shortlist = <Shortlist>shortlists[number]
            if taken[number] < shortlist.count and (
                best == NULL or ranks_before(candidate_at(shortlist, taken[number]), best)
            ):
                best, source = candidate_at(shortlist, taken[number]), number
        if best == NULL:
            return least_f
        taken[source] += 1
        state, least_f = state_for(<Shortlist>shortlists[source], best), min(least_f, best.f)
        reserve(beam.reached, 1)
        found = look_up(beam.reached, state)
        if found.id != NO_ID and found.id >= beam.head:  # Two shortlists had it.
            continue
        if beam.reached.count - beam.head == beam.most:
            beam.has_dropped = True
            return least_f
        enter(found, beam.reached.count)
        add_node(beam.reached, state, best.g, best.parent, 0,
                 0 if best.parent == NO_ID else nodes_of(beam.reached)[best.parent].depth + 1)


cdef int forget_the_dropped(Beam beam) except -1:
    """For a space that keeps an object for each state that it has packed. It has no threads."""
    cdef u64* states = <u64*>beam.shortlist.states.data
    cdef size_t index
    kept = [beam.space.unpack(states + index * beam.width) for index in range(beam.shortlist.count)]
    beam.space.rewind(beam.mark)
    for index in range(beam.shortlist.count):
        beam.space.pack(kept[index], states + index * beam.width)
    return 0
