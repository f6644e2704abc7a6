# The checks on what a Problem's methods return, for any Space that calls them.

cdef double ask(heuristic, state) except -1
cdef object steps_from(neighbors, state)
cdef object checked_step(step, state)
cdef double cost_of(value, state) except -1
cdef int refuse_unequal_costs(double one, double other) except -1 with gil
