# A word graph's arrays. A word's id is its place in the order of code points.
#
# While `guarded`, the arrays lie in a file that has not been verified whole, and are to be read
# only through these functions, which verify what they touch.

cimport cython

from fewest._system.native cimport u8, u32
from fewest._system.checksummed cimport ChecksummedFile

cdef extern from "<stdint.h>":
    const u32 NO_WORD "UINT32_MAX"

cdef struct Row:
    const u32* words
    u32 count

cdef struct Spelling:
    const u8* bytes
    u32 size


@cython.final
cdef class GraphArrays:
    cdef readonly u32 count, component_count
    cdef readonly bint deletions
    cdef readonly object sections, rule
    cdef readonly object tokens  # a Tokens, where `text` has a code point for each; else None
    cdef public bytes names_left_out  # as in a Lexicon, if it was built in this process
    cdef bint has_letters  # Then `text` has σ for ς too.
    cdef ChecksummedFile file
    cdef bint guarded
    cdef const u8* text
    cdef const u32* offsets
    cdef const u32* row_starts
    cdef const u32* neighbors
    cdef const u32* components
    cdef const u32* component_sizes
    cdef const float* familiarities  # NULL where the list had no numbers
    cdef size_t text_size, neighbor_count

    cdef int guard_row(self, u32 word) except -1 nogil
    cdef int guard_spelling(self, u32 word) except -1 nogil
    cdef int refuse(self) except -1 nogil
    cpdef int verify_all(self) except -1
    cpdef str coded_word(self, u32 word)
    cpdef str word(self, u32 word)
    cpdef str coded(self, str word)
    cpdef object letters(self, str word)
    cpdef u32 component(self, u32 word) except? 0


cdef inline Row row_of(GraphArrays arrays, u32 word) noexcept nogil:
    """Call `guard` first."""
    cdef Row row
    row.words = arrays.neighbors + arrays.row_starts[word]
    row.count = arrays.row_starts[word + 1] - arrays.row_starts[word]
    return row


cdef inline int guard(GraphArrays arrays, u32 word) except -1 nogil:
    return arrays.guard_row(word) if arrays.guarded else 0


cdef inline int spell(GraphArrays arrays, u32 word, Spelling* spelling) except -1 nogil:
    if arrays.guarded:
        arrays.guard_spelling(word)
    spelling.bytes = arrays.text + arrays.offsets[word]
    spelling.size = arrays.offsets[word + 1] - arrays.offsets[word]
    return 0


cdef enum:
    MAX_WORD_BYTES = 1000

cdef int decode(Spelling spelling, u32* letters) noexcept nogil


cdef inline int surplus(const u32* one, int count, const u32* other,
                        int other_count) noexcept nogil:
    """How many letters of one word are left when each is paired with an equal one of the other."""
    cdef u32 unpaired[MAX_WORD_BYTES]
    cdef int index, place, left = count
    for index in range(count):
        unpaired[index] = one[index]
    for index in range(other_count):
        for place in range(left):
            if unpaired[place] == other[index]:
                left -= 1
                unpaired[place] = unpaired[left]
                break
    return left
