from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport i64, u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm
from fewest.search.space cimport NO_MARK, copy_state
from fewest.search.structures.transpositions cimport Route, TranspositionTable

cdef struct Step:  # on both stacks, each followed by its state
    Route route
    u32 label
    u32 id    # in the table, or NO_ID
    u64 mark  # of the space, just before this step was expanded
    double f  # g + h, or UNKNOWN

cdef enum:
    UNKNOWN = -1


cdef class DepthFirst(Algorithm):
    cdef Buffer frontier, current_path  # two stacks of Steps
    cdef size_t step_size
    cdef i64 frontier_size              # without the stale steps
    cdef TranspositionTable table
    cdef u32 pass_number

    cdef int set_up(self, TranspositionTable table) except -1

    # What a search in passes redefines.
    cdef int start_pass(self) except -1 nogil  # False if there is no further one
    cdef int is_within_bound(self, const u64* state, double g) except -1 nogil


cdef int relax(DepthFirst search, const u64* state, double g, u32 depth, u32 label,
               double f) except -1 nogil


cdef inline int push(DepthFirst search, Buffer stack, const u64* state, double g, u32 depth,
                     u32 label, u32 id, double f) except -1 nogil:
    cdef Step* top = <Step*>append(stack, search.step_size)
    top.route.g, top.route.depth, top.label, top.id, top.mark = g, depth, label, id, NO_MARK
    top.f = f
    copy_state(state_in(top), state, search.width)
    return 0


cdef inline Step* step_at(DepthFirst search, u32 depth) noexcept nogil:
    return <Step*>(search.current_path.data + depth * search.step_size)


cdef inline u64* state_in(Step* step) noexcept nogil:
    return <u64*>(step + 1)
