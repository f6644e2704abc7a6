"""Holds the arrays of a word graph (arrays.pxd), built or mapped, and looks words up in them."""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.string cimport memcmp

from fewest._system.native cimport u8, u32
from fewest._system.checksummed cimport ChecksummedFile, address_of, verify

from collections import namedtuple

from fewest.words.graph.rule import rule_in
from fewest.words.spelling import with_final_sigma

# In the order of a saved graph (docs/formats.md).
Sections = namedtuple(
    "Sections",
    "rule text offsets row_starts neighbors components component_sizes familiarities tokens",
)


cdef int decode(Spelling spelling, u32* letters) noexcept nogil:
    """Writes a number for each letter (its bytes, not its code point), and gives their count."""
    cdef int count = 0
    cdef u32 index
    for index in range(spelling.size):
        if spelling.bytes[index] & 0xC0 == 0x80 and count:
            letters[count - 1] = letters[count - 1] << 8 | spelling.bytes[index]
        else:
            letters[count] = spelling.bytes[index]
            count += 1
    return count


@cython.final
cdef class GraphArrays:
    def __init__(self, sections, ChecksummedFile file=None):
        self.file, self.guarded = file, file is not None
        if len(sections) == len(Sections._fields) - 1:  # format 1
            sections = [*sections, b""]
        if len(sections) != len(Sections._fields):
            self.refuse()
        self.sections = Sections(*map(memoryview, sections))
        rule, text, offsets, row_starts, neighbors, components, component_sizes, familiarities = (
            self.sections[:-1]
        )
        if (not 0 < len(components) < 1 << 32
                or any([len(array) % 4 for array in self.sections[2:-1]])
                or len(familiarities) not in (0, len(components))
                or not len(offsets) == len(row_starts) == len(components) + 4):
            self.refuse()
        self.count, self.component_count = len(components) // 4, len(component_sizes) // 4
        self.text_size, self.neighbor_count = len(text), len(neighbors) // 4
        for section in (rule, self.sections.tokens):
            if self.guarded and section:
                verify(file, address_of(section), len(section))
        self.rule = rule_in(bytes(rule))
        if self.rule is None:
            self.refuse()
        self.has_letters, self.names_left_out = self.rule.symbols == "letters", b""
        self.deletions = self.rule.edits == "all"
        if self.rule.symbols == "tokens":
            from fewest.words.graph.tokens import Tokens
            self.tokens = Tokens(str(self.sections.tokens, "utf-8", "replace").split())
        self.text = <const u8*>address_of(text)
        self.offsets = <const u32*>address_of(offsets)
        self.row_starts = <const u32*>address_of(row_starts)
        self.neighbors = <const u32*>address_of(neighbors)
        self.components = <const u32*>address_of(components)
        self.component_sizes = <const u32*>address_of(component_sizes)
        self.familiarities = <const float*>address_of(familiarities) if familiarities else NULL

    # Checksums catch accidents. The checks of range beside them keep even a forged file from
    # leading a kernel outside its arrays.

    cdef int guard_row(self, u32 word) except -1 nogil:
        verify(self.file, self.row_starts + word, 2 * sizeof(u32))
        cdef u32 index, highest = 0, start = self.row_starts[word], end = self.row_starts[word + 1]
        if not start <= end <= self.neighbor_count or end - start >= self.count:
            self.refuse()
        verify(self.file, self.neighbors + start, (end - start) * sizeof(u32))
        for index in range(start, end):
            highest = max(highest, self.neighbors[index])
        return self.refuse() if highest >= self.count else 0

    cdef int guard_spelling(self, u32 word) except -1 nogil:
        verify(self.file, self.offsets + word, 2 * sizeof(u32))
        cdef u32 start = self.offsets[word], end = self.offsets[word + 1]
        if not start < end <= self.text_size or end - start > MAX_WORD_BYTES:
            self.refuse()
        return verify(self.file, self.text + start, end - start)

    cdef int refuse(self) except -1 nogil:
        with gil:
            raise self.damaged()

    def damaged(self):
        """The error for arrays that contradict themselves."""
        return RuntimeError("a faulty word graph") if self.file is None else self.file.damaged()

    cpdef int verify_all(self) except -1:
        cdef u32 word
        if self.guarded:
            self.file.verify_all()
            with nogil:
                for word in range(self.count):
                    self.guard_row(word)
                    self.guard_spelling(word)
                    if self.components[word] >= self.component_count:
                        self.refuse()
            self.guarded = False
        return 0

    cpdef str word(self, u32 word):
        cdef str coded = self.coded_word(word)
        if self.has_letters and coded[-1] == "σ":
            return with_final_sigma(coded)
        return coded if self.tokens is None else self.tokens.spelt(coded)

    cpdef str coded(self, str word):
        """A normalised word, with one code point for each symbol."""
        if self.has_letters:
            return word.replace("ς", "σ")
        return word if self.tokens is None else self.tokens.coded(word)

    cpdef object letters(self, str word):
        """The symbols of a normalised word."""
        return self.coded(word) if self.tokens is None else word.split()

    cpdef str coded_word(self, u32 word):
        cdef Spelling spelling
        spell(self, word, &spelling)
        try:
            return PyUnicode_DecodeUTF8(<const char*>spelling.bytes, spelling.size, NULL)
        except UnicodeDecodeError:
            raise self.damaged() from None

    def words(self):
        cdef u32 word
        self.verify_all()
        return tuple([self.word(word) for word in range(self.count)])

    def with_length(self, length):
        """The ids of the words that have so many symbols."""
        cdef u32 letters[MAX_WORD_BYTES]
        cdef u32 word
        cdef int wanted = min(length, MAX_WORD_BYTES + 1)
        cdef Spelling spelling
        found = []
        for word in range(self.count):
            spell(self, word, &spelling)
            if decode(spelling, letters) == wanted:
                found.append(word)
        return found

    def find(self, str word):
        """The id of a normalised word, or None."""
        cdef bytes wanted = self.coded(word).encode("utf-8", "surrogatepass")
        cdef u32 low = 0, high = self.count, middle
        cdef size_t size = len(wanted)
        cdef Spelling spelling
        cdef long long order
        while low < high:
            middle = low + (high - low) // 2
            spell(self, middle, &spelling)
            order = memcmp(spelling.bytes, <const char*>wanted, min(size, spelling.size))
            order = order or <long long>spelling.size - <long long>size
            if order == 0:
                return middle
            if order < 0:
                low = middle + 1
            else:
                high = middle
        return None

    def row(self, u32 word):
        guard(self, word)
        cdef Row row = row_of(self, word)
        return [row.words[index] for index in range(row.count)]

    cpdef u32 component(self, u32 word) except? 0:
        if self.guarded:
            verify(self.file, self.components + word, sizeof(u32))
            if self.components[word] >= self.component_count:
                self.refuse()
        return self.components[word]

    def component_size(self, u32 component):
        if self.guarded:
            verify(self.file, self.component_sizes + component, sizeof(u32))
        return self.component_sizes[component]

    def familiarity(self, u32 word):
        if self.familiarities == NULL:
            return 0.0
        if self.guarded:
            verify(self.file, self.familiarities + word, sizeof(float))
        return self.familiarities[word]

    @property
    def has_familiarity(self):
        return self.familiarities != NULL

    @property
    def edges(self):
        return self.neighbor_count // 2
