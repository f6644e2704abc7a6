"""The distances of all pairs of words, by multi-source breadth-first search (Then et al., 2014).

    for each batch of 256 sources, with a bit for each:
        until the frontier is empty:
            each word of the frontier offers its neighbors the bits that have just reached it
            frontier = the words that were offered new bits; count those bits

Distances are symmetric, so a word's eccentricity is the last step at which any bit reaches it.

A word costs work at each step at which some bit arrives. Sources that lie close together arrive
within a few steps of each other. So the words are first renumbered in clusters, each grown
breadth-first, and a batch is a range of the new numbers. That also keeps neighbors close in memory.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i32, i64, shared_add, u32, u64
from fewest.words.graph.arrays cimport NO_WORD, GraphArrays, Row, row_of

from fewest._system.threads import thread_map

cdef extern from "wavefront.h" nogil:
    ctypedef struct Sources:
        u64 bits[4]

    ctypedef struct Wavefront:
        const u32* row_starts
        const u32* neighbors
        Sources* seen
        Sources* offered
        u64* touched
        u32* frontier
        Sources* arrivals
        u32 size
        u32* farthest

    void offer_to_neighbors(const Wavefront* wave)
    u64 take_offers(Wavefront* wave, u32 first, u32 end, u32 distance)

cdef enum:
    BATCH = 256
    BYTES_PER_NODE = 112  # for each thread
    CACHE_LINE = 64


@cython.final
cdef class AllPairs:
    """The words that have a neighbor are its nodes: `total` of them, of which `done` have been
    searched from. A component's nodes are consecutive."""

    cdef readonly i64 done, total
    cdef GraphArrays arrays
    cdef Monitor monitor
    cdef list memory
    cdef u32* words       # by node
    cdef u32* nodes       # by word
    cdef u32* component_starts  # by node: the first of its component
    cdef u32* row_starts
    cdef u32* neighbors
    cdef i64 next_source

    def __init__(self, GraphArrays arrays, Monitor monitor):
        self.arrays, self.monitor, self.memory = arrays, monitor, []

    def run(self):
        """An i32 for each word, its eccentricity; and the number of pairs at each distance."""
        cdef Searcher searcher
        cdef Buffer result = Buffer(self.monitor.budget)
        cdef i32* eccentricities = <i32*>result.zeroed(self.arrays.count * sizeof(i32))
        cdef u32 node
        self.arrays.verify_all()
        self.number_in_clusters()
        self.copy_edges()
        room = self.monitor.budget.spare() // (BYTES_PER_NODE * (self.total + BATCH))
        threads = max(min(self.monitor.threads(), room, self.total // (4 * BATCH)), 1)
        searchers = [Searcher(self) for _ in range(threads)]
        thread_map(Searcher.run, searchers, self.monitor, threads)
        counts = [0] * max([searcher.counts.size // sizeof(u64) for searcher in searchers])
        for searcher in searchers:
            for node in range(self.total):
                eccentricities[self.words[node]] = max(eccentricities[self.words[node]],
                                                       <i32>searcher.wave.farthest[node])
            for distance in range(searcher.counts.size // sizeof(u64)):
                counts[distance] += (<u64*>searcher.counts.data)[distance]
        return result, [count // 2 for count in counts]

    cdef void* new_array(self, size_t size) except NULL:
        """Zeroed, and with no item across two lines of the cache."""
        cdef Buffer buffer = Buffer(self.monitor.budget)
        self.memory.append(buffer)
        cdef char* data = <char*>buffer.zeroed(size + CACHE_LINE)
        return data + -<size_t>data % <size_t>CACHE_LINE

    cdef int number_in_clusters(self) except -1:
        cdef size_t size = self.arrays.count * sizeof(u32)
        self.words, self.component_starts = <u32*>self.new_array(size), <u32*>self.new_array(size)
        self.nodes = <u32*>memset(self.new_array(size), 0xFF, size)
        cdef u32* members = <u32*>self.new_array(size)
        cdef u32* queue = <u32*>self.new_array(size)
        cdef u32* visits = <u32*>self.new_array(size)  # the last search that reached each word
        cdef u32 word, place, count, first, search = 0
        with nogil:
            for word in range(self.arrays.count):
                if self.nodes[word] != NO_WORD or row_of(self.arrays, word).count == 0:
                    continue
                first, search = self.total, search + 1
                count = self.grow(word, members, visits, search, False)
                for place in range(count - 1, -1, -1):  # from the outside in, to leave few strays
                    if self.nodes[members[place]] == NO_WORD:
                        search += 1
                        self.monitor.poll()
                        self.grow(members[place], queue, visits, search, True)
                for place in range(first, self.total):
                    self.component_starts[place] = first
        return 0

    cdef u32 grow(self, u32 seed, u32* queue, u32* visits, u32 search,
                  bint numbers) noexcept nogil:
        """Breadth-first search. If it `numbers` the words, it ends with the batch."""
        cdef u32 head = 0, tail = 1, word, index
        cdef Row row
        queue[0], visits[seed] = seed, search
        while head < tail:
            word = queue[head]
            head += 1
            if numbers and self.nodes[word] == NO_WORD:
                self.nodes[word], self.words[self.total] = self.total, word
                self.total += 1
                if self.total % BATCH == 0:
                    break
            row = row_of(self.arrays, word)
            for index in range(row.count):
                if visits[row.words[index]] != search:
                    visits[row.words[index]], queue[tail] = search, row.words[index]
                    tail += 1
        return tail

    cdef int copy_edges(self) except -1:
        cdef u32 node, other, index, edges = 0
        cdef Row row
        self.row_starts = <u32*>self.new_array((self.total + 1) * sizeof(u32))
        self.neighbors = <u32*>self.new_array(self.arrays.neighbor_count * sizeof(u32))
        for node in range(self.total):
            row = row_of(self.arrays, self.words[node])
            for index in range(row.count):
                other = self.neighbors[edges + index] = self.nodes[row.words[index]]
                if other == NO_WORD or self.component_starts[other] != self.component_starts[node]:
                    self.arrays.refuse()
            edges = self.row_starts[node + 1] = edges + row.count
        return 0


@cython.final
cdef class Searcher:
    cdef AllPairs shared
    cdef Wavefront wave
    cdef Buffer counts  # a u64 of ordered pairs for each distance

    def __init__(self, AllPairs shared):
        cdef size_t nodes = shared.total + BATCH
        self.shared, self.counts = shared, Buffer(shared.monitor.budget)
        self.counts.zeroed(sizeof(u64))
        self.wave = Wavefront(
            row_starts=shared.row_starts, neighbors=shared.neighbors, size=0,
            seen=<Sources*>shared.new_array(nodes * sizeof(Sources)),
            offered=<Sources*>shared.new_array(nodes * sizeof(Sources)),
            arrivals=<Sources*>shared.new_array(nodes * sizeof(Sources)),
            touched=<u64*>shared.new_array(nodes // 8),
            frontier=<u32*>shared.new_array(nodes * sizeof(u32)),
            farthest=<u32*>shared.new_array(nodes * sizeof(u32)),
        )

    def run(self):
        cdef i64 end
        with nogil:
            while (end := shared_add(&self.shared.next_source, BATCH)) < self.shared.total + BATCH:
                self.search_from(end - BATCH, min(end, self.shared.total))

    cdef int search_from(self, u32 first_source, u32 end_source) except -1 nogil:
        cdef const u32* component_starts = self.shared.component_starts
        cdef u32 first = component_starts[first_source], end = end_source, node, distance = 0
        cdef u64 arrivals
        while end < self.shared.total and component_starts[end] < end_source:
            end += 1
        # Old offers are all among the bits that a node has seen, and so need no clearing till now.
        memset(self.wave.seen + first, 0, (end - first) * sizeof(Sources))
        memset(self.wave.offered + first, 0, (end - first) * sizeof(Sources))
        for node in range(first_source, end_source):
            self.wave.offered[node].bits[node % BATCH // 64] = <u64>1 << node % 64
            self.wave.touched[node // 64] |= <u64>1 << node % 64
        while (arrivals := take_offers(&self.wave, first, end, distance)):
            self.shared.monitor.poll()
            if distance == self.counts.size // sizeof(u64):
                (<u64*>append(self.counts, sizeof(u64)))[0] = 0
            (<u64*>self.counts.data)[distance] += arrivals if distance else 0
            offer_to_neighbors(&self.wave)
            distance += 1
        shared_add(&self.shared.done, end_source - first_source)
        return 0
