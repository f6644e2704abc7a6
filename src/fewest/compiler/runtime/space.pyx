"""The Space of a compiled Problem. It calls the machine code without the GIL.

A call that the machine code abandons is done again by Python, which gives the exact answer or
raises the user's own exception. The Supervisor hears of that, and may supply better code.

Moves are never computed in machine code. A label holds a move's position and a digest of its cost,
and Python finds the moves of the path that is reported. That checks the path too. As a second line
of defence, a sample of all expansions is compared with Python's.
"""

cimport cython
from libc.math cimport INFINITY, isnan
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport (
    clock_seconds, i64, load_word, mix, release_slot, replace_slot, u32, u64
)
from fewest.compiler.runtime.heap cimport STATES, Heap, Method
from fewest.search.limits cimport Limits
from fewest.search.python_space cimport (
    ask, checked_step, cost_of, refuse_unequal_costs, steps_from
)
from fewest.search.solver cimport exact_cost
from fewest.search.space cimport Space, Successors, copy_state, same_state

from collections.abc import Hashable
from threading import Lock

from fewest._system.errors import InputError, quoted
from fewest.compiler.refusal import Unsupported
from fewest.search.problem import has_one_goal, is_reversible, defines, start_of

cdef enum Role:  # in the order of ROLES
    SUCCESSORS
    PREDECESSORS
    IS_GOAL
    HEURISTIC

cdef enum:
    FIRST_GAP = 16
    LONGEST_GAP = 1 << 15  # between two checked expansions; measured at about 1% of the time
    MOST_SUCCESSORS = 1 << 29
    POSITION_MASK = 255    # of a label

LEAST_WASTE = 0.05  # seconds that are lost before the machine code is given up

ROLES = ("successors", "predecessors", "is_goal", "heuristic")


