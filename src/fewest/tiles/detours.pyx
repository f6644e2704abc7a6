"""Sequences of moves that a search need never make (after Taylor and Korf, 1993).

Order sequences by length, and then as the search tries them. A detour does to the tiles just what
an earlier sequence does, and the earlier one keeps the blank within the detour's own rectangle, so
it can take the detour's place on any board. The first shortest solution therefore has no detour.

The table has a bit for each LONGEST moves, which says that they end in a detour.
"""

cimport cython

from fewest._system.memory cimport Buffer, Meter
from fewest._system.native cimport mix, u8, u32, u64
from fewest.search.limits cimport Limits
from fewest.search.table cimport Node, Table, intern

from functools import cache

cdef enum:
    SIDE = 2 * LONGEST + 1  # of a board on which the blank, from the centre, meets no wall
    CENTRE = SIDE * SIDE // 2

cdef int STEPS[4]
STEPS[:] = [-SIDE, -1, 1, SIDE]


@cython.final
cdef class Detours:
    cdef readonly Buffer memory

    def __cinit__(self):
        self.memory = Buffer(Meter())
        self.memory.zeroed(HISTORIES // 8)
        cdef Explorer explorer = Explorer(self.memory)
        for length in range(LONGEST + 1):
            explorer.length = length
            explorer.explore(0, 0, CENTRE, 0, 1 << LONGEST, 1 << LONGEST)

    def __contains__(self, directions):
        """Whether these moves of the blank end in a detour."""
        cdef const u8* table = <const u8*>self.memory.data
        cdef u32 history = 0
        for moves, direction in enumerate(directions[:-1]):
            history = followed_by(history, moves, direction)
        return barred_after(table, history, len(directions) - 1) >> directions[-1] & 1


all_detours = cache(Detours)


@cython.final
cdef class Explorer:
    """Makes each sequence of one length that has no shorter detour in it."""

    cdef u8* table
    cdef Table effects  # by a hash of the board: Node.parent and .label, the first way's rectangle
    cdef int length
    cdef u64 effect
    cdef int tiles[SIDE * SIDE]

    def __init__(self, Buffer table):
        self.table, self.effects = <u8*>table.data, Table(Limits(), 1)
        for cell in range(SIDE * SIDE):
            self.tiles[cell] = cell

    cdef int explore(self, int moves, u32 history, int blank, u64 effect, u32 rows,
                     u32 columns) except -1 nogil:
        """`rows` and `columns` have a bit for each that the blank has been in."""
        if moves == self.length:
            self.effect = effect
            return self.judge(history, rows, columns)
        cdef u32 barred = barred_after(self.table, history, moves)
        cdef int direction, cell, tile
        for direction in range(4):
            if not barred >> direction & 1:
                cell = blank + STEPS[direction]
                tile = self.tiles[blank] = self.tiles[cell]
                self.explore(moves + 1, followed_by(history, moves, direction), cell,
                             effect ^ code_of(tile, cell) ^ code_of(tile, blank),
                             rows | 1 << cell // SIDE, columns | 1 << cell % SIDE)
                self.tiles[cell] = tile
        return 0

    cdef int judge(self, u32 history, u32 rows, u32 columns) except -1 nogil:
        cdef u32 number = intern(self.effects, &self.effect, 0)
        cdef u32 place, stride = 1 << 2 * self.length
        cdef Node* first = &self.effects.nodes[number]
        cdef u8* table = self.table
        if first.parent == 0:
            first.parent, first.label = rows, columns
        elif first.parent & ~rows == 0 and first.label & ~columns == 0:
            place = history % stride
            while place < HISTORIES:
                table[place // 8] |= 1 << place % 8
                place += stride
        return 0


cdef inline u64 code_of(int tile, int cell) noexcept nogil:
    return mix(mix(mix(1, tile), cell), 0)
