from fewest._system.native cimport i64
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
    cdef tuple outcome  # the Result's values, up to its lower bound


cdef object plain_number(double value, bint whole)
cdef object exact_cost(double cost, bint whole)
