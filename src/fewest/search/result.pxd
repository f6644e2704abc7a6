cimport cython


@cython.final
cdef class Result:
    cdef readonly object status, reason, limit, states, moves, depth, cost, optimal, lower_bound
    cdef readonly object algorithm, heuristic, expanded, generated, max_frontier, seconds
    cdef readonly object _puzzle  # the compiled puzzle's class, which knows its JSON and drawing
