"""The best order for the required words of a ladder, by dynamic programming over their subsets.

The stops are the required words and then the end; `pending` has a bit for each required word not
yet visited. With true distances between the stops, `remaining` is exact (an Atlas). With any
lower bounds on them, it is an admissible heuristic.
"""

cimport cython

from fewest._system.memory cimport Buffer, Meter
from fewest._system.native cimport NONE, i32, i64, lowest_bit, u32
from fewest._system.watch cimport Watch
from fewest.search.solver cimport Solver
from fewest.words.store cimport Row
from fewest.words.terrain cimport Terrain, neighbors_of

from fewest.words.sweeps import distances

MAX_REQUIRED = MAX_STOPS - 1
cdef i64 FAR = (1 << 31) - 1


@cython.final
cdef class Tour:
    def __init__(self, stops, Meter meter):
        self.required, self.memory = len(stops) - 1, Buffer(meter)
        for index, word in enumerate(stops):
            self.stops[index] = word

    cdef int plan(self, const i32* legs, Watch watch) except -1 nogil:
        """table[pending][first]: the moves from the required word `first`, by way of the other
        pending ones, to the end. `legs[i * MAX_STOPS + j]` is the distance from stop i to j."""
        cdef u32 pending, firsts
        cdef int first
        self.table = <i32*>self.memory.resize((sizeof(i32) << self.required) * self.required)
        for pending in range(1, <u32>1 << self.required):
            if pending & 0xFFF == 0:
                watch.poll()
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
cdef class Atlas:
    """The exact moves left from any (word, pending), and so the steps of all shortest ladders.

    `unreached` is a stop that the start cannot reach, or None.
    """

    cdef readonly object unreached
    cdef Terrain terrain
    cdef Tour tour
    cdef list memory
    cdef const i32* maps[MAX_STOPS]

    def __init__(self, Solver solver, Terrain terrain, u32 start, stops):
        cdef i32 legs[MAX_STOPS * MAX_STOPS]
        cdef Buffer distance
        cdef int index, other
        self.terrain, self.tour, self.memory = terrain, Tour(stops, solver.limits.meter), []
        for index in range(len(stops)):
            distance, _ = distances(solver, terrain, stops[index], NONE if stops[1:] else start)
            self.memory.append(distance)
            self.maps[index] = <const i32*>distance.data
            if self.maps[index][start] < 0:
                self.unreached = stops[index]
                return
            solver.lower_bound = max(solver.lower_bound, self.maps[index][start])
            for other in range(len(stops)):
                legs[other * MAX_STOPS + index] = self.maps[index][self.tour.stops[other]]
        with nogil:
            self.tour.plan(legs, solver.limits)

    cpdef i32 remaining(self, u32 word, u32 pending) noexcept:
        cdef i32 to_stop[MAX_STOPS]
        cdef int index
        for index in range(self.tour.required + 1):
            to_stop[index] = self.maps[index][word]
        return self.tour.remaining(to_stop, pending)

    def steps(self, u32 word, u32 pending):
        """The (word, pending) that are a move nearer the end, in the order of their words."""
        cdef i32 left = self.remaining(word, pending)
        cdef u32 index, still
        cdef Row row
        if left <= 0:
            return []
        neighbors_of(self.terrain, word, &row)
        nearer = []
        for index in range(row.count):
            still = after_visiting(self.tour, row.words[index], pending)
            if self.remaining(row.words[index], still) == left - 1:
                nearer.append((row.words[index], still))
        if not nearer:
            raise self.terrain.store.damaged()
        return nearer
