cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport NONE, lowest_bit, u32, u64
from fewest.search.table cimport Node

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
cdef class Frontier:
    cdef Level* levels
    cdef u32 level_count, lowest  # no level under `lowest` is in use
    cdef size_t in_buckets, in_heap
    cdef Buffer level_memory, heap_memory
    cdef Entry recent[RECENT]
    cdef int add_levels(self, u32 wanted) except -1 nogil
    cdef int push_on_heap(self, Node* nodes, u32 node, double priority, double tie) except -1 nogil
    cdef u32 pop_from_heap(self, Node* nodes, double* priority) noexcept nogil


cdef inline bint is_empty(Frontier frontier) noexcept nogil:
    return frontier.in_buckets + frontier.in_heap == 0


cdef inline int push(Frontier frontier, Node* nodes, u32 node, double priority,
                     double tie) except -1 nogil:
    """Neither key may be negative."""
    if priority >= LEVELS or tie >= TIES or priority != <int>priority or tie != <int>tie:
        return frontier.push_on_heap(nodes, node, priority, tie)
    cdef u32 number = <int>priority, bucket = <int>tie
    if number >= frontier.level_count:
        frontier.add_levels(number + 1)
    cdef Level* level = &frontier.levels[number]
    nodes[node].link, level.newest[bucket] = level.newest[bucket], node
    level.in_use |= <u64>1 << bucket
    frontier.lowest = min(frontier.lowest, number)
    frontier.in_buckets += 1
    return 0


cdef inline u32 pop(Frontier frontier, Node* nodes, double* priority) noexcept nogil:
    """The first node, and its priority. The frontier must not be empty."""
    if frontier.in_buckets == 0:
        return frontier.pop_from_heap(nodes, priority)
    while frontier.levels[frontier.lowest].in_use == 0:
        frontier.lowest += 1
    cdef Level* level = &frontier.levels[frontier.lowest]
    cdef u32 bucket = lowest_bit(level.in_use), node = level.newest[bucket]
    cdef Entry first = Entry(priority=frontier.lowest, tie=bucket, node=node)
    if frontier.in_heap and precedes(<Entry*>frontier.heap_memory.data, &first):
        return frontier.pop_from_heap(nodes, priority)
    level.newest[bucket] = nodes[node].link
    level.in_use ^= <u64>(nodes[node].link == NONE) << bucket
    frontier.in_buckets -= 1
    priority[0] = first.priority
    return node


cdef inline bint precedes(const Entry* one, const Entry* other) noexcept nogil:
    if one.priority != other.priority:
        return one.priority < other.priority
    if one.tie != other.tie:
        return one.tie < other.tie
    return one.node > other.node
