"""Tiles for the engine. A state has a field for each cell, which holds its tile's number; the
first cell is lowest. Fields have 4 bits up to 16 cells (one word), 8 up to 256, and else 16:

    | 0 ... 0 | cell 8 | ... | cell 1 | cell 0 |        the 8-puzzle
     63     36 35    32       7      4 3      0
"""

cimport cython
from libc.math cimport ceil, sqrt

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, lowest_bit, u8, u16, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space, Successors, copy_state, same_state
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS
from fewest.tiles.patterns.database cimport MEMO_SIZE, Database, MemoEntry
from fewest.tiles.grid cimport MAX_CELLS, WALL, Grid, Targets, distance
from fewest.tiles.variants.tables cimport Views

from fewest._system.errors import InputError, quoted
from fewest.tiles.board import Slide, flat
from fewest.tiles.goals import CLASSIC
from fewest.tiles.reading import board_from
from fewest.tiles.symmetry import symmetry_of

cdef enum Heuristic:
    MISPLACED
    EUCLIDEAN
    MANHATTAN
    CONFLICT
    PATTERN

HEURISTICS = ("misplaced", "euclidean", "manhattan", "conflict", "pattern")
DIRECTIONS = ("down", "right", "left", "up")  # of the tile that is above, left, ... of the blank


