"""The diameter by bounding eccentricities (Takes and Kosters, 2011).

    candidates = all words of a component
    while there are candidates:
        search breadth-first from a source; best = max(best, its farthest distance)
        lower each candidate's upper bound, and drop those whose bound is no more than best

Call a word a candidate while it may be an end of a ladder longer than the best so far. Both ends
of such a ladder are candidates. So after a search from s, no candidate v is farther from another
than d(s, v) + the distance of the candidate farthest from s; if that is no more than the best, v
drops out. Sources alternate between the candidate with the highest such bound, which tends to
raise the best, and a central word, which lowers all the bounds. Unlike in the paper, the bound is
taken over the candidates alone.

Each component is first copied out in breadth-first order, so that searches read memory nearly in
sequence.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport i64, prefetch, u32
from fewest._system.monitor cimport Monitor
from fewest.words.graph.arrays cimport Row, GraphArrays, row_of

cdef extern from "<stdint.h>":
    const u32 UNREACHED "UINT32_MAX"  # as a distance, and as a local id; each of its bytes is 0xFF
    const u32 SEARCHED "UINT32_MAX"   # as a lower bound

cdef enum:
    POLL_EVERY = 1 << 12
    LOOK_AHEAD = 6


@cython.final
cdef class BoundingDiameter:
    """`length`, between the words `start` and `end`, is the best so far. `left` counts the words
    that might still beat it."""

    cdef readonly u32 length, start, end
    cdef readonly i64 searches, left
    cdef GraphArrays arrays
    cdef Monitor monitor
    cdef list memory
    cdef Buffer neighbor_memory
    cdef u32* local_ids      # for each word of the graph
    # The rest are for the component at hand, by local id.
    cdef u32 size, candidate_count
    cdef u32* words
    cdef u32* row_starts
    cdef u32* distance
    cdef u32* queue
    cdef u32* candidates
    cdef u32* upper          # no candidate is farther than this from the word
    cdef u32* lower          # its eccentricity is at least this, which is least in the centre

    def __init__(self, GraphArrays arrays, Monitor monitor):
        self.arrays, self.monitor, self.left = arrays, monitor, arrays.count

    def run(self):
        cdef GraphArrays arrays = self.arrays
        cdef u32 word, label, largest = 0
        arrays.verify_all()
        self.memory, self.neighbor_memory = [], Buffer(self.monitor.budget)
        self.local_ids = self.new_array(arrays.count)
        memset(self.local_ids, 0xFF, arrays.count * sizeof(u32))
        cdef u32* firsts = self.new_array(arrays.component_count)
        cdef u32* sizes = self.new_array(arrays.component_count)
        memset(sizes, 0, arrays.component_count * sizeof(u32))
        for word in range(arrays.count):
            firsts[arrays.components[word]] = word
            sizes[arrays.components[word]] += 1
        for label in range(arrays.component_count):
            if sizes[label] > sizes[largest]:
                largest = label
        room = sizes[largest] + 1
        self.words, self.row_starts = self.new_array(room), self.new_array(room)
        self.distance, self.queue = self.new_array(room), self.new_array(room)
        self.candidates, self.upper = self.new_array(room), self.new_array(room)
        self.lower = self.new_array(room)
        with nogil:
            # The largest goes first: its diameter is likely to rule out nearly all the others.
            self.measure_component(firsts[largest], sizes[largest])
            for label in range(arrays.component_count):
                if label != largest:
                    self.measure_component(firsts[label], sizes[label])

    cdef u32* new_array(self, size_t count) except NULL:
        cdef Buffer buffer = Buffer(self.monitor.budget)
        self.memory.append(buffer)
        return <u32*>buffer.resize(count * sizeof(u32))

    cdef int measure_component(self, u32 word, u32 size) except -1 nogil:
        if size <= self.length + 1:
            self.left -= size
            return 0
        self.copy_component(word, size)
        for word in range(size):
            self.candidates[word], self.upper[word], self.lower[word] = word, size - 1, 0
        self.candidate_count = size
        cdef bint outlying = True
        cdef u32 source = size - 1  # the farthest from the first word
        cdef int rounds = 0
        while self.candidate_count:
            self.search_from(source)
            self.update_bounds(source)
            rounds += 1
            outlying = rounds < 2 or not outlying
            source = self.most_outlying() if outlying else self.most_central()
        return 0

    cdef int copy_component(self, u32 first, u32 size) except -1 nogil:
        cdef u32 word, index, neighbor, count = 1
        cdef u32* out
        cdef Row row
        self.neighbor_memory.size = self.row_starts[0] = 0
        self.words[0], self.local_ids[first], self.size = first, 0, size
        for word in range(size):
            if word % POLL_EVERY == 0:
                self.monitor.poll()
            if word == count:
                self.arrays.refuse()
            if word + 2 * LOOK_AHEAD < count:
                prefetch(self.arrays.row_starts + self.words[word + 2 * LOOK_AHEAD])
                prefetch(row_of(self.arrays, self.words[word + LOOK_AHEAD]).words)
            row = row_of(self.arrays, self.words[word])
            out = <u32*>append(self.neighbor_memory, row.count * sizeof(u32))
            for index in range(row.count):
                neighbor = row.words[index]
                if self.local_ids[neighbor] == UNREACHED and count < size:
                    self.local_ids[neighbor], self.words[count] = count, neighbor
                    count += 1
                out[index] = self.local_ids[neighbor]
                if out[index] >= size:
                    self.arrays.refuse()
            self.row_starts[word + 1] = self.row_starts[word] + row.count
        return 0

    cdef int search_from(self, u32 source) except -1 nogil:
        cdef const u32* neighbors = <const u32*>self.neighbor_memory.data
        cdef u32* distance = self.distance
        cdef u32* queue = self.queue
        cdef u32 head = 0, tail = 1, word, edge, neighbor, onward, known
        memset(distance, 0xFF, self.size * sizeof(u32))
        queue[0], distance[source] = source, 0
        while tail < self.size:
            if head % POLL_EVERY == 0:
                self.monitor.poll()
            if head == tail:
                self.arrays.refuse()
            if head + 2 * LOOK_AHEAD < tail:
                prefetch(self.row_starts + queue[head + 2 * LOOK_AHEAD])
                prefetch(neighbors + self.row_starts[queue[head + LOOK_AHEAD]])
            word = queue[head]
            head += 1
            onward = distance[word] + 1
            for edge in range(self.row_starts[word], self.row_starts[word + 1]):
                # Whether a word is new is hard to predict, so this writes it down either way.
                neighbor = neighbors[edge]
                known = distance[neighbor]
                distance[neighbor], queue[tail] = min(known, onward), neighbor
                tail += known == UNREACHED
        self.searches += 1
        word = queue[tail - 1]
        if distance[word] > self.length:
            self.length, self.start, self.end = distance[word], self.words[source], self.words[word]
            with gil:
                self.monitor.report()
        return 0

    cdef void update_bounds(self, u32 source) noexcept nogil:
        cdef u32 index, word, farthest = 0, kept = 0
        for index in range(self.candidate_count):
            farthest = max(farthest, self.distance[self.candidates[index]])
        for index in range(self.candidate_count):
            word = self.candidates[index]
            self.upper[word] = min(self.upper[word], self.distance[word] + farthest)
            self.candidates[kept] = word
            kept += self.upper[word] > self.length
        self.left -= self.candidate_count - kept
        self.candidate_count = kept
        farthest = self.distance[self.queue[self.size - 1]]
        for word in range(self.size):
            self.lower[word] = max(self.lower[word], self.distance[word],
                                   farthest - self.distance[word])
        self.lower[source] = SEARCHED  # A second search from it would tell little.

    cdef u32 most_outlying(self) noexcept nogil:
        cdef u32 index, best = self.candidates[0]
        for index in range(self.candidate_count):
            if self.upper[self.candidates[index]] >= self.upper[best]:
                best = self.candidates[index]
        return best

    cdef u32 most_central(self) noexcept nogil:
        cdef u32 word, best = 0
        for word in range(self.size):
            if self.lower[word] < self.lower[best] or (
                self.lower[word] == self.lower[best]
                and self.degree(word) > self.degree(best)
            ):
                best = word
        return best

    cdef inline u32 degree(self, u32 word) noexcept nogil:
        return self.row_starts[word + 1] - self.row_starts[word]
