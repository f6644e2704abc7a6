"""The least cost of every state within reach (Dijkstra, 1959).

    frontier = a priority queue of the starts, ordered by cost
    while the frontier is not empty:
        pop all the states of the least cost, which is now settled
        for each of their successors: if this way to it is the cheapest so far, push it

Where costs are equal, that is breadth-first search. No parents are kept: cheapest_paths.pyx finds
the edges again.

A cost is finished once all the states that have it are known. A limit keeps only those.
"""

cimport cython

from fewest._system.memory cimport Buffer, append, stop
from fewest._system.native cimport i64, u32, u64
from fewest._system.rounding cimport same_but_for_rounding
from fewest.search.exploring.cost_table cimport CostTable
from fewest.search.solver cimport Solver, add_counts, allowed_expansions, count_expansion
from fewest.search.space cimport Space, Successors, copy_state
from fewest.search.structures.binary_heap cimport Entry, peek, pop, push
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, add, enter, find, look_up, prefetch_slot, reserve, state_of
)
from fewest.search.structures.team cimport Team
from fewest.search.structures.threaded_layers cimport ThreadedLayers

from functools import partial

from fewest._system.errors import LimitReached

cdef enum:
    MOST_SHARED = 1 << 16  # parents at a time
    LEAST_SHARED = 4       # times the usual work, since one thread still does half of it
    LOOK_AHEAD = 8


def explorer_for(Space space, double max_cost):
    return (BreadthFirstExplorer if space.equal_costs else DijkstraExplorer)(space, max_cost)


cdef class Explorer(Solver):
    cdef readonly CostTable table
    cdef Space space
    cdef Team team
    cdef double max_cost

    def __init__(self, Space space not None, double max_cost):
        Solver.__init__(self, space.limits, "explore")
        self.space, self.max_cost, self.team = space, max_cost, Team(space)
        self.table, space.needs_moves = CostTable(space), False

    def explore(self, starts=None):
        """Fills the table. Returns the limit that hid some state, or None."""
        cdef double first_cost = self.space.start_cost if starts is None else 0
        self.limits.reporter = self.status_report
        try:
            self.begin([self.space.start] if starts is None else starts, first_cost)
            self.table.roots = list(range(self.table.reached.count))
            if self.space.compiled:
                with nogil:
                    self.search(first_cost)
            else:
                self.search(first_cost)
        except LimitReached as reached:
            return reached.limit
        finally:
            self.team.disband()
            self.limits.lift()
        self.space.before_claim()
        return None

    def status_report(self):
        return "exploring", {"expanded": self.expanded, "depth": self.table.most_moves,
                             "states": self.table.reached.count}

    cdef int begin(self, starts, double cost) except -1:
        raise NotImplementedError

    cdef int search(self, double cost) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int check_cost(self, double cost) except -1 nogil:
        if cost > self.max_cost and not same_but_for_rounding(cost, self.max_cost,
                                                              self.table.most_moves):
            stop("cost")
        return 0


@cython.final
cdef class BreadthFirstExplorer(Explorer):
    cdef ThreadedLayers layers

    def explore(self, starts=None):
        try:
            return Explorer.explore(self, starts)
        finally:
            self.layers = None  # It refers back to the explorer.

    cdef int begin(self, starts, double cost) except -1:
        self.layers = ThreadedLayers(self, self.space, False)
        self.layers.join(self.team)
        self.table.reached = self.layers.reached
        for start in starts:
            self.layers.add_root(start)
        return 0

    cdef int search(self, double cost) except -1 nogil:
        cdef u32 end
        self.check_cost(cost)
        while self.layers.head < self.layers.reached.count:
            end = self.layers.reached.count
            self.finish_layer(cost, end)
            while self.layers.head < end:
                self.layers.grow(end)
                self.finish_layer(cost, end)
                if self.layers.reached.count > end:
                    if self.table.most_moves == self.limits.max_depth:
                        stop("depth")
                    self.check_cost(cost + self.layers.step)
            if self.layers.head < self.layers.reached.count:
                cost += self.layers.step
                self.table.most_moves += 1
        return self.table.add_level(cost, self.layers.reached.count)

    cdef inline int finish_layer(self, double cost, u32 end) except -1 nogil:
        """Until a move is known to cost something, the next layer may have the same cost."""
        return self.table.add_level(cost, end) if self.layers.step > 0 else 0


