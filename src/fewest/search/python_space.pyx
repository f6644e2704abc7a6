"""Spaces that call Python: a whole Problem, or just a heuristic for a compiled puzzle.

PythonSpace numbers the states as it meets them, and the engine sees only the numbers. A move's
label is its place among the moves of the last expansion or, once it is kept, among all kept moves.
"""

cimport cython
from cpython.long cimport PyLong_AsDouble
from libc.math cimport INFINITY, NAN, isnan

from fewest._system.memory cimport known_limit, stop
from fewest._system.native cimport UINT32_MAX, clock_seconds, i64, resident_memory, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.structures.interning cimport Interner
from fewest.search.solver cimport exact_cost
from fewest.search.space cimport Space

from collections.abc import Hashable

from fewest._system.errors import InputError, quoted
from fewest.search.problem import defines, has_one_goal, is_reversible, start_of

# Seconds between two readings of the process's size. One takes 10 µs, and in this time Python can
# fill only a few megabytes.
cdef double WEIGH_EVERY = 0.0005
# Far from the limit, readings are rarer. Growth is in bytes a second.
cdef double WEIGH_AT_LEAST_EVERY = 0.004, FASTEST_GROWTH = 1e11
cdef enum:
    SUCCESSORS_PER_TICK = 4


cdef inline double as_double(value) except? -1:
    """NaN for what is no number."""
    try:
        return PyLong_AsDouble(value) if type(value) is int else <double>value
    except (TypeError, OverflowError):
        return NAN


cdef double ask(heuristic, state) except -1:
    value = heuristic(state)
    cdef double estimate = as_double(value)
    if isnan(estimate):
        raise InputError(
            f"The heuristic returned {quoted(value)} for {quoted(state)}. It must return a number."
        )
    # Below zero a goal could be taken too early; no cost is, so zero is the better estimate.
    return max(estimate, 0.0)


cdef object steps_from(neighbors, state):
    steps = neighbors(state)
    if steps is None:
        raise InputError(
            f"successors returned None for {quoted(state)}. Yield or return the moves."
        )
    return steps


cdef object checked_step(step, state):
    if not isinstance(step, (tuple, list)) or len(step) != 3:
        raise InputError(
            f"A successor of {quoted(state)} is {quoted(step)}. It must be (move, state, cost)."
        )
    return step


cdef double cost_of(value, state) except -1:
    cdef double cost = as_double(value)
    if not cost >= 0:
        raise InputError(
            f"A move from {quoted(state)} costs {quoted(value)}. A cost must be a number, 0 or "
            "more."
        )
    return cost


def checked_steps(neighbors, state):
    """Yields each (move, state, cost) of a finite cost, as a search would take them."""
    for step in steps_from(neighbors, state):
        if cost_of(checked_step(step, state)[2], state) < INFINITY:
            yield step


cdef int refuse_unequal_costs(double one, double other) except -1 with gil:
    raise InputError(f"Moves cost both {one:g} and {other:g}. Set equal_costs = False.")


