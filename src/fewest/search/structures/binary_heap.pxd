# A binary heap of states by cost, in a Buffer.

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport u32

cdef struct Entry:
    double cost
    u32 id
    u32 depth


cdef inline const Entry* peek(Buffer memory) noexcept nogil:
    return <Entry*>memory.data


cdef inline int push(Buffer memory, Entry entry) except -1 nogil:
    cdef size_t hole = memory.size // sizeof(Entry)
    append(memory, sizeof(Entry))
    sift_up(<Entry*>memory.data, hole, entry)
    return 0


cdef inline void sift_up(Entry* heap, size_t hole, Entry entry) noexcept nogil:
    while hole > 0 and entry.cost < heap[(hole - 1) // 2].cost:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = entry


cdef inline Entry pop(Buffer memory) noexcept nogil:
    """The hole sinks to a leaf first, which takes no branch that is hard to predict."""
    memory.size -= sizeof(Entry)
    cdef Entry* heap = <Entry*>memory.data
    cdef Entry first = heap[0]
    cdef size_t size = memory.size // sizeof(Entry), hole = 0, child = 1
    while child < size:
        child += (child + 1 < size) & (heap[child + 1].cost < heap[child].cost)
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    sift_up(heap, hole, heap[size])
    return first
