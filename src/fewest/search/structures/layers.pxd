cimport cython

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport hash_words, prefetch, u32, u64
from fewest.search.solver cimport Solver
from fewest.search.space cimport Space, Successors, copy_state
from fewest.search.structures.registry cimport StateRegistry, prefetch_match, state_of

cdef enum:
    BATCH = 128  # successors; 64 to 256 measured alike
    LOOK_AHEAD = 4

cdef struct Link:  # a state's record, where paths are wanted
    u32 parent     # NO_ID for a root
    u32 label

cdef struct Held:  # followed by its state
    u64 code
    Link link


@cython.final
cdef class Batch:
    cdef Space space
    cdef Buffer memory
    cdef size_t item_size
    cdef int count


cdef class Layers:
    cdef Solver solver
    cdef Space space
    cdef StateRegistry reached
    cdef Batch batch
    cdef u32 head                # the next state to expand
    cdef double step             # what each move costs; NaN until one has been seen
    cdef bint is_backward, keeps_links
    cdef bint seeks_goal
    cdef StateRegistry opposite  # if set, its states are sought
    cdef u32 found               # the first state that was sought, or NO_ID

    cdef int add_root(self, state) except -1
    cdef int grow(self, u32 end) except -1 nogil
    cdef u32 first_sought(self, Space space, u32 first, u32 end) except? 0 nogil
    cdef list path_to(self, u32 id)


cdef inline Held* held_at(Batch batch, int index) noexcept nogil:
    return <Held*>(batch.memory.data + index * batch.item_size)


cdef inline int hold_successors(Layers layers, Batch batch, u32 parent) except -1 nogil:
    """Expands a state into a batch, and asks the cache for the slots. Returns their number."""
    cdef const Successors* out = &batch.space.out
    cdef int index, count, width = layers.reached.width
    cdef const u32* slots = layers.reached.slots
    cdef u32 mask = layers.reached.mask
    cdef bint direct = layers.reached.direct
    cdef Held* held
    if batch.space.prefetches and parent + 2 * LOOK_AHEAD < layers.reached.count:
        batch.space.prefetch_states(state_of(layers.reached, parent + LOOK_AHEAD),
                                    state_of(layers.reached, parent + 2 * LOOK_AHEAD))
    if layers.is_backward:
        count = batch.space.expand_backward(state_of(layers.reached, parent))
    else:
        count = batch.space.expand(state_of(layers.reached, parent))
    cdef size_t item_size = batch.item_size
    cdef char* place = <char*>append(batch.memory, count * item_size)
    cdef const u64* state = out.states
    cdef const u32* labels = out.labels
    for index in range(count):
        held = <Held*>place
        held.code = state[0] if direct else hash_words(state, width)
        held.link.parent, held.link.label = parent, labels[index]
        copy_state(<u64*>(held + 1), state, width)
        prefetch(slots + (min(held.code, mask) if direct else held.code & mask))
        state, place = state + width, place + item_size
    batch.count += count
    return count


cdef inline void prefetch_matches(StateRegistry reached, Batch batch) noexcept nogil:
    cdef int index
    for index in range(0 if reached.direct else batch.count):
        prefetch_match(reached, held_at(batch, index).code)


cdef inline void empty(Batch batch) noexcept nogil:
    batch.memory.size = batch.count = 0
