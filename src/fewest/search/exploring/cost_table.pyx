"""Packed states with their least costs, in rising order. It is what an exploration leaves.

A position is a place in that order, and a level is a run of positions with one cost. Usually a
state's id is its position, and the levels alone tell its cost. Dijkstra's algorithm gives out ids
before it knows the costs, so it keeps the order apart, and each state's cost as its record.
"""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.math cimport INFINITY
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport i64, u32, u64
from fewest.search.space cimport Space
from fewest.search.structures.registry cimport NO_ID, StateRegistry, find, intern, state_of


@cython.final
cdef class CostTable:
    def __init__(self, Space space not None):
        self.space, self.limits, self.dearest = space, space.limits, -1
        self.roots = []
        self.levels, self.scratch = Buffer(space.limits.budget), Buffer(space.limits.budget)
        self.reached = StateRegistry(space.limits, space.width, 0, space)

    cdef int add_level(self, double cost, u32 end) except -1 nogil:
        """Records that the states from `size` to this position have this cost, and no others do."""
        if end > self.size:
            (<Level*>append(self.levels, sizeof(Level)))[0] = Level(cost=cost, end=end)
            self.size, self.dearest = end, cost
        return 0

    cdef int add_state(self, const u64* state) except -1 nogil:
        """Returns whether it is new."""
        cdef bint is_new
        intern(self.reached, state, &is_new)
        return is_new

    cdef double cost_of(self, u32 id) noexcept nogil:
        cdef double cost
        if self.order is not None:
            cost = (<double*>self.reached.records)[id]
            return cost if cost <= self.dearest else INFINITY
        if id >= self.size:
            return INFINITY
        cdef const Level* levels = <const Level*>self.levels.data
        cdef size_t low = 0, high = self.levels.size // sizeof(Level) - 1, middle
        while low < high:
            middle = (low + high) // 2
            if levels[middle].end <= id:
                low = middle + 1
            else:
                high = middle
        return levels[low].cost

    cdef u32 id_of(self, object state) except? 0xFFFFFFFF:
        """NO_ID unless its cost is finished."""
        cdef u64* packed = cleared_scratch(self)
        if self.size == 0 or not self.space.pack_known(state, packed):
            return NO_ID
        self.reached.mend_index()
        cdef u32 id = find(self.reached, packed)
        return id if id != NO_ID and self.cost_of(id) < INFINITY else NO_ID

    cdef u32 first_costing_over(self, double cost) noexcept nogil:
        cdef u32 low = 0, high = self.size, middle
        while low < high:
            middle = low + (high - low) // 2
            if self.cost_of(id_at(self, middle)) <= cost:
                low = middle + 1
            else:
                high = middle
        return low

    cdef object cost_value(self, double cost):
        return cost if self.has_fractions else self.space.cost_value(cost)

    def cost(self, state):
        cdef u32 id = self.id_of(state)
        return None if id == NO_ID else self.cost_value(self.cost_of(id))

    def states(self, u32 start, u32 end):
        cdef u32 position
        return [
            self.space.unpack(state_of(self.reached, id_at(self, position)))
            for position in range(start, min(end, self.size))
        ]

    def counts(self):
        cdef const Level* levels = <const Level*>self.levels.data
        cdef size_t index
        cdef u32 start = 0
        counts = {}
        for index in range(self.levels.size // sizeof(Level)):
            counts[self.cost_value(levels[index].cost)] = levels[index].end - start
            start = levels[index].end
        return counts

    def first_words_at(self, double cost):
        """Of the packed states with this whole cost."""
        return [
            state_of(self.reached, id_at(self, position))[0]
            for position in range(self.first_costing_over(cost - 1), self.first_costing_over(cost))
        ]

    def extend(self, states):
        """Adds states in their order. Raises ValueError if one is there already."""
        for state in states:
            self.space.pack(state, cleared_scratch(self))
            if not self.add_state(<u64*>self.scratch.data):
                raise ValueError("a state is repeated")

    def finish(self, counts, u32 most_moves):
        """Gives those states their costs, from pairs of a cost and a number of states."""
        for cost, count in counts:
            if not (self.dearest < cost < INFINITY and 0 < count <= self.reached.count - self.size):
                raise ValueError("the counts do not fit the states")
            self.add_level(cost, self.size + count)
        if self.size < self.reached.count:
            raise ValueError("the counts do not fit the states")
        self.most_moves = most_moves
        self.has_fractions = any([type(cost) is float for cost, _ in counts])

    def add_roots(self, starts):
        self.roots = sorted({self.id_of(start) for start in starts} - {NO_ID})


cdef u64* cleared_scratch(CostTable table) except NULL:
    cdef size_t size = table.space.width * sizeof(u64)
    return <u64*>memset(table.scratch.resize(size), 0, size)


def flat_ints(list states, Py_ssize_t length, bint lenient):
    """The states as bytes of 64-bit ints, if each is a tuple of `length` ints that fit. With a
    length of -1, each must be such an int itself. Otherwise None. `lenient` also takes
    named tuples, bools and the ints of numpy."""
    cdef bytearray flat = bytearray(8 * len(states) * abs(length))
    cdef i64* place = <i64*><char*>flat
    cdef int overflow = 0
    for state in states:
        if length >= 0 and not (isinstance(state, tuple) and len(<tuple>state) == length
                                and (lenient or type(state) is tuple)):
            return None
        for item in <tuple>state if length >= 0 else (state,):
            if type(item) is not int and not (lenient and hasattr(item, "__index__")):
                return None
            place[0] = PyLong_AsLongLongAndOverflow(item, &overflow)
            place += 1
            if overflow:
                return None
    return flat
