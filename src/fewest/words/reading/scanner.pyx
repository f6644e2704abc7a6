"""Reads the plain lines of a list into records, without the GIL or a Python string for each word.

A plain line has just a word in the column of words, and just a number, if anything, in that of
counts. It reads those as lists.py would, and leaves it the others. Python also normalises the rare
words whose letters depend on their neighbors.

A table says what each code point is. Python fills it in when a code point is first met.
"""

cimport cython
from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy, PyUnicode_FromKindAndData
from libc.math cimport pow
from libc.stdlib cimport calloc
from libc.string cimport memcpy, memset

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport u8, u32

from fewest.words import spelling

ctypedef const Py_UCS4* Cursor

cdef enum:  # an entry of the table: a letter's lower case, and what kind of character it is
    NOT_MET = 0
    LOWER_CASE = (1 << 21) - 1
    LETTER = 1 << 21
    CAPITAL = 1 << 22
    DEPENDENT = 1 << 23    # a letter or mark that only Python can normalise
    TURKISH = 1 << 24      # which makes the word's capitals dependent
    JOINER = 1 << 25       # a letter that cannot start a word
    PUNCTUATION = 1 << 26  # the apostrophe or hyphen of an entry that is no word
    OTHER = 1 << 27

cdef struct Line:
    Cursor start, end  # of its word; NULL where it has none
    u32 kinds          # of all the word's characters
    bint has_count
    double count

cdef int MAX_LETTERS = spelling.MAX_LETTERS
cdef u32* kinds = <u32*>calloc(0x110000, sizeof(u32))  # Only the pages in use take up memory.
if kinds == NULL:
    raise MemoryError


