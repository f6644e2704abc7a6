"""Beam search, for a short solution (Lowerre, 1976).

    layer = [start]
    while the layer does not hold the goal:
        candidates = the successors of its boards, less those that cannot beat the best solution
        layer = the `width` candidates with the lowest scores, less those seen lately

scoring.py says what a score is. A histogram of the scores stands in for a sort, so that children
keep their parents' order: memory is read straight through, and one byte for each board, with a bit
for each child that was kept, is enough to trace a path back.

A LineBeam makes a layer of each multi-tile move, and so keeps the number of those low.
"""

cimport cython
from libc.string cimport memcpy, memset

from fewest._system.checksummed cimport address_of
from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport (
    count_bits, i32, i64, load_word, lowest_bit, mix, prefetch, u8, u16, u32, u64
)
from fewest.search.solver cimport Solver, add_counts, allowed_expansions
from fewest.tiles.grid cimport MAX_CELLS, MAX_SIDE, WALL, Grid, distance

from fewest.tiles.approximate import scoring

cdef enum:
    NEIGHBOURS = 12
    # A cell holds  | heading: 5 bits | tile: 11 bits |
    TILE_BITS = 11
    TILE_MASK = (1 << TILE_BITS) - 1
    HEADINGS = 32
    SPAN = 2 * MAX_SIDE
    BINS = 256
    POLL_EVERY = 4096
    AHEAD = 16
    LEAST_SEEN_BITS = 17  # A narrow beam needs a long memory to leave a local minimum.
    LINE_MOVES = 256  # A multi-tile move is its parent * 256 + the tiles * 4 + the direction.
    GOAL_BONUS = 1 << 20  # so that the goal is never dropped

cdef struct Board:  # followed by its cells, and one more for all that is off the board
    u64 code
    i32 score
    u32 manhattan
    u16 blank, previous

cdef struct Candidate:
    u64 code
    u32 move  # its parent's place in the layer * 4 + the blank's direction
    i32 score

cdef struct Displacement:
    i32 score
    u16 heading, distance

cdef struct Home:
    u64 key, cell_key  # for the hash code: as a tile, and as a cell
    i32 place  # row * SPAN + column
    i32 if_away, per_move
    i32 mask   # 0 for a tile that may end anywhere, whose Displacement is always the first
    u16 neighbours[NEIGHBOURS]


cdef size_t board_size(int cells) noexcept:
    return (sizeof(Board) + (cells + 1) * sizeof(u16) + 31) // 32 * 32


def bytes_for_each(int cells, i64 layers, int branching=3):
    """The memory that each unit of width takes, at most."""
    return 2 * board_size(cells) + branching * sizeof(Candidate) + 4 * sizeof(u32) + (
        2 if branching == 3 else 8) * layers


