"""Finds the words that are one edit apart, as cliques.

Words are bucketed by length, and stay sorted, so those that share a prefix form a run. Within a
run, delete the letter after the prefix and bucket the words by the tail that is left. A bucket's
words differ in that letter alone: a clique. If the prefix and the tail make a word of the run one
letter shorter, that word is a deletion away from each. Then the run splits by that letter, as in
a trie. Runs shrink fast, so their hash tables stay in the cache, and most words drop out early.

Each edge is found once: a change at the one place where the words differ, and a deletion, in a
doubled letter, at the first place where they differ.
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport i64, load_word, lowest_bit, mix, u8, u32, u64
from fewest._system.monitor cimport Monitor
from fewest.words.graph.lexicon cimport Lexicon, letter_size

from fewest._system.threads import thread_map

cdef enum:
    LENGTHS = 256
    FEW_PAIRS = 24  # A run with no more pairs than this is compared pair by pair.
    POLL_FROM = 4096

cdef struct Word:
    u32 start  # in the text
    u32 end
    u32 id

cdef struct Run:
    const Word* words
    u32 count

cdef struct Slot:
    u32 tag
    u32 last  # the bucket's latest word, as its place in the run plus one; or FREE


cdef inline u64 last_bytes(const u8* at, size_t size) noexcept nogil:
    """Up to seven bytes; the text is padded, so the load may overshoot."""
    return load_word(at) & ((<u64>1 << 8 * size) - 1)


cdef inline u64 hash_tail(const u8* at, size_t size) noexcept nogil:
    cdef u64 code = size
    while size >= 8:
        code, at, size = mix(code, load_word(at)), at + 8, size - 8
    return mix(code, last_bytes(at, size))


cdef inline bint same_tail(const u8* text, u32 one, u32 one_end, u32 other,
                           u32 other_end) noexcept nogil:
    if one_end - one != other_end - other:
        return False
    while one_end - one >= 8:
        if load_word(text + one) != load_word(text + other):
            return False
        one, other = one + 8, other + 8
    return last_bytes(text + one, one_end - one) == last_bytes(text + other, one_end - one)


cdef inline u32 after_letter(const u8* text, u32 at) noexcept nogil:
    return at + letter_size(text[at])


cdef inline u32 letter_at(const u8* text, u32 at) noexcept nogil:
    """A letter as a number that sorts as letters do."""
    cdef u32 letter = text[at]
    cdef int index
    if letter >= 0x80:
        for index in range(1, letter_size(text[at])):
            letter = letter << 8 | text[at + index]
    return letter


cdef inline u32 shared_prefix(const u8* text, Word one, Word other, u32 known) noexcept nogil:
    """The bytes of the whole letters that start both words, of which `known` are known."""
    cdef u32 most = min(one.end - one.start, other.end - other.start)
    cdef u64 difference
    while known < most:
        difference = load_word(text + one.start + known) ^ load_word(text + other.start + known)
        if difference:
            known += lowest_bit(difference) // 8
            break
        known += 8
    if known >= most:
        return most
    while text[one.start + known] & 0xC0 == 0x80:
        known -= 1
    return known


@cython.final
cdef class CliqueFinder:
    """Finds the cliques of one length, and its deletions."""

    cdef readonly Buffer cliques
    cdef readonly i64 edges
    cdef Monitor monitor
    cdef const u8* text
    cdef Buffer slot_memory, chain_memory
    cdef Run longer, shorter
    cdef tuple owners  # of the text and the runs

    def run(self):
        self.cliques = Buffer(self.monitor.budget)
        self.slot_memory = Buffer(self.monitor.budget)
        self.chain_memory = Buffer(self.monitor.budget)
        with nogil:
            self.chain_memory.resize(self.longer.count * sizeof(u32))
            self.descend(self.longer, self.shorter, 0)
        self.slot_memory = self.chain_memory = None

    cdef int descend(self, Run longer, Run shorter, u32 prefix) except -1 nogil:
        """Links the words of two runs that all share their first `prefix` bytes."""
        if <u64>longer.count * (longer.count - 1 + 2 * <u64>shorter.count) <= 2 * FEW_PAIRS:
            return self.compare_pairs(longer, shorter, prefix)
        if longer.count >= POLL_FROM:
            self.monitor.poll()
        cdef const u8* text = self.text
        cdef u32 letter = letter_at(text, longer.words[0].start + prefix)
        if (letter != letter_at(text, longer.words[longer.count - 1].start + prefix)
                or shorter.count and (self.next_letter(shorter.words[0], prefix) != letter
                                      or self.next_letter(shorter.words[shorter.count - 1], prefix)
                                      != letter)):
            self.bucket(longer, shorter, prefix)

        cdef Run long_part, short_part
        cdef u32 end
        while longer.count:
            letter = letter_at(text, longer.words[0].start + prefix)
            end = after_letter(text, longer.words[0].start + prefix) - longer.words[0].start
            long_part = self.split_off(&longer, letter, prefix)
            self.split_off(&shorter, letter - 1, prefix)
            short_part = self.split_off(&shorter, letter, prefix)
            if long_part.count + short_part.count > 1:
                self.descend(long_part, short_part, end)
        return 0

    cdef inline u32 next_letter(self, Word word, u32 prefix) noexcept nogil:
        return letter_at(self.text, word.start + prefix) if word.start + prefix < word.end else 0

    cdef inline Run split_off(self, Run* run, u32 letter, u32 prefix) noexcept nogil:
        """Takes the words whose next letter is no later than this from the front of a run."""
        cdef Run part = Run(words=run.words, count=0)
        while part.count < run.count and self.next_letter(run.words[part.count], prefix) <= letter:
            part.count += 1
        run.words += part.count
        run.count -= part.count
        return part

    cdef int bucket(self, Run longer, Run shorter, u32 prefix) except -1 nogil:
        cdef size_t slot_count = 16
        while slot_count < 3 * <size_t>longer.count:
            slot_count *= 2
        memset(self.slot_memory.resize(slot_count * sizeof(Slot)), 0, slot_count * sizeof(Slot))
        cdef u32* chain = <u32*>self.chain_memory.data  # the word before, like Slot.last
        cdef u32 index, member, tag
        cdef bint shared = False
        cdef Slot* slot
        cdef Word word
        for index in range(longer.count):
            word = longer.words[index]
            slot = self.find(after_letter(self.text, word.start + prefix), word.end, longer, prefix,
                             slot_count - 1, &tag)
            chain[index], slot.last, slot.tag = slot.last, index + 1, tag
            shared |= chain[index] != FREE
        for index in range(shorter.count):
            word = shorter.words[index]
            member = self.find(word.start + prefix, word.end, longer, prefix, slot_count - 1,
                               &tag).last
            while member:
                if (self.next_letter(word, prefix)
                        != letter_at(self.text, longer.words[member - 1].start + prefix)):
                    self.add_pair(word.id, longer.words[member - 1].id)
                member = chain[member - 1]
        if shared:
            for index in reversed(range(longer.count)):
                if chain[index]:
                    self.add_clique(longer, chain, index + 1)
        return 0

    cdef inline Slot* find(self, u32 tail, u32 end, Run longer, u32 prefix, size_t mask,
                           u32* tag) noexcept nogil:
        """The slot of the bucket with this tail, or the free one where it would go."""
        cdef u64 code = hash_tail(self.text + tail, end - tail)
        cdef Slot* slot
        cdef Word word
        tag[0] = code >> 32
        while True:
            slot = <Slot*>self.slot_memory.data + (code & mask)
            if slot.last == FREE:
                return slot
            if slot.tag == tag[0]:
                word = longer.words[slot.last - 1]
                if same_tail(self.text, tail, end, after_letter(self.text, word.start + prefix),
                             word.end):
                    return slot
            code += 1

    cdef inline int compare_pairs(self, Run longer, Run shorter, u32 prefix) except -1 nogil:
        cdef const u8* text = self.text
        cdef Word word, other
        cdef u32 index, second, same
        for index in range(longer.count):
            word = longer.words[index]
            for second in range(index + 1, longer.count):
                other = longer.words[second]
                same = shared_prefix(text, word, other, prefix)
                if same_tail(text, after_letter(text, word.start + same), word.end,
                             after_letter(text, other.start + same), other.end):
                    self.add_pair(word.id, other.id)
            for second in range(shorter.count):
                other = shorter.words[second]
                same = shared_prefix(text, word, other, prefix)
                if same_tail(text, after_letter(text, word.start + same), word.end,
                             other.start + same, other.end):
                    self.add_pair(word.id, other.id)
        return 0

    cdef inline int add_pair(self, u32 one, u32 other) except -1 nogil:
        cdef u32* clique = <u32*>append(self.cliques, 3 * sizeof(u32))
        clique[0], clique[1], clique[2] = 2, min(one, other), max(one, other)
        self.edges += 1
        return 0

    cdef int add_clique(self, Run run, u32* chain, u32 last) except -1 nogil:
        cdef u32* clique = take_chain(self.cliques, chain, last)
        cdef u32 place
        for place in range(1, clique[0] + 1):
            clique[place] = run.words[clique[place]].id
        self.edges += edges_in(clique)
        return 0


def find_cliques(Lexicon lexicon, bint deletions, Monitor monitor, int threads):
    """Lists of cliques, longest words first, and the number of edges in all of them."""
    cdef Buffer by_length = Buffer(monitor.budget)
    cdef Word* words = <Word*>by_length.resize(lexicon.count * sizeof(Word))
    cdef const u8* lengths = <const u8*>lexicon.lengths.data
    cdef const u32* offsets = <const u32*>lexicon.offsets.data
    cdef u32 counts[LENGTHS]
    cdef u32 ends[LENGTHS]
    cdef u32 word, total = 0
    cdef int length
    with nogil:
        memset(counts, 0, sizeof(counts))
        for word in range(lexicon.count):
            counts[lengths[word]] += 1
        for length in range(LENGTHS):
            ends[length], total = total, total + counts[length]
        for word in range(lexicon.count):
            words[ends[lengths[word]]] = Word(start=offsets[word], end=offsets[word + 1], id=word)
            ends[lengths[word]] += 1

    cdef CliqueFinder finder
    finders = []
    for length in reversed(range(1, LENGTHS)):
        if counts[length]:
            finder = CliqueFinder()
            finder.owners = lexicon, by_length
            finder.monitor, finder.text = monitor, <const u8*>lexicon.text.data
            finder.longer = Run(words=words + ends[length - 1], count=counts[length])
            finder.shorter = Run(words=finder.longer.words - counts[length - 1],
                                 count=counts[length - 1] if deletions else 0)
            finders.append(finder)
    thread_map(CliqueFinder.run, finders, monitor, threads)
    return [finder.cliques for finder in finders], sum([finder.edges for finder in finders])
