"""The frontier of best-first search: a binary heap whose equal entries share one place.

In puzzles, thousands of nodes have the same priority and tie-break. The first of such a run goes
into the heap, and the others form a stack behind it, through Node.link, so that most pushes and
pops take constant time. A small cache finds the run for a key. A miss only starts a second run,
so the order is always right, and the same in every run of the program.
"""

cimport cython

from fewest._system.memory cimport Buffer, Meter, append
from fewest._system.native cimport NONE, load_word, mix, u32
from fewest.search.table cimport Node


cdef inline bint precedes(const Entry* one, const Entry* other) noexcept nogil:
    if one.priority != other.priority:
        return one.priority < other.priority
    if one.tie != other.tie:
        return one.tie > other.tie
    return one.node > other.node


cdef inline Entry* cached_run(Frontier frontier, double priority, double tie) noexcept nogil:
    cdef double key = 3.1416 * priority + tie
    return &frontier.recent[mix(0, load_word(&key)) >> 56]


@cython.final
cdef class Frontier:
    def __init__(self, Meter meter not None):
        cdef int index
        self.memory = Buffer(meter)
        for index in range(RECENT):
            self.recent[index].node = NONE

    cdef int push(self, Node* nodes, u32 node, double priority, double tie) except -1 nogil:
        cdef Entry* run = cached_run(self, priority, tie)
        if run.node != NONE and run.priority == priority and run.tie == tie:
            nodes[node].link = nodes[run.node].link
            nodes[run.node].link = node
            return 0
        run.priority, run.tie, run.node = priority, tie, node
        nodes[node].link = NONE
        append(self.memory, sizeof(Entry))
        self.heap = <Entry*>self.memory.data
        self.size += 1
        sift_up(self.heap, self.size - 1, Entry(priority=priority, tie=tie, node=node))
        return 0

    cdef u32 pop(self, Node* nodes) noexcept nogil:
        cdef u32 first = self.heap[0].node, follower = nodes[first].link
        if follower != NONE:
            nodes[first].link = nodes[follower].link
            return follower
        cdef Entry* run = cached_run(self, self.heap[0].priority, self.heap[0].tie)
        if run.node == first:
            run.node = NONE
        self.size -= 1
        self.memory.size -= sizeof(Entry)
        sift_down(self.heap, self.size, self.heap[self.size])
        return first


cdef inline void sift_up(Entry* heap, size_t hole, Entry entry) noexcept nogil:
    while hole > 0 and precedes(&entry, &heap[(hole - 1) // 2]):
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = entry


cdef inline void sift_down(Entry* heap, size_t size, Entry entry) noexcept nogil:
    """Fills the hole at the root with an entry."""
    cdef size_t hole = 0, child = 1
    while child < size:
        child += child + 1 < size and precedes(&heap[child + 1], &heap[child])
        if not precedes(&heap[child], &entry):
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = entry
