"""Beam search, for a short solution (Lowerre, 1976).

    layer = [start]
    while the layer does not hold the goal:
        candidates = the successors of its boards, less those seen lately
        layer = the `width` candidates with the lowest scores

A tile d moves from home scores d(d + 3), so that the beam leaves no stragglers to travel through
settled tiles. On 5x5 boards that was measured at 1.06 times the optimum, and plain d at 1.10.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append, stop
from fewest._system.native cimport mix, u8, u16, u32, u64
from fewest.search.solver cimport Solver
from fewest.tiles.grid cimport WALL, Grid, distance, must_leave

cdef enum:
    CELLS = 36
    CONFLICT = 8  # as much as two moves of a tile that is nearly home
    SCORES = 1 << 12
    SEEN_BITS = 18

MAX_CELLS = CELLS

cdef struct Board:
    u16 tiles[CELLS]
    u64 code
    int score
    u8 blank, previous

cdef struct Candidate:
    u64 code
    u32 parent
    u16 score
    u8 cell


@cython.final
cdef class Beam:
    cdef Solver solver
    cdef Grid grid
    cdef u32 width
    cdef u16 cost[CELLS][CELLS]  # [tile][cell]
    cdef u64 codes[CELLS][CELLS]
    cdef Buffer layer, next_layer, candidates, order, seen
    cdef Buffer trail  # for each board of each layer: its parent's place << 8 | its blank

    def __init__(self, Solver solver, Grid grid, u32 width):
        cdef int tile, cell
        self.solver, self.grid, self.width = solver, grid, width
        for tile in range(grid.cells):
            for cell in range(grid.cells):
                if tile != grid.blank_home:
                    steps = distance(grid, tile, cell)
                    self.cost[tile][cell] = steps * (steps + 3)
                self.codes[tile][cell] = mix(mix(1, tile), cell)
        budget = solver.limits.budget
        self.layer, self.next_layer, self.trail = Buffer(budget), Buffer(budget), Buffer(budget)
        self.candidates, self.order, self.seen = Buffer(budget), Buffer(budget), Buffer(budget)

    def run(self, tiles, int most_moves):
        """The cells that the blank visits; None if the beam has not arrived in so many moves."""
        self.layer.reserve(self.width * sizeof(Board))
        self.next_layer.reserve(self.width * sizeof(Board))
        self.candidates.reserve(4 * self.width * sizeof(Candidate))
        self.seen.zeroed(sizeof(u32) << SEEN_BITS)
        cdef Board* start = <Board*>self.layer.data
        memset(start, 0, sizeof(Board))
        for cell, tile in enumerate(tiles):
            start.tiles[cell] = tile
            start.score += self.cost[tile][cell]
        start.score += CONFLICT * self.grid.conflicts(start.tiles)
        start.blank = start.previous = tiles.index(self.grid.blank_home)

        cdef u32 count = 1, place
        layer_starts = []
        while count == 0 or (<Board*>self.layer.data).score:
            if count == 0 or len(layer_starts) == most_moves:
                return None
            layer_starts.append(self.trail.size // sizeof(u32))
            with nogil:
                self.solver.limits.poll()
                count = self.keep_best(self.propose(count))
            self.layer, self.next_layer = self.next_layer, self.layer
            self.solver.max_frontier = max(self.solver.max_frontier, count)
        blanks, place = [], 0
        for first in reversed(layer_starts):
            place = (<u32*>self.trail.data)[<size_t>first + place]
            blanks.append(place & 0xFF)
            place >>= 8
        return blanks[::-1]

    cdef u32 propose(self, u32 count) except? 0 nogil:
        cdef Candidate* candidates = <Candidate*>self.candidates.data
        cdef Board* board
        cdef u32 parent, proposed = 0
        cdef int direction, cell, tile
        for parent in range(count):
            if self.solver.expanded == self.solver.limits.max_expanded:
                stop("expanded")
            self.solver.expanded += 1
            board = <Board*>self.layer.data + parent
            for direction in range(4):
                cell = self.grid.beside[board.blank][direction]
                if cell != WALL and cell != board.previous:
                    tile = board.tiles[cell]
                    candidates[proposed] = Candidate(
                        code=board.code ^ self.codes[tile][cell] ^ self.codes[tile][board.blank],
                        parent=parent, score=self.score_after(board, cell), cell=cell,
                    )
                    proposed += 1
        self.solver.generated += proposed
        return proposed

    cdef inline int score_after(self, Board* board, int cell) noexcept nogil:
        cdef int tile = board.tiles[cell], blank = board.blank
        cdef int score = board.score + self.cost[tile][blank] - self.cost[tile][cell]
        # Conflicts change only where a tile enters or leaves its home line.
        cdef bint vertical = self.grid.column[cell] == self.grid.column[blank]
        cdef const u8* line_of = &self.grid.row[0] if vertical else &self.grid.column[0]
        if line_of[tile] == line_of[cell] or line_of[tile] == line_of[blank]:
            score -= CONFLICT * must_leave(self.grid, board.tiles, line_of[tile], vertical)
            board.tiles[blank], board.tiles[cell] = tile, self.grid.blank_home
            score += CONFLICT * must_leave(self.grid, board.tiles, line_of[tile], vertical)
            board.tiles[cell], board.tiles[blank] = tile, self.grid.blank_home
        return score

    cdef u32 keep_best(self, u32 proposed) except? 0 nogil:
        """Makes the next layer, best first, from the candidates that have not been seen lately."""
        cdef Candidate* candidates = <Candidate*>self.candidates.data
        cdef u32* order = <u32*>self.order.reserve(proposed * sizeof(u32))
        cdef u32 starts[SCORES + 1]
        cdef u32 index, kept = 0
        cdef u32* seen
        cdef Candidate candidate
        cdef Board* board
        memset(starts, 0, sizeof(starts))
        for index in range(proposed):
            starts[min(candidates[index].score, SCORES - 1) + 1] += 1
        for index in range(<u32>SCORES):
            starts[index + 1] += starts[index]
        for index in range(proposed):
            order[starts[min(candidates[index].score, SCORES - 1)]] = index
            starts[min(candidates[index].score, SCORES - 1)] += 1
        for index in range(proposed):
            candidate = candidates[order[index]]
            seen = <u32*>self.seen.data + (candidate.code >> 64 - SEEN_BITS)
            if seen[0] == <u32>candidate.code and candidate.score:
                continue
            seen[0] = <u32>candidate.code
            board = <Board*>self.next_layer.data + kept
            board[0] = (<Board*>self.layer.data)[candidate.parent]
            board.tiles[board.blank] = board.tiles[candidate.cell]
            board.tiles[candidate.cell] = self.grid.blank_home
            board.previous, board.blank = board.blank, candidate.cell
            board.code, board.score = candidate.code, candidate.score
            (<u32*>append(self.trail, sizeof(u32)))[0] = candidate.parent << 8 | candidate.cell
            kept += 1
            if kept == self.width:
                break
        return kept