@cython.final
cdef class JitSpace(Space):
    cdef readonly Heap heap
    cdef object supervisor, layout, code
    cdef list functions
    cdef Method[4] methods
    cdef Buffer spare  # the goal, and two more states
    cdef bint one_goal, informed, met_move, numbers_states, is_last_unchecked
    cdef double usual_cost
    cdef i64 expansions, last_check, next_check, finished_calls, pinned
    cdef Sharing sharing

    def __init__(self, problem, heuristic, supervisor, Limits limits):
        self.supervisor, self.layout = supervisor, supervisor.code.layout
        Space.__init__(self, limits, start_of(problem), self.layout.width, 16)
        self.heap = Heap(limits, supervisor.classes, self.layout.is_faithful, self.layout)
        self.heap.space, self.heap.grow_output = <void*>self, grow_output
        backward = problem.predecessors if defines(problem, "predecessors") else problem.successors
        self.functions = [problem.successors, backward, problem.is_goal, heuristic]
        self.equal_costs, self.one_goal = bool(problem.equal_costs), has_one_goal(problem)
        self.reversible, self.forward_labels = is_reversible(problem), False
        self.informed = self.users_heuristic = heuristic is not None
        self.numbers_states = self.layout.numbers_states
        self.state_count = self.layout.state_count or self.numbers_states
        self.rewinds, self.stride = self.layout.bounds is None, 16
        self.spare = Buffer(limits.budget)
        self.spare.zeroed(3 * self.width * sizeof(u64))
        self.sharing = Sharing()
        widen_output(self, self.heap, 0)
        self.load(supervisor.code)
        if self.reversible:
            self.goal = problem.goal
        if self.one_goal:
            self.pack(problem.goal, self.spare_state(0))
            self.pin()

    cdef int load(self, code) except -1:
        """With None, Python does everything from now on."""
        self.code = code
        if code is not None:
            self.heap.load(self.supervisor.roots(), code.callbacks, code.exceptions)
        for role in range(len(ROLES)):
            self.methods[role] = <Method><size_t>(code.entries.get(ROLES[role], 0) if code else 0)
        return 0

    cdef inline u64* spare_state(self, int index) noexcept nogil:
        return <u64*>self.spare.data + index * self.width

    cdef inline int run(self, Role role, const u64* state) except -1 nogil:
        """Says whether the machine code has done the call."""
        if self.methods[<int>role] == NULL:
            return False
        self.heap.rt.count = 0
        if not self.heap.run(self.methods[<int>role], state):
            return self.report(role, state)
        self.finished_calls += 1
        return True

    cdef int report(self, Role role, const u64* state) except -1 with gil:
        code = self.supervisor.hear(self.heap, self.heap.rt.reason, self.heap.rt.site,
                                    self.finished_calls)
        if code is self.code:
            return False
        try:
            self.load(code)
        except Unsupported as refusal:
            self.supervisor.give_up(refusal)
            self.load(None)
        return self.run(role, state)

    cdef int redo(self, Role role, const u64* packed) except -1 with gil:
        """Leaves Python's answer where the machine code would."""
        state = self.heap.unpack(packed)
        self.sharing.redos += 1
        if self.code is None or self.methods[<int>role] == NULL:
            self.limits.poll()
            return self.ask_python(role, state)
        with self.supervisor.redoing(self.heap):
            self.ask_python(role, state)
        if self.supervisor.code is None:
            self.load(None)
        return 0

    cdef int ask_python(self, Role role, state) except -1:
        cdef i64 count = 0
        cdef double cost
        function = self.functions[<int>role]
        if role >= IS_GOAL:
            self.heap.rt.result = bool(function(state)) if role == IS_GOAL else ask(function, state)
            return 0
        for step in steps_from(function, state):
            _, after, price = checked_step(step, state)
            cost = cost_of(price, state)
            if cost < INFINITY:
                if count == self.out.room:
                    grow_output(<void*>self, self.heap)
                self.pack(after, self.out.states + count * self.width)
                self.out.costs[count] = cost
                if type(price) is not int and not hasattr(price, "__index__"):
                    self.heap.rt.has_fraction = True
                count += 1
        self.heap.rt.count = count
        return 0

    cdef int is_goal(self, const u64* state) except -1 nogil:
        if self.one_goal:
            return same_state(state, self.spare_state(0), self.width)
        if not self.run(IS_GOAL, state):
            self.redo(IS_GOAL, state)
        return self.heap.rt.result != 0

    cdef double estimate(self, const u64* state) except -1 nogil:
        if not self.informed:
            return 0
        if not self.run(HEURISTIC, state) or isnan(self.heap.rt.result):
            self.redo(HEURISTIC, state)
        return max(self.heap.rt.result, 0.0)

    cdef int expand(self, const u64* state) except -1 nogil:
        return self.collect(SUCCESSORS, state)

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        return self.collect(PREDECESSORS, state)

    cdef inline int collect(self, Role role, const u64* state) except -1 nogil:
        self.expansions += 1
        self.is_last_unchecked = False
        if not self.run(role, state):
            self.redo(role, state)
        elif self.expansions >= self.next_check:
            self.next_check = self.expansions + min(FIRST_GAP + self.expansions, LONGEST_GAP)
            self.check(role, state)
        elif role == SUCCESSORS:
            self.is_last_unchecked = True
            copy_state(self.spare_state(1), state, self.width)
        if self.numbers_states:
            self.state_count = max(self.state_count, <u32>self.heap.rt.groups[STATES].count)
        return self.finish_moves(&self.out, self.heap.rt.count)

    cdef inline int finish_moves(self, Successors* out, int count) except -1 nogil:
        """Checks their costs, or writes their labels. Copies call it too, once a move is known."""
        cdef int index
        if self.equal_costs and count:
            if not self.met_move:
                self.usual_cost, self.met_move = out.costs[0], True
            for index in range(count):
                if out.costs[index] != self.usual_cost:
                    refuse_unequal_costs(self.usual_cost, out.costs[index])
        elif self.needs_moves:
            for index in range(count):
                out.labels[index] = digest(out.costs[index]) | index & POSITION_MASK
        return count

    cdef int check(self, Role role, const u64* packed) except -1 with gil:
        """Compares the successors that the machine code has just found, and more, with Python's."""
        cdef i64 index, count = self.heap.rt.count
        cdef size_t size = self.width * sizeof(u64)
        cdef double cost
        cdef double started = clock_seconds()
        state, expected = self.heap.unpack(packed), []
        found = [((<char*>self.out.states + index * size)[:size], self.out.costs[index])
                 for index in range(count)]
        for step in steps_from(self.functions[<int>role], state):
            _, after, price = checked_step(step, state)
            cost = cost_of(price, state)
            if cost < INFINITY:
                if len(expected) == count or not self.heap.pack(after, self.spare_state(2), True):
                    raise disagreement(role, state)
                expected.append(((<char*>self.spare_state(2))[:size], cost))
        if sorted(found) != sorted(expected):
            raise disagreement(role, state)
        self.check_values(state, packed)
        self.heap.rt.count = count
        # Calls of Python cost more from machine code, and may come to outweigh all that it saves.
        cost = (clock_seconds() - started) * (self.expansions - self.last_check)
        if self.heap.python_seconds > max(cost, LEAST_WASTE):
            self.load(None)
        self.heap.python_seconds, self.last_check = 0, self.expansions
        return 0

    cdef int check_values(self, state, const u64* packed) except -1:
        cdef double value
        for role in (IS_GOAL, HEURISTIC):
            if self.methods[<int>role] != NULL and self.functions[role] is not None:
                if self.heap.run(self.methods[<int>role], packed):
                    value = self.heap.rt.result
                    self.ask_python(role, state)
                    if max(value, 0.0) != self.heap.rt.result:
                        raise disagreement(role, state)
        return 0

    cdef int before_claim(self) except -1:
        if self.is_last_unchecked and self.run(SUCCESSORS, self.spare_state(1)):
            self.check(SUCCESSORS, self.spare_state(1))
        self.is_last_unchecked = False
        return 0

    cdef object move(self, object before, object after, u32 label):
        cdef u32 position = label & POSITION_MASK
        steps = [checked_step(step, before) for step in steps_from(self.functions[0], before)]
        steps = [step for step in steps if step[2] != INFINITY]
        matches = [
            (index != position, cost_of(price, before), index, move)
            for index, (move, state, price) in enumerate(steps)
            if (state is after or state == after)
            and (self.equal_costs or digest(cost_of(price, before)) == label - position)
        ]
        if not matches:
            raise disagreement(SUCCESSORS, before)
        if self.heap.pack(after, self.spare_state(2), True):
            self.check_values(after, self.spare_state(2))
        return min(matches, key=lambda match: (match[1], match[0], match[2]))[3]

    def rehearse(self, state):
        """Tries the machine code on a state. Returns the reason, if it abandons a call."""
        cdef u64* packed = self.spare_state(2)
        self.pack(state, packed)
        for role in range(len(ROLES)):
            self.heap.rt.count = 0
            if self.methods[role] != NULL and not self.heap.run(self.methods[role], packed):
                return self.heap.rt.reason, self.heap.rt.site
        return None

    cdef int pack(self, object state, u64* packed) except -1:
        if not self.heap.pack(state, packed, False):
            raise self.layout.complaint(state)
        if self.numbers_states:
            self.state_count = max(self.state_count, <u32>self.heap.rt.groups[STATES].count)
        return 0

    cdef int pack_known(self, object state, u64* packed) except -1:
        return isinstance(state, Hashable) and self.heap.pack(state, packed, True)

    cdef object unpack(self, const u64* packed):
        return self.heap.unpack(packed)

    cdef object cost_value(self, double cost):
        return exact_cost(cost, not self.heap.rt.has_fraction)

    cdef u64 mark(self) except? 0xFFFFFFFFFFFFFFFF nogil:
        return self.heap.rt.groups[STATES].count + 1

    cdef int rewind(self, u64 mark) except -1 nogil:
        cdef i64 count = max(<i64>mark - 1, self.pinned)
        if count < self.heap.rt.groups[STATES].count:
            self.is_last_unchecked = False
            self.heap.forget_states(count)
        return 0

    cdef int pin(self) except -1 nogil:
        self.pinned = self.heap.rt.groups[STATES].count
        return 0

    def suits_threads(self):
        """Threads gain only if few calls need Python, or add to what they share."""
        if self.code is None or self.numbers_states or (self.equal_costs and not self.met_move):
            return False
        return self.sharing.are_delays_rare(self.finished_calls,
                                            self.heap.rt.additions + self.heap.python_calls)

    def copy(self):
        return JitCopy(self)


cdef int widen_output(Space space, Heap heap, int room) except -1 nogil:
    cdef int index
    if room > MOST_SUCCESSORS:
        stop("memory")
    space.make_room(room)
    for index in range(space.out.room):
        space.out.labels[index] = index
    heap.rt.room, heap.rt.states, heap.rt.costs = space.out.room, space.out.states, space.out.costs
    return 0


cdef int grow_output(void* space, Heap heap) except -1 nogil:
    heap.limits.poll()
    return widen_output(<Space>space, heap, 2 * (<Space>space).out.room)


cdef inline u32 digest(double cost) noexcept nogil:
    cost += 0.0  # which makes -0.0 the same as 0.0
    return <u32>(mix(mix(0, load_word(&cost)), 0) >> 32) & ~<u32>POSITION_MASK


cdef disagreement(Role role, state):
    return InputError(
        f"For the state {quoted(state)}, the compiled {ROLES[<int>role]} differs from Python's. A "
        "compiled method must give the same answer each time; if it does, please report this. "
        "Solve without jit to go on."
    )


include "copies.pxi"
