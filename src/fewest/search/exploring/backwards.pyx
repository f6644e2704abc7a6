"""The least cost from each state of a complete exploration to its nearest goal.

    expand each state again, and list its moves by the state that they lead to
    explore those reversed moves, from all the goals

The reversed graph is a Space whose states are the ids of the first exploration. Where every move
can be undone, the space itself serves, and no moves need listing.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport prefetch, u32, u64
from fewest.search.exploring.cost_table cimport CostTable, Level, id_at
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space, Successors
from fewest.search.structures.registry cimport NO_ID, find, prefetch_slot, state_of

from fewest._system.errors import InputError, OutOfMemory, quoted
from fewest.search.exploring.explorers import explorer_for

cdef enum:
    LOOK_AHEAD = 8


def costs_to_goal(CostTable forward, bint is_reversible):
    cdef Space space = forward.space
    cdef CostTable table = CostTable(space)
    cdef u32 id
    forward.limits.lift()
    forward.reached.mend_index()
    goals = []
    for id in range(forward.size):
        if id % 256 == 0:
            forward.limits.poll()
        if space.is_goal(state_of(forward.reached, id)):
            goals.append(space.unpack(state_of(forward.reached, id)) if is_reversible else id)
    if not goals:
        return table
    explorer = explorer_for(space if is_reversible else ReversedMoves(forward), INFINITY)
    if explorer.explore(goals) is not None:
        raise OutOfMemory("memory")
    return explorer.table if is_reversible else with_real_states(explorer.table, forward, table)


cdef CostTable with_real_states(CostTable numbered, CostTable forward, CostTable table):
    cdef const Level* levels = <Level*>numbered.levels.data
    cdef size_t index
    for index in range(numbered.size):
        table.add_state(
            state_of(forward.reached, state_of(numbered.reached, id_at(numbered, index))[0])
        )
    for index in range(numbered.levels.size // sizeof(Level)):
        table.add_level(levels[index].cost, levels[index].end)
    table.most_moves, table.has_fractions = numbered.most_moves, forward.has_fractions
    return table


@cython.final
cdef class ReversedMoves(Space):
    """The moves into a state are those from `firsts[id]` to `firsts[id + 1]`."""

    cdef Buffer firsts, sources
    cdef Buffer costs  # for each move; where they are all equal, there is only one

    def __init__(self, CostTable forward):
        Space.__init__(self, Limits(), None, 1, 16)
        self.state_count, self.equal_costs = forward.size, forward.space.equal_costs
        self.firsts, self.sources = Buffer(self.limits.budget), Buffer(self.limits.budget)
        self.costs = Buffer(self.limits.budget)
        cdef Buffer targets = Buffer(self.limits.budget), degrees = Buffer(self.limits.budget)
        if forward.space.compiled:
            with nogil:
                self.list_moves(forward, targets, degrees)
        else:
            self.list_moves(forward, targets, degrees)
        self.sort_by_target(targets, degrees)

    cdef int list_moves(self, CostTable forward, Buffer targets, Buffer degrees) except -1 nogil:
        cdef const Successors* out = &forward.space.out
        cdef int index, count, width = forward.space.width
        cdef u32* found
        cdef u32 id
        for id in range(forward.size):
            if id % forward.space.stride == 0:
                self.limits.poll()
            count = forward.space.expand(state_of(forward.reached, id))
            (<u32*>append(degrees, sizeof(u32)))[0] = count
            found = <u32*>append(targets, count * sizeof(u32))
            for index in range(0 if forward.reached.direct else count):
                prefetch_slot(forward.reached, out.states + index * width)
            for index in range(count):
                found[index] = find(forward.reached, out.states + index * width)
                if found[index] == NO_ID:
                    refuse_new_state(forward.space, out.states + index * width)
                if not (self.equal_costs and self.costs.size):
                    (<double*>append(self.costs, sizeof(double)))[0] = out.costs[index]
        return 0

    cdef int sort_by_target(self, Buffer target_memory, Buffer degrees) except -1:
        """A counting sort."""
        cdef const u32* targets = <u32*>target_memory.data
        cdef size_t move, place, moves = target_memory.size // sizeof(u32)
        cdef size_t* ends = <size_t*>self.firsts.zeroed((self.state_count + 2) * sizeof(size_t)) + 1
        cdef u32* sources = <u32*>self.sources.resize(moves * sizeof(u32))
        cdef Buffer unsorted = self.costs
        cdef u32 id
        if not self.equal_costs:
            self.costs = Buffer(self.limits.budget)
            self.costs.resize(unsorted.size)
        for move in range(moves):
            ends[targets[move] + 1] += 1
        for id in range(self.state_count):
            ends[id + 1] += ends[id]
        move = 0
        for id in range(self.state_count):
            for _ in range((<u32*>degrees.data)[id]):
                prefetch(ends + targets[min(move + LOOK_AHEAD, moves - 1)])
                place = ends[targets[move]]
                ends[targets[move]], sources[place] = place + 1, id
                if not self.equal_costs:
                    (<double*>self.costs.data)[place] = (<double*>unsorted.data)[move]
                move += 1
        return 0

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef const size_t* first = <size_t*>self.firsts.data + state[0]
        cdef int index, count = first[1] - first[0]
        self.make_room(count)
        for index in range(count):
            self.out.states[index] = (<u32*>self.sources.data)[first[0] + index]
            self.out.costs[index] = (<double*>self.costs.data)[
                0 if self.equal_costs else first[0] + index
            ]
        return count

    cdef int pack(self, object state, u64* packed) except -1:
        packed[0] = state
        return 0


cdef int refuse_new_state(Space space, const u64* state) except -1 with gil:
    raise InputError(
        f"The problem now leads to {quoted(space.unpack(state))}, which it did not when it was "
        "explored. Its successors must be the same each time. Explore it again."
    )
