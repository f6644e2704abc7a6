cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport lowest_bit, u32, u64
from fewest.search.structures.nodes cimport Node
from fewest.search.structures.registry cimport NO_ID

cdef enum:
    LEVELS = 256
    TIES = 64
    RECENT = 256

cdef struct Entry:
    double priority
    double tie  # among equal priorities, the lower goes first
    u32 node

cdef struct Level:  # the buckets of one priority
    u64 in_use      # a bit for each tie
    u32 newest[TIES]


@cython.final
cdef class PriorityQueue:
    cdef Level* levels
    cdef u32 level_count, lowest  # no level under `lowest` is in use
    cdef size_t in_buckets, in_heap
    cdef Buffer level_memory, heap_memory
    cdef Entry recent[RECENT]
    cdef list first_nodes(self, const Node* nodes, Py_ssize_t count)
    cdef int add_levels(self, u32 wanted) except -1 nogil
    cdef int push_on_heap(self, Node* nodes, u32 node, double priority, double tie) except -1 nogil
    cdef u32 pop_from_heap(self, Node* nodes, double* priority) noexcept nogil


cdef inline bint is_empty(PriorityQueue queue) noexcept nogil:
    return queue.in_buckets + queue.in_heap == 0


cdef inline int push(PriorityQueue queue, Node* nodes, u32 node, double priority,
                     double tie) except -1 nogil:
    """Neither key may be negative."""
    if priority >= LEVELS or tie >= TIES or priority != <int>priority or tie != <int>tie:
        return queue.push_on_heap(nodes, node, priority, tie)
    cdef u32 number = <int>priority, bucket = <int>tie
    if number >= queue.level_count:
        queue.add_levels(number + 1)
    cdef Level* level = &queue.levels[number]
    nodes[node].next, level.newest[bucket] = level.newest[bucket], node
    level.in_use |= <u64>1 << bucket
    queue.lowest = min(queue.lowest, number)
    queue.in_buckets += 1
    return 0


cdef inline u32 pop_first(PriorityQueue queue, Node* nodes, double* priority) noexcept nogil:
    """The first node, and its priority. The queue must not be empty."""
    if queue.in_buckets == 0:
        return queue.pop_from_heap(nodes, priority)
    while queue.levels[queue.lowest].in_use == 0:
        queue.lowest += 1
    cdef Level* level = &queue.levels[queue.lowest]
    cdef u32 bucket = lowest_bit(level.in_use), node = level.newest[bucket]
    cdef Entry first = Entry(priority=queue.lowest, tie=bucket, node=node)
    if queue.in_heap and precedes(<Entry*>queue.heap_memory.data, &first):
        return queue.pop_from_heap(nodes, priority)
    level.newest[bucket] = nodes[node].next
    level.in_use ^= <u64>(nodes[node].next == NO_ID) << bucket
    queue.in_buckets -= 1
    priority[0] = first.priority
    return node


cdef inline bint precedes(const Entry* one, const Entry* other) noexcept nogil:
    if one.priority != other.priority:
        return one.priority < other.priority
    if one.tie != other.tie:
        return one.tie < other.tie
    return one.node > other.node
