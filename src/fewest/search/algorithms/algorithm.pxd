from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.solver cimport Solver, count_step
from fewest.search.space cimport Space, copy_state
from fewest.search.structures.registry cimport StateRegistry


cdef class Algorithm(Solver):
    cdef Space space
    cdef int width
    cdef bint tree_search
    cdef bint informed       # it asks the heuristic
    cdef bint admissible
    cdef bint exact          # the first solution is the cheapest, unless one was cut off
    cdef bint begun
    cdef bint pruned         # the heuristic called some state a dead end
    cdef i64 pause_at        # the count of expansions at which this run or step ends
    cdef i64 depth_limit     # a state this deep is cut off
    cdef bint was_cut_off    # by the caller's max_depth
    cdef double cutoff_cost  # no solution through a state that was costs less
    cdef u64* current        # the state popped last
    cdef double current_g
    cdef u32 current_depth
    cdef Buffer current_memory

    # What an algorithm defines.
    cdef int begin(self) except -1         # makes a frontier that holds `current`, the start
    cdef int pop(self) except -1 nogil     # sets `current`; False if the frontier is empty
    cdef int expand(self) except -1 nogil  # pushes the successors of `current`
    cdef list path(self)                   # each (state, label of the move to it, g)

    # For `Search`, which shows its work.
    cdef list waiting(self, Py_ssize_t count)  # the first entries of the frontier
    cdef tuple entry(self, const u64* state, double g)
    cdef list entries(self, StateRegistry reached, ids)

    # What it may redefine.
    cdef int is_at_goal(self) except -1 nogil
    cdef int cut_off(self) except -1 nogil
    cdef int end_with_empty_frontier(self) except -1


cdef int proceed(Algorithm search, i64 pause_at) except -1
cdef tuple solution_of(Algorithm search)
cdef object label_between(Space space, before, after, double cost, double total)


cdef inline void set_current(Algorithm search, const u64* state, double g,
                             u32 depth) noexcept nogil:
    copy_state(search.current, state, search.width)
    search.current_g, search.current_depth = g, depth


cdef inline void note_frontier(Algorithm search, i64 size) noexcept nogil:
    if size > search.max_frontier:
        search.max_frontier = size


cdef inline void note_cutoff(Algorithm search, double least_cost) noexcept nogil:
    """Records that max_depth hides the solutions through a state, which cost at least this."""
    search.was_cut_off = True
    search.cutoff_cost = min(search.cutoff_cost, least_cost)


cdef inline void prove(Algorithm search, double least_cost) noexcept nogil:
    """Records that no solution costs less than this, but for those that were cut off."""
    least_cost = min(least_cost, search.cutoff_cost)
    if least_cost > search.lower_bound:
        search.lower_bound = least_cost


cdef inline int note_skip(Algorithm search) except -1 nogil:
    return count_step(search, search.space.stride)
