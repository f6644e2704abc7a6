"""All shortest ladders as a layered graph, for dynamic programming from the end back.

    ways(node) = the sum of ways(next), over the nodes a move nearer the end; 1 at the end
    score(node) = its own, plus the best score(next)

A node is a word and its pending bits, packed as in space.pyx. Only the nodes are kept: the oracle
finds their edges again, and there may be ten times as many of those.
"""

cimport cython
from libc.math cimport asinh

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.solver cimport Solver
from fewest.search.structures.registry cimport StateRegistry, intern, look_up, state_of
from fewest.words.ladders.held_karp cimport DistanceOracle

cdef enum:
    POLL_EVERY = 256


@cython.final
cdef class Layers:
    cdef Solver solver
    cdef DistanceOracle oracle
    cdef StateRegistry nodes  # layer by layer; the start is first, and the end last
    cdef Buffer onward, scores

    def __init__(self, Solver solver, DistanceOracle oracle, u32 word, u32 pending):
        cdef u32 id = 0
        cdef int index
        cdef bint is_new
        self.solver, self.oracle, self.onward = solver, oracle, Buffer(solver.limits.budget)
        self.nodes = StateRegistry(solver.limits, 1, 0)
        with nogil:
            (<u64*>self.onward.reserve(sizeof(u64)))[0] = <u64>pending << 32 | word
            intern(self.nodes, self.onward.data, &is_new)
            while id < self.nodes.count:
                for index in range(self.find_onward(id)):
                    intern(self.nodes, <u64*>self.onward.data + index, &is_new)
                id += 1

    cdef int find_onward(self, u32 id) except -1 nogil:
        if id % POLL_EVERY == 0:
            self.solver.limits.poll()
        return self.oracle.find_steps(state_of(self.nodes, id)[0], self.onward)

    cdef inline u32 onward_id(self, int index) noexcept nogil:
        return look_up(self.nodes, <u64*>self.onward.data + index).id

    def count(self):
        """Exact: a count has as many 64-bit digits as it turns out to need."""
        cdef Buffer ways = Buffer(self.solver.limits.budget)
        cdef size_t digits = 1
        with nogil:
            while not self.add_up(<u64*>ways.zeroed(self.nodes.count * digits * sizeof(u64)),
                                  digits):
                digits *= 2
        return int.from_bytes(ways.data[:digits * sizeof(u64)], "little")

    cdef int add_up(self, u64* ways, size_t digits) except -1 nogil:
        """False if a count overflows."""
        cdef i64 id
        cdef int index
        ways[(self.nodes.count - 1) * digits] = 1
        for id in reversed(range(<i64>self.nodes.count)):
            for index in range(self.find_onward(id)):
                if add_to(ways + id * digits, ways + self.onward_id(index) * digits, digits):
                    return False
        return True

    def most_familiar(self, familiarity):
        """The (word, pending) along the ladder with the highest sum of asinh(familiarity).

        That grows like the logarithm, so one rare word is not made up for by one very common word,
        and unlike the logarithm it takes a count of zero.
        """
        self.scores = Buffer(self.solver.limits.budget)
        cdef Buffer choices = Buffer(self.solver.limits.budget)
        cdef double* score = <double*>self.scores.resize(self.nodes.count * sizeof(double))
        cdef u32* choice = <u32*>choices.resize(self.nodes.count * sizeof(u32))
        cdef u32 after, end = self.nodes.count - 1
        cdef i64 id
        cdef int index
        for id in reversed(range(<i64>self.nodes.count)):
            score[id], choice[id] = 0, end
            for index in range(self.find_onward(id)):
                after = self.onward_id(index)
                if index == 0 or score[after] > score[id]:
                    score[id], choice[id] = score[after], after
            score[id] += asinh(familiarity(<u32>state_of(self.nodes, id)[0]))
        path = [0]
        while path[-1] != end:
            path.append(choice[<u32>path[-1]])
        nodes = [state_of(self.nodes, id)[0] for id in path]
        return [(node & 0xFFFFFFFF, node >> 32) for node in nodes]

    def score_of(self, node):
        """After `most_familiar`: the highest such sum from a (word, pending) on."""
        (<u64*>self.onward.data)[0] = node[1] << 32 | node[0]
        return (<double*>self.scores.data)[self.onward_id(0)]


cdef inline bint add_to(u64* total, const u64* amount, size_t digits) noexcept nogil:
    """Gives the carry out of the last digit."""
    cdef u64 carry = 0, before
    cdef size_t digit
    for digit in range(digits):
        before = total[digit]
        total[digit] += amount[digit] + carry
        carry = total[digit] < before or (carry and total[digit] == before)
    return carry
