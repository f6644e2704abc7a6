from fewest._system.native cimport u32

ctypedef const Py_UCS4* Cursor

cdef enum:  # an entry of the table: a letter's lower case, and what kind of character it is
    LOWER_CASE = (1 << 21) - 1
    LETTER = 1 << 21
    CAPITAL = 1 << 22
    DEPENDENT = 1 << 23  # a letter or mark that only Python can normalise
    BLANK = 1 << 24
    SEPARATOR = 1 << 25
    LINE_END = 1 << 26
    OTHER = 1 << 27

cdef struct Field:
    Cursor start
    Cursor end
    u32 kinds  # of all its characters
    bint is_number
    double number

cdef struct Line:
    Field entry  # empty if there is none
    Field unread  # the first further field that is a word
    int unread_count
    int numbers
    bint leading  # the number stands before the entry
    bint has_more  # more text follows the entry
    double number

cdef u32* kinds  # the table; 0 for a code point that has not been met

cdef Cursor read_line(Cursor at, bint stems, int column, Line* line) except NULL nogil
cdef str text_of(const Field* field)


cdef inline bint is_word(const Field* field) noexcept nogil:
    return not field.kinds & (BLANK | SEPARATOR | OTHER)
