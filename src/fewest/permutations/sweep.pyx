"""Breadth-first search over numbered states, in one byte for each.

The numbers fall into blocks, such that a move takes a whole block to one other block, and
rearranges its places by a row of a small table. So an edge costs a load and a store, near the last
ones.

    for each block that the last layer has touched:
        list its places that are in the frontier
        for each move: give the next depth to those of their neighbors that have none

Threads may meet in a block, but they then store the same values.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, load_word, lowest_bit, prefetch, u8, u16, u64

from functools import partial

from fewest._system.threads import thread_map

cdef enum:
    LARGEST_BLOCK = 4096
    LOOK_AHEAD = 3
    EDGES_PER_TASK = 1 << 23  # if the frontier were all the states


cdef class Sweep:
    def __init__(self, i64 blocks, int block_size, int moves, Monitor monitor not None):
        self.blocks, self.block_size, self.moves, self.monitor = blocks, block_size, moves, monitor
        self.depths, self.touched = Buffer(monitor.budget), Buffer(monitor.budget)
        self.depths.zeroed(blocks * block_size + sizeof(u64))
        self.touched.zeroed(2 * blocks)  # by the layers of even and of odd depth

    cdef void add_root(self, i64 index) noexcept nogil:
        self.depths.data[index] = self.touched.data[index // self.block_size] = 1

    cdef void find_neighbors(self, i64 block, Neighbor* neighbors) noexcept nogil:
        pass

    def count(self):
        """The number of states in the frontier."""
        return self.visit_all(0)

    def grow(self):
        """Expands the frontier, and returns its size. It must not be deeper than DEEPEST - 1."""
        count = self.visit_all(self.moves)
        memset(self.touched.data + self.depth % 2 * self.blocks, 0, self.blocks)
        self.depth += 1
        return count

    def visit_all(self, int moves):
        step = 1 + EDGES_PER_TASK // (self.block_size * (moves + 1))
        tasks = range(0, self.blocks, step)
        threads = min(self.monitor.threads(), len(tasks) // 4)
        return sum(thread_map(partial(self.visit, moves, step), tasks, self.monitor, threads))

    def visit(self, int moves, i64 step, i64 first):
        cdef Buffer memory = Buffer(self.monitor.budget)
        cdef Neighbor* neighbors = <Neighbor*>memory.resize(moves * sizeof(Neighbor))
        cdef const char* is_touched = self.touched.data + self.depth % 2 * self.blocks
        cdef char* touches = self.touched.data + (self.depth + 1) % 2 * self.blocks
        cdef u8* depths = <u8*>self.depths.data
        cdef u16 places[LARGEST_BLOCK + 8]
        cdef i64 block, total = 0
        cdef int move, count, size = self.block_size
        with nogil:
            self.monitor.poll()
            for block in range(first, min(first + step, self.blocks)):
                if not is_touched[block]:
                    continue
                count = list_places(depths + block * size, size, self.depth + 1, places)
                total += count
                if count and moves:
                    self.find_neighbors(block, neighbors)
                    for move in range(min(LOOK_AHEAD, moves)):
                        prefetch_block(depths, size, neighbors + move, places, count)
                    for move in range(moves):
                        if move + LOOK_AHEAD < moves:
                            prefetch_block(depths, size, neighbors + move + LOOK_AHEAD, places,
                                           count)
                        touches[neighbors[move].block] = True
                        spread(depths + neighbors[move].block * size, neighbors[move].places,
                               places, count, self.depth + 2)
        return total


cdef inline int list_places(const u8* block, int size, u8 value, u16* places) noexcept nogil:
    """Lists the bytes that have this value. It looks at eight at a time."""
    cdef u64 ones = 0x0101010101010101ULL, low = 0x7F * ones, word, equal
    cdef int start, count = 0
    for start in range(0, size, 8):
        word = load_word(block + start) ^ value * ones
        equal = ~((word & low) + low | word | low)
        while equal:
            places[count] = start + lowest_bit(equal) // 8
            count += 1
            equal &= equal - 1
    while count and places[count - 1] >= size:
        count -= 1
    return count


cdef inline void prefetch_block(const u8* depths, int size, const Neighbor* neighbor,
                                const u16* places, int count) noexcept nogil:
    cdef const u8* block = depths + neighbor.block * size
    cdef int index
    if 64 * count < size:
        for index in range(count):
            prefetch(block + neighbor.places[places[index]])
    else:
        for index in range(0, size + 63, 64):
            prefetch(block + min(index, size - 1))


cdef inline void spread(u8* block, const u16* row, const u16* places, int count,
                        u8 value) noexcept nogil:
    """A move takes no two places to one, so a group of loads need not wait for the stores."""
    cdef int index, start = 0
    cdef u8* targets[4]
    cdef u8 old[4]
    while start + 4 <= count:
        for index in range(4):
            targets[index] = block + row[places[start + index]]
            old[index] = targets[index][0]
        for index in range(4):
            targets[index][0] = old[index] | value & -(old[index] == 0)
        start += 4
    for index in range(start, count):
        targets[0] = block + row[places[index]]
        targets[0][0] |= value & -(targets[0][0] == 0)


@cython.final
cdef class PatternSweep(Sweep):
    """Backwards from the goal, over the positions of a few pieces. A state's number has a digit for
    each piece, which is its place in its orbit. The last digits are the place in the block."""

    cdef bytes digit_bytes
    cdef const u8* digits  # [piece][digit][move]: the digit before that move
    cdef int radixes[64]
    cdef int starts[64]
    cdef int pieces, block_pieces

    def __init__(self, orbits, homes, moves, Monitor monitor):
        """`moves` are backwards. `homes` has the positions in which each piece is solved."""
        cdef i64 blocks = 1
        cdef int size = 1, move, place, piece
        self.pieces = self.block_pieces = len(orbits)
        by_orbit = {
            orbit: bytes([orbit.index(each[position]) for position in orbit for each in moves])
            for orbit in set(orbits)
        }
        self.digit_bytes = b"".join([by_orbit[orbit] for orbit in orbits])
        self.digits = self.digit_bytes
        for piece in range(self.pieces):
            self.radixes[piece] = len(orbits[piece])
            self.starts[piece] = sum(map(len, orbits[:piece])) * len(moves)
        for piece in reversed(range(self.pieces)):
            if blocks == 1 and size * self.radixes[piece] <= LARGEST_BLOCK:
                size, self.block_pieces = size * self.radixes[piece], piece
            else:
                blocks *= self.radixes[piece]
        Sweep.__init__(self, blocks, size, len(moves), monitor)
        self.rows = Buffer(monitor.budget)
        cdef u16* rows = <u16*>self.rows.resize(self.moves * size * sizeof(u16))
        cdef Buffer memory = Buffer(monitor.budget)
        cdef Neighbor* moved = <Neighbor*>memory.resize(self.moves * sizeof(Neighbor))
        for place in range(size):
            self.move_digits(place, self.block_pieces, self.pieces, moved)
            for move in range(self.moves):
                rows[move * size + place] = moved[move].block
        self.add_goals(orbits, homes, 0, b"")

    cdef int add_goals(self, orbits, homes, i64 index, bytes taken) except -1:
        cdef Py_ssize_t piece = len(taken)
        if piece == self.pieces:
            self.add_root(index)
            return 0
        self.monitor.poll()
        cdef bytes orbit = orbits[piece]
        for home in <bytes>homes[piece]:
            if home not in taken:
                self.add_goals(orbits, homes, index * len(orbit) + orbit.index(home),
                               taken + bytes([home]))
        return 0

    cdef inline void move_digits(self, i64 number, int first, int end,
                                 Neighbor* moved) noexcept nogil:
        cdef const u8* digits
        cdef i64 weight = 1
        cdef int piece, move
        for move in range(self.moves):
            moved[move].block = 0
        for piece in reversed(range(first, end)):
            digits = (self.digits + self.starts[piece]
                      + number % self.radixes[piece] * self.moves)
            for move in range(self.moves):
                moved[move].block += weight * digits[move]
            number, weight = number // self.radixes[piece], weight * self.radixes[piece]

    cdef void find_neighbors(self, i64 block, Neighbor* neighbors) noexcept nogil:
        cdef int move
        self.move_digits(block, 0, self.block_pieces, neighbors)
        for move in range(self.moves):
            neighbors[move].places = <u16*>self.rows.data + move * self.block_size

    def run(self):
        """Returns the depths. A state that is too deep for a byte gets the greatest value."""
        cdef size_t index
        while self.grow():
            if self.depth == DEEPEST:
                for index in range(self.depths.size):
                    self.depths.data[index] = self.depths.data[index] or <char>(DEEPEST + 1)
                break
        return self.depths
