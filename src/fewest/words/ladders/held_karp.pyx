"""The best order for a ladder's required words, as for a salesman (Held and Karp, 1962).

    remaining(word, {}) = distance(word, end)
    remaining(word, pending) = the least, over each first in pending, of
                               distance(word, first) + remaining(first, pending - {first})

A table holds this for each required word and each subset, smaller subsets first.

The stops are the required words and then the end; `pending` has a bit for each required word not
yet visited. With true distances between the stops, `remaining` is exact (a DistanceOracle). With
any lower bounds on them, it is an admissible heuristic.
"""

cimport cython

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport i32, i64, lowest_bit, u32, u64
from fewest._system.monitor cimport Monitor
from fewest.search.solver cimport Solver
from fewest.words.graph.arrays cimport NO_WORD, Row
from fewest.words.ladders.view cimport GraphView, neighbors_of

from fewest.words.ladders.breadth_first import distances

cdef i64 FAR = (1 << 31) - 1


@cython.final
cdef class HeldKarp:
    def __init__(self, stops, MemoryBudget budget):
        if len(stops) > MAX_STOPS:
            raise ValueError("too many stops")
        self.required, self.memory = len(stops) - 1, Buffer(budget)
        for index, word in enumerate(stops):
            self.stops[index] = word

    cdef int tabulate(self, const i32* legs, Monitor monitor) except -1 nogil:
        """table[pending][first]: the moves from the required word `first`, by way of the other
        pending ones, to the end. `legs[i * MAX_STOPS + j]` is the distance from stop i to j."""
        cdef u32 pending, firsts
        cdef int first
        self.table = <i32*>self.memory.resize((sizeof(i32) << self.required) * self.required)
        for pending in range(1, <u32>1 << self.required):
            if pending & 0xFFF == 0:
                monitor.poll()
            firsts = pending
            while firsts:
                first = lowest_bit(firsts)
                firsts &= firsts - 1
                self.table[<size_t>pending * self.required + first] = self.remaining(
                    legs + first * MAX_STOPS, pending ^ (<u32>1 << first)
                )
        return 0

    cdef i32 remaining(self, const i32* to_stop, u32 pending) noexcept nogil:
        """The moves left from a word that is this far from each stop."""
        if pending == 0:
            return to_stop[self.required]
        cdef const i32* onward = self.table + <size_t>pending * self.required
        cdef i64 least = FAR
        cdef int first
        while pending:
            first = lowest_bit(pending)
            pending &= pending - 1
            least = min(least, <i64>to_stop[first] + onward[first])
        return least


@cython.final
cdef class DistanceOracle:
    """The exact moves left from any (word, pending), and so the steps of all shortest ladders.

    `unreached` is a stop that the start cannot reach, or None.
    """

    def __init__(self, Solver solver, GraphView view, u32 start, stops):
        cdef i32 legs[MAX_STOPS * MAX_STOPS]
        cdef Buffer distance
        cdef int index, other
        self.view, self.memory = view, []
        self.held_karp = HeldKarp(stops, solver.limits.budget)
        for index in range(len(stops)):
            distance, _ = distances(solver, view, stops[index], NO_WORD if stops[1:] else start)
            self.memory.append(distance)
            self.from_stop[index] = <const i32*>distance.data
            if self.from_stop[index][start] < 0:
                self.unreached = stops[index]
                return
            solver.lower_bound = max(solver.lower_bound, self.from_stop[index][start])
            for other in range(len(stops)):
                legs[other * MAX_STOPS + index] = self.from_stop[index][<u32>stops[other]]
        with nogil:
            self.held_karp.tabulate(legs, solver.limits)

    cdef i32 moves_left(self, u32 word, u32 pending) noexcept nogil:
        cdef i32 to_stop[MAX_STOPS]
        cdef int index
        for index in range(self.held_karp.required + 1):
            to_stop[index] = self.from_stop[index][word]
        return self.held_karp.remaining(to_stop, pending)

    cdef int find_steps(self, u64 node, Buffer out) except -1 nogil:
        """Writes the nodes that are a move nearer the end, in the order of their words."""
        cdef u32 index, still, pending = node >> 32
        cdef i32 left = self.moves_left(<u32>node, pending)
        cdef int count = 0
        cdef Row row
        if left <= 0:
            return 0
        neighbors_of(self.view, <u32>node, &row)
        cdef u64* nearer = <u64*>out.reserve(row.count * sizeof(u64))
        for index in range(row.count):
            still = after_visiting(self.held_karp, row.words[index], pending)
            nearer[count] = <u64>still << 32 | row.words[index]
            count += self.moves_left(row.words[index], still) == left - 1
        return count or self.view.arrays.refuse()

    def remaining(self, u32 word, u32 pending):
        return self.moves_left(word, pending)

    def steps(self, u32 word, u32 pending):
        """The same, as (word, pending)."""
        cdef Buffer out = Buffer(MemoryBudget())
        cdef int index, count = self.find_steps(<u64>pending << 32 | word, out)
        cdef const u32* halves = <const u32*>out.data
        return [(halves[2 * index], halves[2 * index + 1]) for index in range(count)]
