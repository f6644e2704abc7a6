# The search tree. A node is a way to a state, and is that state's record in a StateRegistry, so it
# goes by the same id.

from libc.math cimport NAN, isnan

from fewest._system.native cimport u32, u64
from fewest.search.structures.registry cimport NO_ID, StateRegistry, add, state_of

cdef extern from "<stdint.h>":
    const u32 CLOSED "(UINT32_MAX - 1)"

cdef struct Node:
    double g     # the cost from the root
    u32 parent   # NO_ID for the root
    u32 label    # of the move from the parent
    u32 depth
    u32 next     # the node behind it in a PriorityQueue's bucket, or NO_ID; then CLOSED


cdef inline Node* nodes_of(StateRegistry reached) noexcept nogil:
    return <Node*>reached.records


cdef inline u32 add_node(StateRegistry reached, const u64* state, double g, u32 parent, u32 label,
                         u32 depth) noexcept nogil:
    cdef Node* node = nodes_of(reached) + reached.count
    node.g, node.parent, node.label, node.depth, node.next = g, parent, label, depth, NO_ID
    return add(reached, state)


cdef inline bint is_closed(const Node* node) noexcept nogil:
    """It has left the frontier."""
    return node.next == CLOSED


cdef inline void close(Node* node) noexcept nogil:
    node.next = CLOSED


cdef inline bint is_stale(const Node* node) noexcept nogil:
    """A better way to its state was found while it waited."""
    return isnan(node.g)


cdef inline void make_stale(Node* node) noexcept nogil:
    node.g = NAN  # No cost compares with it, so a stale node dominates none by its cost.


cdef inline list path_to(StateRegistry reached, u32 node):
    """Each (state, label of the move to it, g), from the root to this node."""
    cdef list path = []
    while node != NO_ID:
        state = reached.space.unpack(state_of(reached, node))
        path.append((state, nodes_of(reached)[node].label, nodes_of(reached)[node].g))
        node = nodes_of(reached)[node].parent
    path.reverse()
    return path
