"""Depth-first search.

    frontier = a stack of the start
    while the frontier is not empty:
        node = pop(frontier)
        if node is a goal: return its path
        push each successor that has not been reached

A second stack holds the path to the current state. Iterative deepening and IDA* run this same
search in passes. Their transposition table is small, so that they keep to little memory; a state
that is not in it is only checked against the current path.
"""

from libc.string cimport memchr

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport u8, u32, u64
from fewest.search.algorithms.algorithm cimport Algorithm, note_frontier, note_skip, set_current
from fewest.search.space cimport NO_MARK, Successors, copy_state, lasting_label, same_state
from fewest.search.structures.registry cimport NO_ID, Lookup, add, enter, look_up, reserve
from fewest.search.structures.transpositions cimport (
    Route, Transposition, TranspositionTable, entry_of, is_as_good
)


cdef class DepthFirst(Algorithm):
    cdef int begin(self) except -1:
        return self.set_up(
            TranspositionTable(self.space, small=False, bounds_cost=False, bounds_depth=False)
        )

    cdef int set_up(self, TranspositionTable table) except -1:
        self.table, self.step_size = table, sizeof(Step) + self.width * sizeof(u64)
        self.frontier, self.current_path = Buffer(self.limits.budget), Buffer(self.limits.budget)
        self.path_tags = Buffer(self.limits.budget)
        return push(self, self.current_path, self.current, 0, 0, 0, NO_ID, UNKNOWN)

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
        write_step(<Step*>append(self.current_path, self.step_size), state_in(step), self.width,
                   step.route.g, step.route.depth, step.label, step.id, step.f, step.skipped_table)
        (<u8*>append(self.path_tags, 1))[0] = tag_of(state_in(step), self.width)
        set_current(self, state_in(step), step.route.g, step.route.depth)
        return True

    cdef int expand(self) except -1 nogil:
        step_at(self, self.current_depth).mark = self.space.mark()
        cdef int index, count = self.space.expand(self.current)
        cdef Successors out = self.space.out
        self.generated += count
        for index in reversed(range(count)):  # so that the first is popped first
            relax(self, out.states + index * self.width, self.current_g + out.costs[index],
                  self.current_depth + 1, out.labels[index], UNKNOWN)
        note_frontier(self, self.frontier_size)
        return 0

    cdef list path(self):
        cdef Step* step
        path = []
        for depth in range(self.current_depth + 1):
            step = step_at(self, depth)
            path.append((self.space.unpack(state_in(step)), step.label, step.route.g))
        return path

    cdef list waiting(self, Py_ssize_t count):
        cdef size_t end = self.frontier.size
        cdef Step* step
        found = []
        while end and len(found) < count:
            end -= self.step_size
            step = <Step*>(self.frontier.data + end)
            if not is_stale(self, step):
                found.append(self.entry(state_in(step), step.route.g))
        return found


cdef int push_start(DepthFirst search) except -1 nogil:
    search.pass_number += 1
    copy_state(search.current, state_in(step_at(search, 0)), search.width)
    backtrack_to(search, 0)
    relax(search, search.current, 0, 0, 0, UNKNOWN)
    note_frontier(search, 1)
    return 0


cdef int relax(DepthFirst search, const u64* state, double g, u32 depth, u32 label,
               double f) except -1 nogil:
    """Pushes a step, unless it repeats a state or lies beyond the bound. Says whether it did.
    An f that is given is within the bound."""
    cdef Route route = Route(g=g, depth=depth)
    cdef u32 id = NO_ID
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
            recorded = is_as_good(search.table, route, known.best)
            # The best route is walked once in each pass.
            if is_as_good(search.table, known.best, route) and (
                not recorded or known.last_pass == search.pass_number
            ):
                return False
        if not recorded and is_on_path(search, state):
            return False
    if f == UNKNOWN and not search.is_within_bound(state, g):
        return False
    if recorded:
        id = record(search, found, state, route)
    search.frontier_size += 1
    push(search, search.frontier, state, g, depth, lasting_label(search.space, label), id, f)
    return True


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
    cdef const char* tags = search.path_tags.data
    cdef const char* end = tags + search.path_tags.size
    cdef const char* found = tags
    cdef u8 tag = tag_of(state, search.width)
    while found < end and (found := <const char*>memchr(found, tag, end - found)) != NULL:
        if same_state(state_in(step_at(search, found - tags)), state, search.width):
            return True
        found += 1
    return False


cdef int backtrack_to(DepthFirst search, u32 depth) except -1 nogil:
    """Shortens the path to this many steps."""
    if search.space.rewinds and search.current_path.size > depth * search.step_size:
        if step_at(search, depth).mark != NO_MARK:
            search.space.rewind(step_at(search, depth).mark)
    search.current_path.size, search.path_tags.size = depth * search.step_size, depth
    return 0
