"""Depth-first search, in one pass (dfs), or in passes under a rising bound on the depth (ids) or
on g + h (idastar).

Two stacks stand in for recursion: the path to the current state, and the successors that wait.

A table keeps the best way known to each state, from pass to pass, and a worse way is dropped.
Without it, a graph full of cycles is walked along every path, and "no solution" is never proved.
For ids and idastar the table has a ceiling, so that they keep their small memory; states that do
not fit are only checked against the current path.
"""

cimport cython
from libc.math cimport INFINITY, ceil

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport NONE, i64, u32, u64
from fewest.search.algorithm cimport Algorithm, note_frontier, prove
from fewest.search.space cimport Successors, copy_state, same_state
from fewest.search.table cimport Node, Place, Table, add, enter, locate, reserve

cdef enum Bound:
    UNBOUNDED
    ON_DEPTH
    ON_COST

cdef enum:
    REMEMBERED = 1 << 18  # holds the 8-puzzle, and still fits in the processor's cache

cdef struct Way:  # how a state was reached
    double g
    u32 depth

cdef struct Step:  # on both stacks, each followed by its state
    Way way
    u32 label
    u32 node  # in the table, or NONE
    u64 mark  # of the space, just before this step was expanded

cdef Step ROOT = Step(way=Way(g=0, depth=0), label=0, node=NONE, mark=0)


