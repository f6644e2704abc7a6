"""Splits a line of a word list into its entry and its numbers.

A line is fields. One ends at a tab, comma, semicolon or slash, or at a space beside a number. The
entry is the first field that is no number. Its familiarity is the first number after it, or else
the last one before it.

A table says what each code point is. Python fills it in when a code point is first met.
"""

from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.math cimport pow
from libc.stdlib cimport calloc

from fewest._system.native cimport u32

from fewest.words import spelling

kinds = <u32*>calloc(0x110000, sizeof(u32))  # Only the pages in use take up memory.
if kinds == NULL:
    raise MemoryError


cdef u32 classify(Py_UCS4 character) except 0 nogil:
    cdef u32 kind = OTHER
    with gil:
        if character == "\n":
            kind = LINE_END
        elif character in "\t,;/":
            kind = SEPARATOR
        elif character.isspace() or character == "\ufeff":
            kind = BLANK
        elif character > 127 or character.isalpha():
            lower = spelling.lone_lowercase(chr(character))
            if lower is not None:
                kind = LETTER | (<u32>ord(lower) if lower else DEPENDENT)
                kind |= CAPITAL if chr(character).lower() != chr(character) else 0
    kinds[<u32>character] = kind
    return kind


cdef inline u32 kind_at(Cursor at) except 0 nogil:
    cdef u32 kind = kinds[<u32>at[0]]
    return kind if kind else classify(at[0])


cdef inline Cursor skip_blanks(Cursor at) except NULL nogil:
    while kind_at(at) & BLANK:
        at += 1
    return at


cdef inline bint is_digit(Cursor at) noexcept nogil:
    return <u32>at[0] - <u32>"0" < 10


cdef Cursor read_digits(Cursor at, double* value) noexcept nogil:
    while is_digit(at):
        value[0] = min(value[0] * 10 + (<u32>at[0] - <u32>"0"), 1e300)
        at += 1
    return at


cdef Cursor read_number(Cursor at, bint with_commas, double* value) noexcept nogil:
    """The end of a number like -3.5, 1e-6, 4% or, with commas, 1,234 and 0,5; or NULL."""
    cdef double sign = -1 if at[0] == "-" else 1, exponent = 0
    cdef Cursor group
    cdef int points = 0
    at += at[0] == "-" or at[0] == "+"
    if not is_digit(at + (at[0] == ".")):
        return NULL
    value[0] = 0
    at = read_digits(at, value)
    while (at[0] == "." or (with_commas and at[0] == ",")) and is_digit(at + 1):
        group, at = at, read_digits(at + 1, value)
        points += group[0] == "."
        # Thousands come in threes, after a comma, or after a point that is not the only one.
        if at - group != 4 or (group[0] == "." and points == 1 and at[0] != "."):
            value[0] /= pow(10, at - group - 1)
    if at[0] in "eE" and is_digit(at + 1 + (at[1] in "+-")):
        group, at = at, read_digits(at + 1 + (at[1] in "+-"), &exponent)
        value[0] *= pow(10, -min(exponent, 300) if group[1] == "-" else min(exponent, 300))
    value[0] = sign * min(value[0], 1e38)
    return at + (at[0] == "%")


cdef inline Cursor read_token(Cursor at, bint with_commas, Field* token) except NULL nogil:
    """Reads up to a blank or the end of a field."""
    cdef u32 kind, seen = 0
    token.start = at
    if <u32>at[0] <= <u32>"9":
        token.end = read_number(at, with_commas, &token.number)
        if token.end != NULL and kind_at(token.end) & (BLANK | SEPARATOR | LINE_END):
            token.is_number, token.kinds = True, OTHER
            return token.end
    while True:
        kind = kind_at(at)
        if kind & (BLANK | SEPARATOR | LINE_END):
            token.end, token.kinds, token.is_number = at, seen, False
            return at
        seen |= kind
        at += 1


cdef Cursor read_quoted(Cursor at, Field* field) except? NULL nogil:
    """Reads a field in quotes; NULL if they do not close where it ends."""
    cdef Py_UCS4 closing = "”" if at[0] == "“" else "’" if at[0] == "‘" else at[0]
    cdef Cursor end = at + 1
    while end[0] != closing and end[0] != "\n":
        end += 1
    if end[0] == "\n" or not kind_at(end + 1) & (BLANK | SEPARATOR | LINE_END):
        return NULL
    field.start, field.end, field.kinds = skip_blanks(at + 1), end, 0
    while field.end > field.start and kind_at(field.end - 1) & BLANK:
        field.end -= 1
    field.is_number = read_number(field.start, True, &field.number) == field.end
    at = field.start
    while at < field.end:
        field.kinds |= kind_at(at)
        at += 1
    return end + 1


cdef inline Cursor read_field(Cursor at, bint with_commas, Field* field) except NULL nogil:
    """Reads a field, and the blanks round it."""
    cdef Field token
    cdef Cursor end
    at = skip_blanks(at)
    if at[0] in "\"'“‘":
        end = read_quoted(at, field)
        if end != NULL:
            return skip_blanks(end)
    at = skip_blanks(read_token(at, with_commas, field))
    while not field.is_number and not kind_at(at) & (SEPARATOR | LINE_END):
        end = read_token(at, with_commas, &token)
        if token.is_number:
            break
        field.end, field.kinds = end, field.kinds | BLANK
        at = skip_blanks(end)
    return at


cdef inline Cursor skip_numbering(Cursor at, Line* line) except NULL nogil:
    """Reads the "12." or "12)" that starts a line of a numbered list."""
    at = skip_blanks(at)
    if not is_digit(at):
        return at
    line.number = 0
    cdef Cursor end = read_digits(at, &line.number)
    if end[0] not in ".)" or is_digit(end + 1):
        return at
    line.numbers = 1
    return end + 1


cdef Cursor read_line(Cursor at, bint stems, int column, Line* line) except NULL nogil:
    """Gives the start of the next line. With `stems`, what follows a slash is Hunspell's flags.
    A `column` other than 0 says which of the line's numbers counts, from 1."""
    cdef Field field
    cdef bint with_commas = False  # Only a separator of another kind frees the comma for numbers.
    line.entry.start = line.entry.end = NULL
    line.numbers = line.unread_count = line.has_more = 0
    line.leading = True
    at = skip_numbering(at, line)
    while True:
        at = read_field(at, with_commas, &field)
        if field.is_number:
            line.numbers += 1
            if line.numbers == column or (line.leading and not column):
                line.number, line.leading = field.number, line.entry.start == NULL
        elif field.start != field.end:
            if line.entry.start == NULL:
                line.entry = field
            else:
                line.has_more = True
                if is_word(&field):
                    if line.unread_count == 0:
                        line.unread = field
                    line.unread_count += 1
        if stems and at[0] == "/":
            while at[0] != "\n":
                at += 1
        if at[0] == "\n":
            return at + 1
        with_commas = at[0] != ","
        at += kind_at(at) & SEPARATOR != 0


cdef str text_of(const Field* field):
    return "".join([chr(field.start[index]) for index in range(field.end - field.start)])


def shape_of(str text):
    """The fields of layout.Shape, for one line."""
    cdef Py_UCS4* letters = PyUnicode_AsUCS4Copy(text + "\n")
    cdef Line line
    line.number = 0
    try:
        read_line(letters, False, 0, &line)
    finally:
        PyMem_Free(letters)
    phrase = line.entry.start != NULL and line.entry.kinds & BLANK != 0
    return line.entry.start != NULL, phrase, line.numbers, line.number, line.leading, line.has_more
