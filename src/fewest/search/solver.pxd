from fewest._system.memory cimport stop
from fewest._system.native cimport i64, shared_add, shared_read
from fewest.search.limits cimport Limits


cdef class Solver:
    cdef readonly Limits limits
    cdef public object name, heuristic
    cdef public i64 expanded, generated, max_frontier
    cdef public double lower_bound
    cdef public bint whole_costs  # every cost is known to be a whole number
    cdef public bint claims_nothing  # of a cost
    cdef readonly bint finished
    cdef tuple incumbent  # the states, moves and cost of the best solution so far, or None
    cdef dict outcome     # the fields of the Result that say how the search ended
    cdef int until_poll


cdef object plain_number(double value, bint whole)
cdef object exact_cost(double cost, bint whole)


# Every solver counts its work through these. `stride` is how many steps it takes between two looks
# at the clock.

cdef inline int count_step(Solver solver, int stride) except -1 nogil:
    """For work that expands nothing, so that a long run of it still sees the limits."""
    solver.until_poll -= 1
    if solver.until_poll < 0:
        solver.until_poll = stride - 1
        solver.limits.poll()
    return 0


cdef inline int count_expansion(Solver solver, int stride) except -1 nogil:
    """Call before each expansion. It raises LimitReached if the limits do not allow one."""
    if solver.expanded >= solver.limits.max_expanded:
        stop("expanded")
    count_step(solver, stride)
    solver.expanded += 1
    return 0


cdef inline i64 allowed_expansions(Solver solver, i64 wanted) except -1 nogil:
    """For any thread: how many of these the limits allow, which is at least one."""
    cdef i64 left = solver.limits.max_expanded - shared_read(&solver.expanded)
    if left <= 0:
        stop("expanded")
    solver.limits.poll()
    return min(left, wanted)


cdef inline void add_counts(Solver solver, i64 expanded, i64 generated) noexcept nogil:
    """For any thread."""
    shared_add(&solver.expanded, expanded)
    shared_add(&solver.generated, generated)