@cython.final
cdef class DijkstraExplorer(Explorer):
    """Costs that differ only by rounding become one and the same."""

    cdef StateRegistry reached
    cdef Buffer heap
    cdef Buffer parents  # the Entries that were settled last

    cdef int begin(self, starts, double cost) except -1:
        cdef Buffer packed = Buffer(self.limits.budget)
        self.reached = StateRegistry(self.limits, self.space.width, sizeof(double), self.space)
        self.table.reached, self.table.order = self.reached, Buffer(self.limits.budget)
        self.heap, self.parents = Buffer(self.limits.budget), Buffer(self.limits.budget)
        self.reached.team = self.team
        for start in starts:
            self.space.pack(start, <u64*>packed.zeroed(self.space.width * sizeof(u64)))
            reserve(self.reached, 1)
            self.relax(<u64*>packed.data, cost, 0)
        return 0

    cdef int search(self, double level) except -1 nogil:
        cdef i64 done, count
        self.check_cost(level)
        while self.drop_stale():
            self.table.most_moves = max(self.table.most_moves, peek(self.heap).depth)
            if not same_but_for_rounding(peek(self.heap).cost, level, self.table.most_moves):
                self.table.add_level(level, self.table.order.size // sizeof(u32))
                level = peek(self.heap).cost
                self.check_cost(level)
            done, count = 0, self.settle(level)
            while done < count and self.team.is_due((count - done) // LEAST_SHARED, self.expanded):
                with gil:
                    done += self.expand_together(done, count, level)
            for done in range(done, count):
                self.expand(self.parent_at(done), level)
        self.heap.release()
        return self.table.add_level(level, self.table.order.size // sizeof(u32))

    cdef inline double* costs(self) noexcept nogil:
        return <double*>self.reached.records

    cdef inline const Entry* parent_at(self, i64 index) noexcept nogil:
        return <Entry*>self.parents.data + index

    cdef inline bint drop_stale(self) noexcept nogil:
        """Returns whether the heap has an entry left."""
        while self.heap.size and peek(self.heap).cost != self.costs()[peek(self.heap).id]:
            pop(self.heap)
        return self.heap.size > 0

    cdef inline i64 settle(self, double level) except -1 nogil:
        """Moves the states of the least cost from the heap to `parents`, and counts them."""
        cdef double cost = peek(self.heap).cost
        cdef Entry entry
        self.parents.size = 0
        while self.heap.size and peek(self.heap).cost == cost:
            entry = pop(self.heap)
            if entry.cost == self.costs()[entry.id]:
                self.costs()[entry.id] = level
                self.table.most_moves = max(self.table.most_moves, entry.depth)
                (<u32*>append(self.table.order, sizeof(u32)))[0] = entry.id
                (<Entry*>append(self.parents, sizeof(Entry)))[0] = entry
        return self.parents.size // sizeof(Entry)

    cdef inline int expand(self, const Entry* parent, double level) except -1 nogil:
        cdef const Successors* out = &self.space.out
        count_expansion(self, self.space.stride)
        cdef int index, count = self.space.expand(state_of(self.reached, parent.id))
        reserve(self.reached, count)
        for index in range(count):
            prefetch_slot(self.reached, out.states + index * self.space.width)
        for index in range(count):
            self.relax(out.states + index * self.space.width, level + out.costs[index],
                       parent.depth + 1)
        return 0

    cdef inline int relax(self, const u64* state, double cost, u32 depth) except -1 nogil:
        cdef Lookup found = look_up(self.reached, state)
        if found.id == NO_ID:
            found.id = add(self.reached, state)
            enter(found, found.id)
        elif self.costs()[found.id] <= cost:
            return 0
        self.costs()[found.id] = cost
        return push(self.heap, Entry(cost=cost, id=found.id, depth=depth))

    cdef i64 expand_together(self, i64 first, i64 end, double level) except -1:
        """Threads find the successors that are cheaper than known, and this one relaxes them in
        order. Returns the number of parents that were expanded."""
        cdef Buffer cheaper
        count, spaces = allowed_expansions(self, min(end - first, MOST_SHARED)), self.team.spaces()
        bounds = [first + count * part // len(spaces) for part in range(len(spaces) + 1)]
        lists = [Buffer(self.limits.budget) for _ in spaces]
        self.team.run([partial(self.list_cheaper, level, *part)
                       for part in zip(spaces, bounds, bounds[1:], lists)])
        add_counts(self, count, 0)
        for cheaper in lists:
            with nogil:
                self.relax_all(cheaper)
        return count

    def list_cheaper(self, double level, Space space, i64 first, i64 end, Buffer cheaper):
        """Each item of the list is an Entry, followed by its state."""
        cdef const Successors* out = &space.out
        cdef const u64* state
        cdef Entry* entry
        cdef int index, count, width = space.width
        cdef i64 parent
        cdef u32 id
        with nogil:
            for parent in range(first, end):
                self.limits.poll()
                count = space.expand(state_of(self.reached, self.parent_at(parent).id))
                for index in range(count):
                    prefetch_slot(self.reached, out.states + index * width)
                for index in range(count):
                    state = out.states + index * width
                    id = find(self.reached, state)
                    if id == NO_ID or level + out.costs[index] < self.costs()[id]:
                        entry = <Entry*>append(cheaper, sizeof(Entry) + width * sizeof(u64))
                        entry.cost = level + out.costs[index]
                        entry.depth = self.parent_at(parent).depth + 1
                        copy_state(<u64*>(entry + 1), state, width)

    cdef int relax_all(self, Buffer cheaper) except -1 nogil:
        cdef size_t size = sizeof(Entry) + self.space.width * sizeof(u64)
        cdef size_t index, count = cheaper.size // size
        cdef const Entry* entry
        for index in range(count):
            reserve(self.reached, 1)
            entry = <Entry*>(cheaper.data + min(index + LOOK_AHEAD, count - 1) * size)
            prefetch_slot(self.reached, <u64*>(entry + 1))
            entry = <Entry*>(cheaper.data + index * size)
            self.relax(<u64*>(entry + 1), entry.cost, entry.depth)
        return 0
