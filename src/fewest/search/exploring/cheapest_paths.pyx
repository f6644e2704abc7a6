"""All cheapest paths to some targets, as a graph, after an exploration.

    an edge is tight if cost(from) + its cost == cost(to)
    from the targets' cost back to the starts': keep each state with a tight edge to a kept one
    ways(each start) = 1; in topological order, ways(to) += ways(from) for each kept edge

Edges of no cost join states of one cost in any order, so each cost is swept until nothing changes.
If the kept edges have no topological order, they have a cycle of no cost.
"""

cimport cython
from libc.math cimport INFINITY
from libc.string cimport memset

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport i64, u32
from fewest._system.rounding cimport same_but_for_rounding
from fewest.search.exploring.cost_table cimport CostTable, id_at
from fewest.search.space cimport Successors
from fewest.search.structures.registry cimport NO_ID, find, state_of

cdef enum:
    MOST_CHECKED = 2048

cdef struct Edge:
    u32 source
    u32 target


@cython.final
cdef class PathGraph:
    """Its nodes are the kept states. The targets come first."""

    cdef readonly u32 size
    cdef readonly list starts
    cdef u32 targets
    cdef CostTable table
    cdef Buffer ids                      # each node's, in the table
    cdef Buffer edges, row_bounds, rows  # Edges between ids; then, between nodes, in sparse rows
    cdef u32* node_of                    # by id, while it is built; NO_ID unless kept

    def __init__(self, CostTable table, target, bint to_goals):
        cdef MemoryBudget budget = MemoryBudget()
        cdef Buffer nodes = Buffer(budget)
        self.table, self.ids, self.edges = table, Buffer(budget), Buffer(budget)
        self.row_bounds, self.rows = Buffer(budget), Buffer(budget)
        table.limits.lift()
        table.reached.mend_index()
        self.node_of = <u32*>nodes.resize(table.reached.count * sizeof(u32))
        memset(self.node_of, 0xFF, nodes.size)  # Each byte of NO_ID is 0xFF.
        cdef double cost = self.keep_goals() if to_goals else self.keep_state(target)
        self.targets, self.starts = self.size, []
        if self.size:
            self.sweep_back_from(cost)
            nodes_of_starts = [self.node_of[<u32>id] for id in table.roots]
            self.starts = [node for node in nodes_of_starts if node != NO_ID]
            self.make_rows()
            self.let_space_check()

    cdef int let_space_check(self) except -1:
        """A compiled Problem compares its last expansion with Python's, before a claim."""
        cdef u32 node
        for node in range(0, self.size, 1 + self.size // MOST_CHECKED):
            self.table.space.expand(state_of(self.table.reached, (<u32*>self.ids.data)[node]))
            self.table.space.before_claim()
        return 0

    cdef double keep_state(self, state) except -1:
        cdef u32 id = self.table.id_of(state)
        if id == NO_ID:
            return INFINITY
        self.keep(id)
        return self.table.cost_of(id)

    cdef double keep_goals(self) except -1:
        cdef double cost = INFINITY
        cdef u32 position, id
        for position in range(self.table.size):
            id = id_at(self.table, position)
            if self.size and self.table.cost_of(id) > cost:
                break
            if position % 256 == 0:
                self.table.limits.poll()
            if self.table.space.is_goal(state_of(self.table.reached, id)):
                self.keep(id)
                cost = self.table.cost_of(id)
        return cost

    cdef inline int keep(self, u32 id) except -1:
        (<u32*>append(self.ids, sizeof(u32)))[0] = id
        self.node_of[id] = self.size
        self.size += 1
        return 0

    cdef int sweep_back_from(self, double level) except -1:
        cdef size_t level_start = 0
        cdef i64 position
        cdef u32 id
        for position in reversed(range(<i64>self.table.first_costing_over(level))):
            id = id_at(self.table, position)
            if position % 256 == 0:
                self.table.limits.poll()
            if self.table.cost_of(id) != level:
                level, level_start = self.table.cost_of(id), self.settle_edges(level_start)
            self.add_tight_edges(id, level)
        self.settle_edges(level_start)
        return 0

    cdef int add_tight_edges(self, u32 id, double cost) except -1:
        cdef const Successors* out = &self.table.space.out
        cdef int index
        cdef u32 after
        cdef double later
        for index in range(self.table.space.expand(state_of(self.table.reached, id))):
            after = find(self.table.reached, out.states + index * self.table.space.width)
            if after == NO_ID:
                continue
            later = self.table.cost_of(after)
            if later != cost and self.node_of[after] == NO_ID:
                continue
            if later >= cost and same_but_for_rounding(cost + out.costs[index], later,
                                                       self.table.most_moves):
                (<Edge*>append(self.edges, sizeof(Edge)))[0] = Edge(source=id, target=after)
        return 0

    cdef size_t settle_edges(self, size_t first) except? 0:
        """Keeps the sources of the edges from `first` on that lead to kept states, and only those
        edges. Gives the number of all edges."""
        cdef Edge* edges = <Edge*>self.edges.data
        cdef size_t index, kept = first, count = self.edges.size // sizeof(Edge)
        cdef u32 before = NO_ID
        while before != self.size:
            before = self.size
            self.table.limits.poll()
            for index in range(first, count):
                if self.node_of[edges[index].target] != NO_ID == self.node_of[edges[index].source]:
                    self.keep(edges[index].source)
        for index in range(first, count):
            edges[kept] = edges[index]
            kept += self.node_of[edges[index].target] != NO_ID
        self.edges.size = kept * sizeof(Edge)
        return kept

    cdef int make_rows(self) except -1:
        """Two moves between the same states are one edge, since a path is a list of states."""
        cdef const Edge* edges = <const Edge*>self.edges.data
        cdef size_t index, count = self.edges.size // sizeof(Edge)
        cdef Buffer last_source = Buffer(self.ids.budget)
        cdef u32* last = <u32*>last_source.zeroed(self.size * sizeof(u32))
        cdef size_t* bounds = <size_t*>self.row_bounds.zeroed(2 * self.size * sizeof(size_t))
        cdef u32 source, target
        for index in range(count):  # The edges of a source lie together.
            source, target = self.node_of[edges[index].source], self.node_of[edges[index].target]
            if index == 0 or edges[index].source != edges[index - 1].source:
                bounds[2 * source] = self.rows.size // sizeof(u32)
            if last[target] != source + 1:
                last[target] = source + 1
                (<u32*>append(self.rows, sizeof(u32)))[0] = target
            bounds[2 * source + 1] = self.rows.size // sizeof(u32)
        self.edges.release()
        return 0

    def states(self):
        return [self.state(node) for node in range(self.size)]

    def count(self):
        """None if there is no end of paths."""
        cdef Buffer memory = Buffer(self.ids.budget)
        cdef u32* entering = <u32*>memory.zeroed(self.size * sizeof(u32))
        cdef size_t index
        cdef u32 node, after, done = 0
        for index in range(self.rows.size // sizeof(u32)):
            entering[(<u32*>self.rows.data)[index]] += 1
        ready = [node for node in self.starts if entering[node] == 0]
        ways, total = dict.fromkeys(self.starts, 1), 0
        while ready:
            node, done = ready.pop(), done + 1
            own = ways.pop(node)
            total += own if node < self.targets else 0
            for after in self.onward(node):
                ways[after] = ways.get(after, 0) + own
                entering[after] -= 1
                if entering[after] == 0:
                    ready.append(after)
        return total if done == self.size else None

    def state(self, u32 node):
        id = (<u32*>self.ids.data)[node]
        return self.table.space.unpack(state_of(self.table.reached, id))

    def is_target(self, u32 node):
        return node < self.targets

    def onward(self, u32 node):
        cdef const size_t* bounds = <size_t*>self.row_bounds.data + 2 * <size_t>node
        return [(<u32*>self.rows.data)[index] for index in range(bounds[0], bounds[1])]