@cython.final
cdef class Scan:
    """The records of some whole lines. Without a Layout, a line is a word, and perhaps a tab and
    its count. A word that `is_verbatim` keeps its case, and may have any characters."""

    def __init__(self, text, MemoryBudget budget, bint is_verbatim=False, layout=None):
        self.records, self.other_lines, self.is_verbatim = Buffer(budget), [], is_verbatim
        self.separator, self.count_column, self.has_layout = "\t", 1, layout is not None
        if layout is not None:
            self.separator = ord(layout.splitter.separator)
            self.word_column = layout.word_columns[0]
            self.count_column = -1 if layout.count_column is None else layout.count_column
            self.are_ranks, self.points_group = layout.are_ranks, layout.points_group
            self.skips_numbers = bool(layout.other_columns)
            self.skips_text = self.skips_numbers and (
                self.separator != " " or not layout.splitter.keeps_phrases
            )
        cdef Buffer others = Buffer(budget)  # where each of those lines starts
        cdef Py_UCS4* letters = PyUnicode_AsUCS4Copy(text + "\n")
        cdef Cursor at = letters, end = at + len(text), line_end
        cdef Line line = Line(start=NULL, end=NULL, kinds=0, has_count=False, count=0)
        cdef size_t index
        try:
            with nogil:
                self.records.reserve(3 * (end - at))
                while at < end:
                    line_end = read_line(self, at, &line)
                    if line_end == NULL:
                        (<Cursor*>append(others, sizeof(Cursor)))[0] = at
                        line_end = end_of_line(at)
                    elif line.start != NULL and self.is_verbatim:
                        take_verbatim(self, &line)
                    elif line.start != NULL:
                        take_word(self, &line)
                    at = line_end + 1
            for index in range(others.size // sizeof(Cursor)):
                at = (<Cursor*>others.data)[index]
                self.other_lines.append(text_between(at, end_of_line(at)))
        finally:
            PyMem_Free(letters)

    def excuse_capitals(self):
        """Counts every entry as lower case."""
        mark_all(self, LOWERCASE)

    def ban(self):
        mark_all(self, BANNED)


cdef void mark_all(Scan scan, u8 mark) noexcept:
    cdef size_t offset = 0
    cdef Record* record
    while offset < scan.records.size:
        record = <Record*>(scan.records.data + offset)
        record.marks |= mark
        offset += record_size(record.size)


cdef inline int take_verbatim(Scan scan, const Line* line) except -1 nogil:
    cdef Py_ssize_t index, letters = line.end - line.start
    cdef size_t offset = scan.records.size
    cdef Record* record = <Record*>append(scan.records, 4 * letters + 24)
    cdef u8* out = <u8*>(record + 1)
    for index in range(letters):
        out = put_utf8(out, line.start[index])
    return finish_record(scan, line, offset, out - <u8*>(record + 1), letters)


cdef inline Cursor read_line(Scan scan, Cursor at, Line* line) except? NULL nogil:
    """Returns the end of the line, or NULL if it is not plain."""
    cdef Cursor after
    cdef double unused
    cdef int column = 0
    line.start, line.has_count = NULL, False
    at = skip_spaces(at)
    if at[0] == "\n":
        return at
    while True:
        if column == scan.word_column:
            at = read_verbatim(scan, at, line) if scan.is_verbatim else read_word(at, line)
            if line.end == line.start:
                return NULL
        elif is_digit(at + (at[0] == "-")) and column == scan.count_column:
            at, line.has_count = read_number(at, not scan.points_group, &line.count), True
        elif scan.skips_text and column > max(scan.word_column, scan.count_column):
            return end_of_line(at)
        elif is_digit(at + (at[0] == "-")) and scan.skips_numbers:
            at = read_number(at, True, &unused)
        elif scan.skips_text and column != scan.count_column:
            while kind_at(at) & LETTER:
                at += 1
        after = skip_spaces(at)
        if after[0] == "\n":
            return after if line.start != NULL else NULL
        if scan.separator == " " and after != at:
            at = after
        elif after[0] == scan.separator:
            at = skip_spaces(after + 1)
        else:
            return NULL
        column += 1


cdef inline Cursor read_verbatim(Scan scan, Cursor at, Line* line) noexcept nogil:
    """It reads nothing of what may be a comment."""
    line.start, line.kinds = at, 0
    if not (scan.has_layout and at[0] in "#/;"):
        while <u32>at[0] > <u32>" " and at[0] != scan.separator:
            at += 1
    line.end = at
    return at


cdef inline Cursor read_word(Cursor at, Line* line) except NULL nogil:
    cdef u32 kind = kind_at(at), seen = 0
    line.start = at
    if kind & (LETTER | JOINER) != LETTER:
        kind = OTHER
    while kind & LETTER or (kind & PUNCTUATION and kind_at(at + 1) & LETTER):
        seen |= kind
        at += 1
        kind = kind_at(at)
    line.end, line.kinds = at, seen
    return at


cdef inline Cursor read_number(Cursor at, bint with_point, double* value) noexcept nogil:
    """Reads a number like 12, -3.5 or 1e-6."""
    cdef double exponent = 0, sign = -1 if at[0] == "-" else 1
    cdef Cursor start
    value[0] = 0
    at = read_digits(at + (sign < 0), value)
    if with_point and at[0] == "." and is_digit(at + 1):
        start, at = at, read_digits(at + 1, value)
        value[0] /= pow(10, at - start - 1)
    if at[0] in "eE" and is_digit(at + 1 + (at[1] in "+-")):
        start, at = at, read_digits(at + 1 + (at[1] in "+-"), &exponent)
        value[0] *= pow(10, -min(exponent, 300) if start[1] == "-" else min(exponent, 300))
    value[0] = sign * min(value[0], 1e38)
    return at


cdef inline Cursor read_digits(Cursor at, double* value) noexcept nogil:
    while is_digit(at):
        value[0] = min(value[0] * 10 + (<u32>at[0] - <u32>"0"), 1e300)
        at += 1
    return at


cdef inline bint is_digit(Cursor at) noexcept nogil:
    return <u32>at[0] - <u32>"0" < 10


cdef inline Cursor skip_spaces(Cursor at) noexcept nogil:
    while at[0] == " ":
        at += 1
    return at


cdef inline Cursor end_of_line(Cursor at) noexcept nogil:
    while at[0] != "\n":
        at += 1
    return at


cdef inline u32 kind_at(Cursor at) except NOT_MET nogil:
    cdef u32 kind = kinds[<u32>at[0]]
    return classify(at[0]) if kind == NOT_MET else kind


cdef u32 classify(Py_UCS4 character) except NOT_MET with gil:
    cdef u32 kind = PUNCTUATION if character in "'’-" else OTHER
    text = chr(character)
    lower = spelling.lone_lowercase(text) if character > 127 or text.isalpha() else None
    if lower is not None:
        kind = LETTER | (<u32>ord(lower) if lower else DEPENDENT)
        kind |= CAPITAL if text.lower() != text else 0
        kind |= TURKISH if text in spelling.TURKISH else JOINER if text in spelling.JOINERS else 0
    kinds[<u32>character] = kind
    return kind


cdef inline int take_word(Scan scan, const Line* line) except -1 nogil:
    if line.kinds & PUNCTUATION:
        if scan.skipped == 0:
            with gil:
                scan.first_skipped = text_between(line.start, line.end)
        scan.skipped += 1
        return 0

    cdef Py_ssize_t index, letters = line.end - line.start
    cdef size_t offset = scan.records.size, size
    cdef u8* out
    cdef Record* record = <Record*>append(scan.records, 12 * letters + 24)
    if line.kinds & DEPENDENT or (line.kinds & TURKISH and line.kinds & CAPITAL):
        with gil:
            size = put_normalized(<u8*>(record + 1), line, &letters)
    else:
        out = <u8*>(record + 1)
        for index in range(letters):
            out = put_utf8(out, kinds[<u32>line.start[index]] & LOWER_CASE)
        size = out - <u8*>(record + 1)
    return finish_record(scan, line, offset, size, letters)


cdef inline int finish_record(Scan scan, const Line* line, size_t offset, size_t size,
                              Py_ssize_t letters) except -1 nogil:
    cdef Record* record = <Record*>(scan.records.data + offset)
    if letters > MAX_LETTERS:
        scan.records.size = offset
        with gil:
            scan.too_long = text_between(line.start, line.end)
        return 0
    memset(<u8*>(record + 1) + size, 0, 8)
    scan.records.size = offset + record_size(size)
    record.size, record.letters, record.marks = size, letters, LOWERCASE
    if line.kinds & CAPITAL:
        record.marks = 0 if kinds[<u32>line.start[0]] & CAPITAL else ODD_CASE
    record.familiarity = 0
    if line.has_count:
        record.familiarity = 1e9 / max(line.count, 0.5) if scan.are_ranks else line.count
        scan.with_numbers += 1
    scan.entries += 1
    scan.lowercase += record.marks == LOWERCASE
    return 0


cdef inline u8* put_utf8(u8* out, u32 letter) noexcept nogil:
    if letter < 0x80:
        out[0] = letter
        return out + 1
    if letter < 0x800:
        out[0], out[1] = 0xC0 | letter >> 6, 0x80 | letter & 0x3F
        return out + 2
    if letter >= 0x10000:
        out[0], out[1] = 0xF0 | letter >> 18, 0x80 | letter >> 12 & 0x3F
        out[2], out[3] = 0x80 | letter >> 6 & 0x3F, 0x80 | letter & 0x3F
        return out + 4
    out[0], out[1], out[2] = 0xE0 | letter >> 12, 0x80 | letter >> 6 & 0x3F, 0x80 | letter & 0x3F
    return out + 3


cdef size_t put_normalized(u8* out, const Line* line, Py_ssize_t* letters) except 0:
    """Writes at most three letters, of four bytes, for each. Returns the size."""
    word = spelling.with_one_sigma(spelling.normalized(text_between(line.start, line.end)))
    encoded = word.encode()
    memcpy(out, <const char*>encoded, len(encoded))
    letters[0] = len(word)
    return len(encoded)


cdef str text_between(Cursor start, Cursor end):
    return PyUnicode_FromKindAndData(sizeof(Py_UCS4), start, end - start)
