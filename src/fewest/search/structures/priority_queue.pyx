"""The frontier of best-first search. Nodes leave by priority, and then by tie-break.

In puzzles both keys are mostly small whole numbers. Such a node goes into the bucket for its two
keys, a stack that is linked through Node.next, in constant time (after Burns and others, 2012).

Any other node goes into a binary heap, and `pop_first` takes the earlier of the two firsts. There
too, thousands may have the same keys: the first of such a run has the place in the heap, and the
others stack up behind it. A small cache finds the run. A miss only starts a second one, so the
order is always right, and the same each time.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport load_word, mix, u32
from fewest.search.structures.nodes cimport Node, is_stale
from fewest.search.structures.registry cimport NO_ID


@cython.final
cdef class PriorityQueue:
    def __init__(self, MemoryBudget budget not None):
        memset(self.recent, 0xFF, sizeof(self.recent))  # Each byte of NO_ID is 0xFF.
        self.level_memory, self.heap_memory, self.lowest = Buffer(budget), Buffer(budget), LEVELS

    cdef list first_nodes(self, const Node* nodes, Py_ssize_t count):
        """Those that would be popped next, less the stale ones. It changes nothing."""
        from heapq import heappop, heappush

        cdef const Entry* heap = <Entry*>self.heap_memory.data
        cdef size_t place, child
        cdef u32 number, bucket, node
        # Each run is its keys, its first node negated, and its place in the heap if it has one.
        runs, found = [], []
        for number in range(self.level_count):
            for bucket in range(<u32>TIES):
                if self.levels[number].in_use >> bucket & 1:
                    runs.append((number, bucket, -<object>self.levels[number].newest[bucket], None))
        if self.in_heap:
            heappush(runs, (heap[0].priority, heap[0].tie, -<object>heap[0].node, 0))
        while runs and len(found) < count:
            _, _, first, heap_place = heappop(runs)
            node = -first if heap_place is None else nodes[<u32>-first].next
            while node != NO_ID and len(found) < count:
                found += [] if is_stale(nodes + node) else [node]
                node = nodes[node].next
            if heap_place is not None:
                found += [] if is_stale(nodes + <u32>-first) else [-first]
                place = heap_place
                for child in range(2 * place + 1, min(2 * place + 3, self.in_heap)):
                    heappush(runs, (heap[child].priority, heap[child].tie,
                                    -<object>heap[child].node, child))
        return found[:count]

    cdef int add_levels(self, u32 wanted) except -1 nogil:
        cdef Level* level
        while self.level_count < wanted:
            level = <Level*>append(self.level_memory, sizeof(Level))
            memset(level.newest, 0xFF, sizeof(level.newest))  # Each byte of NO_ID is 0xFF.
            level.in_use = 0
            self.level_count += 1
        self.levels = <Level*>self.level_memory.data
        return 0

    cdef int push_on_heap(self, Node* nodes, u32 node, double priority, double tie) except -1 nogil:
        cdef Entry* run = cached_run(self, priority, tie)
        if run.node != NO_ID and run.priority == priority and run.tie == tie:
            nodes[node].next, nodes[run.node].next = nodes[run.node].next, node
            return 0
        run.priority, run.tie, run.node = priority, tie, node
        nodes[node].next = NO_ID
        append(self.heap_memory, sizeof(Entry))
        sift_up(<Entry*>self.heap_memory.data, self.in_heap,
                Entry(priority=priority, tie=tie, node=node))
        self.in_heap += 1
        return 0

    cdef u32 pop_from_heap(self, Node* nodes, double* priority) noexcept nogil:
        cdef Entry* heap = <Entry*>self.heap_memory.data
        cdef u32 first = heap[0].node, follower = nodes[first].next
        priority[0] = heap[0].priority
        if follower != NO_ID:
            nodes[first].next = nodes[follower].next
            return follower
        cdef Entry* run = cached_run(self, heap[0].priority, heap[0].tie)
        if run.node == first:
            run.node = NO_ID
        self.in_heap -= 1
        self.heap_memory.size -= sizeof(Entry)
        sift_down(heap, self.in_heap, heap[self.in_heap])
        return first


cdef inline Entry* cached_run(PriorityQueue queue, double priority, double tie) noexcept nogil:
    cdef double key = 3.1416 * priority + tie
    return &queue.recent[mix(0, load_word(&key)) >> 56]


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
