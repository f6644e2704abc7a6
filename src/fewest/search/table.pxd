cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport NONE, hash_words, prefetch, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space, Successors, copy_state, same_state

cdef struct Node:
    double g
    u32 parent
    u32 label   # of the move from the parent
    u32 depth
    u32 link    # the algorithm's own

cdef struct Place:  # where a state is in the index, or would go
    u32* slot
    u32 tag
    u32 node    # the state's latest node, or NONE


@cython.final
cdef class Table:
    cdef Limits limits
    cdef Space space  # None where the states are just keys
    cdef int width
    cdef Node* nodes
    cdef u64* states
    cdef u32 count, room
    cdef bint indexed, direct
    cdef u32* slots
    cdef u64* listed  # beside a direct index: a bit for each state reached or shortlisted
    cdef u32 mask
    cdef size_t slot_count
    cdef Buffer node_memory, state_memory, slot_memory, listed_memory
    cdef int grow(self, size_t wanted) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef list path_to(self, u32 node)


cdef inline int reserve(Table table, int more) except -1 nogil:
    """Call before locating and adding this many states. It may move the nodes and states."""
    if (<size_t>table.count + more > table.room
            or (table.direct and table.space.state_count > table.slot_count)):
        table.grow(<size_t>table.count + more)
    return 0


cdef inline const u64* state_of(Table table, u32 node) noexcept nogil:
    return table.states + <size_t>node * table.width


cdef inline void fetch_slot(Table table, const u64* state) noexcept nogil:
    """Asks the cache for the slot that `locate` will read first."""
    if not table.direct:
        prefetch(table.slots + (hash_words(state, table.width) & table.mask))


cdef inline Place locate(Table table, const u64* state) noexcept nogil:
    cdef Place place
    if table.direct:
        place.slot = &table.slots[state[0]]
        place.tag, place.node = 0, place.slot[0] - 1
        return place
    cdef u64 code = hash_words(state, table.width)
    cdef u32 position = <u32>code, mask = table.mask
    place.tag = <u32>(code >> 32) & ~mask
    while True:
        place.slot = &table.slots[position & mask]
        place.node = (place.slot[0] & mask) - 1
        if place.node == NONE or (
            place.slot[0] & ~mask == place.tag
            and same_state(state_of(table, place.node), state, table.width)
        ):
            return place
        position += 1


cdef inline void note_listed(u64* listed, u64 state) noexcept nogil:
    listed[state // 64] |= <u64>1 << state % 64


cdef inline int shortlist(Table table, const Successors* out, int count, u32 node,
                          bint only_new) noexcept nogil:
    """Lists in `out.picks` those successors of a node that are worth locating, and counts them.

    Whether a state is new is hard for the processor to predict, so this drops, without a branch,
    those that are easy to know: the way straight back or, where the states are small numbers and
    only new ones are wanted, all that are not. The list is then exact.
    """
    cdef u32 parent = table.nodes[node].parent
    cdef int index, kept = 0, width = table.width
    cdef int* picks = out.picks
    cdef const u64* states = out.states
    cdef u64* listed = table.listed
    cdef u64 state
    cdef const u64* back
    if only_new and table.direct:
        note_listed(listed, state_of(table, node)[0])  # The root was never a successor.
        for index in range(count):
            picks[kept], state = index, states[index]
            kept += ~listed[state // 64] >> state % 64 & 1
            note_listed(listed, state)
    elif table.indexed and parent != NONE:
        back = state_of(table, parent)
        for index in range(count):
            picks[kept] = index
            kept += not same_state(states + index * width, back, width)
            fetch_slot(table, states + index * width)
    else:
        for index in range(count):
            picks[index] = index
        kept = count
    return kept


cdef inline u32 add(Table table, const u64* state, Node node) noexcept nogil:
    """Stores a node, and gives its number. `locate` will not find it until it is `enter`ed."""
    # Field by field: a whole copy of a struct that was just written in pieces stalls the processor.
    cdef Node* stored = &table.nodes[table.count]
    stored.g, stored.parent, stored.label = node.g, node.parent, node.label
    stored.depth, stored.link = node.depth, node.link
    copy_state(table.states + <size_t>table.count * table.width, state, table.width)
    table.count += 1
    return table.count - 1


cdef inline void enter(Place place, u32 node) noexcept nogil:
    place.slot[0] = place.tag | (node + 1)


cdef inline u32 intern(Table table, const void* key, double g) except NONE nogil:
    """The node of a key, for a table that serves as a map. A new one has this g, and zeros."""
    reserve(table, 1)
    cdef Place place = locate(table, <const u64*>key)
    if place.node == NONE:
        place.node = add(table, <const u64*>key, Node(g=g, parent=0, label=0, depth=0, link=0))
        enter(place, place.node)
    return place.node
