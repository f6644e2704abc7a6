"""The table of reached states. Nodes and their states lie in flat arrays, in the order added.

An index of 32-bit slots, with linear probing, leads from a state to its latest node:

    | tag: bits of the state's hash | node number + 1 |        0 is a free slot
                                     `---- mask -----'

There are always more slots than nodes, so the numbers fit under the mask; the tag spares nearly
every visit to a state that differs. Where the states are themselves small numbers, a search
that has met enough of them switches to one slot for each, and hashes no more.
"""

cimport cython

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport NONE, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space

cdef enum:
    FIRST_SLOTS = 256
    QUADRUPLE_BELOW = 1 << 17  # Small indexes grow by leaps, to be rebuilt less often.
    DIRECT_WITHIN = 256        # Clearing this many slots costs about as much as hashing into one.
    LOOK_AHEAD = 16
cdef size_t MAX_NODES = 3 << 29


@cython.final
cdef class Table:
    def __init__(self, Limits limits not None, int width, Space space=None, bint indexed=True):
        self.limits, self.width, self.space, self.indexed = limits, width, space, indexed
        self.node_memory, self.state_memory = Buffer(limits.meter), Buffer(limits.meter)
        self.slot_memory, self.listed_memory = Buffer(limits.meter), Buffer(limits.meter)

    cdef int grow(self, size_t wanted) except -1 nogil:
        if wanted > MAX_NODES:
            stop("memory")
        cdef size_t room = self.room
        if wanted > room:
            room = min(wanted + (wanted if wanted < QUADRUPLE_BELOW else wanted // 8), MAX_NODES)
        if self.indexed:
            if (self.space.state_count > self.slot_count if self.direct
                    else wanted > room_in(self.slot_count)):
                rebuild_index(self, wanted)
            if not self.direct:
                room = min(room, room_in(self.slot_count))
        self.nodes = <Node*>self.node_memory.reserve(room * sizeof(Node))
        self.states = <u64*>self.state_memory.reserve(room * self.width * sizeof(u64))
        self.room = room
        return 0

    cdef void clear(self) noexcept nogil:
        self.count = self.room = self.slot_count = self.direct = 0

    cdef list path_to(self, u32 node):
        """Each (state, label of the move to it), from the root to this node."""
        path = []
        while node != NONE:
            path.append((self.space.unpack(state_of(self, node)), self.nodes[node].label))
            node = self.nodes[node].parent
        path.reverse()
        return path


cdef inline size_t room_in(size_t slot_count) noexcept nogil:
    """An index that fits in the cache is kept sparse, so that few searches probe twice."""
    return slot_count // 4 if slot_count < QUADRUPLE_BELOW else 3 * slot_count // 4


cdef int rebuild_index(Table table, size_t wanted) except -1 nogil:
    cdef size_t slot_count = max(table.slot_count, <size_t>FIRST_SLOTS)
    cdef size_t state_count = 0 if table.space is None else table.space.state_count
    cdef u32 node
    while wanted > room_in(slot_count):
        slot_count *= 4 if slot_count < QUADRUPLE_BELOW else 2
    if table.direct:
        slot_count = 2 * state_count
    elif 0 < state_count <= DIRECT_WITHIN * wanted:
        table.direct, slot_count = True, state_count
    table.slots = <u32*>table.slot_memory.zeroed(slot_count * sizeof(u32))
    if table.direct:
        table.listed = <u64*>table.listed_memory.zeroed(slot_count // 8 + sizeof(u64))
    table.slot_count, table.mask = slot_count, slot_count - 1
    for node in range(table.count):
        if node & 0xFFFF == 0xFFFF:
            table.limits.poll()
        fetch_slot(table, state_of(table, min(node + LOOK_AHEAD, table.count - 1)))
        enter(locate(table, state_of(table, node)), node)
        if table.direct:
            note_listed(table.listed, state_of(table, node)[0])
    return 0
