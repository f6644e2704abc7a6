# A list of cliques is u32s: a size, that many word ids in rising order, the next size, and so on.

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport i64, u32

cdef enum:
    FREE = 0  # a slot, and the end of a chain; the others are a word's place plus one


cdef inline u32* take_chain(Buffer cliques, u32* chain, u32 last) except NULL nogil:
    """Appends the clique of a chain's places, and unlinks them so that it is taken only once."""
    cdef u32 size = 0, member = last, place
    while member != FREE:
        size, member = size + 1, chain[member - 1]
    cdef u32* clique = <u32*>append(cliques, (size + 1) * sizeof(u32))
    clique[0] = size
    for place in range(size, 0, -1):
        clique[place], last = last - 1, chain[last - 1]
        chain[clique[place]] = FREE
    return clique


cdef inline i64 edges_in(const u32* clique) noexcept nogil:
    return <i64>clique[0] * (clique[0] - 1) // 2
