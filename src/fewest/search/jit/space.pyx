"""The Space of a compiled Problem: it calls numba's code through C pointers, without the GIL.

That code may differ from the Python that it came from, chiefly where an integer wraps. So the two
are compared on the path that is returned, on expansions all through the search, on the last one,
and on each whose state has a wider number than any before. Whatever goes wrong in the compiled
code is done again in Python, which then raises the user's own exception.
"""

cimport cython
from libc.math cimport isnan

from fewest._system.checksummed cimport address_of
from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport i64, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.solver cimport exact_cost
from fewest.search.space cimport Space, copy_state, same_state

from fewest._system.errors import InputError
from fewest.search.jit import checking
from fewest.search.problem import defines, is_reversible

cdef enum:
    LONGEST_GAP = 1 << 15  # between two checked expansions; measured at about 1% of the time
    MOST_SUCCESSORS = 1 << 29

cdef enum Outcome:
    FINE
    RAISED
    FULL

cdef struct Call:  # what `self` points to in the compiled code; lowering.py has the same fields
    const void* attributes
    i64 outcome
    i64 count
    i64 room
    u64* states
    double* costs
    double value  # of a heuristic or a goal test

ctypedef void (*Method)(Call* call, const u64* state) noexcept nogil


@cython.final
cdef class JitSpace(Space):
    cdef object problem, packing, owners
    cdef Call call
    cdef Method forward, backward, goal_test, heuristic
    cdef Buffer goal_state, last_state
    cdef bint has_goal, informed, met_move, has_whole_words, is_last_unchecked
    cdef double usual_cost
    cdef i64 expansions, next_check
    cdef u64 widest

    def __init__(self, problem, packing, code, words, bint informed, Limits limits):
        Space.__init__(self, limits, packing.plain(problem.start), packing.width, 16)
        self.problem, self.packing, self.owners = problem, packing, (code, words)
        self.call.attributes = address_of(memoryview(words))
        self.forward = <Method><size_t>code.addresses["successors"]
        self.backward = <Method><size_t>code.addresses.get("predecessors", <size_t>self.forward)
        self.goal_test = <Method><size_t>code.addresses.get("is_goal", 0)
        self.heuristic = <Method><size_t>code.addresses.get("heuristic", 0)
        self.equal_costs, self.whole_costs = bool(problem.equal_costs), code.whole_costs
        self.reversible, self.forward_labels = is_reversible(problem), False
        self.informed = self.users_heuristic = informed
        self.state_count, self.has_whole_words = packing.state_count, packing.bounds is None
        self.stride, self.usual_cost = 16, 1
        self.goal_state, self.last_state = Buffer(limits.budget), Buffer(limits.budget)
        self.goal_state.zeroed(self.width * sizeof(u64))
        self.last_state.zeroed(self.width * sizeof(u64))
        self.has_goal = hasattr(problem, "goal") and not defines(problem, "is_goal")
        if self.has_goal or self.reversible:
            self.goal = packing.plain(problem.goal)
            self.pack(self.goal, <u64*>self.goal_state.data)
        self.number_labels()

    cdef void number_labels(self) noexcept nogil:
        """A move's label is its place among the successors."""
        cdef int index
        for index in range(self.out.room):
            self.out.labels[index] = index
        self.call.room, self.call.states = self.out.room, self.out.states
        self.call.costs = self.out.costs

    cdef int is_goal(self, const u64* state) except -1 nogil:
        if self.has_goal:
            return same_state(state, <const u64*>self.goal_state.data, self.width)
        if self.goal_test != NULL:
            self.call.outcome = FINE
            self.goal_test(&self.call, state)
            if self.call.outcome == FINE:
                return self.call.value != 0
        return self.fail("is_goal", state)

    cdef double estimate(self, const u64* state) except -1 nogil:
        if self.heuristic == NULL:
            return 0
        self.call.outcome = FINE
        self.heuristic(&self.call, state)
        if self.call.outcome != FINE or isnan(self.call.value):
            self.fail("heuristic", state)
        return max(self.call.value, 0.0)

    cdef int expand(self, const u64* state) except -1 nogil:
        return self.sample(self.forward, state)

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        return self.sample(self.backward, state)

    cdef inline int sample(self, Method method, const u64* state) except -1 nogil:
        cdef u64 bits = 0
        cdef int index
        if self.has_whole_words:
            for index in range(self.width):
                bits |= state[index] ^ <u64>(<i64>state[index] >> 63)
        self.expansions += 1
        self.is_last_unchecked = self.expansions < self.next_check and bits <= self.widest
        if not self.is_last_unchecked:
            self.next_check = self.expansions + min(1 + self.expansions // 4, LONGEST_GAP)
            while self.widest < bits:
                self.widest = 2 * self.widest + 1
            self.check(method, state)
        copy_state(<u64*>self.last_state.data, state, self.width)
        return self.collect(method, state)

    cdef inline int collect(self, Method method, const u64* state) except -1 nogil:
        while True:
            self.call.outcome, self.call.count = FINE, 0
            method(&self.call, state)
            if self.call.outcome == FINE:
                break
            if self.call.outcome == RAISED:
                self.fail(self.name_of(method), state)
            self.limits.poll()
            if self.out.room >= MOST_SUCCESSORS:
                stop("memory")
            self.make_room(2 * self.out.room)
            self.number_labels()
        cdef int index
        cdef bint is_odd = False
        if self.equal_costs and self.call.count:
            if not self.met_move:
                self.usual_cost, self.met_move = self.out.costs[0], True
            for index in range(self.call.count):
                is_odd |= self.out.costs[index] != self.usual_cost
        return self.refuse_costs() if is_odd else self.call.count

    cdef inline const char* name_of(self, Method method) noexcept nogil:
        return "successors" if method == self.forward else "predecessors"

    cdef int refuse_costs(self) except -1 with gil:
        cost = [each for each in self.costs_out() if each != self.usual_cost][0]
        raise InputError(
            f"Moves cost both {self.usual_cost:g} and {cost:g}; set equal_costs = False."
        )

    cdef list costs_out(self):
        return [self.out.costs[index] for index in range(self.call.count)]

    cdef int fail(self, const char* method, const u64* state) except -1 with gil:
        checking.explain_failure(self.problem, self.packing, method.decode(), self.unpack(state))

    cdef int check(self, Method method, const u64* state) except -1 with gil:
        self.checked_moves(method, state)
        return 0

    cdef list checked_moves(self, Method method, const u64* packed):
        """Compares all that the two versions say of a state, and gives Python's moves."""
        state, count = self.unpack(packed), self.collect(method, packed)
        after = [self.unpack(self.out.states + <int>index * self.width) for index in range(count)]
        moves = checking.compare_steps(self.problem, self.name_of(method).decode(), state, after,
                                       self.costs_out())
        self.check_values(state, packed)
        return moves

    cdef int check_values(self, state, const u64* packed) except -1:
        if self.goal_test != NULL:
            checking.compare_values("is_goal", state, self.is_goal(packed),
                                    bool(self.problem.is_goal(state)))
        if self.informed:
            checking.compare_values("heuristic", state, self.estimate(packed),
                                    max(self.problem.heuristic(state), 0))
        return 0

    cdef int before_claim(self) except -1:
        if self.is_last_unchecked:
            self.is_last_unchecked = False
            self.checked_moves(self.forward, <const u64*>self.last_state.data)
        return 0

    cdef object move(self, object before, object after, u32 label):
        cdef Buffer memory = Buffer(self.limits.budget)
        cdef u64* packed = <u64*>memory.zeroed(self.width * sizeof(u64))
        self.pack(after, packed)
        if self.goal_test != NULL and self.is_goal(packed):
            self.check_values(after, packed)
        self.pack(before, packed)
        return self.checked_moves(self.forward, packed)[label]

    cdef int pack(self, object state, u64* packed) except -1:
        for index, word in enumerate(self.packing.pack(state)):
            packed[<int>index] = word
        return 0

    cdef object unpack(self, const u64* packed):
        cdef int word, shift, bits
        values = []
        for word, shift, bits in self.packing.fields:
            values.append(<i64>packed[word] if bits == 64
                          else <i64>(packed[word] >> shift & (<u64>1 << bits) - 1))
        return tuple(values) if self.packing.is_tuple else values[0]

    cdef object cost_value(self, double cost):
        return exact_cost(cost, self.whole_costs)
