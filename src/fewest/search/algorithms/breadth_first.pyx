"""Breadth-first search (Moore, 1959).

    frontier = a first-in, first-out queue of the start; reached = {start}
    while the frontier is not empty:
        node = pop(frontier)
        if node is a goal: return its path
        push each successor that is not in reached, and add it there

In a large search, each look-up in `reached` waits for memory. So successors are held back, and are
added in batches whose waits overlap. The queue gets the same nodes in the same order.
"""

cimport cython

from fewest._system.native cimport u32
from fewest.search.algorithms.algorithm cimport Algorithm, note_frontier, prove, set_current
from fewest.search.structures.fifo cimport FifoQueue, dequeue, enqueue_successors, length
from fewest.search.structures.nodes cimport Node, nodes_of, path_to
from fewest.search.structures.registry cimport state_of

cdef enum:
    BATCHES_FROM = 1 << 14  # states; fewer stay in the cache


@cython.final
cdef class BreadthFirst(Algorithm):
    cdef FifoQueue frontier
    cdef bint may_hold_back

    def run(self):
        is_hashed = not self.tree_search and not self.space.state_count
        self.may_hold_back = self.space.compiled and is_hashed
        try:
            Algorithm.run(self)
        finally:
            self.may_hold_back = False
            if self.frontier is not None:
                note_frontier(self, self.frontier.add_held())

    cdef int begin(self) except -1:
        self.exact = self.space.equal_costs
        self.frontier = FifoQueue(self.space, self.space.start, not self.tree_search)
        note_frontier(self, 1)
        return 0

    cdef int pop(self) except -1 nogil:
        if length(self.frontier) == 0:
            note_frontier(self, self.frontier.add_held())
            if length(self.frontier) == 0:
                return False
        cdef u32 id = dequeue(self.frontier)
        cdef const Node* node = nodes_of(self.frontier.reached) + id
        set_current(self, state_of(self.frontier.reached, id), node.g, node.depth)
        if self.exact:
            prove(self, node.g)
        return True

    cdef int expand(self) except -1 nogil:
        cdef int count = self.space.expand(self.current)
        self.generated += count
        if self.may_hold_back and self.frontier.reached.count > BATCHES_FROM:
            note_frontier(self, self.frontier.hold_successors(count))
        else:
            enqueue_successors(self.frontier, count)
            note_frontier(self, length(self.frontier))
        return 0

    cdef list path(self):
        return path_to(self.frontier.reached, self.frontier.head - 1)

    cdef list waiting(self, Py_ssize_t count):
        ids = range(self.frontier.head, self.frontier.reached.count)
        return self.entries(self.frontier.reached, ids[:count])

    def last_node(self):
        return self.frontier.reached, self.frontier.head - 1

    def states_reached(self):
        return self.frontier.reached.count if self.frontier else 0
