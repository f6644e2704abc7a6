"""Ladders for the engine. A state is one word:

    | pending: a bit for each required word still to visit | the word's id |
     63                                                  32 31            0
"""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i32, prefetch, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space
from fewest.words.store cimport MAX_WORD_BYTES, Row, Spelling, decode
from fewest.words.terrain cimport Terrain, edit_between, fetch_row, neighbors_of
from fewest.words.tour cimport MAX_STOPS, Tour, after_visiting

cdef struct Letters:
    int count
    u32 codes[MAX_WORD_BYTES]


cdef i32 hamming(const Letters* one, const Letters* other) noexcept nogil:
    """The places that differ; a place that only one word has differs."""
    cdef int index, distance = max(one.count, other.count)
    for index in range(min(one.count, other.count)):
        distance -= one.codes[index] == other.codes[index]
    return distance


cdef i32 edit_distance(const Letters* one, const Letters* other) noexcept nogil:
    cdef int row[MAX_WORD_BYTES + 1]
    cdef int index, column, diagonal, left
    for column in range(other.count + 1):
        row[column] = column
    for index in range(one.count):
        diagonal, left = index, index + 1
        for column in range(1, other.count + 1):
            left = min(min(left, row[column]) + 1,
                       diagonal + (one.codes[index] != other.codes[column - 1]))
            diagonal, row[column] = row[column], left
    return row[other.count]


@cython.final
cdef class LadderSpace(Space):
    cdef object ladder
    cdef Terrain terrain
    cdef Tour tour
    cdef u64 end
    cdef i32 (*distance)(const Letters*, const Letters*) noexcept nogil
    cdef Buffer stop_memory
    cdef Letters* stop_letters

    def __init__(self, ladder, heuristic, Limits limits):
        Space.__init__(self, limits, ladder.start, 1, 32)
        self.ladder, self.terrain, self.goal = ladder, ladder._terrain(limits), ladder.goal
        self.tour, self.end = Tour(ladder._stops, limits.meter), ladder._stops[-1]
        self.equal_costs = self.whole_costs = True
        self.prefetches = True
        if self.tour.required == 0:
            self.state_count, self.reversible = self.terrain.size, True
        self.distance = hamming if heuristic == "hamming" else edit_distance
        self.stop_memory = Buffer(limits.meter)

    cdef int is_goal(self, const u64* state) except -1 nogil:
        return state[0] == self.end

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef u32 index, pending = state[0] >> 32
        cdef Row row
        neighbors_of(self.terrain, <u32>state[0], &row)
        if <int>row.count > self.out.room:
            self.make_room(row.count)
        cdef u64* states = self.out.states
        for index in range(row.count):
            states[index] = row.words[index]
        if pending:
            for index in range(row.count):
                states[index] |= <u64>after_visiting(self.tour, row.words[index], pending) << 32
        return row.count

    cdef void foresee(self, const u64* soon, const u64* later) noexcept nogil:
        prefetch(self.terrain.store.row_starts + <u32>later[0])
        fetch_row(self.terrain, <u32>soon[0])

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef i32 to_stop[MAX_STOPS]
        cdef Letters letters
        if self.stop_letters == NULL:
            self.plan_tour()
        self.read_letters(<u32>state[0], &letters)
        self.measure_to_stops(&letters, to_stop)
        return self.tour.remaining(to_stop, state[0] >> 32)

    cdef int plan_tour(self) except -1 nogil:
        cdef i32 legs[MAX_STOPS * MAX_STOPS]
        cdef int index, stops = self.tour.required + 1
        self.stop_letters = <Letters*>self.stop_memory.resize(stops * sizeof(Letters))
        for index in range(stops):
            self.read_letters(self.tour.stops[index], &self.stop_letters[index])
        for index in range(self.tour.required):
            self.measure_to_stops(&self.stop_letters[index], legs + index * MAX_STOPS)
        return self.tour.plan(legs, self.limits)

    cdef inline int read_letters(self, u32 word, Letters* letters) except -1 nogil:
        cdef Spelling spelling
        self.terrain.read(word, &spelling)
        letters.count = decode(spelling, letters.codes)
        return 0

    cdef inline void measure_to_stops(self, const Letters* letters, i32* to_stop) noexcept nogil:
        cdef int index
        for index in range(self.tour.required + 1):
            to_stop[index] = self.distance(letters, &self.stop_letters[index])

    cdef int pack(self, object state, u64* packed) except -1:
        word, pending = self.ladder._place_of(state)
        packed[0] = pending << 32 | word
        return 0

    cdef object unpack(self, const u64* packed):
        word = self.terrain.word(<u32>packed[0])
        return self.ladder._state_at(word, packed[0] >> 32) if self.tour.required else word

    cdef object move(self, object before, object after, u32 label):
        if self.tour.required:
            before, after = str(before), str(after)
        return edit_between(self.terrain.store, before, after)
