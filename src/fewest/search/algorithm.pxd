from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.solver cimport Solver
from fewest.search.space cimport Space


cdef class Algorithm(Solver):
    cdef Space space
    cdef int width
    cdef bint tree_search
    cdef bint informed        # it asks the heuristic
    cdef bint admissible
    cdef bint exact           # the first solution is the cheapest, unless one was cut off
    cdef bint begun, pruned
    cdef bint cut_off         # the depth limit kept some state from being expanded
    cdef double cut_off_cost  # no solution through such a state costs less
    cdef u64* current         # the state taken last
    cdef double current_g
    cdef u32 current_depth
    cdef Buffer current_memory
    cdef int until_poll

    cdef int begin(self) except -1            # `current` is the start
    cdef int take(self) except -1 nogil       # True: `current` is to be expanded
    cdef int expand(self) except -1 nogil

    cdef int advance(self, i64 budget) except -1 nogil
    cdef void cut(self, double least_cost) noexcept nogil
    cdef int found(self, list path, double cost) except -1
    cdef int exhausted(self) except -1 nogil


cdef inline void note_frontier(Algorithm algorithm, i64 waiting) noexcept nogil:
    if waiting > algorithm.max_frontier:
        algorithm.max_frontier = waiting


cdef inline void prove(Algorithm algorithm, double least_cost) noexcept nogil:
    """Records that no solution costs less than this, but for those that were cut off."""
    least_cost = min(least_cost, algorithm.cut_off_cost)
    if least_cost > algorithm.lower_bound:
        algorithm.lower_bound = least_cost
