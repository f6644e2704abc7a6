cimport cython

from fewest._system.native cimport i64, u8, u16, u32, u64
from fewest.search.solver cimport Solver
from fewest.tiles.grid cimport Grid
from fewest.tiles.patterns.database cimport Entry, Pattern

cdef enum:
    MAX_VIEWS = 2

cdef struct Node:  # followed by an Entry for each pattern of each view, its tiles, and its path
    u32 history
    u16 blank, g
    u8 slack[MAX_VIEWS]  # (bound - g - h) / 2 by each view: how many moves may still raise its h

cdef struct View:  # the tables, on the board or on its reflection
    const Pattern* patterns
    const u8* pattern_of
    const u8* reflected
    int first_entry

cdef struct Child:  # a move that has not been made yet
    const Node* parent
    u64 place
    u32 set_rank
    u16 cell, tile
    u8 direction
    u8 slack[MAX_VIEWS]
    Entry entries[MAX_VIEWS]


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
