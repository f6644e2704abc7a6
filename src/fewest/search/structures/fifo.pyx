"""The frontier of breadth-first search, with its reached set.

A registry keeps nodes in the order that they were reached, so it is its own queue: the frontier is
the nodes from `head` on.
"""

cimport cython

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport hash_words, i64, prefetch, u32, u64
from fewest.search.space cimport Space, Successors, copy_state
from fewest.search.structures.nodes cimport Node, add_node, nodes_of
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, enter, look_up, look_up_hashed, prefetch_match, reserve
)

cdef enum:
    BATCH = 128  # successors; 64 to 256 measured alike

cdef struct Held:  # followed by its state
    double g
    u64 code
    u32 parent
    u32 label


@cython.final
cdef class FifoQueue:
    """Starts with one state. Unless it `drops_repeats`, it takes a state as often as it comes."""

    def __init__(self, Space space not None, root, bint drops_repeats, bint is_searched=False):
        cdef Buffer memory = Buffer(space.limits.budget)
        cdef u64* state = <u64*>memory.zeroed(space.width * sizeof(u64))
        space.pack(root, state)
        self.space, self.is_searched, self.held = space, is_searched, Buffer(space.limits.budget)
        self.reached = StateRegistry(space.limits, space.width, sizeof(Node), space, drops_repeats)
        reserve(self.reached, 1)
        add_node(self.reached, state, 0, NO_ID, 0, 0)
        if drops_repeats:
            enter(look_up(self.reached, state), 0)

    cdef i64 hold_successors(self, int count) except -1 nogil:
        cdef const Successors* out = &self.space.out
        cdef int index, width = self.reached.width
        cdef size_t size = sizeof(Held) + width * sizeof(u64)
        cdef double g = nodes_of(self.reached)[self.head - 1].g
        reserve(self.reached, self.held_count + count)
        cdef char* place = <char*>append(self.held, count * size)
        cdef Held* held
        for index in range(count):
            held = <Held*>(place + index * size)
            held.g, held.parent, held.label = g + out.costs[index], self.head - 1, out.labels[index]
            held.code = hash_words(out.states + index * width, width)
            copy_state(<u64*>(held + 1), out.states + index * width, width)
            prefetch(self.reached.slots + (held.code & self.reached.mask))
        self.held_count += count
        return self.add_held() if self.held_count >= BATCH else 0

    cdef i64 add_held(self) except -1 nogil:
        cdef size_t size = sizeof(Held) + self.reached.width * sizeof(u64)
        # A limit may have come as the index grew.
        cdef int index, count = self.held_count if self.reached.slot_count else 0
        cdef const Held* held
        cdef Lookup found
        cdef i64 longest = 0
        for index in range(count):
            prefetch_match(self.reached, (<Held*>(self.held.data + index * size)).code)
        for index in range(count):
            held = <Held*>(self.held.data + index * size)
            found = look_up_hashed(self.reached, <u64*>(held + 1), held.code)
            if found.id == NO_ID:
                enter(found, add_node(self.reached, <u64*>(held + 1), held.g, held.parent,
                                      held.label, nodes_of(self.reached)[held.parent].depth + 1))
                longest = max(longest, <i64>self.reached.count - held.parent - 1)
        self.held.size = self.held_count = 0
        return longest
