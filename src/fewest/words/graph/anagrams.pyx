"""Finds the words that have the same letters, as cliques in the form of cliques.pxd.

A word's hash is the sum of its letters' hashes, which no order changes. No two anagrams are one
edit apart, so these edges are all new.
"""

from fewest._system.memory cimport Buffer
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport i64, mix, prefetch, u8, u32, u64
from fewest.words.graph.arrays cimport MAX_WORD_BYTES, Spelling, decode, surplus
from fewest.words.graph.cliques cimport FREE, edges_in, take_chain
from fewest.words.graph.lexicon cimport Lexicon

cdef enum:
    LOOK_AHEAD = 16
    POLL_EVERY = 1 << 14


def find_anagrams(Lexicon lexicon, Monitor monitor):
    """A list of cliques, and the number of edges in it."""
    cdef Buffer hash_memory = Buffer(monitor.budget), slot_memory = Buffer(monitor.budget)
    cdef Buffer chain_memory = Buffer(monitor.budget), cliques = Buffer(monitor.budget)
    cdef size_t slot, mask = (1 << (2 * <object>lexicon.count).bit_length()) - 1
    cdef u64* hashes = <u64*>hash_memory.zeroed((lexicon.count + LOOK_AHEAD) * sizeof(u64))
    cdef u32* slots = <u32*>slot_memory.zeroed((mask + 1) * sizeof(u32))
    cdef u32* chain = <u32*>chain_memory.resize(lexicon.count * sizeof(u32))  # the anagram before
    cdef u32 word
    cdef i64 edges = 0
    with nogil:
        for word in range(lexicon.count):
            hashes[word] = hash_of(lexicon, word)
        for word in range(lexicon.count):
            if word % POLL_EVERY == 0:
                monitor.poll()
            prefetch(slots + (hashes[word + LOOK_AHEAD] & mask))
            slot = hashes[word] & mask
            while slots[slot] != FREE and not (hashes[slots[slot] - 1] == hashes[word]
                                               and are_anagrams(lexicon, slots[slot] - 1, word)):
                slot = (slot + 1) & mask
            chain[word], slots[slot] = slots[slot], word + 1
        for word in range(lexicon.count, 0, -1):
            if chain[word - 1] != FREE:
                edges += edges_in(take_chain(cliques, chain, word))
    return cliques, edges


cdef inline int letters_of(Lexicon lexicon, u32 word, u32* letters) noexcept nogil:
    cdef const u32* offsets = <u32*>lexicon.offsets.data + word
    return decode(Spelling(bytes=<u8*>lexicon.text.data + offsets[0], size=offsets[1] - offsets[0]),
                  letters)


cdef u64 hash_of(Lexicon lexicon, u32 word) noexcept nogil:
    cdef u32 letters[MAX_WORD_BYTES]
    cdef u64 total = 0
    cdef int index
    for index in range(letters_of(lexicon, word, letters)):
        total += mix(mix(1, letters[index]), 0)
    return total


cdef bint are_anagrams(Lexicon lexicon, u32 one, u32 other) noexcept nogil:
    cdef u32 mine[MAX_WORD_BYTES]
    cdef u32 yours[MAX_WORD_BYTES]
    cdef int count = letters_of(lexicon, one, mine)
    return count == letters_of(lexicon, other, yours) and surplus(mine, count, yours, count) == 0
