cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport u8, u16

cdef struct Record:  # followed by the word in UTF-8, and 1 to 8 zero bytes to a multiple of 8
    float familiarity
    u16 size
    u8 letters
    u8 marks

cdef enum:  # the marks of an entry
    LOWERCASE = 1  # It had no capital,
    ODD_CASE = 2   # or had one after a small first letter.
    BANNED = 4     # The word is left out, whichever list has it.


@cython.final
cdef class Scan:
    cdef Buffer records
    cdef readonly Py_ssize_t entries, skipped, lowercase, with_numbers
    cdef readonly object first_skipped, too_long
    cdef readonly list other_lines
    cdef bint is_verbatim, has_layout, are_ranks, points_group, skips_numbers, skips_text
    cdef int word_column, count_column
    cdef Py_UCS4 separator


cdef inline const u8* spelling_of(const Record* record) noexcept nogil:
    return <const u8*>(record + 1)


cdef inline size_t record_size(size_t word_size) noexcept nogil:
    return sizeof(Record) + (word_size // 8 + 1) * 8
