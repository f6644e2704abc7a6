"""Reads the lines of a word list into records, without the GIL or a Python string for each word.

Python normalises only the rare words whose letters depend on their neighbors.
"""

cimport cython
from cpython.mem cimport PyMem_Free
from cpython.unicode cimport PyUnicode_AsUCS4Copy
from libc.string cimport memcpy, memset

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport u8, u32
from fewest.words.reading.fields cimport (
    CAPITAL, DEPENDENT, LOWER_CASE, Cursor, Field, Line, is_word, kinds, read_line, text_of
)

from fewest.words import spelling

cdef int MAX_LETTERS = spelling.MAX_LETTERS


cdef inline u8* put_utf8(u8* out, u32 letter) noexcept nogil:
    """Letters that stand alone all lie below U+10000."""
    if letter < 0x80:
        out[0] = letter
        return out + 1
    if letter < 0x800:
        out[0], out[1] = 0xC0 | letter >> 6, 0x80 | letter & 0x3F
        return out + 2
    out[0], out[1], out[2] = 0xE0 | letter >> 12, 0x80 | letter >> 6 & 0x3F, 0x80 | letter & 0x3F
    return out + 3


cdef size_t put_normalized(u8* out, const Field* entry, Py_ssize_t* letters) except 0:
    """Writes at most three letters, of four bytes, for each. Gives the size."""
    word = spelling.normalized(text_of(entry))
    encoded = word.encode()
    memcpy(out, <const char*>encoded, len(encoded))
    letters[0] = len(word)
    return len(encoded)


@cython.final
cdef class Scan:
    """The records of some whole lines, with counts and examples of what was left out.

    With `ranks`, the numbers are places in an order, and familiarity is 10^9 / rank (Zipf's law).
    """

    def __init__(self, str text, bint stems, bint ranks, int column, MemoryBudget budget):
        self.records = Buffer(budget)
        cdef Py_UCS4* letters = PyUnicode_AsUCS4Copy(text + "\n")
        cdef Cursor at = letters, end = at + len(text)
        cdef Line line
        try:
            with nogil:
                self.records.reserve(3 * (end - at))
                while at < end:
                    at = read_line(at, stems, column, &line)
                    if line.entry.start != NULL:
                        take_line(self, &line, ranks)
        finally:
            PyMem_Free(letters)

    def excuse_capitals(self):
        """Counts every entry as lower case."""
        cdef size_t offset = 0
        cdef Record* record
        while offset < self.records.size:
            record = <Record*>(self.records.data + offset)
            record.lowercase = True
            offset += record_size(record.size)


cdef inline int take_line(Scan scan, const Line* line, bint ranks) except -1 nogil:
    cdef const Field* entry = &line.entry
    if line.unread_count:
        if scan.unread == 0:
            with gil:
                scan.first_unread = text_of(&line.unread)
        scan.unread += line.unread_count
    if not is_word(entry):
        if scan.skipped == 0:
            with gil:
                scan.first_skipped = text_of(entry)
        scan.skipped += 1
        return 0

    cdef Py_ssize_t index, letters = entry.end - entry.start
    cdef size_t offset = scan.records.size, size
    cdef u8* out
    cdef Record* record = <Record*>append(scan.records, 12 * letters + 24)
    if entry.kinds & DEPENDENT:
        with gil:
            size = put_normalized(<u8*>(record + 1), entry, &letters)
    else:
        out = <u8*>(record + 1)
        for index in range(letters):
            out = put_utf8(out, kinds[<u32>entry.start[index]] & LOWER_CASE)
        size = out - <u8*>(record + 1)
    if letters > MAX_LETTERS:
        scan.records.size = offset
        with gil:
            scan.too_long = text_of(entry)
        return 0
    memset(<u8*>(record + 1) + size, 0, 8)
    scan.records.size = offset + record_size(size)
    record.size, record.letters, record.lowercase = size, letters, not entry.kinds & CAPITAL
    record.familiarity = 0
    if line.numbers:
        record.familiarity = 1e9 / max(line.number, 0.5) if ranks else line.number
        scan.with_numbers += 1
    scan.entries += 1
    scan.lowercase += record.lowercase
    return 0
