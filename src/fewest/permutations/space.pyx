"""A permutation puzzle for the engine. A state has a byte for each position: its item's code."""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memcpy, memset

from fewest._system.native cimport u8, u32, u64
from fewest.permutations.chain cimport MOST_ITEMS
from fewest.permutations.database cimport Database, Pattern, index_of
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space, same_state

from fewest.permutations.rules import inverse


@cython.final
cdef class PermutationSpace(Space):
    """Its estimate is the greatest value of a database's tables, or else their sum."""

    cdef object setup
    cdef Database database
    cdef bint adds_up
    cdef list kept  # the bytes that these point into
    cdef const u8* sources
    cdef const u8* targets
    cdef const u8* pieces
    cdef const u8* companions
    cdef int size, moves, piece_count
    cdef u64 solved[32]  # room for MOST_ITEMS bytes
    cdef int orbits[MOST_ITEMS]  # the first position of each one's, or -1
    cdef int first_companion[MOST_ITEMS + 1]
    cdef bint has_equal_items

    def __init__(self, setup, Limits limits, Database database=None, bint adds_up=False):
        self.setup, self.database, self.adds_up = setup, database, adds_up
        self.size, self.moves = len(setup.start), len(setup.sources)
        Space.__init__(self, limits, setup.start, (self.size + 7) // 8, self.moves)
        self.goal, self.stride = setup.goal, 1 + 20_000 // (self.size * self.moves)
        self.equal_costs = self.unit_costs = self.whole_costs = self.reversible = True
        self.kept = []
        self.sources = self.keep(setup.sources)
        self.targets = self.keep(map(inverse, setup.sources))
        self.pack(setup.goal, self.solved)
        for move in range(self.moves):
            self.out.labels[move] = move
        memset(self.out.states, 0, self.moves * self.width * sizeof(u64))
        if database is not None:
            self.learn_pieces(setup.rules)

    cdef const u8* keep(self, parts) except NULL:
        cdef bytes joined = b"".join(parts)
        self.kept.append(joined)
        return joined

    cdef int learn_pieces(self, rules) except -1:
        self.pieces, self.piece_count = self.keep([bytes(rules.pieces)]), len(rules.pieces)
        self.has_equal_items = len(self.setup.items) < self.size
        companions = [rules.companions.get(position, b"") for position in range(self.size)]
        self.companions = self.keep(companions)
        for position in range(self.size):
            self.orbits[position] = rules.orbit_of.get(position, [-1])[0]
            self.first_companion[position + 1] = (self.first_companion[position]
                                                  + len(companions[position]))
        return 0

    def suits_threads(self):
        return True

    def copy(self):
        return PermutationSpace(self.setup, self.limits, self.database, self.adds_up)

    cdef int is_goal(self, const u64* state) except -1 nogil:
        return same_state(state, self.solved, self.width)

    cdef int expand(self, const u64* state) except -1 nogil:
        return self.rearrange(<const u8*>state, self.sources)

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        return self.rearrange(<const u8*>state, self.targets)

    cdef inline int rearrange(self, const u8* state, const u8* sources) noexcept nogil:
        cdef int position, size = self.size, width = self.width
        cdef u8* child = <u8*>self.out.states
        for _ in range(self.moves):
            for position in range(size):
                child[position] = state[sources[position]]
            child, sources = child + 8 * width, sources + size
        return self.moves

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef u8 positions[MOST_ITEMS]
        cdef const Pattern* pattern
        cdef int number, value, total = 0
        if self.database is None:
            return 0
        if not self.locate(<const u8*>state, positions):
            return INFINITY
        for number in range(self.database.count):
            pattern = self.database.patterns + number
            value = pattern.depths[index_of(self.database, pattern, positions)] - 1
            if value < 0:
                return INFINITY
            total = total + value if self.adds_up else max(total, value)
        return total

    cdef inline bint locate(self, const u8* state, u8* positions) noexcept nogil:
        """Finds each piece. Of equal pieces, any will do. Returns False if one is not there."""
        cdef const u8* goal = <const u8*>self.solved
        cdef const u8* pieces = self.pieces
        cdef short first[MOST_ITEMS]  # with each code
        cdef short following[MOST_ITEMS]
        cdef u8 is_taken[MOST_ITEMS]
        cdef int number, position, piece
        memset(first, 0xFF, self.size * sizeof(short))
        memset(is_taken, 0, self.size)
        for position in range(self.size):
            following[position], first[state[position]] = first[state[position]], position
        for number in range(self.piece_count):
            piece = pieces[number]
            position = first[goal[piece]]
            while position >= 0 and (self.orbits[position] != self.orbits[piece] or (
                self.has_equal_items and not self.take(state, position, piece, is_taken)
            )):
                position = following[position]
            if position < 0:
                return False
            positions[piece] = position
        return True

    cdef inline bint take(self, const u8* state, int position, int piece,
                          u8* is_taken) noexcept nogil:
        """Takes what is at a position for a piece, if it is free and has the same label."""
        cdef const u8* found = self.companions + self.first_companion[position]
        cdef const u8* wanted = self.companions + self.first_companion[piece]
        cdef int index, count = self.first_companion[piece + 1] - self.first_companion[piece]
        if is_taken[position]:
            return False
        for index in range(count):
            if state[found[index]] != (<const u8*>self.solved)[wanted[index]]:
                return False
        for index in range(count):
            is_taken[found[index]] = True
        return True

    cdef int pack(self, object state, u64* packed) except -1:
        cdef bytes codes = self.setup.coded(state)
        memcpy(packed, <const char*>codes, self.size)
        return 0

    cdef object unpack(self, const u64* packed):
        cdef list items = self.setup.items
        return tuple([items[code] for code in (<const u8*>packed)[:self.size]])

    cdef object move(self, object before, object after, u32 label):
        return self.setup.names[label]
