from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32
from fewest.search.algorithms.algorithm cimport Algorithm
from fewest.search.structures.priority_queue cimport PriorityQueue
from fewest.search.structures.registry cimport StateRegistry

cdef enum:
    RECENT_PRIORITIES = 256


cdef class BestFirst(Algorithm):
    cdef double g_weight, h_weight  # f = g_weight * g + h_weight * h
    cdef double upper_bound         # a node whose g + h is no less is pruned
    cdef bint reopens
    cdef bint first_way_is_best     # no later way to a state can be better
    cdef bint forgives_rounding
    cdef StateRegistry reached
    cdef PriorityQueue frontier
    cdef i64 frontier_size          # without the stale nodes
    cdef Buffer pareto_links        # under a depth limit, a u32 for each node: its state's previous
    cdef u32 current_id
    cdef double current_f
    cdef double current_bound       # no solution through the current node costs less
    cdef double recent_priorities[RECENT_PRIORITIES]
