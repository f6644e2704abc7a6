from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm
from fewest.search.structures.transpositions cimport TranspositionTable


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