@cython.final
cdef class DepthFirst(Algorithm):
    cdef Bound kind
    cdef double bound, next_bound
    cdef u32 pass_number
    cdef Table reached  # Node.link is the last pass that pushed it; Node.parent, if it still waits
    cdef i64 ceiling, waiting
    cdef Buffer pending, path
    cdef size_t step_size

    cdef int begin(self) except -1:
        self.kind = {"dfs": UNBOUNDED, "ids": ON_DEPTH, "idastar": ON_COST}[self.name]
        self.exact = self.admissible if self.kind == ON_COST else (
            self.kind == ON_DEPTH and self.space.equal_costs
        )
        self.reached = Table(self.limits, self.width, self.space)
        self.ceiling = NONE
        if self.kind != UNBOUNDED:
            self.ceiling = max(<u32>REMEMBERED, self.space.state_count)
            if self.limits.meter.allowed >= 0:
                # Generous for a compiled state, and enough for a small Python one.
                self.ceiling = min(self.ceiling, self.limits.meter.allowed // (
                    1024 if self.space.calls_python else 128 + 16 * self.width
                ))
        self.pending, self.path = Buffer(self.limits.meter), Buffer(self.limits.meter)
        self.step_size = sizeof(Step) + self.width * sizeof(u64)
        self.push(self.path, self.current, ROOT)
        self.next_bound = self.space.estimate(self.current) if self.informed else 0
        self.pruned = self.next_bound == INFINITY
        return 0

    cdef int start_pass(self) except -1 nogil:
        if self.next_bound == INFINITY:
            return self.exhausted()
        self.bound, self.next_bound = self.next_bound, INFINITY
        if self.kind == ON_COST:
            if self.space.whole_costs:
                self.bound = max(ceil(self.bound - 1e-9), 0.0)
            if self.exact:
                prove(self, self.bound)
        self.pass_number += 1
        copy_state(self.current, state_in(self.step_at(0)), self.width)
        self.back_up_to(0)
        self.offer(self.current, ROOT)
        note_frontier(self, 1)
        return False

    cdef int take(self) except -1 nogil:
        if self.pending.size == 0:
            return self.start_pass()
        self.pending.size -= self.step_size
        cdef Step* step = <Step*>(self.pending.data + self.pending.size)
        cdef Way way = step.way
        if step.node != NONE:
            if not self.is_as_good(way, way_of(&self.reached.nodes[step.node])):
                return False  # stale
            self.reached.nodes[step.node].parent = False
        self.waiting -= 1
        self.back_up_to(way.depth)
        self.push(self.path, state_in(step), step[0])
        copy_state(self.current, state_in(step), self.width)
        self.current_g, self.current_depth = way.g, way.depth

        if self.kind == ON_DEPTH and self.exact:
            prove(self, way.g)
        if self.space.is_goal(self.current):
            with gil:
                return self.found(self.current_path(), way.g)
        if way.depth == self.limits.max_depth:
            self.cut(way.g + self.space.estimate(self.current)
                     if self.informed and self.admissible else way.g)
            return False
        if self.kind == ON_DEPTH and way.depth == self.bound:
            self.next_bound = self.bound + 1
            return False
        return True

    cdef int expand(self) except -1 nogil:
        self.step_at(self.current_depth).mark = self.space.mark()
        cdef int index, count = self.space.expand(self.current)
        cdef Successors out = self.space.out
        cdef Step child = ROOT
        child.way.depth = self.current_depth + 1
        self.generated += count
        for index in reversed(range(count)):  # so that the first is taken first
            child.way.g, child.label = self.current_g + out.costs[index], out.labels[index]
            self.offer(out.states + index * self.width, child)
        note_frontier(self, self.waiting)
        return 0

    cdef inline int offer(self, const u64* state, Step step) except -1 nogil:
        """Pushes a step, unless it repeats a state or lies beyond the bound."""
        cdef Place place = Place(slot=NULL, tag=0, node=NONE)
        cdef Node* known = NULL
        cdef bint recorded = False
        if not self.tree_search:
            reserve(self.reached, 1)
            place = locate(self.reached, state)
            if place.node == NONE:
                recorded = self.reached.count < self.ceiling
            else:
                known = &self.reached.nodes[place.node]
                recorded = self.is_as_good(step.way, way_of(known))
                # The best way is walked once in each pass.
                if self.is_as_good(way_of(known), step.way) and (
                    not recorded or known.link == self.pass_number
                ):
                    return 0
            if not recorded and self.is_on_path(state):
                return 0
        if self.kind == ON_COST and not self.is_within_bound(state, step.way.g):
            return 0
        if recorded:
            step.node = self.record(place, state, step.way)
        self.waiting += 1
        return self.push(self.pending, state, step)

    cdef inline u32 record(self, Place place, const u64* state, Way way) except? NONE nogil:
        cdef Node node = Node(g=way.g, parent=True, label=0, depth=way.depth, link=self.pass_number)
        if place.node == NONE:
            place.node = add(self.reached, state, node)
            enter(place, place.node)
            self.space.pin()
        else:
            self.waiting -= self.reached.nodes[place.node].parent
            self.reached.nodes[place.node] = node
        return place.node

    cdef inline bint is_as_good(self, Way one, Way other) noexcept nogil:
        """Depth counts only where it is bounded or limited, and cost only where it is bounded."""
        if self.kind == ON_COST and one.g > other.g:
            return False
        return one.depth <= other.depth or not (self.kind == ON_DEPTH or self.limits.depth_limited)

    cdef inline int is_within_bound(self, const u64* state, double g) except -1 nogil:
        cdef double total = g + (self.space.estimate(state) if self.informed else 0)
        if total <= self.bound or (self.space.whole_costs and total <= self.bound + 1e-9):
            return True
        self.pruned |= total == INFINITY
        self.next_bound = min(self.next_bound, total)
        return False

    cdef inline bint is_on_path(self, const u64* state) noexcept nogil:
        cdef size_t end = self.path.size
        while end > 0:
            end -= self.step_size
            if same_state(state_in(<Step*>(self.path.data + end)), state, self.width):
                return True
        return False

    cdef inline int back_up_to(self, u32 depth) except -1 nogil:
        """Shortens the path to this many steps."""
        if self.path.size > depth * self.step_size:
            if self.step_at(depth).mark:
                self.space.rewind(self.step_at(depth).mark)
            self.path.size = depth * self.step_size
        return 0

    cdef inline int push(self, Buffer stack, const u64* state, Step step) except -1 nogil:
        cdef Step* top = <Step*>append(stack, self.step_size)
        top[0] = step
        copy_state(state_in(top), state, self.width)
        return 0

    cdef inline Step* step_at(self, u32 depth) noexcept nogil:
        return <Step*>(self.path.data + depth * self.step_size)

    cdef list current_path(self):
        return [
            (self.space.unpack(state_in(self.step_at(depth))), self.step_at(depth).label)
            for depth in range(self.current_depth + 1)
        ]


cdef inline u64* state_in(Step* step) noexcept nogil:
    return <u64*>(step + 1)


cdef inline Way way_of(const Node* node) noexcept nogil:
    return Way(g=node.g, depth=node.depth)
