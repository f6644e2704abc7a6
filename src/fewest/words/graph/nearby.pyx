"""The words near a string that need not be in the list: for suggestions, and for loose ends.

The sorted words are walked like a trie, with a row of the edit-distance table for each letter of
the prefix. Once a whole row is beyond the radius, all words with that prefix are jumped over.
"""

from libc.string cimport memcmp

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport u8, u32
from fewest.words.graph.arrays cimport MAX_WORD_BYTES, Spelling, GraphArrays, decode, spell


def nearby(GraphArrays arrays, str word, int radius, bint swaps):
    """(distance, id) of the words within the radius. With `swaps`, 'ie' to 'ei' is one edit."""
    cdef bytes encoded = arrays.coded(word).encode("utf-8", "surrogatepass")
    if len(encoded) > MAX_WORD_BYTES:
        return []
    cdef u32 wanted[MAX_WORD_BYTES]
    cdef u32 letters[MAX_WORD_BYTES]
    cdef u32 prefix[MAX_WORD_BYTES]
    cdef Spelling spelling = Spelling(bytes=<const u8*><const char*>encoded, size=len(encoded))
    cdef int width = decode(spelling, wanted) + 1
    cdef Buffer memory = Buffer(MemoryBudget())
    cdef int* table = <int*>memory.resize((width + radius + 2) * width * sizeof(int))
    cdef int column, length, depth, known = 0
    cdef u32 candidate = 0
    for column in range(width):
        table[column] = column

    found = []
    while candidate < arrays.count:
        spell(arrays, candidate, &spelling)
        length, depth = decode(spelling, letters), 0
        while depth < min(known, length) and letters[depth] == prefix[depth]:
            depth += 1
        while depth < length:
            prefix[depth] = letters[depth]
            if fill_row(table, width, depth + 1, prefix, wanted, swaps) > radius:
                break
            depth += 1
        known = depth
        if depth < length:
            candidate = first_without(arrays, candidate, spelling, depth + 1)
            continue
        if table[length * width + width - 1] <= radius:
            found.append((table[length * width + width - 1], candidate))
        candidate += 1
    return found


cdef int fill_row(int* table, int width, int depth, const u32* prefix, const u32* wanted,
                  bint swaps) noexcept nogil:
    """Gives the least entry of the row."""
    cdef int* row = table + depth * width
    cdef const int* above = row - width
    cdef int column, least = depth
    row[0] = depth
    for column in range(1, width):
        row[column] = min(above[column] + 1, row[column - 1] + 1,
                          above[column - 1] + (prefix[depth - 1] != wanted[column - 1]))
        if (swaps and depth > 1 and column > 1 and prefix[depth - 1] == wanted[column - 2]
                and prefix[depth - 2] == wanted[column - 1]):
            row[column] = min(row[column], above[column - 2 - width] + 1)
        least = min(least, row[column])
    return least


cdef u32 first_without(GraphArrays arrays, u32 word, Spelling spelling, int letters) except 0 nogil:
    """The next word that does not start with these first letters of this one."""
    cdef u32 size = 0
    while size < spelling.size and (letters or spelling.bytes[size] & 0xC0 == 0x80):
        letters -= spelling.bytes[size] & 0xC0 != 0x80
        size += 1
    cdef u32 stride = 1
    cdef bint galloping = True
    cdef Spelling other
    while stride:
        if word + stride < arrays.count:
            spell(arrays, word + stride, &other)
            if other.size >= size and memcmp(other.bytes, spelling.bytes, size) == 0:
                word += stride
                stride = 2 * stride if galloping else stride // 2
                continue
        galloping, stride = False, stride // 2
    return word + 1