@cython.final
cdef class PythonSpace(Space):
    cdef object goal_test, forward, backward, heuristic
    cdef Interner interner
    cdef list states, moves, last_moves
    cdef Py_ssize_t pinned
    cdef double first_cost
    cdef bint met_move, met_fraction, one_goal
    cdef u64 goal_number
    cdef double next_weighing
    cdef i64 first_weight, charged

    def __init__(self, problem, heuristic, Limits limits):
        Space.__init__(self, limits, start_of(problem), 1, 8)
        self.one_goal = has_one_goal(problem)
        self.goal_test, self.forward = problem.is_goal, problem.successors
        self.heuristic = heuristic
        self.reversible = is_reversible(problem)
        if self.reversible:
            self.goal, self.forward_labels = problem.goal, defines(problem, "predecessors")
            self.backward = problem.predecessors if self.forward_labels else problem.successors
        self.equal_costs = bool(problem.equal_costs)
        self.compiled, self.rewinds, self.stride = False, True, 1
        self.users_heuristic = self.labels_expire = True
        self.interner = Interner(limits.budget)
        self.states, self.moves, self.last_moves = self.interner.states, [], []
        self.next_weighing = clock_seconds() + WEIGH_EVERY
        if self.one_goal:
            self.pack(problem.goal, &self.goal_number)
            self.pin()

    cdef int is_goal(self, const u64* state) except -1 nogil:
        if self.one_goal:
            return state[0] == self.goal_number
        with gil:
            return bool(self.goal_test(self.states[state[0]]))

    cdef int expand(self, const u64* state) except -1 nogil:
        with gil:
            return self.collect(self.forward, self.states[state[0]])

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        with gil:
            return self.collect(self.backward, self.states[state[0]])

    cdef double estimate(self, const u64* state) except -1 nogil:
        with gil:
            self.tick()
            return ask(self.heuristic, self.states[state[0]])

    cdef int collect(self, neighbors, state) except -1:
        cdef int count = 0
        cdef u32 seen = 0
        for step in steps_from(neighbors, state):
            move, after, cost = checked_step(step, state)
            if count == self.out.room:
                self.make_room(count + 1)
            self.out.costs[count] = self.checked_cost(cost, state)
            if self.out.costs[count] < INFINITY:
                self.pack(after, &self.out.states[count])
                self.out.labels[count] = count
                if count < len(self.last_moves):
                    self.last_moves[count] = move
                else:
                    self.last_moves.append(move)
                count += 1
            if seen % SUCCESSORS_PER_TICK == 0:
                self.tick()
            seen += 1
        return count

    cdef inline int tick(self) except -1:
        """Python's code may be slow, or its states large, so this comes between any two calls."""
        return self.weigh() if clock_seconds() >= self.next_weighing else 0

    cdef double checked_cost(self, value, state) except -1:
        cdef double cost = cost_of(value, state)
        if cost == INFINITY:
            return cost
        if not self.met_fraction and type(value) is not int:
            self.met_fraction = not hasattr(value, "__index__")
        if not self.met_move:
            self.first_cost, self.met_move = cost, True
        elif self.equal_costs and cost != self.first_cost:
            refuse_unequal_costs(self.first_cost, cost)
        return cost

    cdef int weigh(self) except -1:
        """Charges the process's growth to the search: nothing else knows how large states are."""
        cdef i64 weight = resident_memory()
        if self.first_weight == 0:
            self.first_weight = weight
        # Freed memory is used again without any growth, so count at least this much.
        cdef i64 own_use = self.limits.budget.used - self.charged
        weight = max(weight - self.first_weight - own_use,
                     64 * len(self.states) + 8 * len(self.moves))
        self.limits.budget.charge(weight - self.charged)
        self.charged = weight
        cdef double room = known_limit(self.limits.budget) - self.limits.budget.used
        self.next_weighing = clock_seconds() + min(max(room / FASTEST_GROWTH, WEIGH_EVERY),
                                                   WEIGH_AT_LEAST_EVERY)
        if len(self.moves) > <i64>UINT32_MAX // 2:  # Labels have 32 bits.
            stop("memory")
        return self.limits.poll()

    cdef int pack(self, object state, u64* packed) except -1:
        packed[0] = self.interner.number_of(state)
        self.state_count = max(self.state_count, len(self.states))
        return 0

    cdef int pack_known(self, object state, u64* packed) except -1:
        number = self.interner.find(state) if isinstance(state, Hashable) else None
        packed[0] = number or 0
        return number is not None

    cdef object unpack(self, const u64* packed):
        return self.states[packed[0]]

    cdef object move(self, object before, object after, u32 label):
        return self.moves[label]

    cdef u32 keep_label(self, u32 label) except? 0xFFFFFFFF nogil:
        with gil:
            self.moves.append(self.last_moves[label] if self.last_moves else None)  # or the start's
            return len(self.moves) - 1

    cdef object cost_value(self, double cost):
        return exact_cost(cost, not self.met_fraction)

    cdef u64 mark(self) except? 0xFFFFFFFFFFFFFFFF nogil:
        with gil:
            return <u64>len(self.states) << 32 | <u64>len(self.moves)

    cdef int rewind(self, u64 mark) except -1 nogil:
        with gil:
            del self.moves[<u32>mark:]
            self.interner.forget_from(max(<Py_ssize_t>(mark >> 32), self.pinned))
        return 0

    cdef int pin(self) except -1 nogil:
        with gil:
            self.pinned = len(self.states)
        return 0


@cython.final
cdef class PythonHeuristicSpace(Space):
    """A compiled space, with a Python function for its heuristic."""

    cdef Space inner
    cdef object heuristic

    def __init__(self, Space inner not None, heuristic):
        Space.__init__(self, inner.limits, inner.start, inner.width, 0)
        self.inner, self.heuristic = inner, heuristic
        self.goal, self.reversible = inner.goal, inner.reversible
        self.state_count, self.start_cost = inner.state_count, inner.start_cost
        self.users_heuristic = True
        self.labels_expire = inner.labels_expire
        self.equal_costs, self.whole_costs = inner.equal_costs, inner.whole_costs
        self.compiled, self.stride = False, 1

    cdef int is_goal(self, const u64* state) except -1 nogil:
        return self.inner.is_goal(state)

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef int count = self.inner.expand(state)
        self.out, self.state_count = self.inner.out, self.inner.state_count
        return count

    cdef double estimate(self, const u64* state) except -1 nogil:
        self.limits.poll()  # One expansion may ask a thousand times.
        with gil:
            return ask(self.heuristic, self.inner.unpack(state))

    cdef int pack(self, object state, u64* packed) except -1:
        self.inner.pack(state, packed)
        self.state_count = self.inner.state_count  # It grows if states are numbered as met.
        return 0

    cdef object unpack(self, const u64* packed):
        return self.inner.unpack(packed)

    cdef object move(self, object before, object after, u32 label):
        return self.inner.move(before, after, label)

    cdef u32 keep_label(self, u32 label) except? 0xFFFFFFFF nogil:
        return self.inner.keep_label(label)

    cdef object cost_value(self, double cost):
        return self.inner.cost_value(cost)

    cdef int before_claim(self) except -1:
        return self.inner.before_claim()
