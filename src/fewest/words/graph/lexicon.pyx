"""From scanned records to the lexicon: each word once, in the order of code points.

That is the order of their UTF-8 bytes. Lists mostly come sorted by some locale, which moves whole
blocks of words, so this is a merge sort that leaves alone whatever is in place already.
"""

cimport cython
from libc.string cimport memcpy

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport load_word, swap_bytes, u8, u32, u64
from fewest._system.monitor cimport Monitor
from fewest.words.reading.scanner cimport (
    BANNED, LOWERCASE, ODD_CASE, Record, Scan, record_size, spelling_of
)

from fewest._system.errors import InputError
from fewest._system.threads import thread_map

ctypedef const Record* Word

cdef size_t MAX_TEXT = 2_000_000_000
cdef enum:
    POLL_FROM = 1 << 16


cdef inline int compare(Word one, Word other) noexcept nogil:
    cdef const u8* left = spelling_of(one)
    cdef const u8* right = spelling_of(other)
    cdef u64 mine, yours
    while True:
        mine, yours = swap_bytes(load_word(left)), swap_bytes(load_word(right))
        if mine != yours:
            return -1 if mine < yours else 1
        if mine & 0xFF == 0:
            return 0
        left += 8
        right += 8


cdef size_t count_up_to(const Word* words, size_t count, Word bound) noexcept nogil:
    """How many of these sorted words come no later than the bound."""
    cdef size_t low = 0, middle
    while low < count:
        middle = (low + count) // 2
        if compare(words[middle], bound) <= 0:
            low = middle + 1
        else:
            count = middle
    return low


cdef void merge(Word* words, size_t middle, size_t count, Word* spare) noexcept nogil:
    """Merges the sorted runs before and from `middle`."""
    if middle == 0 or middle == count or compare(words[middle - 1], words[middle]) <= 0:
        return
    cdef size_t out = count_up_to(words, middle, words[middle])
    cdef size_t left = 0, left_end = middle - out, right = middle
    memcpy(spare, words + out, left_end * sizeof(Word))
    while left < left_end and right < count:
        if compare(words[right], spare[left]) < 0:
            words[out] = words[right]
            right += 1
        else:
            words[out] = spare[left]
            left += 1
        out += 1
    memcpy(words + out, spare + left, (left_end - left) * sizeof(Word))


cdef int sort(Word* words, size_t count, Word* spare, Monitor monitor) except -1 nogil:
    if count > 2:
        sort(words, count // 2, spare, monitor)
        sort(words + count // 2, count - count // 2, spare, monitor)
    if count >= POLL_FROM:
        monitor.poll()
    merge(words, count // 2, count, spare)
    return 0


@cython.final
cdef class Sorter:
    """Sorts each scan's records, and then merges neighboring runs, round by round."""

    cdef Monitor monitor
    cdef Buffer order
    cdef Word* words
    cdef list owners  # of the records

    def __init__(self, list scans, Monitor monitor):
        cdef size_t count = sum([scan.entries for scan in scans])
        self.owners = scans.copy()
        self.monitor, self.order = monitor, Buffer(monitor.budget)
        self.words = <Word*>self.order.resize(count * sizeof(Word))

    def sort_scan(self, task):
        cdef Scan scan = task[0]
        cdef Word* words = self.words + <size_t>task[1]
        cdef Buffer spare = Buffer(self.monitor.budget)
        cdef size_t index, offset = 0
        with nogil:
            for index in range(<size_t>scan.entries):
                words[index] = <Word>(scan.records.data + offset)
                offset += record_size(words[index].size)
            sort(words, scan.entries, <Word*>spare.resize(scan.entries * sizeof(Word)),
                 self.monitor)

    def merge_runs(self, bounds):
        cdef size_t start, middle, end
        cdef Buffer spare = Buffer(self.monitor.budget)
        start, middle, end = bounds
        with nogil:
            self.monitor.poll()
            merge(self.words + start, middle - start, end - start,
                  <Word*>spare.resize((middle - start) * sizeof(Word)))


@cython.final
cdef class Lexicon:
    """Without `names`, a word needs an entry in lower case. A repeat keeps its highest count."""

    def __init__(self, list scans, bint names, Monitor monitor, int threads):
        cdef Scan scan
        cdef size_t room = 0
        bounds = [0]
        for scan in scans:
            bounds.append(bounds[-1] + scan.entries)
            room += scan.records.size - sizeof(Record) * scan.entries
        if room > MAX_TEXT:
            raise InputError("The words take over 2 GB, which is the limit. Use a shorter list.")
        cdef Sorter sorter = Sorter(scans, monitor)
        thread_map(sorter.sort_scan, zip(scans, bounds), monitor, threads)
        while len(bounds) > 2:
            merges = [bounds[index:index + 3] for index in range(0, len(bounds) - 2, 2)]
            thread_map(sorter.merge_runs, merges, monitor, min(threads, len(merges)))
            bounds = bounds[:-1:2] + bounds[-1:]

        cdef size_t total = bounds[-1]
        cdef bint counted = any([scan.with_numbers for scan in scans])
        cdef MemoryBudget budget = monitor.budget
        self.text, self.offsets = Buffer(budget), Buffer(budget)
        self.familiarity, self.lengths = Buffer(budget), Buffer(budget)
        self.names_left_out = Buffer(budget)
        with nogil:
            self.names_left_out.reserve(0 if names else room + total)
            self.text.reserve(room + 8)
            self.offsets.reserve((total + 1) * sizeof(u32))
            self.familiarity.reserve(total * sizeof(float) * counted)
            self.lengths.reserve(total)
            gather(self, sorter.words, total, names, counted)


cdef void gather(Lexicon lexicon, const Word* words, size_t total, bint names,
                 bint counted) noexcept nogil:
    cdef u32* offsets = <u32*>lexicon.offsets.data
    cdef size_t index = 0, piece, size = 0, count = 0
    cdef Word word
    cdef char* name
    cdef float familiarity
    cdef u8 marks, differences
    while index < total:
        word = words[index]
        familiarity, marks, differences = word.familiarity, word.marks, 0
        index += 1
        while index < total and words[index].size == word.size and compare(words[index], word) == 0:
            familiarity = max(familiarity, words[index].familiarity)
            marks |= words[index].marks
            differences |= words[index].marks ^ word.marks
            index += 1
        if (names or marks & LOWERCASE) and not marks & BANNED:
            if differences & ODD_CASE or (differences and names):
                lexicon.merged += 1
                if lexicon.merged == 1 or (marks & ODD_CASE and not lexicon.merged_odd_case):
                    lexicon.merged_example, lexicon.merged_odd_case = count, marks & ODD_CASE
            for piece in range(<size_t>word.size // 8 + 1):
                memcpy(lexicon.text.data + size + 8 * piece, spelling_of(word) + 8 * piece, 8)
            offsets[count], lexicon.lengths.data[count] = size, word.letters
            if counted:
                (<float*>lexicon.familiarity.data)[count] = familiarity
            size += word.size
            count += 1
        elif not marks & BANNED:
            name = lexicon.names_left_out.data + lexicon.names_left_out.size
            name[0] = name[word.size + 1] = b"\n"
            memcpy(name + 1, spelling_of(word), word.size)
            lexicon.names_left_out.size += word.size + 2
    offsets[count] = size
    lexicon.count, lexicon.text.size, lexicon.lengths.size = count, size, count
    lexicon.offsets.size = (count + 1) * sizeof(u32)
    lexicon.familiarity.size = count * sizeof(float) * counted
