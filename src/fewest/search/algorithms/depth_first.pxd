from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport hash_words, i64, u8, u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm
from fewest.search.space cimport NO_MARK, copy_state
from fewest.search.structures.transpositions cimport Route, TranspositionTable

cdef struct Step:  # on both stacks, each followed by its state
    Route route
    u32 label
    u32 id    # in the table, or NO_ID
    u64 mark  # of the space, just before this step was expanded
    double f  # g + h, or UNKNOWN
    bint skipped_table

cdef enum:
    UNKNOWN = -1


cdef class DepthFirst(Algorithm):
    cdef Buffer frontier, current_path  # two stacks of Steps
    cdef Buffer path_tags               # a byte of the hash of each state on the path
    cdef size_t step_size
    cdef i64 frontier_size              # without the stale steps
    cdef TranspositionTable table
    cdef u32 pass_number

    cdef int set_up(self, TranspositionTable table) except -1

    # What a search in passes redefines.
    cdef int start_pass(self) except -1 nogil  # False if there is no further one
    cdef int is_within_bound(self, const u64* state, double g) except -1 nogil


cdef int backtrack_to(DepthFirst search, u32 depth) except -1 nogil
cdef int relax(DepthFirst search, const u64* state, double g, u32 depth, u32 label,
               double f) except -1 nogil


cdef inline int push(DepthFirst search, Buffer stack, const u64* state, double g, u32 depth,
                     u32 label, u32 id, double f) except -1 nogil:
    write_step(<Step*>append(stack, search.step_size), state, search.width, g, depth, label, id, f,
               False)
    return 0


cdef inline Step* write_step(Step* step, const u64* state, int width, double g, u32 depth,
                             u32 label, u32 id, double f, bint skipped_table) noexcept nogil:
    """Also for copying one: a wide load of what narrow stores have just written would stall."""
    step.route.g, step.route.depth, step.label, step.id, step.mark = g, depth, label, id, NO_MARK
    step.f, step.skipped_table = f, skipped_table
    copy_state(state_in(step), state, width)
    return step


cdef inline u8 tag_of(const u64* state, int width) noexcept nogil:
    return hash_words(state, width) >> 56


cdef inline Step* step_at(DepthFirst search, u32 depth) noexcept nogil:
    return <Step*>(search.current_path.data + depth * search.step_size)


cdef inline u64* state_in(Step* step) noexcept nogil:
    return <u64*>(step + 1)
