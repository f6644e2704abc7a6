"""Best-first search: one loop, and four priorities f.

    frontier = a priority queue of the start, ordered by f; reached = {start: its node}
    while the frontier is not empty:
        node = pop(frontier)
        if node is a goal: return its path
        for each successor: if it is new, or cheaper than in reached, push it and put it there

A state that is reached again more cheaply gets a new node, even if it was expanded before, so a
heuristic need not be consistent. An old node that still waits is marked stale, and is skipped.

Under a depth limit a cheaper way is not always a better one: it may leave too few moves. A state
then keeps its Pareto set, the nodes that no other dominates in both cost and depth.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport load_word, mix, prefetch, u32, u64
from fewest._system.rounding cimport same_but_for_rounding
from fewest.search.algorithms.algorithm cimport (
    Algorithm, note_cutoff, note_frontier, note_skip, prove, set_current
)
from fewest.search.space cimport Space, Successors, lasting_label
from fewest.search.structures.nodes cimport (
    Node, add_node, close, is_closed, is_stale, make_stale, nodes_of, path_to
)
from fewest.search.structures.priority_queue cimport PriorityQueue, is_empty, pop_first, push
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, enter, look_up, pick_successors, reserve, state_of
)


cdef class BestFirst(Algorithm):
    def __cinit__(self):
        self.upper_bound = INFINITY

    cdef int begin(self) except -1:
        self.forgives_rounding = self.informed and not self.space.whole_costs
        self.exact = self.admissible and self.h_weight <= self.g_weight
        self.reopens = self.g_weight > 0
        self.first_way_is_best = not self.limits.depth_limited and (
            not self.reopens or (self.space.equal_costs and not self.informed)
        )
        self.reached = StateRegistry(self.limits, self.width, sizeof(Node), self.space,
                                     not self.tree_search)
        self.frontier = PriorityQueue(self.limits.budget)
        self.pareto_links = Buffer(self.limits.budget)
        reserve(self.reached, 1)
        self.current_id, self.frontier_size = NO_ID, 0
        relax(self, self.current, 0, 0, 0)
        note_frontier(self, self.frontier_size)
        return 0

    cdef int pop(self) except -1 nogil:
        cdef double f
        cdef Node* node
        while True:
            if is_empty(self.frontier):
                return False
            self.current_id = pop_first(self.frontier, nodes_of(self.reached), &f)
            node = nodes_of(self.reached) + self.current_id
            if not is_stale(node):
                break
            note_skip(self)
        if node.next != NO_ID:
            prefetch_node(self, node.next)
        close(node)
        self.frontier_size -= 1
        set_current(self, state_of(self.reached, self.current_id), node.g, node.depth)

        # Some node of a cheapest path is waiting, and its f is at most weight * that path's cost.
        self.current_f, self.current_bound = f, node.g
        if self.admissible and (self.reopens or node.depth == 0):
            self.current_bound = f if self.exact else f / self.h_weight
            prove(self, self.current_bound)
        return True

    cdef int expand(self) except -1 nogil:
        cdef int pick, index, count = self.space.expand(self.current)
        cdef const Successors* out = &self.space.out
        cdef u32 parent = nodes_of(self.reached)[self.current_id].parent
        self.generated += count
        reserve(self.reached, count)
        for pick in range(pick_successors(self.reached, out, count, self.current_id, parent,
                                          self.first_way_is_best)):
            index = out.picks[pick]
            relax(self, out.states + index * self.width, self.current_g + out.costs[index],
                  self.current_depth + 1, out.labels[index])
        note_frontier(self, self.frontier_size)
        return 0

    cdef int cut_off(self) except -1 nogil:
        note_cutoff(self, self.current_bound)
        return 0

    cdef list path(self):
        return path_to(self.reached, self.current_id)

    cdef list waiting(self, Py_ssize_t count):
        return self.entries(self.reached, self.frontier.first_nodes(nodes_of(self.reached), count))

    def last_node(self):
        return self.reached, self.current_id

    def states_reached(self):
        return self.reached.count if self.reached else 0

    def details(self):
        return {"f": self.current_f, "g_weight": self.g_weight, "h_weight": self.h_weight}


@cython.final
cdef class UniformCost(BestFirst):
    """f = g (Dijkstra, 1959)."""

    def __cinit__(self):
        self.g_weight, self.h_weight = 1, 0


@cython.final
cdef class Greedy(BestFirst):
    """f = h (Doran and Michie, 1966)."""

    def __cinit__(self):
        self.g_weight, self.h_weight = 0, 1


@cython.final
cdef class AStar(BestFirst):
    """f = g + h (Hart, Nilsson and Raphael, 1968)."""

    def __cinit__(self):
        self.g_weight, self.h_weight = 1, 1


@cython.final
cdef class WeightedAStar(BestFirst):
    """f = g + weight * h (Pohl, 1970)."""

    def __init__(self, Space space, name, heuristic, method):
        Algorithm.__init__(self, space, name, heuristic, method)
        self.g_weight, self.h_weight = 1, method.weight


cdef inline int relax(BestFirst search, const u64* state, double g, u32 depth,
                      u32 label) except -1 nogil:
    """Pushes a child of the current node, unless its state was reached as well before."""
    cdef Lookup found = Lookup(slot=NULL, tag=0, id=NO_ID)
    # With a direct index, the picks of new states are exact.
    cdef bint looks_up = not (search.tree_search
                              or search.first_way_is_best and search.reached.direct)
    if looks_up:
        found = look_up(search.reached, state)
        if found.id != NO_ID and is_dominated(search, g, depth, found.id):
            return 0
    cdef double h = search.space.estimate(state) if search.informed else 0
    if g + h >= search.upper_bound and (h == INFINITY or search.upper_bound < INFINITY):
        search.pruned = True
        return 0
    label = lasting_label(search.space, label)
    cdef u32 id = add_node(search.reached, state, g, search.current_id, label, depth)
    if looks_up:
        enter(found, id)
    if search.limits.depth_limited:
        (<u32*>append(search.pareto_links, sizeof(u32)))[0] = found.id
    search.frontier_size += 1
    cdef double f = search.g_weight * g + search.h_weight * h
    if search.forgives_rounding:
        f = tied_priority(search, f, depth)
    # Of equal sums, the one with less h has less guesswork. Greedy keeps its paths short.
    return push(search.frontier, nodes_of(search.reached), id, f, h if search.reopens else g)


cdef inline double tied_priority(BestFirst search, double f, u32 depth) noexcept nogil:
    """A recent priority from which this one differs only by rounding, so that the two tie."""
    cdef u64 leading_bits = (load_word(&f) + (<u64>1 << 19)) >> 20
    cdef double* recent = &search.recent_priorities[mix(0, leading_bits) % RECENT_PRIORITIES]
    if not same_but_for_rounding(f, recent[0], depth):
        recent[0] = f
    return recent[0]


cdef inline bint is_dominated(BestFirst search, double g, u32 depth, u32 id) noexcept nogil:
    """Whether an earlier node of the state is as good. Those that this one beats become stale."""
    cdef Node* earlier = nodes_of(search.reached) + id
    if not search.limits.depth_limited:
        if not search.reopens or earlier.g <= g or (
            search.forgives_rounding and same_but_for_rounding(earlier.g, g, depth)
        ):
            return True
        supersede(search, earlier)
        return False
    while id != NO_ID:
        earlier = nodes_of(search.reached) + id
        if earlier.depth <= depth and (earlier.g <= g or not search.reopens):
            return True
        if earlier.depth >= depth and earlier.g >= g:
            supersede(search, earlier)
        id = (<u32*>search.pareto_links.data)[id]
    return False


cdef inline void supersede(BestFirst search, Node* node) noexcept nogil:
    if not is_closed(node) and not is_stale(node):
        make_stale(node)
        search.frontier_size -= 1


cdef inline void prefetch_node(BestFirst search, u32 id) noexcept nogil:
    """This node, and the one behind it in the frontier, are likely to be popped next."""
    prefetch(nodes_of(search.reached) + id)
    prefetch(state_of(search.reached, id))
    cdef u32 later = nodes_of(search.reached)[id].next if search.space.prefetches else NO_ID
    if later != NO_ID:
        search.space.prefetch_states(state_of(search.reached, id), state_of(search.reached, later))
