"""From cliques to sorted rows of neighbors (CSR), and to the label of each word's component."""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, prefetch, u32
from fewest._system.monitor cimport Monitor

from fewest._system.threads import thread_map

cdef enum:
    POLL_EVERY = 1 << 18
    LOOK_AHEAD = 24


@cython.final
cdef class Adjacency:
    cdef readonly Buffer row_starts, neighbors, components, component_sizes
    cdef list cliques
    cdef u32 count
    cdef size_t edges
    cdef Monitor monitor

    def __init__(self, list cliques, u32 count, size_t edges, Monitor monitor, int threads):
        self.cliques, self.count, self.edges, self.monitor = cliques, count, edges, monitor
        self.row_starts, self.neighbors = Buffer(monitor.budget), Buffer(monitor.budget)
        self.components, self.component_sizes = Buffer(monitor.budget), Buffer(monitor.budget)
        thread_map(lambda job: job(), [self.fill_rows, self.label_components], monitor,
                   min(threads, 2))

    def fill_rows(self):
        cdef Buffer cliques, end_memory = Buffer(self.monitor.budget)
        cdef u32* starts = <u32*>self.row_starts.zeroed((self.count + 1) * sizeof(u32))
        cdef u32* ends = <u32*>end_memory.zeroed((self.count + 1) * sizeof(u32))
        cdef u32* neighbors = <u32*>self.neighbors.resize(2 * self.edges * sizeof(u32))
        cdef u32 word
        for cliques in self.cliques:
            with nogil:
                count_degrees(cliques, starts + 1)
        with nogil:
            for word in range(self.count):
                ends[word] = starts[word]
                starts[word + 1] += starts[word]
        for cliques in self.cliques:
            with nogil:
                spread(cliques, starts, ends, neighbors, self.monitor)

    def label_components(self):
        """Union-find, where a word's parent is never after it, so one pass can number the roots."""
        cdef Buffer cliques
        cdef u32* parents = <u32*>self.components.resize(self.count * sizeof(u32))
        cdef u32* sizes = <u32*>self.component_sizes.reserve(self.count * sizeof(u32))
        cdef u32 word, labels = 0
        for word in range(self.count):
            parents[word] = word
        for cliques in self.cliques:
            with nogil:
                unite(cliques, parents)
        with nogil:
            for word in range(self.count):
                if parents[word] == word:
                    parents[word], sizes[labels] = labels, 0
                    labels += 1
                else:
                    parents[word] = parents[parents[word]]
                sizes[parents[word]] += 1
        self.component_sizes.size = labels * sizeof(u32)


cdef void count_degrees(Buffer cliques, u32* degrees) noexcept nogil:
    cdef const u32* clique = <const u32*>cliques.data
    cdef u32 index
    while <const char*>clique - cliques.data < <i64>cliques.size:
        for index in range(1, clique[0] + 1):
            degrees[clique[index]] += clique[0] - 1
        clique += clique[0] + 1


cdef int spread(Buffer cliques, const u32* starts, u32* ends, u32* neighbors,
                Monitor monitor) except -1 nogil:
    """Merges each clique into the rows of its members, from the back, which keeps rows sorted."""
    cdef const u32* clique = <const u32*>cliques.data
    cdef const u32* last = <const u32*>(cliques.data + cliques.size)
    cdef u32 index, other, word, old, out
    cdef i64 until_poll = POLL_EVERY
    while clique < last:
        for index in range(1, clique[0] + 1):
            if last - clique > index + 2 * LOOK_AHEAD:  # A size is harmless where a word is meant.
                prefetch(starts + clique[index + 2 * LOOK_AHEAD])
                prefetch(ends + clique[index + 2 * LOOK_AHEAD])
                prefetch(neighbors + ends[clique[index + LOOK_AHEAD]])
            word = clique[index]
            old = ends[word]
            out = ends[word] = old + clique[0] - 1
            for other in range(clique[0], 0, -1):
                if other == index:
                    continue
                while old > starts[word] and neighbors[old - 1] > clique[other]:
                    old, out = old - 1, out - 1
                    neighbors[out] = neighbors[old]
                out -= 1
                neighbors[out] = clique[other]
            until_poll -= ends[word] - out
            if until_poll < 0:
                until_poll = POLL_EVERY
                monitor.poll()
        clique += clique[0] + 1
    return 0


cdef inline u32 root_of(u32* parents, u32 word) noexcept nogil:
    while parents[word] != word:
        parents[word] = parents[parents[word]]
        word = parents[word]
    return word


cdef void unite(Buffer cliques, u32* parents) noexcept nogil:
    cdef const u32* clique = <const u32*>cliques.data
    cdef u32 index, root, other
    while <const char*>clique - cliques.data < <i64>cliques.size:
        root = root_of(parents, clique[1])
        for index in range(2, clique[0] + 1):
            other = root_of(parents, clique[index])
            parents[max(root, other)] = min(root, other)
            root = min(root, other)
        clique += clique[0] + 1
