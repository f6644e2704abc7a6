"""Best-first search: one loop, and four priorities.

    ucs: g        greedy: h        astar: g + h        wastar: g + weight * h

A state that is reached again more cheaply gets a new node, even if it was expanded before, so a
heuristic need not be consistent. An old node that still waits is marked stale, with NaN for its g,
and is skipped.

Under a depth limit a cheaper way is not always a better one: it may leave too few moves. A state
then keeps a chain of rivals, its nodes that no other beats in both cost and depth.
"""

cimport cython
from libc.math cimport INFINITY, NAN, isnan

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NONE, i64, prefetch, u32, u64
from fewest.search.algorithm cimport Algorithm, note_frontier, prove
from fewest.search.frontier cimport Frontier, is_empty, pop, push
from fewest.search.space cimport Space, Successors, copy_state
from fewest.search.table cimport (
    Node, Place, Table, add, enter, locate, reserve, shortlist, state_of
)

cdef u32 TAKEN = NONE - 1  # the link of a node that has left the frontier


@cython.final
cdef class BestFirst(Algorithm):
    cdef double g_weight, h_weight
    cdef bint reopens, depth_limited
    cdef bint first_way_stands  # no later way to a state can be better than the first
    cdef Table reached
    cdef Frontier frontier
    cdef Buffer rivals  # u32 for each node, under a depth limit: the state's previous node
    cdef i64 waiting
    cdef u32 taken

    def __init__(self, Space space, name, heuristic, admissible, tree_search, double g_weight,
                 double h_weight):
        Algorithm.__init__(self, space, name, heuristic, admissible, tree_search)
        self.g_weight, self.h_weight = g_weight, h_weight
        self.exact = self.admissible and h_weight <= g_weight
        self.reopens, self.depth_limited = g_weight > 0, space.limits.depth_limited
        self.first_way_stands = not self.depth_limited and (
            not self.reopens or (space.equal_costs and not self.informed)
        )

    cdef int begin(self) except -1:
        self.reached = Table(self.limits, self.width, self.space, not self.tree_search)
        self.frontier, self.rivals = Frontier(self.limits.meter), Buffer(self.limits.meter)
        reserve(self.reached, 1)
        self.taken = NONE
        self.offer(self.current, 0, 0, 0)
        note_frontier(self, self.waiting)
        return 0

    cdef int take(self) except -1 nogil:
        if is_empty(self.frontier):
            return self.exhausted()
        cdef double priority
        cdef u32 node = pop(self.frontier, self.reached.nodes, &priority)
        cdef Node* taken = &self.reached.nodes[node]
        if isnan(taken.g):
            return False
        if taken.link != NONE:
            self.foresee(taken.link)
        self.taken, taken.link = node, TAKEN
        self.waiting -= 1
        copy_state(self.current, state_of(self.reached, node), self.width)
        self.current_g, self.current_depth = taken.g, taken.depth

        # Some node of a cheapest path is waiting, and its priority is at most weight * its cost.
        cdef double least_cost = self.current_g
        if self.admissible and (self.reopens or node == 0):
            least_cost = priority if self.exact else priority / self.h_weight
            prove(self, least_cost)
        if self.space.is_goal(self.current):
            with gil:
                return self.found(self.reached.path_to(node), self.current_g)
        if self.current_depth == self.limits.max_depth:
            self.cut(least_cost)
            return False
        return True

    cdef int expand(self) except -1 nogil:
        cdef int pick, index, count = self.space.expand(self.current)
        cdef const Successors* out = &self.space.out
        self.generated += count
        reserve(self.reached, count)
        for pick in range(shortlist(self.reached, out, count, self.taken, self.first_way_stands)):
            index = out.picks[pick]
            self.offer(out.states + index * self.width, self.current_g + out.costs[index],
                       self.current_depth + 1, out.labels[index])
        note_frontier(self, self.waiting)
        return 0

    cdef inline int offer(self, const u64* state, double g, u32 depth, u32 label) except -1 nogil:
        """Puts a child of `taken` in the frontier, unless its state was reached as well before."""
        cdef Place place = Place(slot=NULL, tag=0, node=NONE)
        if not self.tree_search:
            place = locate(self.reached, state)
            if place.node != NONE and self.is_beaten(g, depth, place.node):
                return 0
        cdef double estimate = self.space.estimate(state) if self.informed else 0
        if estimate == INFINITY:
            self.pruned = True
            return 0
        cdef u32 node = add(self.reached, state,
                            Node(g=g, parent=self.taken, label=label, depth=depth, link=NONE))
        if not self.tree_search:
            enter(place, node)
        if self.depth_limited:
            (<u32*>append(self.rivals, sizeof(u32)))[0] = place.node
        self.waiting += 1
        # Of equal sums, the one with less h has less guesswork. Greedy keeps its paths short.
        return push(self.frontier, self.reached.nodes, node,
                    self.g_weight * g + self.h_weight * estimate, estimate if self.reopens else g)

    cdef inline void foresee(self, u32 follower) noexcept nogil:
        """The nodes behind this one in the frontier are likely to be next."""
        prefetch(self.reached.nodes + follower)
        prefetch(state_of(self.reached, follower))
        cdef u32 later = self.reached.nodes[follower].link if self.space.prefetches else NONE
        if later != NONE:
            self.space.foresee(state_of(self.reached, follower), state_of(self.reached, later))

    cdef inline bint is_beaten(self, double g, u32 depth, u32 rival) noexcept nogil:
        """Whether an earlier node of the state is as good. Retires those that this one beats."""
        cdef const Node* other = &self.reached.nodes[rival]
        if not self.depth_limited:
            if not self.reopens or other.g <= g:
                return True
            self.retire(rival)
            return False
        while rival != NONE:
            other = &self.reached.nodes[rival]
            if other.depth <= depth and (other.g <= g or not self.reopens):
                return True
            if other.depth >= depth and other.g >= g:
                self.retire(rival)
            rival = (<u32*>self.rivals.data)[rival]
        return False

    cdef inline void retire(self, u32 node) noexcept nogil:
        cdef Node* beaten = &self.reached.nodes[node]
        if beaten.link != TAKEN and not isnan(beaten.g):
            beaten.g = NAN
            self.waiting -= 1
