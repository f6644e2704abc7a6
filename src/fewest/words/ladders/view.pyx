"""A graph as one search sees it: less the avoided words, plus ends that are not in the list."""

cimport cython
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport u8, u32
from fewest.words.graph.arrays cimport Row, Spelling, GraphArrays, guard, row_of, spell

from fewest.words.ladders.moves import Edit

cdef enum:
    AVOIDED = 1
    BESIDE_LOOSE = 2  # and 4, for the second loose end


@cython.final
cdef class GraphView:
    """`loose` has up to two of (word, ids of its neighbors). They get the ids after the last.
    `mask` has a byte for each word, which is 1 where it is avoided too."""

    def __init__(self, GraphArrays arrays not None, MemoryBudget budget, avoided=(), loose=(),
                 bytes mask=None):
        cdef u32 word
        cdef int end
        cdef bytes text
        self.arrays, self.size = arrays, arrays.count + len(loose)
        if not avoided and not loose and mask is None:
            return
        self.flag_memory, self.loose_memory = Buffer(budget), Buffer(budget)
        self.scratch = Buffer(budget)
        self.flags = <u8*>self.flag_memory.zeroed(self.size)
        if mask is not None:
            memcpy(self.flags, <const char*>mask, min(<size_t>len(mask), arrays.count))
        for word in avoided:
            self.flags[word] = AVOIDED
        self.loose_words = [spelling for spelling, _ in loose]
        self.loose_text = [arrays.coded(spelling).encode() for spelling in self.loose_words]
        cdef u32* out = <u32*>self.loose_memory.resize(sum([4 * len(row) for _, row in loose]))
        for end in range(len(loose)):
            text = self.loose_text[end]
            self.loose_spellings[end] = Spelling(bytes=<const u8*><const char*>text, size=len(text))
            self.loose_rows[end] = Row(words=out, count=len(loose[end][1]))
            for word in loose[end][1]:
                self.flags[word] |= BESIDE_LOOSE << end
                out[0] = word
                out += 1

    cdef int altered_row(self, u32 word, Row* row) except -1 nogil:
        cdef Row whole
        cdef u32 index, count = 0
        if word < self.arrays.count:
            guard(self.arrays, word)
            whole = row_of(self.arrays, word)
        else:
            whole = self.loose_rows[word - self.arrays.count]
        cdef u32* out = <u32*>self.scratch.reserve((whole.count + 2) * sizeof(u32))
        for index in range(whole.count):
            out[count] = whole.words[index]
            count += not self.flags[whole.words[index]] & AVOIDED
        for index in range(2):
            if word < self.arrays.count and self.flags[word] & BESIDE_LOOSE << index:
                out[count] = self.arrays.count + index
                count += 1
        row.words, row.count = out, count
        return 0

    cdef int read(self, u32 word, Spelling* spelling) except -1 nogil:
        if word < self.arrays.count:
            return spell(self.arrays, word, spelling)
        spelling[0] = self.loose_spellings[word - self.arrays.count]
        return 0

    cpdef str word(self, u32 word):
        if word < self.arrays.count:
            return self.arrays.word(word)
        return self.loose_words[word - self.arrays.count]


cpdef object move_between(GraphArrays arrays, str before, str after):
    """The Edit that turns one word into the other, or None. It may be one that changes the length
    where the graph's rule does not."""
    if arrays.tokens is None:
        edit = one_edit[str](arrays.coded(before), arrays.coded(after))
    else:
        edit = one_edit[list](before.split(), after.split())
    if edit is None and arrays.rule.anagrams and before != after:
        if sorted(arrays.letters(before)) == sorted(arrays.letters(after)):
            return Edit("anagram", None, None)
    return edit


ctypedef fused Symbols:
    str
    list


cdef object one_edit(Symbols before, Symbols after):
    cdef Py_ssize_t at = 0, growth = len(after) - len(before)
    while at < min(len(before), len(after)) and before[at] == after[at]:
        at += 1
    if (abs(growth) > 1 or before == after
            or before[at + (growth <= 0):] != after[at + (growth >= 0):]):
        return None
    kind = "change" if growth == 0 else "add" if growth > 0 else "delete"
    return tuple.__new__(Edit, (kind, at, (before if growth < 0 else after)[at]))


cdef object edit_between(GraphArrays arrays, str before, str after):
    """The move along an edge."""
    edit = move_between(arrays, before, after)
    if edit is None:
        raise arrays.damaged()
    return edit


def edits_along(GraphArrays arrays, words):
    return [edit_between(arrays, words[step], words[step + 1]) for step in range(len(words) - 1)]
