"""How large a pass of IDA* would be with each of many partitions (after Knuth, 1975; Chen, 1992).

    layer = [the root, with a weight of 1]
    while the layer is not empty:
        for each partition: add up the weights of the nodes that it would not prune
        layer = about `width` of the children that the chosen partitions do not prune, at random
        divide each one's weight by its chance of being kept

The estimates are unbiased whatever the chances. They are steadiest when a child's chance goes with
the size of its subtree, which its slack foretells.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport mix, u8, u16, u32, u64
from fewest.search.solver cimport Solver
from fewest.tiles.grid cimport WALL, Grid
from fewest.tiles.optimal.move_pruning cimport followed_by, pruned_after
from fewest.tiles.patterns.database cimport Database, Entry, Partition, Pattern, falls_at, moved
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS, cohort_of, place_of

cdef double GROWTH = 5  # of a subtree, with each unit of slack

cdef struct Node:  # followed by an Entry for each pattern
    double weight
    u32 history
    u16 blank
    u16 tiles[MAX_PATTERN_CELLS]

cdef struct Child:
    const Node* parent
    double importance
    int direction


@cython.final
cdef class Sampler:
    """For a board's tree. `pruning` is move_pruning.pyx's table."""

    cdef Solver solver
    cdef Grid grid
    cdef Database database
    cdef Buffer pruning, root, layer, next_layer, children, totals
    cdef size_t node_size
    cdef int bound, g
    cdef u64 random

    def __init__(self, Solver solver, Grid grid, tiles, Database database, Buffer pruning):
        self.solver, self.grid, self.database, self.pruning = solver, grid, database, pruning
        budget = solver.limits.budget
        self.root, self.layer, self.next_layer = Buffer(budget), Buffer(budget), Buffer(budget)
        self.children, self.totals = Buffer(budget), Buffer(budget)
        self.node_size = sizeof(Node) + database.pattern_count * sizeof(Entry)
        cdef Node* root = <Node*>self.root.zeroed(self.node_size)
        root.weight, root.blank = 1, tiles.index(grid.blank_home)
        for cell in range(grid.cells):
            root.tiles[cell] = tiles[cell]
        for number in range(database.pattern_count):
            entries_of(root)[number] = database.entry_of(root.tiles, number, NULL)

    def sizes(self, const u16[::1] chosen, int bound, int width):
        """For each partition, the nodes of a pass that prunes by it and by the chosen ones."""
        cdef int count = self.database.partition_count
        cdef double* totals = <double*>self.totals.zeroed(count * sizeof(double))
        memcpy(self.layer.resize(self.node_size), self.root.data, self.node_size)
        self.bound, self.g = bound, 0
        while self.layer.size:
            with nogil:
                self.solver.limits.poll()
                self.tally(totals)
                self.keep_some(self.list_children(&chosen[0], chosen.shape[0]) / width)
            self.layer, self.next_layer, self.g = self.next_layer, self.layer, self.g + 1
        return [totals[number] for number in range(count)]

    cdef void tally(self, double* totals) noexcept nogil:
        cdef const Node* node
        cdef size_t place
        cdef int number
        for place in range(self.layer.size // self.node_size):
            node = <Node*>(self.layer.data + place * self.node_size)
            for number in range(self.database.partition_count):
                totals[number] += node.weight * (self.g + self.h(node, number) <= self.bound)

    cdef double list_children(self, const u16* chosen, int count) except -1 nogil:
        """Gives the sum of their importance."""
        cdef const Node* parent
        cdef size_t place
        cdef int direction, cell, number, slack
        cdef u32 pruned
        cdef double importance, total = 0
        self.children.size = 0
        for place in range(self.layer.size // self.node_size):
            parent = <Node*>(self.layer.data + place * self.node_size)
            pruned = pruned_after(<const u8*>self.pruning.data, parent.history, self.g)
            for direction in range(4):
                cell = self.grid.beside[parent.blank][direction]
                if cell == WALL or pruned >> direction & 1:
                    continue
                slack = self.bound
                for number in range(count):
                    slack = min(slack, self.slack_after(parent, direction, chosen[number]))
                if slack >= 0:
                    importance = parent.weight * GROWTH ** (slack // 2)
                    total += importance
                    (<Child*>append(self.children, sizeof(Child)))[0] = Child(
                        parent=parent, importance=importance, direction=direction
                    )
        return total

    cdef int keep_some(self, double step) except -1 nogil:
        """One child for each `step` of importance, as by the teeth of a comb."""
        cdef const Child* child
        cdef size_t place
        cdef double chance
        self.random = mix(mix(self.random, 1), 0)
        cdef double passed = (self.random >> 32) / 2.0 ** 32
        self.next_layer.size = 0
        for place in range(self.children.size // sizeof(Child)):
            child = <Child*>self.children.data + place
            chance = min(child.importance / step, 1)
            passed += chance
            if passed >= 1:
                passed -= 1
                self.make_move(child.parent, child.direction).weight /= chance
        return 0

    cdef Node* make_move(self, const Node* parent, int direction) except NULL nogil:
        cdef Node* node = <Node*>append(self.next_layer, self.node_size)
        cdef int number, cell = self.grid.beside[parent.blank][direction], tile = parent.tiles[cell]
        cdef const Pattern* pattern
        memcpy(node, parent, self.node_size)
        node.history = followed_by(parent.history, self.g, direction)
        node.blank, node.tiles[parent.blank] = cell, tile
        for number in range(self.database.pattern_count):
            pattern = &self.database.patterns[number]
            if pattern.homes >> pattern.symmetry[tile] & 1:
                entries_of(node)[number] = self.entry_after(parent, direction, number)
        return node

    cdef inline int h(self, const Node* node, int number) noexcept nogil:
        cdef int part, total = 0
        for part in range(self.database.parts):
            total += entries_of(node)[self.database.partitions[number].patterns[part]].value
        return total

    cdef inline int slack_after(self, const Node* node, int direction, int number) noexcept nogil:
        cdef const Partition* partition = &self.database.partitions[number]
        cdef int tile = node.tiles[self.grid.beside[node.blank][direction]]
        cdef int pattern = partition.patterns[partition.part_with[tile]]
        cdef int change = (self.entry_after(node, direction, pattern).value
                           - entries_of(node)[pattern].value)
        return self.bound - (self.g + 1 + self.h(node, number) + change)

    cdef inline Entry entry_after(self, const Node* node, int direction, int number) noexcept nogil:
        cdef const Pattern* pattern = &self.database.patterns[number]
        cdef int move = 4 * node.blank + direction
        cdef int tile = node.tiles[self.grid.beside[node.blank][direction]]
        cdef Entry entry = moved(pattern, entries_of(node)[number], tile, move)
        cdef u32 cohort = cohort_of(&pattern.index, entry.occupied, pattern.slides[move].source)
        cdef u64 place = place_of(&pattern.index, cohort, entry.rank)
        entry.value += 1 - 2 * falls_at(pattern.table, place, entry.value)
        return entry


cdef inline Entry* entries_of(const Node* node) noexcept nogil:
    return <Entry*>(node + 1)
