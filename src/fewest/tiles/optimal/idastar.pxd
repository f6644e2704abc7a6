cimport cython

from fewest._system.native cimport i64, u8, u16, u32, u64
from fewest.search.solver cimport Solver
from fewest.tiles.grid cimport Grid
from fewest.tiles.patterns.database cimport Entry, Pattern
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS, Cohort

cdef enum:
    MAX_VIEWS = 4

cdef struct Node:  # followed by an Entry for each pattern of each view, its tiles, and its path
    u32 history
    u16 blank, g
    u8 slack[MAX_VIEWS]  # (bound - g - h) / 2 by each view: how many moves may still raise its h

cdef struct View:  # a partition; both are by tile
    const Pattern* pattern[MAX_PATTERN_CELLS]
    u8 entry[MAX_PATTERN_CELLS]

cdef struct Child:  # a move that has not been made yet
    const Node* parent
    u16 move  # 4 * the blank's cell + its direction
    u16 cell, tile
    u8 slack[MAX_VIEWS]
    Entry entries[MAX_VIEWS]


cdef struct LookUp:  # of a child's entry
    const Cohort* cohort  # of the largest region, where the blank most likely is
    const u8* table
    u32 place
    u32 blank


@cython.final
cdef class Tree:
    cdef Solver solver
    cdef Grid grid
    cdef View views[MAX_VIEWS]
    cdef int view_count  # 0 stands for Manhattan distance
    cdef int start_h[MAX_VIEWS]
    cdef const u8* pruning
    cdef size_t tiles_at, path_at  # in a Node
    cdef bytes start_bytes
    cdef const Node* start
    cdef object owners
