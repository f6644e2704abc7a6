"""The states within reach of some roots, in breadth-first order, where all moves cost the same.

This is the lean form of breadth-first search that `explore` and `auto` use. The registry is its own
queue, and a state's id tells its layer, so a state needs no cost or depth. States are tested as
they are added, which spares a whole layer.

In a large search, each look-up waits for memory. So successors are held in a batch, whose waits
overlap. The states get the same ids as they would one by one.
"""

cimport cython
from libc.math cimport NAN

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u32, u64
from fewest.search.solver cimport Solver, count_expansion
from fewest.search.space cimport Space, lasting_label
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, add, enter, find, intern, look_up, look_up_hashed, prefetch_slot,
    reserve, state_of
)

cdef enum:
    BATCHES_FROM = 1 << 12  # states; fewer stay in the cache
    SOUGHT_AHEAD = 16


@cython.final
cdef class Batch:
    """One thread's successors that are yet to be looked up."""

    def __init__(self, Space space not None):
        self.space, self.memory = space, Buffer(space.limits.budget)
        self.item_size = sizeof(Held) + space.width * sizeof(u64)


cdef class Layers:
    """It counts its work on a Solver."""

    def __init__(self, Solver solver not None, Space space not None, bint keeps_links):
        self.solver, self.space, self.keeps_links = solver, space, keeps_links
        self.reached = StateRegistry(space.limits, space.width, keeps_links * sizeof(Link), space)
        self.batch, self.found = Batch(space), NO_ID
        self.step = 1 if space.unit_costs else NAN

    cdef int add_root(self, state) except -1:
        cdef Buffer packed = Buffer(self.space.limits.budget)
        cdef bint is_new
        self.space.pack(state, <u64*>packed.zeroed(self.space.width * sizeof(u64)))
        cdef u32 id = intern(self.reached, packed.data, &is_new)
        if self.keeps_links:
            (<Link*>self.reached.records)[id] = Link(parent=NO_ID, label=0)
        self.found = min(self.found, self.first_sought(self.space, id, id + 1))
        return 0

    cdef int grow(self, u32 end) except -1 nogil:
        """Expands one or more of the states from `head` to `end`, and adds their successors."""
        cdef u32 first_new = self.reached.count
        cdef int most = BATCH if self.space.compiled and first_new > BATCHES_FROM else 1
        while True:
            count_expansion(self.solver, self.space.stride)
            hold_successors(self, self.batch, self.head)
            self.head += 1
            if self.step != self.step and self.batch.count:
                self.step = self.space.out.costs[0]
            if (self.batch.count >= most or self.head == end
                    or self.solver.expanded == self.solver.limits.max_expanded):
                break
        self.solver.generated += self.batch.count
        add_batch(self, self.batch, self.reached)
        self.found = self.first_sought(self.space, first_new, self.reached.count)
        return 0

    cdef u32 first_sought(self, Space space, u32 first, u32 end) except? 0 nogil:
        """Any thread may call it, with its own space."""
        cdef u32 id
        if self.seeks_goal:
            for id in range(first, end):
                if space.is_goal(state_of(self.reached, id)):
                    return id
        elif self.opposite is not None:
            for id in range(first, end):
                if id + SOUGHT_AHEAD < end and not self.opposite.direct:
                    prefetch_slot(self.opposite, state_of(self.reached, id + SOUGHT_AHEAD))
                if find(self.opposite, state_of(self.reached, id)) != NO_ID:
                    return id
        return NO_ID

    cdef list path_to(self, u32 id):
        """Each (state, label of the move to it, g), from a root."""
        cdef const Link* links = <Link*>self.reached.records
        cdef double g = 0
        ids, path = [id], []
        while links[id].parent != NO_ID:
            id = links[id].parent
            ids.append(id)
        for id in reversed(ids):
            path.append((self.space.unpack(state_of(self.reached, id)), links[id].label, g))
            g += self.step
        return path


cdef inline int add_batch(Layers layers, Batch batch, StateRegistry reached) except -1 nogil:
    cdef int index
    cdef const Held* held
    cdef const u64* state
    cdef Lookup found
    reserve(reached, batch.count)
    prefetch_matches(reached, batch)
    for index in range(batch.count):
        held = held_at(batch, index)
        state = <const u64*>(held + 1)
        found = look_up(reached, state) if reached.direct else look_up_hashed(reached, state,
                                                                              held.code)
        if found.id == NO_ID:
            if layers.keeps_links:
                (<Link*>reached.records)[reached.count] = Link(
                    parent=held.link.parent, label=lasting_label(batch.space, held.link.label)
                )
            enter(found, add(reached, state))
    empty(batch)
    return 0
