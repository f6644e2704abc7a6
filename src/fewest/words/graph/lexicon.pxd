cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8, u32


@cython.final
cdef class Lexicon:
    cdef readonly u32 count
    # The words that were listed both with capitals and without, and the id of an example.
    cdef readonly u32 merged, merged_example
    cdef readonly bint merged_odd_case
    cdef readonly Buffer text         # all words, in UTF-8; eight readable bytes follow
    cdef readonly Buffer offsets      # u32: where each starts, and where the last ends
    cdef readonly Buffer familiarity  # float for each; empty where the lists have no numbers
    cdef readonly Buffer names_left_out  # each with a line feed before it and after it
    cdef Buffer lengths               # u8: the letters of each


cdef inline int letter_size(u8 first_byte) noexcept nogil:
    return 1 + (first_byte >= 0xC0) + (first_byte >= 0xE0) + (first_byte >= 0xF0)
