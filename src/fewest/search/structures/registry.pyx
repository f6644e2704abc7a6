"""The state registry: gives states ids, in the order added, and keeps a record for each.

States and records lie in flat arrays. An index of 32-bit slots, with linear probing, leads from a
state to its latest id:

    | tag: bits of the state's hash | id + 1 |        0 is a free slot
                                     `-mask-'

There are always more slots than ids, so the ids fit under the mask; the tag spares nearly every
visit to a state that differs. Where the states are themselves small numbers, a search that has met
enough of them switches to a direct index, with one slot for each, and hashes no more.
"""

cimport cython

from fewest._system.memory cimport Buffer, known_limit, stop
from fewest._system.native cimport hash_words, read_slot, replace_slot, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space

from functools import partial

cdef enum:
    FIRST_SLOTS = 256
    QUADRUPLE_BELOW = 1 << 17  # Small indexes grow by leaps, to be rebuilt less often.
    DIRECT_WITHIN = 256        # Clearing this many slots costs about as much as hashing into one.
    LOOK_AHEAD = 16
    POLL_EVERY = 1 << 16
cdef size_t MAX_STATES = 3 << 29


@cython.final
cdef class StateRegistry:
    def __init__(self, Limits limits not None, int width, size_t record_size, Space space=None,
                 bint indexed=True):
        self.limits, self.width, self.record_size = limits, width, record_size
        self.space, self.indexed = space, indexed
        self.record_memory, self.state_memory = Buffer(limits.budget), Buffer(limits.budget)
        self.slot_memory, self.seen_memory = Buffer(limits.budget), Buffer(limits.budget)

    cdef int grow(self, size_t wanted) except -1 nogil:
        if wanted > MAX_STATES:
            stop("memory")
        cdef size_t room = self.room
        if wanted > room:
            room = min(wanted + (wanted if wanted < QUADRUPLE_BELOW else wanted // 8), MAX_STATES)
        if self.indexed:
            if (self.space.state_count > self.slot_count if self.direct
                    else wanted > room_in(self.slot_count)):
                rebuild_index(self, wanted)
            if not self.direct:
                room = min(room, room_in(self.slot_count))
        self.records = self.record_memory.reserve(room * self.record_size)
        self.states = <u64*>self.state_memory.reserve(room * self.width * sizeof(u64))
        self.room = room
        return 0

    cdef int mend_index(self) except -1:
        """For a registry that is read after a limit, which may have come as the index grew."""
        if self.slot_count == 0 and self.count:
            rebuild_index(self, self.count)
        return 0

    cdef void clear(self) noexcept nogil:
        self.count = self.room = self.slot_count = self.direct = 0


cdef inline size_t room_in(size_t slot_count) noexcept nogil:
    """An index that fits in the cache is kept sparse, so that few searches probe twice."""
    return slot_count // 4 if slot_count < QUADRUPLE_BELOW else 3 * slot_count // 4


cdef int rebuild_index(StateRegistry registry, size_t wanted) except -1 nogil:
    cdef size_t slot_count = max(registry.slot_count, <size_t>FIRST_SLOTS)
    cdef size_t state_count = 0 if registry.space is None else registry.space.state_count
    while wanted > room_in(slot_count):
        slot_count *= 4 if slot_count < QUADRUPLE_BELOW else 2
    if registry.direct:
        slot_count = 2 * state_count
    elif 0 < state_count <= min(DIRECT_WITHIN * wanted,
                                <size_t>known_limit(registry.limits.budget) // 16):
        registry.direct, slot_count = True, state_count
    registry.slot_count = 0  # until the index is whole again
    registry.slots = <u32*>registry.slot_memory.zeroed(slot_count * sizeof(u32))
    if registry.direct:
        registry.seen = <u64*>registry.seen_memory.zeroed(slot_count // 8 + sizeof(u64))
    registry.mask = slot_count - 1
    if registry.team is not None and registry.team.has_begun and not registry.direct:
        with gil:
            registry.team.share(partial(index_together, registry), registry.count)
    else:
        index_alone(registry)
    registry.slot_count = slot_count
    return 0


cdef int index_alone(StateRegistry registry) except -1 nogil:
    cdef u32 id
    for id in range(registry.count):
        if (id + 1) % POLL_EVERY == 0:
            registry.limits.poll()
        prefetch_slot(registry, state_of(registry, min(id + LOOK_AHEAD, registry.count - 1)))
        enter(look_up(registry, state_of(registry, id)), id)
        if registry.direct:
            mark_seen(registry.seen, state_of(registry, id)[0])
    return 0


def index_together(StateRegistry registry, u32 first, u32 end):
    """One thread's part. The states all differ, so each takes the first free slot."""
    cdef u32 id, position, entry, mask = registry.mask
    cdef u64 code
    with nogil:
        for id in range(first, end):
            if (id + 1) % POLL_EVERY == 0:
                registry.limits.poll()
            prefetch_slot(registry, state_of(registry, min(id + LOOK_AHEAD, end - 1)))
            code = hash_words(state_of(registry, id), registry.width)
            position, entry = code & mask, <u32>(code >> 32) & ~mask | (id + 1)
            while (read_slot(registry.slots + position)
                   or not replace_slot(registry.slots + position, 0, entry)):
                position = (position + 1) & mask
