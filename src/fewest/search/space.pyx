"""The defaults of the compiled problem interface (space.pxd), and Python's view of it."""

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.solver cimport plain_number

from fewest._system.errors import InputError


cdef class Space:
    def __init__(self, Limits limits not None, start, int width, int branching):
        """`branching` is how many successors `out` has room for, until `make_room` adds more."""
        self.limits, self.start, self.width = limits, start, width
        self.compiled, self.stride = True, 256
        self.forward_labels = self.needs_moves = True
        self.out_states = Buffer(limits.budget)
        self.out_costs = Buffer(limits.budget)
        self.out_labels = Buffer(limits.budget)
        self.out_picks, self.out_totals = Buffer(limits.budget), Buffer(limits.budget)
        self.make_room(branching)

    cdef int make_room(self, int successors) except -1 nogil:
        cdef int index
        if successors <= self.out.room:
            return 0
        cdef size_t room = max(successors, 2 * self.out.room)
        self.out.states = <u64*>self.out_states.resize(room * self.width * sizeof(u64))
        self.out.costs = <double*>self.out_costs.resize(room * sizeof(double))
        self.out.labels = <u32*>self.out_labels.resize(room * sizeof(u32))
        self.out.picks = <int*>self.out_picks.resize(room * sizeof(int))
        self.out.totals = <double*>self.out_totals.resize(room * sizeof(double))
        for index in range(self.out.room, <int>room):
            self.out.costs[index] = 1
            self.out.labels[index] = 0
        self.out.room = room
        return 0

    cdef int is_goal(self, const u64* state) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int expand(self, const u64* state) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        """The predecessors. By default, any move can be undone at the same cost."""
        return self.expand(state)

    cdef int expand_below(self, const u64* state, const u64* parent, double g, double f,
                          double limit, i64* generated) except -1 nogil:
        """Expands, and picks the successors but the parent whose g + h is under a limit. Gives
        their number. A space that can update the state's own f move by move does this faster."""
        cdef int index, kept = 0, count = self.expand(state)
        cdef const u64* child
        generated[0] += count
        for index in range(count):
            child = self.out.states + index * self.width
            if not same_state(child, parent, self.width):
                self.out.totals[index] = g + self.out.costs[index] + self.estimate(child)
                self.out.picks[kept] = index
                kept += self.out.totals[index] < limit
        return kept

    cdef double estimate(self, const u64* state) except -1 nogil:
        return 0

    cdef void prefetch_states(self, const u64* soon, const u64* later) noexcept nogil:
        """Hears of two states that are likely to be expanded, to fetch what that will read."""

    cdef int pack(self, object state, u64* packed) except -1:
        raise NotImplementedError

    cdef int pack_known(self, object state, u64* packed) except -1:
        try:
            self.pack(state, packed)
        except InputError:
            return False
        return True

    cdef int before_claim(self) except -1:
        return 0

    cdef object unpack(self, const u64* packed):
        raise NotImplementedError

    cdef object move(self, object before, object after, u32 label):
        raise NotImplementedError

    cdef u32 keep_label(self, u32 label) except? 0xFFFFFFFF nogil:
        return label

    cdef object cost_value(self, double cost):
        return plain_number(cost, self.whole_costs)

    cdef u64 mark(self) except? 0xFFFFFFFFFFFFFFFF nogil:
        return NO_MARK

    cdef int rewind(self, u64 mark) except -1 nogil:
        return 0

    cdef int pin(self) except -1 nogil:
        return 0

    def suits_threads(self):
        """Whether it has a `copy`, and threads are now likely to gain from using copies."""
        return False

    def copy(self):
        """A space for another thread, which packs states into the same words."""
        raise NotImplementedError

    def catch_up(self):
        """Readies a copy for the states that others have packed. No other thread is running."""

    def test(self, state):
        cdef Buffer packed = packed_copy(self, state)
        return bool(self.is_goal(<u64*>packed.data))

    def measure(self, state):
        cdef Buffer packed = packed_copy(self, state)
        return plain_number(self.estimate(<u64*>packed.data), self.whole_costs)

    def successors(self, state):
        cdef Buffer packed = packed_copy(self, state)
        cdef int index
        state = self.unpack(<u64*>packed.data)
        found = []
        for index in range(self.expand(<u64*>packed.data)):
            after = self.unpack(self.out.states + index * self.width)
            move = self.move(state, after, lasting_label(self, self.out.labels[index]))
            found.append((move, after, self.cost_value(self.out.costs[index])))
        return found


cdef Buffer packed_copy(Space space, state):
    cdef Buffer packed = Buffer(space.limits.budget)
    space.pack(state, <u64*>packed.zeroed(space.width * sizeof(u64)))
    return packed
