"""Ladders for the engine. A state is one word:

    | pending: a bit for each required word still to visit | the word's id |
     63                                                  32 31            0
"""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i32, prefetch, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space
from fewest.words.graph.arrays cimport MAX_WORD_BYTES, Row, Spelling, decode, surplus
from fewest.words.ladders.view cimport GraphView, edit_between, prefetch_row, neighbors_of
from fewest.words.ladders.held_karp cimport MAX_STOPS, HeldKarp, after_visiting

cdef struct Letters:
    int count
    u32 codes[MAX_WORD_BYTES]


cdef i32 hamming(const Letters* one, const Letters* other) noexcept nogil:
    """The places that differ; a place that only one word has differs."""
    cdef int index, distance = max(one.count, other.count)
    for index in range(min(one.count, other.count)):
        distance -= one.codes[index] == other.codes[index]
    return distance


cdef i32 unpaired_letters(const Letters* one, const Letters* other) noexcept nogil:
    """Those of the longer word that the other lacks. An edit changes that by one at most, and an
    anagram not at all."""
    return (surplus(one.codes, one.count, other.codes, other.count)
            + max(other.count - one.count, 0))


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
    cdef object dictionary, query, heuristic
    cdef GraphView view
    cdef HeldKarp held_karp
    cdef u64 end
    cdef i32 (*distance)(const Letters*, const Letters*) noexcept nogil
    cdef Buffer stop_memory
    cdef Letters* stop_letters

    def __init__(self, dictionary, query, heuristic, Limits limits):
        Space.__init__(self, limits, query.start_state, 1, 32)
        self.dictionary, self.query, self.goal = dictionary, query, query.goal_state
        self.view = query.view(dictionary.arrays, limits.budget)
        self.held_karp, self.end = HeldKarp(query.stops, limits.budget), query.stops[-1]
        self.equal_costs = self.unit_costs = self.whole_costs = True
        self.heuristic, self.prefetches = heuristic, True
        if self.held_karp.required == 0:
            self.state_count, self.reversible = self.view.size, True
        self.distance = hamming if heuristic == "hamming" else edit_distance
        if heuristic == "letters":
            self.distance = unpaired_letters
        self.stop_memory = Buffer(limits.budget)

    def suits_threads(self):
        return True

    def copy(self):
        return LadderSpace(self.dictionary, self.query, self.heuristic, self.limits)

    cdef int is_goal(self, const u64* state) except -1 nogil:
        return state[0] == self.end

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef u32 index, still, pending = state[0] >> 32
        cdef Row row
        neighbors_of(self.view, <u32>state[0], &row)
        if <int>row.count > self.out.room:
            self.make_room(row.count)
        cdef u64* states = self.out.states
        for index in range(row.count):
            states[index] = row.words[index]
        if pending:
            for index in range(row.count):
                still = after_visiting(self.held_karp, row.words[index], pending)
                states[index] |= <u64>still << 32
        return row.count

    cdef void prefetch_states(self, const u64* soon, const u64* later) noexcept nogil:
        prefetch(self.view.arrays.row_starts + <u32>later[0])
        prefetch_row(self.view, <u32>soon[0])

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef i32 to_stop[MAX_STOPS]
        cdef Letters letters
        if self.stop_letters == NULL:
            self.tabulate_legs()
        self.read_letters(<u32>state[0], &letters)
        self.measure_to_stops(&letters, to_stop)
        return self.held_karp.remaining(to_stop, state[0] >> 32)

    cdef int tabulate_legs(self) except -1 nogil:
        cdef i32 legs[MAX_STOPS * MAX_STOPS]
        cdef int index, stops = self.held_karp.required + 1
        self.stop_letters = <Letters*>self.stop_memory.resize(stops * sizeof(Letters))
        for index in range(stops):
            self.read_letters(self.held_karp.stops[index], &self.stop_letters[index])
        for index in range(self.held_karp.required):
            self.measure_to_stops(&self.stop_letters[index], legs + index * MAX_STOPS)
        return self.held_karp.tabulate(legs, self.limits)

    cdef inline int read_letters(self, u32 word, Letters* letters) except -1 nogil:
        cdef Spelling spelling
        self.view.read(word, &spelling)
        letters.count = decode(spelling, letters.codes)
        return 0

    cdef inline void measure_to_stops(self, const Letters* letters, i32* to_stop) noexcept nogil:
        cdef int index
        for index in range(self.held_karp.required + 1):
            to_stop[index] = self.distance(letters, &self.stop_letters[index])

    cdef int pack(self, object state, u64* packed) except -1:
        word, pending = self.query.node_of(self.dictionary, state)
        packed[0] = pending << 32 | word
        return 0

    cdef object unpack(self, const u64* packed):
        word = self.view.word(<u32>packed[0])
        return self.query.state_at(word, packed[0] >> 32) if self.held_karp.required else word

    cdef object move(self, object before, object after, u32 label):
        if self.held_karp.required:
            before, after = str(before), str(after)
        return edit_between(self.view.arrays, before, after)
