"""A Sweep over all the elements of a group, which are numbered by their ranks in a chain.

The last levels of the chain are a small subgroup, and a block is one of its cosets. If a move takes
the first element of a block to h·s, with s in the subgroup, then it takes the element at u to
h·(s·u). So the rows are the subgroup's multiplication table.
"""

cimport cython
from libc.string cimport memchr, memcpy

from fewest._system.memory cimport Buffer
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, u8, u16
from fewest.permutations.chain cimport MOST_ITEMS, StabilizerChain, apply_rank, sift
from fewest.permutations.sweep cimport DEEPEST, Neighbor, Sweep

cdef enum:
    LARGEST_SUBGROUP = 1024
    STATES_PER_PRODUCT = 8  # at least, so that the table of products is the smaller part

DEEPEST_LAYER = DEEPEST


@cython.final
cdef class GroupSweep(Sweep):
    cdef StabilizerChain chain
    cdef bytes move_bytes
    cdef const u8* permutations
    cdef int split  # the first level of the subgroup

    def __init__(self, StabilizerChain chain not None, moves, Monitor monitor):
        cdef i64 order = chain.order(), size = 1, larger
        cdef u8 left[MOST_ITEMS]
        cdef u8 product[MOST_ITEMS]
        cdef int row, place, index, levels = chain.levels
        self.chain, self.move_bytes, self.split = chain, b"".join(moves), levels
        self.permutations = self.move_bytes
        while self.split:
            larger = size * chain.orbit_sizes[self.split - 1]
            if larger > LARGEST_SUBGROUP or STATES_PER_PRODUCT * larger * larger > order:
                break
            size, self.split = larger, self.split - 1
        Sweep.__init__(self, order // size, size, len(moves), monitor)
        self.rows = Buffer(monitor.budget)
        cdef u16* rows = <u16*>self.rows.resize(size * size * sizeof(u16))
        cdef Buffer memory = Buffer(monitor.budget)
        cdef u8* images = <u8*>memory.resize(size * levels)
        for place in range(size):
            memcpy(images + place * levels, chain.base, levels)
            apply_rank(chain, place, self.split, levels, images + place * levels, levels)
        for row in range(size):
            self.write_element(row, left)
            for place in range(size):
                for index in range(self.split, levels):
                    product[index] = left[images[place * levels + index]]
                rows[row * size + place] = sift(chain, product, self.split, levels)
        self.add_root(0)

    cdef inline void write_element(self, i64 rank, u8* element) noexcept nogil:
        cdef int index
        for index in range(self.chain.size):
            element[index] = index
        apply_rank(self.chain, rank, 0, self.chain.levels, element, self.chain.size)

    cdef void find_neighbors(self, i64 block, Neighbor* neighbors) noexcept nogil:
        cdef u8 images[MOST_ITEMS]
        cdef u8 moved[MOST_ITEMS]
        cdef const u8* permutation = self.permutations
        cdef int move, index, levels = self.chain.levels
        memcpy(images, self.chain.base, levels)
        apply_rank(self.chain, block, 0, self.split, images, levels)
        for move in range(self.moves):
            for index in range(levels):
                moved[index] = permutation[images[index]]
            permutation += self.chain.size
            neighbors[move].block = sift(self.chain, moved, 0, self.split)
            neighbors[move].places = (
                <u16*>self.rows.data + sift(self.chain, moved, self.split, levels) * self.block_size
            )

    def depth_of(self, bytes images):
        """Of the element with these images of the base points, or -1."""
        cdef u8 remainder[MOST_ITEMS]
        memcpy(remainder, <const u8*>images, self.chain.levels)
        cdef i64 rank = sift(self.chain, remainder, 0, self.chain.levels)
        return -1 if rank < 0 else <u8>self.depths.data[rank] - 1

    def states_at(self, int depth, i64 rank, i64 skipped, i64 count, tuple root):
        """From this rank on, skips some states of a depth, and returns the next ones and the rank
        after them. There must be so many. Each is the root, rearranged."""
        cdef const char* depths = self.depths.data
        cdef u8 element[MOST_ITEMS]
        cdef list states = [], items = list(root)
        cdef i64 number
        cdef int index
        for number in range(skipped + count):
            rank = <const char*>memchr(depths + rank, depth + 1, self.depths.size - rank) - depths
            if number >= skipped:
                self.write_element(rank, element)
                for index in range(self.chain.size):
                    items[element[index]] = root[index]
                states.append(tuple(items))
            rank += 1
        return states, rank
