"""Depth-first search.

    frontier = a stack of the start
    while the frontier is not empty:
        node = pop(frontier)
        if node is a goal: return its path
        push each successor that has not been reached

A second stack holds the path to the current state. Iterative deepening and IDA* run this same
search in passes. Their transposition table is small, so that they keep to little memory; a state
that does not fit in it is only checked against the current path.
"""

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm, note_frontier, note_skip, set_current
from fewest.search.space cimport NO_MARK, Successors, copy_state, same_state
from fewest.search.structures.registry cimport NO_ID, Lookup, add, enter, look_up, reserve
from fewest.search.structures.transpositions cimport (
    Route, Transposition, TranspositionTable, entry_of, is_as_good
)

cdef struct Step:  # on both stacks, each followed by its state
    Route route
    u32 label
    u32 id    # in the table, or NO_ID
    u64 mark  # of the space, just before this step was expanded

cdef Step ROOT = Step(route=Route(g=0, depth=0), label=0, id=NO_ID, mark=NO_MARK)


cdef class DepthFirst(Algorithm):
    cdef int begin(self) except -1:
        return self.set_up(
            TranspositionTable(self.space, small=False, bounds_cost=False, bounds_depth=False)
        )

    cdef int set_up(self, TranspositionTable table) except -1:
        self.table, self.step_size = table, sizeof(Step) + self.width * sizeof(u64)
        self.frontier, self.current_path = Buffer(self.limits.budget), Buffer(self.limits.budget)
        return push(self, self.current_path, self.current, ROOT)

    cdef int start_pass(self) except -1 nogil:
        return self.pass_number == 0

    cdef int is_within_bound(self, const u64* state, double g) except -1 nogil:
        return True

    cdef int pop(self) except -1 nogil:
        cdef Step* step
        while True:
            if self.frontier.size == 0:
                if not self.start_pass():
                    return False
                push_start(self)
            else:
                self.frontier.size -= self.step_size
                step = <Step*>(self.frontier.data + self.frontier.size)
                if not is_stale(self, step):
                    break
            note_skip(self)
        if step.id != NO_ID:
            entry_of(self.table, step.id).is_waiting = False
        self.frontier_size -= 1
        backtrack_to(self, step.route.depth)
        push(self, self.current_path, state_in(step), step[0])
        set_current(self, state_in(step), step.route.g, step.route.depth)
        return True

    cdef int expand(self) except -1 nogil:
        step_at(self, self.current_depth).mark = self.space.mark()
        cdef int index, count = self.space.expand(self.current)
        cdef Successors out = self.space.out
        cdef Step child = ROOT
        child.route.depth = self.current_depth + 1
        self.generated += count
        for index in reversed(range(count)):  # so that the first is popped first
            child.route.g, child.label = self.current_g + out.costs[index], out.labels[index]
            relax(self, out.states + index * self.width, child)
        note_frontier(self, self.frontier_size)
        return 0

    cdef list path(self):
        cdef Step* step
        path = []
        for depth in range(self.current_depth + 1):
            step = step_at(self, depth)
            path.append((self.space.unpack(state_in(step)), step.label, step.route.g))
        return path


cdef int push_start(DepthFirst search) except -1 nogil:
    search.pass_number += 1
    copy_state(search.current, state_in(step_at(search, 0)), search.width)
    backtrack_to(search, 0)
    relax(search, search.current, ROOT)
    note_frontier(search, 1)
    return 0


cdef inline int relax(DepthFirst search, const u64* state, Step step) except -1 nogil:
    """Pushes a step, unless it repeats a state or lies beyond the bound."""
    cdef Lookup found = Lookup(slot=NULL, tag=0, id=NO_ID)
    cdef const Transposition* known
    cdef bint recorded = False
    if not search.tree_search:
        reserve(search.table.states, 1)
        found = look_up(search.table.states, state)
        if found.id == NO_ID:
            recorded = search.table.states.count < search.table.capacity
        else:
            known = entry_of(search.table, found.id)
            recorded = is_as_good(search.table, step.route, known.best)
            # The best route is walked once in each pass.
            if is_as_good(search.table, known.best, step.route) and (
                not recorded or known.last_pass == search.pass_number
            ):
                return 0
        if not recorded and is_on_path(search, state):
            return 0
    if not search.is_within_bound(state, step.route.g):
        return 0
    if recorded:
        step.id = record(search, found, state, step.route)
    search.frontier_size += 1
    return push(search, search.frontier, state, step)


cdef inline u32 record(DepthFirst search, Lookup found, const u64* state,
                       Route route) except? NO_ID nogil:
    if found.id == NO_ID:
        found.id = add(search.table.states, state)
        enter(found, found.id)
        search.space.pin()
    elif entry_of(search.table, found.id).is_waiting:
        search.frontier_size -= 1  # That step is now stale.
    entry_of(search.table, found.id)[0] = Transposition(best=route, last_pass=search.pass_number,
                                                        is_waiting=True)
    return found.id


cdef inline bint is_stale(DepthFirst search, const Step* step) noexcept nogil:
    """A better route to its state was found while it waited."""
    return step.id != NO_ID and not is_as_good(search.table, step.route,
                                               entry_of(search.table, step.id).best)


cdef inline bint is_on_path(DepthFirst search, const u64* state) noexcept nogil:
    cdef size_t end = search.current_path.size
    while end > 0:
        end -= search.step_size
        if same_state(state_in(<Step*>(search.current_path.data + end)), state, search.width):
            return True
    return False


cdef inline int backtrack_to(DepthFirst search, u32 depth) except -1 nogil:
    """Shortens the path to this many steps."""
    if search.current_path.size > depth * search.step_size:
        if step_at(search, depth).mark != NO_MARK:
            search.space.rewind(step_at(search, depth).mark)
        search.current_path.size = depth * search.step_size
    return 0


cdef inline int push(DepthFirst search, Buffer stack, const u64* state, Step step) except -1 nogil:
    cdef Step* top = <Step*>append(stack, search.step_size)
    top[0] = step
    copy_state(state_in(top), state, search.width)
    return 0


cdef inline Step* step_at(DepthFirst search, u32 depth) noexcept nogil:
    return <Step*>(search.current_path.data + depth * search.step_size)


cdef inline u64* state_in(Step* step) noexcept nogil:
    return <u64*>(step + 1)
