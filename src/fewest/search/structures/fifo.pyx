"""The frontier of breadth-first search, with its reached set.

A registry keeps nodes in the order that they were reached, so it is its own queue: the frontier is
the nodes from `head` on.
"""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u64
from fewest.search.space cimport Space
from fewest.search.structures.nodes cimport Node, add_node
from fewest.search.structures.registry cimport NO_ID, StateRegistry, enter, look_up, reserve


@cython.final
cdef class FifoQueue:
    """Starts with one state. Unless it `drops_repeats`, it takes a state as often as it comes."""

    def __init__(self, Space space not None, root, bint drops_repeats, bint is_searched=False):
        cdef Buffer memory = Buffer(space.limits.budget)
        cdef u64* state = <u64*>memory.zeroed(space.width * sizeof(u64))
        space.pack(root, state)
        self.space, self.is_searched = space, is_searched
        self.reached = StateRegistry(space.limits, space.width, sizeof(Node), space, drops_repeats)
        reserve(self.reached, 1)
        add_node(self.reached, state, 0, NO_ID, 0, 0)
        if drops_repeats:
            enter(look_up(self.reached, state), 0)
