"""The distances of all pairs of words, by multi-source breadth-first search (Then et al., 2014).

    for each batch of 512 sources, with a bit for each:
        until the frontier is empty:
            each word of the frontier offers its neighbors the bits that have just reached it
            frontier = the words that were offered new bits; count those bits

Distances are symmetric, so a word's eccentricity is the last step at which any bit reaches it.

A word costs work at each step at which some bit arrives, so batching.py picks sources that arrive
at about the same time. The words are also renumbered in clusters, each grown breadth-first, which
keeps neighbors close in memory.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i32, i64, lowest_bit, shared_add, u8, u32, u64
from fewest.words.graph.arrays cimport NO_WORD, GraphArrays, Row, row_of

import numpy

from fewest._system.threads import thread_map
from fewest.words.graph.batching import batch_order

cdef extern from "wavefront.h" nogil:
    const size_t ROW_STRIDE

    ctypedef struct Sources:
        u64 bits[8]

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
    BATCH = 512
    BYTES_PER_NODE = 208  # for each thread
    CLUSTER = 2048
    CACHE_LINE = 64
    LANDMARKS = 16
    SORTED_FROM = 4 * BATCH  # nodes of a component


cdef void* aligned_array(list owner, Monitor monitor, size_t size) except NULL:
    """Zeroed, and with no item across two lines of the cache."""
    cdef Buffer buffer = Buffer(monitor.budget)
    owner.append(buffer)
    cdef char* data = <char*>buffer.zeroed(size + CACHE_LINE)
    return data + -<size_t>data % <size_t>CACHE_LINE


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
    cdef u32* sources     # the nodes, batch by batch, each within its component's range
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
        self.order_sources()
        room = self.monitor.budget.spare() // (BYTES_PER_NODE * (self.total + BATCH))
        threads = max(min(self.monitor.threads(), room, self.total // (2 * BATCH)), 1)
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
        return aligned_array(self.memory, self.monitor, size)

    cdef int number_in_clusters(self) except -1:
        cdef size_t size = self.arrays.count * sizeof(u32)
        self.words, self.component_starts = <u32*>self.new_array(size), <u32*>self.new_array(size)
        self.nodes = <u32*>memset(self.new_array(size), 0xFF, size)
        cdef u32* members = <u32*>self.new_array(size)
        cdef u8* is_member = <u8*>self.new_array(self.arrays.count)
        cdef u32 word, place, first
        with nogil:
            for word in range(self.arrays.count):
                if is_member[word] or row_of(self.arrays, word).count == 0:
                    continue
                self.monitor.poll()
                first = self.total
                for place in range(self.list_component(word, members, is_member)):
                    if self.nodes[members[place]] == NO_WORD:
                        self.number_cluster(members[place])
                for place in range(first, self.total):
                    self.component_starts[place] = first
        return 0

    cdef u32 list_component(self, u32 word, u32* members, u8* is_member) noexcept nogil:
        cdef u32 head = 0, tail = 1, index
        cdef Row row
        members[0], is_member[word] = word, True
        while head < tail:
            row, head = row_of(self.arrays, members[head]), head + 1
            for index in range(row.count):
                if not is_member[row.words[index]]:
                    members[tail], is_member[row.words[index]] = row.words[index], True
                    tail += 1
        return tail

    cdef void number_cluster(self, u32 seed) noexcept nogil:
        cdef i64 head = self.total, end = self.total + CLUSTER
        cdef u32 index
        cdef Row row
        self.number(seed)
        while head < self.total < end:
            row, head = row_of(self.arrays, self.words[head]), head + 1
            for index in range(row.count):
                if self.nodes[row.words[index]] == NO_WORD:
                    self.number(row.words[index])

    cdef inline void number(self, u32 word) noexcept nogil:
        self.nodes[word], self.words[self.total] = self.total, word
        self.total += 1

    cdef int copy_edges(self) except -1:
        cdef u32 node, other, index, edges = 0
        cdef Row row
        self.row_starts = <u32*>self.new_array((self.total + 1) * sizeof(u32))
        self.neighbors = <u32*>self.new_array(
            (self.arrays.neighbor_count + ROW_STRIDE) * sizeof(u32)
        )
        for node in range(self.total):
            row = row_of(self.arrays, self.words[node])
            for index in range(row.count):
                other = self.neighbors[edges + index] = self.nodes[row.words[index]]
                if other == NO_WORD or self.component_starts[other] != self.component_starts[node]:
                    self.arrays.refuse()
            edges = self.row_starts[node + 1] = edges + row.count
        return 0

    cdef int order_sources(self) except -1:
        cdef u32 node, first, end = self.total
        self.sources = <u32*>self.new_array(self.total * sizeof(u32))
        while end:
            first = self.component_starts[end - 1]
            order = range(end - first)
            if end - first >= SORTED_FROM:
                order = batch_order(self.landmark_distances(first, end), first, BATCH).tolist()
            for node, other in enumerate(order):
                self.sources[first + node] = first + <u32>other
            end = first
        return 0

    cdef landmark_distances(self, u32 first, u32 end):
        """A row for each node of a component, by a search from all the landmarks at once."""
        cdef Buffer table = Buffer(self.monitor.budget)
        cdef u32* moves = <u32*>table.zeroed(<size_t>(end - first) * LANDMARKS * sizeof(u32))
        cdef u32 landmark, place, distance = 0
        cdef u64 bits
        cdef Searcher searcher = Searcher(self)
        cdef Wavefront* wave = &searcher.wave
        for landmark in range(<u32>LANDMARKS):
            searcher.offer(first + (2 * landmark + 1) * ((end - first) // LANDMARKS // 2), landmark)
        with nogil:
            while take_offers(wave, first, end, distance):
                self.monitor.poll()
                for place in range(wave.size):
                    bits = wave.arrivals[place].bits[0]
                    while bits:
                        moves[<size_t>(wave.frontier[place] - first) * LANDMARKS
                              + lowest_bit(bits)] = distance
                        bits &= bits - 1
                offer_to_neighbors(wave)
                distance += 1
        return numpy.frombuffer(table, numpy.uint32).reshape(-1, LANDMARKS)


@cython.final
cdef class Searcher:
    cdef AllPairs shared
    cdef Wavefront wave
    cdef list memory
    cdef Buffer counts  # a u64 of ordered pairs for each distance

    def __init__(self, AllPairs shared):
        cdef size_t nodes = shared.total + BATCH
        self.shared, self.memory, self.counts = shared, [], Buffer(shared.monitor.budget)
        self.counts.zeroed(sizeof(u64))
        self.wave = Wavefront(
            row_starts=shared.row_starts, neighbors=shared.neighbors, size=0,
            seen=<Sources*>self.new_array(nodes * sizeof(Sources)),
            offered=<Sources*>self.new_array(nodes * sizeof(Sources)),
            arrivals=<Sources*>self.new_array(nodes * sizeof(Sources)),
            touched=<u64*>self.new_array(nodes // 8),
            frontier=<u32*>self.new_array(nodes * sizeof(u32)),
            farthest=<u32*>self.new_array(nodes * sizeof(u32)),
        )

    cdef void* new_array(self, size_t size) except NULL:
        return aligned_array(self.memory, self.shared.monitor, size)

    cdef inline void offer(self, u32 node, u32 bit) noexcept nogil:
        self.wave.offered[node].bits[bit // 64] |= <u64>1 << bit % 64
        self.wave.touched[node // 64] |= <u64>1 << node % 64

    def run(self):
        cdef i64 end
        with nogil:
            while (end := shared_add(&self.shared.next_source, BATCH)) < self.shared.total + BATCH:
                self.search_from(end - BATCH, min(end, self.shared.total))

    cdef int search_from(self, u32 first_source, u32 end_source) except -1 nogil:
        cdef const u32* component_starts = self.shared.component_starts
        cdef u32 first = component_starts[first_source], end = end_source, place, distance = 0
        cdef u64 arrivals
        while end < self.shared.total and component_starts[end] < end_source:
            end += 1
        # Old offers are all among the bits that a node has seen, and so need no clearing till now.
        memset(self.wave.seen + first, 0, (end - first) * sizeof(Sources))
        memset(self.wave.offered + first, 0, (end - first) * sizeof(Sources))
        for place in range(first_source, end_source):
            self.offer(self.shared.sources[place], place - first_source)
        while (arrivals := take_offers(&self.wave, first, end, distance)):
            self.shared.monitor.poll()
            if distance == self.counts.size // sizeof(u64):
                (<u64*>append(self.counts, sizeof(u64)))[0] = 0
            (<u64*>self.counts.data)[distance] += arrivals if distance else 0
            offer_to_neighbors(&self.wave)
            distance += 1
        shared_add(&self.shared.done, end_source - first_source)
        return 0
