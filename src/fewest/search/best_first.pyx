"""Best-first search: one loop, and four priorities.

    ucs: g        greedy: h        astar: g + h        wastar: g + weight * h

A state that is reached again more cheaply gets a new node, even if it was expanded before, so a
heuristic need not be consistent. The old node stays in the frontier, and is skipped as stale.

Under a depth limit a cheaper way is not always a better one: it may leave too few moves. A state
then keeps a chain of rivals, its nodes that no other beats in both cost and depth.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NONE, i64, u8, u32, u64
from fewest.search.algorithm cimport Algorithm, note_frontier, prove
from fewest.search.frontier cimport Entry, Frontier
from fewest.search.space cimport Space, Successors, copy_state
from fewest.search.table cimport Node, Place, Table, add, enter, locate, reserve, state_of


@cython.final
cdef class BestFirst(Algorithm):
    cdef double g_weight, h_weight
    cdef bint reopens, depth_limited
    cdef Table reached
    cdef Frontier frontier
    cdef Buffer is_waiting  # u8 for each node: it is in the frontier, and not stale
    cdef Buffer rivals      # u32 for each node, under a depth limit: the state's previous node
    cdef i64 waiting
    cdef u32 taken

    def __init__(self, Space space, name, heuristic, admissible, tree_search, double g_weight,
                 double h_weight):
        Algorithm.__init__(self, space, name, heuristic, admissible, tree_search)
        self.g_weight, self.h_weight = g_weight, h_weight
        self.exact = self.admissible and h_weight <= g_weight
        self.reopens, self.depth_limited = g_weight > 0, space.limits.depth_limited

    cdef int begin(self) except -1:
        self.reached = Table(self.space, not self.tree_search)
        self.frontier = Frontier(self.limits.meter)
        self.is_waiting, self.rivals = Buffer(self.limits.meter), Buffer(self.limits.meter)
        reserve(self.reached, 1)
        self.offer(self.current, Node(g=0, parent=NONE, label=0, depth=0, link=0))
        note_frontier(self, self.waiting)
        return 0

    cdef int take(self) except -1 nogil:
        if self.frontier.size == 0:
            return self.exhausted()
        cdef Entry best = self.frontier.pop(self.reached.nodes)
        if not self.retire(best.node):
            return False
        self.taken = best.node
        copy_state(self.current, state_of(self.reached, best.node), self.width)
        self.current_g = self.reached.nodes[best.node].g
        self.current_depth = self.reached.nodes[best.node].depth

        # Some node of a cheapest path is waiting, and its priority is at most weight * its cost.
        cdef double least_cost = self.current_g
        if self.admissible and (self.reopens or best.node == 0):
            least_cost = best.priority if self.exact else best.priority / self.h_weight
            prove(self, least_cost)
        if self.space.is_goal(self.current):
            with gil:
                return self.found(self.reached.path_to(best.node), self.current_g)
        if self.current_depth == self.limits.max_depth:
            self.cut(least_cost)
            return False
        return True

    cdef int expand(self) except -1 nogil:
        cdef int index, count = self.space.expand(self.current)
        cdef Successors out = self.space.out
        cdef Node child = Node(g=0, parent=self.taken, label=0, depth=self.current_depth + 1,
                               link=0)
        self.generated += count
        reserve(self.reached, count)
        for index in range(count):
            child.g, child.label = self.current_g + out.costs[index], out.labels[index]
            self.offer(out.states + index * self.width, child)
        note_frontier(self, self.waiting)
        return 0

    cdef inline int offer(self, const u64* state, Node node) except -1 nogil:
        """Puts a node in the frontier, unless its state was reached as well before."""
        cdef Place place = Place(slot=NULL, tag=0, node=NONE)
        if not self.tree_search:
            place = locate(self.reached, state)
            if place.node != NONE and self.is_beaten(&node, place.node):
                return 0
        cdef double estimate = self.space.estimate(state) if self.informed else 0
        if estimate == INFINITY:
            self.pruned = True
            return 0
        cdef u32 number = add(self.reached, state, node)
        if not self.tree_search:
            enter(place, number)
        if self.depth_limited:
            (<u32*>append(self.rivals, sizeof(u32)))[0] = place.node
        (<u8*>append(self.is_waiting, 1))[0] = True
        self.waiting += 1
        # Of equal sums, the one with more g has less guesswork. Greedy keeps its paths short.
        return self.frontier.push(self.reached.nodes, Entry(
            priority=self.g_weight * node.g + self.h_weight * estimate,
            tie=node.g if self.reopens else -node.g,
            node=number,
        ))

    cdef inline bint is_beaten(self, const Node* node, u32 rival) noexcept nogil:
        """Whether an earlier node of the state is as good. Retires those that this one beats."""
        cdef const Node* other = &self.reached.nodes[rival]
        if not self.depth_limited:
            if not self.reopens or other.g <= node.g:
                return True
            self.retire(rival)
            return False
        while rival != NONE:
            other = &self.reached.nodes[rival]
            if other.depth <= node.depth and (other.g <= node.g or not self.reopens):
                return True
            if other.depth >= node.depth and other.g >= node.g:
                self.retire(rival)
            rival = (<u32*>self.rivals.data)[rival]
        return False

    cdef inline bint retire(self, u32 node) noexcept nogil:
        """Marks a node as no longer waiting; False if it was not."""
        cdef bint was_waiting = self.is_waiting.data[node]
        self.is_waiting.data[node] = False
        self.waiting -= was_waiting
        return was_waiting
