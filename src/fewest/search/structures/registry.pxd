cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport hash_words, prefetch, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space, Successors, copy_state, same_state
from fewest.search.structures.team cimport Team

cdef extern from "<stdint.h>":
    const u32 NO_ID "UINT32_MAX"  # A free slot is 0, which is this plus one.

cdef struct Lookup:  # where a state is in the index, or would go
    u32* slot
    u32 tag
    u32 id  # the state's latest, or NO_ID


@cython.final
cdef class StateRegistry:
    cdef Limits limits
    cdef Space space  # None where the states are just keys
    cdef Team team    # if set, it shares the work of growing the index; each state is added once
    cdef int width
    cdef u64* states
    cdef void* records  # one for each id, of a struct that is the owner's
    cdef size_t record_size
    cdef u32 count, room
    cdef bint indexed, direct
    cdef u32* slots
    cdef u64* seen  # beside a direct index: a bit for each state that was added or picked
    cdef u32 mask
    cdef size_t slot_count
    cdef Buffer record_memory, state_memory, slot_memory, seen_memory
    cdef int grow(self, size_t wanted) except -1 nogil
    cdef int mend_index(self) except -1
    cdef void clear(self) noexcept nogil


cdef inline int reserve(StateRegistry registry, int more) except -1 nogil:
    """Call before looking up and adding this many states. It may move the states and records."""
    if (<size_t>registry.count + more > registry.room
            or (registry.direct and registry.space.state_count > registry.slot_count)):
        registry.grow(<size_t>registry.count + more)
    return 0


cdef inline const u64* state_of(StateRegistry registry, u32 id) noexcept nogil:
    return registry.states + <size_t>id * registry.width


cdef inline void prefetch_slot(StateRegistry registry, const u64* state) noexcept nogil:
    """Asks the cache for the slot that `look_up` will read first."""
    if registry.direct:
        prefetch(registry.slots + state[0])
    else:
        prefetch(registry.slots + (hash_words(state, registry.width) & registry.mask))


cdef inline void prefetch_match(StateRegistry registry, u64 code) noexcept nogil:
    """Once that slot has come: asks for the state that `look_up` is likely to compare."""
    cdef u32 slot = registry.slots[code & registry.mask]
    cdef bint is_likely = (slot ^ <u32>(code >> 32)) & ~registry.mask == 0
    prefetch(state_of(registry, (slot & registry.mask) - 1 if is_likely and slot else 0))


cdef inline Lookup look_up(StateRegistry registry, const u64* state) noexcept nogil:
    cdef Lookup found
    if registry.direct:
        found.slot = &registry.slots[state[0]]
        found.tag, found.id = 0, found.slot[0] - 1
        return found
    return look_up_hashed(registry, state, hash_words(state, registry.width))


cdef inline Lookup look_up_hashed(StateRegistry registry, const u64* state,
                                  u64 code) noexcept nogil:
    cdef Lookup found
    cdef u32 position = <u32>code, mask = registry.mask
    found.tag = <u32>(code >> 32) & ~mask
    while True:
        found.slot = &registry.slots[position & mask]
        found.id = (found.slot[0] & mask) - 1
        if found.id == NO_ID or (
            found.slot[0] & ~mask == found.tag
            and same_state(state_of(registry, found.id), state, registry.width)
        ):
            return found
        position += 1


cdef inline u32 find(StateRegistry registry, const u64* state) noexcept nogil:
    """For a state that may be newer than the last `reserve`."""
    if registry.direct and state[0] >= registry.slot_count:
        return NO_ID
    return look_up(registry, state).id


cdef inline u32 add(StateRegistry registry, const u64* state) noexcept nogil:
    """Gives a state a new id. The caller fills in its record, and may `enter` it in the index."""
    copy_state(registry.states + <size_t>registry.count * registry.width, state, registry.width)
    registry.count += 1
    return registry.count - 1


cdef inline void enter(Lookup found, u32 id) noexcept nogil:
    found.slot[0] = found.tag | (id + 1)


cdef inline u32 intern(StateRegistry registry, const void* key, bint* is_new) except NO_ID nogil:
    """The id of a key, for a registry that serves as a map. A new one's record is not yet set."""
    reserve(registry, 1)
    cdef Lookup found = look_up(registry, <const u64*>key)
    is_new[0] = found.id == NO_ID
    if is_new[0]:
        found.id = add(registry, <const u64*>key)
        enter(found, found.id)
    return found.id


cdef inline void mark_seen(u64* seen, u64 state) noexcept nogil:
    seen[state // 64] |= <u64>1 << state % 64


cdef inline int pick_successors(StateRegistry registry, const Successors* out, int count, u32 id,
                                u32 parent, bint only_new) noexcept nogil:
    """Lists in `out.picks` those successors of a state that are worth looking up, and counts them.

    Whether a state is new is hard for the processor to predict, so this drops, without a branch,
    those that are easy to know: the parent or, where the states are small numbers and only new
    ones are wanted, all that are not. The list is then exact.
    """
    cdef int index, kept = 0, width = registry.width
    cdef int* picks = out.picks
    cdef const u64* states = out.states
    cdef u64* seen = registry.seen
    cdef u64 state
    cdef const u64* back
    if only_new and registry.direct:
        mark_seen(seen, state_of(registry, id)[0])  # The root was never a successor.
        for index in range(count):
            picks[kept], state = index, states[index]
            kept += ~seen[state // 64] >> state % 64 & 1
            mark_seen(seen, state)
    elif registry.indexed and parent != NO_ID:
        back = state_of(registry, parent)
        for index in range(count):
            picks[kept] = index
            kept += not same_state(states + index * width, back, width)
            prefetch_slot(registry, states + index * width)
    else:
        for index in range(count):
            picks[index] = index
        kept = count
    return kept
