"""The transposition table of depth-first search: the best route known to each state.

It lasts from pass to pass, and a worse route is dropped. Without it, a graph full of cycles is
walked along every path, and "no solution" is never proved (Reinefeld and Marsland, 1994).
"""

cimport cython

from fewest._system.memory cimport known_limit
from fewest._system.native cimport NO_LIMIT, u32
from fewest.search.space cimport Space
from fewest.search.structures.registry cimport StateRegistry

cdef enum:
    SMALL_CAPACITY = 1 << 18  # holds the 8-puzzle, and still fits in the processor's cache


@cython.final
cdef class TranspositionTable:
    """A `small` one takes no more states once it is full. Cost matters where a pass bounds it, and
    depth where a pass bounds it or the caller limits it."""

    def __init__(self, Space space not None, bint small, bint bounds_cost, bint bounds_depth):
        self.states = StateRegistry(space.limits, space.width, sizeof(Transposition), space)
        self.cost_matters = bounds_cost
        self.depth_matters = bounds_depth or space.limits.depth_limited
        self.capacity = NO_LIMIT
        if small:
            # Generous for a compiled state, and enough for a small Python one.
            state_size = 128 + 16 * space.width if space.compiled else 1024
            self.capacity = min(max(<u32>SMALL_CAPACITY, space.state_count),
                                known_limit(space.limits.budget) // state_size)