cdef class TileSpace(Space):
    cdef Grid grid
    cdef int bits
    cdef Heuristic heuristic
    cdef Buffer goal_state, memo
    cdef u16 home[MAX_CELLS]  # of each tile
    cdef Database database
    cdef u16 to_canonical[MAX_PATTERN_CELLS]

    def __init__(self, start, goal, heuristic, Limits limits):
        tiles = flat(goal)
        self.grid = Grid(len(goal), len(goal[0]), tiles.index(0))
        self.bits = 4 if len(tiles) <= 16 else 8 if len(tiles) <= 256 else 16
        Space.__init__(self, limits, start, (len(tiles) * self.bits + 63) // 64, 4)
        self.goal, self.heuristic = goal, HEURISTICS.index(heuristic or "manhattan")
        self.equal_costs = self.unit_costs = self.whole_costs = self.reversible = True
        self.stride = max(1, 4096 // len(tiles))
        for cell, tile in enumerate(tiles):
            self.home[tile] = cell
        self.goal_state, self.memo = Buffer(limits.budget), Buffer(limits.budget)
        self.pack(goal, <u64*>self.goal_state.zeroed(self.width * sizeof(u64)))

    def suits_threads(self):
        return True

    def copy(self):
        twin = type(self)(self.start, self.goal, HEURISTICS[<int>self.heuristic], self.limits)
        if self.database is not None:
            twin.use_patterns(self.database)
        return twin

    def use_patterns(self, database):
        self.database = database
        self.memo.zeroed(MEMO_SIZE * sizeof(MemoEntry))
        for cell, seen in enumerate(symmetry_of(self.goal).to_canonical):
            self.to_canonical[cell] = seen

    @cython.final
    cdef inline u64 tile_at(self, const u64* state, int cell) noexcept nogil:
        cdef u32 offset = cell * self.bits
        return state[offset // 64] >> offset % 64 & (<u64>1 << self.bits) - 1

    @cython.final
    cdef inline void toggle(self, u64* state, int cell, u64 tile) noexcept nogil:
        cdef u32 offset = cell * self.bits
        state[offset // 64] ^= tile << offset % 64

    cdef int is_goal(self, const u64* state) except -1 nogil:
        return same_state(state, <const u64*>self.goal_state.data, self.width)

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef int direction, cell, count = 0, blank = 0
        cdef u64* child = self.out.states
        cdef u64 tile
        while self.tile_at(state, blank):
            blank += 1
        for direction in range(4):
            cell = self.grid.beside[blank][direction]
            if cell != WALL:
                tile = self.tile_at(state, cell)
                copy_state(child, state, self.width)
                self.toggle(child, cell, tile)
                self.toggle(child, blank, tile)
                child += self.width
                count += 1
        return count

    cdef double estimate(self, const u64* state) except -1 nogil:
        if self.heuristic == PATTERN:
            return self.by_patterns(state)
        if self.heuristic == CONFLICT:
            return self.with_conflicts(state)
        cdef double total = 0
        cdef int cell
        for cell in range(self.grid.cells):
            total += self.cost_of(self.tile_at(state, cell), cell)
        return total

    cdef inline double cost_of(self, int tile, int cell) noexcept nogil:
        if tile == 0 or tile >= self.grid.cells or cell >= self.grid.cells:
            return 0
        cdef int home = self.home[tile]
        if self.heuristic == MANHATTAN:
            return distance(self.grid, cell, home)
        if self.heuristic == MISPLACED:
            return cell != home
        cdef int down = self.grid.row[cell] - self.grid.row[home]
        cdef int across = self.grid.column[cell] - self.grid.column[home]
        return sqrt(down * down + across * across)

    cdef int with_conflicts(self, const u64* state) noexcept nogil:
        cdef u16 tiles[MAX_CELLS]
        cdef int cell
        for cell in range(self.grid.cells):
            tiles[cell] = self.home[self.tile_at(state, cell)]
        return self.grid.manhattan(tiles) + 2 * self.grid.conflicts(tiles)

    cdef double by_patterns(self, const u64* state) except -1 nogil:
        cdef u16 tiles[MAX_PATTERN_CELLS]
        cdef MemoEntry* memo = <MemoEntry*>self.memo.data
        cdef int cell, number, best = 0
        for cell in range(self.grid.cells):
            tiles[self.to_canonical[cell]] = self.to_canonical[self.home[self.tile_at(state, cell)]]
        for number in range(self.database.partition_count):
            best = max(best, self.database.estimate(tiles, number, memo))
        return best

    cdef int pack(self, object state, u64* packed) except -1:
        if state is not self.start and state is not self.goal:
            state = board_from(state)
            if (len(state), len(state[0])) != (self.grid.rows, self.grid.columns):
                raise InputError(f"{quoted(state)} is not a board of this puzzle's size.")
        cdef int cell = 0
        for row in state:
            for tile in row:
                self.toggle(packed, cell, tile)
                cell += 1
        return 0

    cdef object unpack(self, const u64* packed):
        cdef int row, column, columns = self.grid.columns
        return tuple([
            tuple([self.tile_at(packed, row * columns + column) for column in range(columns)])
            for row in range(self.grid.rows)
        ])

    cdef object move(self, object before, object after, u32 label):
        cdef int blank = blank_in(before), cell = blank_in(after)
        cdef int direction = ((cell > blank) + 1 if self.grid.row[cell] == self.grid.row[blank]
                              else 3 * (cell > blank))
        tile = before[self.grid.row[cell]][self.grid.column[cell]]
        return tuple.__new__(Slide, (tile, DIRECTIONS[direction]))


cdef struct Onward:  # where the blank can go, other than back
    u8 count
    u8 cells[3]


@cython.final
cdef class SmallTileSpace(TileSpace):
    """A board of one word, with a heuristic that is a sum over its cells, read a byte at a time."""

    cdef double by_byte[8][256]
    cdef double by_cell[16][16]  # [cell][tile]
    cdef Onward onward[16][16]   # [the blank's cell][the one that it came from]

    def __init__(self, start, goal, heuristic, Limits limits):
        cdef int byte, tile, other, blank, direction, cell
        cdef Onward* onward
        TileSpace.__init__(self, start, goal, heuristic, limits)
        self.updates_estimates = self.heuristic != EUCLIDEAN  # Square roots would round otherwise.
        for blank in range(self.grid.cells):
            for other in range(self.grid.cells):
                onward = &self.onward[blank][other]
                for direction in range(4):
                    cell = self.grid.beside[blank][direction]
                    if cell != WALL and cell != other and onward.count < 3:
                        onward.cells[onward.count] = cell
                        onward.count += 1
        for byte in range((self.grid.cells + 1) // 2):
            for tile in range(16):
                self.by_cell[2 * byte][tile] = self.cost_of(tile, 2 * byte)
                self.by_cell[2 * byte + 1][tile] = self.cost_of(tile, 2 * byte + 1)
            for other in range(16):
                for tile in range(16):
                    self.by_byte[byte][16 * other + tile] = (self.by_cell[2 * byte + 1][other]
                                                             + self.by_cell[2 * byte][tile])

    cdef int expand(self, const u64* state) except -1 nogil:
        cdef u64 tile, board = state[0]
        cdef int direction, cell, count = 0, blank = blank_of(board)
        cdef u64* children = self.out.states
        cdef const u16* beside = self.grid.beside[blank]
        for direction in range(4):  # Walls are hard to predict, so a child is written either way.
            cell = beside[direction] % 16
            tile = board >> 4 * cell & 15
            children[count] = board ^ tile << 4 * cell ^ tile << 4 * blank
            count += beside[direction] != WALL
        return count

    cdef int expand_below(self, const u64* state, const u64* parent, double g, double f,
                          double limit, i64* generated) except -1 nogil:
        cdef u64 tile, board = state[0]
        cdef int index, cell, kept = 0, blank = blank_of(board)
        cdef const Onward* onward = &self.onward[blank][blank_of(parent[0])]
        cdef double total
        cdef Successors out = self.out
        for index in range(3):
            cell = onward.cells[index]
            tile = board >> 4 * cell & 15
            total = f + (1 + self.by_cell[blank][tile] - self.by_cell[cell][tile])
            out.states[index] = board ^ tile << 4 * cell ^ tile << 4 * blank
            out.totals[index], out.picks[kept] = total, index
            kept += (index < onward.count) & (total < limit)
        generated[0] += onward.count + 1
        return kept

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef const u8* board = <const u8*>state
        cdef double lower = 0, upper = 0
        cdef int byte
        for byte in range(4):
            lower += self.by_byte[byte][board[byte]]
            upper += self.by_byte[byte + 4][board[byte + 4]]
        return lower + upper


cdef inline int blank_of(u64 board) noexcept nogil:
    """Subtracting one from each field borrows first from the lowest that is zero."""
    cdef u64 ones = 0x1111111111111111ULL
    return lowest_bit((board - ones) & ~board & ones << 3) // 4


@cython.final
cdef class VariantSpace(TileSpace):
    """Multi-tile moves, or a partial goal. Each heuristic counts the way to the nearest cells that
    a tile may end on, and allows for the most tiles that one move can slide."""

    cdef object variant
    cdef Targets targets  # on the canonical board, as the tables are
    cdef Views views
    cdef u16 seen_as[MAX_CELLS]
    cdef int longest

    def __init__(self, start, goal, heuristic, Limits limits, variant):
        TileSpace.__init__(self, start, goal, heuristic, limits)
        symmetry, self.variant = symmetry_of(goal), variant
        self.targets = Targets(Grid(*symmetry.shape), variant.seen_from(symmetry.to_user))
        for cell, seen in enumerate(symmetry.to_canonical):
            self.seen_as[cell] = seen
        self.longest = max(self.grid.rows, self.grid.columns) - 1 if variant.multi_tile else 1
        self.reversible = not self.targets.is_partial
        self.make_room(self.grid.rows + self.grid.columns)

    def copy(self):
        twin = VariantSpace(self.start, self.goal, HEURISTICS[<int>self.heuristic], self.limits,
                            self.variant)
        twin.use_patterns(self.views)
        return twin

    def use_patterns(self, database):
        self.views = database

    cdef inline void read(self, const u64* state, u16* tiles) noexcept nogil:
        cdef int cell
        for cell in range(self.grid.cells):
            tiles[self.seen_as[cell]] = self.seen_as[self.home[self.tile_at(state, cell)]]

    cdef int is_goal(self, const u64* state) except -1 nogil:
        if not self.targets.is_partial:
            return TileSpace.is_goal(self, state)
        cdef u16 tiles[MAX_CELLS]
        self.read(state, tiles)
        return self.targets.are_met(tiles)

    cdef int expand(self, const u64* state) except -1 nogil:
        if not self.targets.multi_tile:
            return TileSpace.expand(self, state)
        cdef int direction, cell, blank, count = 0, start = 0
        cdef const u64* last
        cdef u64* child = self.out.states
        while self.tile_at(state, start):
            start += 1
        for direction in range(4):
            last, blank = state, start
            while self.grid.beside[blank][direction] != WALL:
                cell = self.grid.beside[blank][direction]
                copy_state(child, last, self.width)
                self.toggle(child, cell, self.tile_at(state, cell))
                self.toggle(child, blank, self.tile_at(state, cell))
                last, blank, child, count = child, cell, child + self.width, count + 1
        return count

    cdef double estimate(self, const u64* state) except -1 nogil:
        cdef u16 tiles[MAX_CELLS]
        cdef int cell, tile, across, down, least
        cdef double total = 0
        self.read(state, tiles)
        if self.heuristic == PATTERN:
            return 0 if self.targets.are_met(tiles) else self.views.estimate(tiles)
        if self.heuristic == MISPLACED or self.heuristic == EUCLIDEAN:
            for cell in range(self.grid.cells):
                tile = tiles[cell]
                across = self.targets.steps[0][tile][self.targets.grid.column[cell]]
                down = self.targets.steps[1][tile][self.targets.grid.row[cell]]
                if self.heuristic == EUCLIDEAN:
                    total += sqrt(across * across + down * down)
                elif tile != self.targets.grid.blank_home:
                    total += self.targets.group[tile] != self.targets.group[cell]
            total /= self.longest
            return total if self.heuristic == EUCLIDEAN else ceil(total)
        across, down = self.targets.steps_along(tiles, 0), self.targets.steps_along(tiles, 1)
        least = self.targets.moves_for(across, down)
        if self.heuristic == MANHATTAN:
            return least
        for cell in range(self.grid.cells):  # Only a tile with one home can be in conflict.
            if not self.targets.has_one_home[tiles[cell]]:
                tiles[cell] = self.targets.grid.blank_home
        total = across + down + 2 * self.targets.grid.conflicts(tiles)
        return max(least, ceil(total / self.longest))


def tile_space(start, goal, heuristic, limits, variant=CLASSIC):
    if variant != CLASSIC:
        return VariantSpace(start, goal, heuristic, limits, variant)
    small = len(goal) * len(goal[0]) <= 16 and heuristic not in ("conflict", "pattern")
    return (SmallTileSpace if small else TileSpace)(start, goal, heuristic, limits)


cdef int blank_in(tuple board) except -1:
    cdef int cell = 0
    cdef tuple row
    for row in board:
        for tile in row:
            if not tile:
                return cell
            cell += 1
    raise ValueError("no blank")