cdef class Beam:
    """`weights` are a scoring.Weights. A `seed` other than 0 varies them a little, for another
    solution. Boards that need `ceiling` moves or more in all are dropped. The `unnamed` tiles, of
    which the blank may be one, can end on any of their homes.

    `size` is that of the layer, and `lowest` its lowest score. At the goal, `arrived` is True.
    """

    cdef readonly u32 size, depth
    cdef readonly i32 lowest
    cdef readonly bint arrived
    cdef i64 ceiling
    cdef Solver solver
    cdef Grid grid
    cdef size_t board_size, branching
    cdef int start_blank, seen_bits
    cdef bint blank_has_home
    cdef u16 blank_cell
    cdef i32 highest
    cdef Buffer layer, next_layer, candidates, seen, trail, layer_starts
    cdef Home homes[MAX_CELLS]
    cdef Displacement displacements[SPAN * SPAN]
    cdef short pairs[HEADINGS][NEIGHBOURS][HEADINGS]

    def __init__(self, Solver solver, Grid grid, tiles, weights, u64 seed=0, ceiling=None,
                 unnamed=()):
        self.solver, self.grid, self.ceiling = solver, grid, ceiling or 1 << 30
        budget = solver.limits.budget
        self.layer, self.next_layer, self.trail = Buffer(budget), Buffer(budget), Buffer(budget)
        self.candidates, self.seen = Buffer(budget), Buffer(budget)
        self.layer_starts = Buffer(budget)
        self.board_size, self.branching = board_size(grid.cells), 3
        self.take_weights(weights, seed)

        cdef Board* start = <Board*>self.layer.zeroed(self.board_size)
        cdef int cell, tile
        self.displacements[0] = Displacement(score=0, heading=scoring.BLANK, distance=0)
        self.blank_has_home = grid.blank_home not in unnamed
        for tile in unnamed:
            self.homes[tile].mask, self.homes[tile].key = 0, self.homes[grid.blank_home].key
        self.blank_cell = scoring.BLANK << TILE_BITS | grid.blank_home
        for cell, tile in enumerate(tiles):
            cells_of(start)[cell] = self.displacement(tile, cell).heading << TILE_BITS | tile
            start.manhattan += (tile != grid.blank_home) * self.displacement(tile, cell).distance
        start.blank = start.previous = self.start_blank = tiles.index(grid.blank_home)
        cells_of(start)[start.blank] = self.blank_cell
        cells_of(start)[grid.cells] = scoring.OUTSIDE << TILE_BITS
        self.size, self.arrived = 1, self.is_solved(start)

    cdef take_weights(self, weights, u64 seed):
        cdef Grid grid = self.grid
        cdef Home* home
        cdef int cell, number, down, across, row, column
        memcpy(self.pairs, address_of(memoryview(weights.pairs)), sizeof(self.pairs))
        for down in range(1 - grid.rows, grid.rows):
            for across in range(1 - grid.columns, grid.columns):
                self.displacements[(down + MAX_SIDE) * SPAN + across + MAX_SIDE] = Displacement(
                    score=weights.of_displacement(down, across),
                    heading=scoring.heading(down, across), distance=abs(down) + abs(across),
                )
        for cell in range(grid.cells):
            home = &self.homes[cell]
            home.key, home.mask = mix(mix(mix(1, seed), cell), 0), -1
            home.cell_key = home.key >> 7
            home.place = grid.row[cell] * SPAN + grid.column[cell]
            home.if_away, home.per_move = weights.of_home(distance(grid, cell, grid.blank_home))
            if seed:
                home.per_move += <int>(home.key % (2 * scoring.NOISE + 1)) - scoring.NOISE
            for number, (down, across) in enumerate(scoring.NEIGHBOURS):
                row, column = grid.row[cell] + down, grid.column[cell] + across
                inside = 0 <= row < grid.rows and 0 <= column < grid.columns
                home.neighbours[number] = row * grid.columns + column if inside else grid.cells

    def advance(self, u32 width, int layers):
        """Stops early at the goal, or when the layer is empty."""
        if not self.seen_bits:
            self.seen_bits = max((2 * <object>width).bit_length(), LEAST_SEEN_BITS)
            self.seen.zeroed(sizeof(u32) << self.seen_bits)
        with nogil:
            while layers and self.size and not self.arrived:
                self.make_layer(self.keep_best(self.propose(), width))
                layers -= 1

    cdef u32 propose(self) except? 0 nogil:
        cdef Candidate* candidates = <Candidate*>self.candidates.reserve(
            (self.branching * (<size_t>self.size + 2)) * sizeof(Candidate)
        )
        cdef u32 first = 0, count = 0, last
        self.lowest, self.highest = 0x7FFFFFFF, -0x7FFFFFFF
        while first < self.size:
            last = first + allowed_expansions(self.solver, min(<u32>POLL_EVERY, self.size - first))
            add_counts(self.solver, last - first, 0)
            count += self.propose_from(first, last, candidates + count)
            first = last
        add_counts(self.solver, 0, count)
        return count

    cdef u32 propose_from(self, u32 first, u32 last, Candidate* candidates) noexcept nogil:
        cdef const Board* board
        cdef int direction, cell, change
        cdef u32 parent, count = 0
        cdef u32 around[NEIGHBOURS]
        cdef i64 slack
        for parent in range(first, last):
            board = self.board_at(parent)
            slack = self.ceiling - self.depth - 1 - board.manhattan
            self.look_around(board, around)
            for direction in range(4):
                cell = self.grid.beside[board.blank][direction]
                if cell != WALL and cell != board.previous:
                    change = self.try_step(board, direction, around, &candidates[count])
                    candidates[count].move = 4 * parent + direction
                    count += change < slack
        return count

    @cython.final
    cdef inline void look_around(self, const Board* board, u32* around) noexcept nogil:
        cdef const Home* blank = &self.homes[board.blank]
        cdef int number
        for number in range(NEIGHBOURS):
            around[number] = cells_of(board)[blank.neighbours[number]] >> TILE_BITS

    @cython.final
    cdef inline int try_step(self, const Board* board, int direction, const u32* around,
                             Candidate* candidate) noexcept nogil:
        """Scores one step of the blank, and returns the change in Manhattan distance."""
        cdef const u16* cells = cells_of(board)
        cdef int number, cell = self.grid.beside[board.blank][direction]
        cdef int tile = cells[cell] & TILE_MASK
        cdef const Home* home = &self.homes[tile]
        cdef const Home* source = &self.homes[cell]
        cdef Displacement before = self.displacement(tile, cell)
        cdef Displacement after = self.displacement(tile, board.blank)
        cdef int change = after.distance - before.distance
        cdef int score = (board.score + after.score - before.score + change * home.per_move
                          + ((after.distance > 0) - (before.distance > 0)) * home.if_away)
        # The first four neighbours are the directions, and the tile is no longer there.
        score -= self.pairs[after.heading][direction][before.heading]
        for number in range(NEIGHBOURS):
            score += self.pairs[after.heading][number][around[number]]
            score -= self.pairs[before.heading][number][
                cells[source.neighbours[number]] >> TILE_BITS
            ]
        score += GOAL_BONUS * ((board.manhattan == 0) - (board.manhattan + change == 0))
        candidate.code = board.code + home.key * (self.homes[board.blank].cell_key
                                                  - source.cell_key)
        candidate.score = score
        self.lowest, self.highest = min(self.lowest, score), max(self.highest, score)
        return change

    cdef u32 keep_best(self, u32 count, u32 width) noexcept nogil:
        """Moves the best candidates to the front, in their order. Gives their number."""
        if count <= width:
            return count
        cdef Candidate* candidates = <Candidate*>self.candidates.data
        cdef u32 histogram[BINS]
        cdef u32 place, bin, last_bin = 0, kept = 0, shift = 0
        cdef i32 lowest = self.lowest
        cdef i64 room = width
        while <u32>(self.highest - lowest) >> shift >= BINS:
            shift += 1
        memset(histogram, 0, sizeof(histogram))
        for place in range(count):
            histogram[<u32>(candidates[place].score - lowest) >> shift] += 1
        while histogram[last_bin] < room:
            room -= histogram[last_bin]
            last_bin += 1
        for place in range(count):
            candidates[kept] = candidates[place]
            bin = <u32>(candidates[place].score - lowest) >> shift
            room -= bin == last_bin
            kept += (bin < last_bin) | (bin == last_bin) & (room >= 0)
        return kept

    cdef int make_layer(self, u32 count) except -1 nogil:
        cdef const Candidate* candidates = <Candidate*>self.candidates.data
        cdef char* boards = <char*>self.next_layer.reserve(count * self.board_size)
        (<size_t*>append(self.layer_starts, sizeof(size_t)))[0] = self.trail.size
        cdef bint by_lines = self.branching != 3
        cdef size_t trail_size = count * sizeof(u32) if by_lines else self.size
        cdef u8* children = <u8*>memset(append(self.trail, trail_size), 0, trail_size)
        cdef u32* seen = <u32*>self.seen.data
        cdef int shift = 64 - self.seen_bits
        cdef u32 place, kept = 0
        cdef Candidate candidate
        cdef Board* board
        for place in range(count):
            prefetch(seen + (candidates[min(place + AHEAD, count - 1)].code >> shift))
            candidate = candidates[place]
            if seen[candidate.code >> shift] == <u32>(candidate.code >> 8):
                continue
            seen[candidate.code >> shift] = <u32>(candidate.code >> 8)
            board = <Board*>(boards + kept * self.board_size)
            if by_lines:
                memcpy(board, self.board_at(candidate.move // LINE_MOVES), self.board_size)
                for _ in range(candidate.move % LINE_MOVES // 4):
                    self.step(board, candidate.move % 4, candidate)
                (<u32*>children)[kept] = candidate.move
            else:
                memcpy(board, self.board_at(candidate.move // 4), self.board_size)
                self.step(board, candidate.move % 4, candidate)
                children[candidate.move // 4] |= 1 << candidate.move % 4
            kept += 1
            self.arrived |= self.is_solved(board)
        self.size, self.depth = kept, self.depth + 1
        with gil:
            self.layer, self.next_layer = self.next_layer, self.layer
            self.solver.max_frontier = max(self.solver.max_frontier, kept)
        return 0

    @cython.final
    cdef inline void step(self, Board* board, int direction, Candidate candidate) noexcept nogil:
        cdef int blank = board.blank, cell = self.grid.beside[blank][direction]
        cdef int tile = cells_of(board)[cell] & TILE_MASK
        cdef Displacement after = self.displacement(tile, blank)
        board.code, board.score = candidate.code, candidate.score
        board.manhattan += after.distance - self.displacement(tile, cell).distance
        board.blank, board.previous = cell, blank
        cells_of(board)[blank] = after.heading << TILE_BITS | tile
        cells_of(board)[cell] = self.blank_cell

    def best(self):
        """The place in the layer of the goal, or else of the board with the lowest score."""
        cdef u32 place, best = 0
        for place in range(self.size):
            if self.is_solved(self.board_at(place)):
                return place
            if self.board_at(place).score < self.board_at(best).score:
                best = place
        return best

    def tiles_at(self, u32 place):
        cdef const u16* cells = cells_of(self.board_at(place))
        return [cells[cell] & TILE_MASK for cell in range(self.grid.cells)]

    def blanks_to(self, u32 last_depth, u32 place):
        """The cells that the blank visits on the way to a board of any layer so far."""
        cdef const u8* children
        cdef u32 parent, moves
        cdef int cell = self.start_blank
        directions = []
        for depth in reversed(range(last_depth)):
            children = <u8*>self.trail.data + (<size_t*>self.layer_starts.data)[<size_t>depth]
            parent = 0
            while place >= 32:  # so eight more parents are sure to be there
                place -= count_bits(load_word(children + parent))
                parent += 8
            while place >= <u32>count_bits(children[parent]):
                place -= count_bits(children[parent])
                parent += 1
            moves = children[parent]
            for _ in range(place):
                moves &= moves - 1
            directions.append(lowest_bit(moves))
            place = parent
        return [(cell := self.grid.beside[cell][<int>step]) for step in reversed(directions)]

    @cython.final
    cdef inline bint is_solved(self, const Board* board) noexcept nogil:
        return board.manhattan == 0 and (board.blank == self.grid.blank_home
                                         or not self.blank_has_home)

    @cython.final
    cdef inline Board* board_at(self, u32 place) noexcept nogil:
        return <Board*>(self.layer.data + place * self.board_size)

    @cython.final
    cdef inline Displacement displacement(self, int tile, int cell) noexcept nogil:
        return self.displacements[
            self.homes[tile].place - self.homes[cell].place + MAX_SIDE * SPAN + MAX_SIDE
            & self.homes[tile].mask
        ]


@cython.final
cdef class LineBeam(Beam):
    cdef Buffer scratch

    def __init__(self, Solver solver, Grid grid, *others):
        Beam.__init__(self, solver, grid, *others)
        self.branching, self.scratch = grid.rows + grid.columns, Buffer(solver.limits.budget)
        self.scratch.resize(self.board_size)

    cdef u32 propose_from(self, u32 first, u32 last, Candidate* candidates) noexcept nogil:
        cdef const Board* start
        cdef Board* board = <Board*>self.scratch.data
        cdef int direction, tiles
        cdef u32 parent, count = 0
        cdef u32 around[NEIGHBOURS]
        for parent in range(first, last if self.depth + 1 < self.ceiling else first):
            start = self.board_at(parent)
            for direction in range(4):
                if (self.grid.beside[start.blank][direction] in (WALL, start.previous)
                        or self.grid.beside[start.blank][3 - direction] == start.previous):
                    continue
                memcpy(board, start, self.board_size)
                for tiles in range(1, MAX_SIDE):
                    self.look_around(board, around)
                    self.try_step(board, direction, around, &candidates[count])
                    candidates[count].move = LINE_MOVES * parent + 4 * tiles + direction
                    self.step(board, direction, candidates[count])
                    count += 1
                    if self.grid.beside[board.blank][direction] == WALL:
                        break
        return count

    def blanks_to(self, u32 last_depth, u32 place):
        cdef const size_t* starts = <size_t*>self.layer_starts.data
        cdef int cell = self.start_blank
        directions = []
        for depth in reversed(range(last_depth)):
            place = (<u32*>(self.trail.data + starts[<size_t>depth]))[place]
            directions += [place % 4] * (place % LINE_MOVES // 4)
            place //= LINE_MOVES
        return [(cell := self.grid.beside[cell][<int>step]) for step in reversed(directions)]


cdef inline u16* cells_of(const Board* board) noexcept nogil:
    return <u16*>(board + 1)
