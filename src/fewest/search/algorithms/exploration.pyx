"""The least cost of every state within reach (Dijkstra, 1959).

    frontier = a priority queue of the start, ordered by cost
    while the frontier is not empty:
        state = pop(frontier); its cost is now settled
        for each successor: if this way to it is the cheapest so far, push it

Where costs are equal, that is breadth-first search, and a state's id tells its layer. No parents
are kept: cheapest_paths.pyx finds the edges again.

A cost is finished once all the states that have it are known. A limit keeps only those.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, append, stop
from fewest._system.native cimport i64, u32, u64
from fewest.search.algorithms.rounding cimport same_but_for_rounding
from fewest.search.space cimport Space, Successors
from fewest.search.structures.registry cimport (
    NO_ID, Lookup, StateRegistry, add, enter, find, look_up, prefetch_slot, reserve, state_of
)

from fewest._system.errors import LimitReached

cdef enum:
    BATCH = 512  # successors whose cache misses overlap
    AHEAD = 24

cdef struct Layer:
    double cost
    u32 end  # the id after its last state

cdef struct Entry:
    double cost
    u32 id
    u32 depth


def explorer_for(Space space, double max_cost):
    cdef Explorer explorer = BreadthFirstExplorer() if space.equal_costs else DijkstraExplorer()
    explorer.space, explorer.limits, explorer.max_cost = space, space.limits, max_cost
    explorer.scratch, space.needs_moves = Buffer(space.limits.budget), False
    explorer.reached = StateRegistry(space.limits, space.width,
                                     0 if space.equal_costs else sizeof(double), space)
    return explorer


cdef class Explorer:
    def run(self):
        """The limit that hid some state, or None."""
        cdef u64* start
        try:
            start = <u64*>self.scratch.zeroed(self.space.width * sizeof(u64))
            self.space.pack(self.space.start, start)
            reserve(self.reached, 1)
            enter(look_up(self.reached, start), 0)
            add(self.reached, start)
            if self.space.compiled:
                with nogil:
                    self.search()
            else:
                self.search()
        except LimitReached as reached:
            return reached.limit
        finally:
            self.limits.lift()
        self.space.before_claim()
        return None

    cdef int search(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef u32 id_at(self, u32 position) noexcept nogil:
        return position

    cdef double cost_of(self, u32 id) noexcept nogil:
        return INFINITY

    cdef u32 id_of(self, object state) except? 0xFFFFFFFF:
        """NO_ID unless its cost is finished."""
        cdef u64* packed = <u64*>self.scratch.zeroed(self.space.width * sizeof(u64))
        if self.size == 0 or not self.space.pack_known(state, packed):
            return NO_ID
        self.reached.mend_index()
        cdef u32 id = find(self.reached, packed)
        return id if id != NO_ID and self.cost_of(id) < INFINITY else NO_ID

    cdef u32 first_costing_over(self, double cost) noexcept nogil:
        cdef u32 low = 0, high = self.size, middle
        while low < high:
            middle = low + (high - low) // 2
            if self.cost_of(self.id_at(middle)) <= cost:
                low = middle + 1
            else:
                high = middle
        return low

    def cost(self, state):
        cdef u32 id = self.id_of(state)
        return None if id == NO_ID else self.space.cost_value(self.cost_of(id))

    def states(self, u32 start, u32 end):
        return [
            self.space.unpack(state_of(self.reached, self.id_at(position)))
            for position in range(start, min(end, self.size))
        ]

    def counts(self):
        cdef u32 start = 0, end
        counts = {}
        while start < self.size:
            cost = self.cost_of(self.id_at(start))
            end = self.first_costing_over(cost)
            counts[self.space.cost_value(cost)], start = end - start, end
        return counts

    def first_words_at(self, double cost):
        """Of the packed states with this whole cost."""
        return [
            state_of(self.reached, self.id_at(position))[0]
            for position in range(self.first_costing_over(cost - 1), self.first_costing_over(cost))
        ]


cdef inline int expand(Explorer explorer, u32 id) except -1 nogil:
    if explorer.expanded == explorer.limits.max_expanded:
        stop("expanded")
    explorer.until_poll -= 1
    if explorer.until_poll < 0:
        explorer.until_poll = explorer.space.stride - 1
        explorer.limits.poll()
    explorer.expanded += 1
    return explorer.space.expand(state_of(explorer.reached, id))


cdef inline bint is_over_max_cost(Explorer explorer, double cost, i64 moves) noexcept nogil:
    return cost > explorer.max_cost and not same_but_for_rounding(cost, explorer.max_cost, moves)


@cython.final
cdef class BreadthFirstExplorer(Explorer):
    cdef Buffer layers, batch
    cdef double step  # what a move costs

    def __cinit__(self):
        self.step = 1

    cdef int search(self) except -1 nogil:
        cdef u32 start = 0, end
        cdef double cost = self.space.start_cost
        with gil:
            self.layers, self.batch = Buffer(self.limits.budget), Buffer(self.limits.budget)
        if is_over_max_cost(self, cost, 0):
            stop("cost")
        while start < self.reached.count:
            end = self.reached.count
            (<Layer*>append(self.layers, sizeof(Layer)))[0] = Layer(cost=cost, end=end)
            self.size = end if self.step > 0 else 0
            self.expand_layer(start, end, cost)
            start, cost, self.most_moves = end, cost + self.step, self.most_moves + 1
        self.size = self.reached.count
        return 0

    cdef int expand_layer(self, u32 start, u32 end, double cost) except -1 nogil:
        cdef const Successors* out = &self.space.out
        cdef size_t state_size = self.space.width * sizeof(u64)
        cdef int index, count
        cdef u64* waiting
        cdef u32 id
        for id in range(start, end):
            count = expand(self, id)
            if id == 0 and count:
                self.step = out.costs[0]
                self.size = end if self.step > 0 else 0
            waiting = <u64*>append(self.batch, count * state_size)
            for index in range(count * self.space.width):
                waiting[index] = out.states[index]
            if self.batch.size >= BATCH * state_size or id + 1 == end or not self.space.compiled:
                self.add_batch()
                if self.reached.count > end:
                    if self.most_moves == self.limits.max_depth:
                        stop("depth")
                    if is_over_max_cost(self, cost + self.step, self.most_moves):
                        stop("cost")
        return 0

    cdef inline int add_batch(self) except -1 nogil:
        cdef int index, width = self.space.width, count = self.batch.size // (width * sizeof(u64))
        cdef const u64* states = <const u64*>self.batch.data
        cdef Lookup found
        reserve(self.reached, count)
        for index in range(min(AHEAD, count)):
            prefetch_slot(self.reached, states + index * width)
        for index in range(count):
            if index + AHEAD < count:
                prefetch_slot(self.reached, states + (index + AHEAD) * width)
            found = look_up(self.reached, states + index * width)
            if found.id == NO_ID:
                enter(found, add(self.reached, states + index * width))
        self.batch.size = 0
        return 0

    cdef double cost_of(self, u32 id) noexcept nogil:
        if id >= self.size:
            return INFINITY
        cdef const Layer* layers = <const Layer*>self.layers.data
        cdef size_t low = 0, high = self.layers.size // sizeof(Layer) - 1, middle
        while low < high:
            middle = (low + high) // 2
            if layers[middle].end <= id:
                low = middle + 1
            else:
                high = middle
        return layers[low].cost


@cython.final
cdef class DijkstraExplorer(Explorer):
    """A state's record is its cost. Those that differ only by rounding get one and the same."""

    cdef Buffer heap, order  # of Entries, and of the ids as they were settled
    cdef double finished_cost

    cdef int search(self) except -1 nogil:
        cdef Entry entry = Entry(cost=self.space.start_cost, id=0, depth=0)
        cdef double level = entry.cost
        with gil:
            self.heap, self.order = Buffer(self.limits.budget), Buffer(self.limits.budget)
        self.costs()[0] = level
        push(self.heap, entry)
        while self.heap.size:
            entry = pop(self.heap)
            if entry.cost != self.costs()[entry.id]:
                continue  # It is stale.
            self.most_moves = max(self.most_moves, entry.depth)
            if not same_but_for_rounding(entry.cost, level, self.most_moves):
                self.finish(level)
                level = entry.cost
            if is_over_max_cost(self, level, self.most_moves):
                stop("cost")
            self.costs()[entry.id] = level
            (<u32*>append(self.order, sizeof(u32)))[0] = entry.id
            self.relax_successors(entry, level)
        self.finish(level)
        self.heap.release()
        return 0

    cdef inline int relax_successors(self, Entry parent, double level) except -1 nogil:
        cdef const Successors* out = &self.space.out
        cdef int index, count = expand(self, parent.id), width = self.space.width
        cdef Lookup found
        cdef double cost
        reserve(self.reached, count)
        for index in range(count):
            prefetch_slot(self.reached, out.states + index * width)
        for index in range(count):
            found = look_up(self.reached, out.states + index * width)
            cost = level + out.costs[index]
            if found.id == NO_ID:
                found.id = add(self.reached, out.states + index * width)
                enter(found, found.id)
            elif self.costs()[found.id] <= cost:
                continue
            self.costs()[found.id] = cost
            push(self.heap, Entry(cost=cost, id=found.id, depth=parent.depth + 1))
        return 0

    cdef inline double* costs(self) noexcept nogil:
        return <double*>self.reached.records

    cdef inline void finish(self, double level) noexcept nogil:
        self.size, self.finished_cost = self.order.size // sizeof(u32), level

    cdef u32 id_at(self, u32 position) noexcept nogil:
        return (<u32*>self.order.data)[position]

    cdef double cost_of(self, u32 id) noexcept nogil:
        return self.costs()[id] if self.costs()[id] <= self.finished_cost else INFINITY


cdef inline int push(Buffer memory, Entry entry) except -1 nogil:
    cdef size_t hole = memory.size // sizeof(Entry)
    append(memory, sizeof(Entry))
    sift_up(<Entry*>memory.data, hole, entry)
    return 0


cdef inline void sift_up(Entry* heap, size_t hole, Entry entry) noexcept nogil:
    while hole > 0 and entry.cost < heap[(hole - 1) // 2].cost:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole] = entry


cdef inline Entry pop(Buffer memory) noexcept nogil:
    """The hole sinks to a leaf first, which takes no branch that is hard to predict."""
    memory.size -= sizeof(Entry)
    cdef Entry* heap = <Entry*>memory.data
    cdef Entry first = heap[0]
    cdef size_t size = memory.size // sizeof(Entry), hole = 0, child = 1
    while child < size:
        child += (child + 1 < size) & (heap[child + 1].cost < heap[child].cost)
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    sift_up(heap, hole, heap[size])
    return first
