cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport prefetch, u8, u32
from fewest.words.graph.arrays cimport Row, Spelling, GraphArrays, guard, row_of


@cython.final
cdef class GraphView:
    cdef GraphArrays arrays
    cdef u32 size  # the words, and the loose ends after them
    cdef u8* flags  # NULL where the view is just the graph
    cdef list loose_words, loose_text
    cdef Row loose_rows[2]
    cdef Spelling loose_spellings[2]
    cdef Buffer flag_memory, loose_memory, scratch
    cdef int altered_row(self, u32 word, Row* row) except -1 nogil
    cdef int read(self, u32 word, Spelling* spelling) except -1 nogil
    cpdef str word(self, u32 word)


cdef inline int neighbors_of(GraphView view, u32 word, Row* row) except -1 nogil:
    """The row is good until the next call."""
    if view.flags != NULL:
        return view.altered_row(word, row)
    guard(view.arrays, word)
    row[0] = row_of(view.arrays, word)
    return 0


cdef inline void prefetch_row(GraphView view, u32 word) noexcept nogil:
    """Asks the cache for both ends of a row that will soon be read."""
    cdef Row row
    if word < view.arrays.count and not view.arrays.guarded:
        row = row_of(view.arrays, word)
        prefetch(row.words)
        prefetch(row.words + row.count)


cpdef object move_between(GraphArrays arrays, str before, str after)
cdef object edit_between(GraphArrays arrays, str before, str after)
