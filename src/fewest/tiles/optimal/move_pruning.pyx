"""Move pruning: sequences of moves that a search need never make (Taylor and Korf, 1993).

    for each sequence of up to LONGEST moves, by length and then as the search tries them:
        if an earlier one does the same to the tiles: it is a duplicate

The earlier one must keep the blank within the duplicate's own rectangle, so that it can take its
place on any board. The first shortest solution therefore has no duplicate in it.

The table has a bit for each LONGEST moves, which says that they end in a duplicate.
"""

cimport cython

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport mix, u8, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.structures.registry cimport StateRegistry, intern

from functools import cache

cdef enum:
    SIDE = 2 * LONGEST + 1  # of a board on which the blank, from the centre, meets no wall
    CENTRE = SIDE * SIDE // 2

cdef struct Rectangle:  # a bit for each line that the blank has been in
    u32 rows
    u32 columns

cdef int STEPS[4]
STEPS[:] = [-SIDE, -1, 1, SIDE]


@cython.final
cdef class DuplicateSequences:
    cdef readonly Buffer memory

    def __cinit__(self):
        self.memory = Buffer(MemoryBudget())
        self.memory.zeroed(HISTORIES // 8)
        cdef SequenceEnumerator enumerator = SequenceEnumerator(self.memory)
        for length in range(LONGEST + 1):
            enumerator.length = length
            enumerator.explore(0, 0, CENTRE, 0, 1 << LONGEST, 1 << LONGEST)

    def __contains__(self, directions):
        """Whether these moves of the blank end in a duplicate."""
        cdef const u8* table = <const u8*>self.memory.data
        cdef u32 history = 0
        for moves, direction in enumerate(directions[:-1]):
            history = followed_by(history, moves, direction)
        return pruned_after(table, history, len(directions) - 1) >> directions[-1] & 1


duplicate_sequences = cache(DuplicateSequences)


@cython.final
cdef class SequenceEnumerator:
    """Makes each sequence of one length that has no shorter duplicate in it."""

    cdef u8* table
    cdef StateRegistry effects  # by a hash of the board: the Rectangle of its first sequence
    cdef int length
    cdef u64 effect
    cdef int tiles[SIDE * SIDE]

    def __init__(self, Buffer table):
        self.table, self.effects = <u8*>table.data, StateRegistry(Limits(), 1, sizeof(Rectangle))
        for cell in range(SIDE * SIDE):
            self.tiles[cell] = cell

    cdef int explore(self, int moves, u32 history, int blank, u64 effect, u32 rows,
                     u32 columns) except -1 nogil:
        """`rows` and `columns` have a bit for each that the blank has been in."""
        if moves == self.length:
            self.effect = effect
            return self.judge(history, rows, columns)
        cdef u32 pruned = pruned_after(self.table, history, moves)
        cdef int direction, cell, tile
        for direction in range(4):
            if not pruned >> direction & 1:
                cell = blank + STEPS[direction]
                tile = self.tiles[blank] = self.tiles[cell]
                self.explore(moves + 1, followed_by(history, moves, direction), cell,
                             effect ^ code_of(tile, cell) ^ code_of(tile, blank),
                             rows | 1 << cell // SIDE, columns | 1 << cell % SIDE)
                self.tiles[cell] = tile
        return 0

    cdef int judge(self, u32 history, u32 rows, u32 columns) except -1 nogil:
        cdef bint is_new
        cdef u32 id = intern(self.effects, &self.effect, &is_new)
        cdef u32 place, stride = 1 << 2 * self.length
        cdef Rectangle* first = <Rectangle*>self.effects.records + id
        cdef u8* table = self.table
        if is_new:
            first.rows, first.columns = rows, columns
        elif first.rows & ~rows == 0 and first.columns & ~columns == 0:
            place = history % stride
            while place < HISTORIES:
                table[place // 8] |= 1 << place % 8
                place += stride
        return 0


cdef inline u64 code_of(int tile, int cell) noexcept nogil:
    return mix(mix(mix(1, tile), cell), 0)
