cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.space cimport Space, Successors, lasting_label
from fewest.search.structures.nodes cimport Node, add_node, nodes_of
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, enter, look_up, pick_successors, reserve, state_of
)

cdef enum:
    LOOK_AHEAD = 4


@cython.final
cdef class FifoQueue:
    cdef StateRegistry reached
    cdef Space space
    cdef u32 head
    cdef bint is_searched  # someone else looks states up in `reached`
    cdef Buffer held       # successors that are yet to be added
    cdef int held_count

    # These return the greatest length that adding each node's successors in turn would have given.
    cdef i64 hold_successors(self, int count) except -1 nogil
    cdef i64 add_held(self) except -1 nogil


cdef inline i64 length(FifoQueue queue) noexcept nogil:
    return queue.reached.count - queue.head


cdef inline u32 dequeue(FifoQueue queue) noexcept nogil:
    queue.head += 1
    if queue.space.prefetches and length(queue) > 2 * LOOK_AHEAD:
        queue.space.prefetch_states(state_of(queue.reached, queue.head + LOOK_AHEAD),
                                    state_of(queue.reached, queue.head + 2 * LOOK_AHEAD))
    return queue.head - 1


cdef inline int enqueue_successors(FifoQueue queue, int count) except -1 nogil:
    """Adds those that are new, of the successors of the node that was dequeued last."""
    cdef const Successors* out = &queue.space.out
    cdef const u64* state
    cdef Lookup found
    cdef int pick, index
    cdef u32 id = queue.head - 1
    cdef Node node = nodes_of(queue.reached)[id]
    reserve(queue.reached, count)
    # With a direct index the picks are exact, so the queue itself has no use for the slots.
    cdef bint looks_up = queue.reached.indexed and (queue.is_searched or not queue.reached.direct)
    for pick in range(pick_successors(queue.reached, out, count, id, node.parent, True)):
        index = out.picks[pick]
        state = out.states + index * queue.reached.width
        if looks_up:
            found = look_up(queue.reached, state)
            if found.id != NO_ID:
                continue
            enter(found, queue.reached.count)
        add_node(queue.reached, state, node.g + out.costs[index], id,
                 lasting_label(queue.space, out.labels[index]), node.depth + 1)
    return 0
