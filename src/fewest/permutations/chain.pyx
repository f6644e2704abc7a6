"""A stabilizer chain of a permutation group (Sims, 1970, in the form of Knuth, 1991).

The base is a list of points whose images decide an element. Level i has the elements that fix the
first i base points, and stores one of them for each image of the next. Every element of the group
is a product of one stored element from each level, in just one way. The places of those factors are
the digits of its rank.

    add(level, g):
        if g is a product of stored elements from this level on: return
        make g a generator of this level
        for each generator s and stored element t of this level:
            if s·t takes the base point somewhere new: store it
            else: add(level + 1, s·t divided by the stored element that does the same)
"""

cimport cython
from libc.string cimport memset

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.monitor cimport Monitor
from fewest._system.native cimport u8

from math import prod


@cython.final
cdef class StabilizerChain:
    def __init__(self, samples, generators, int size, base, most, Monitor monitor not None):
        """`samples` are random elements. `most` bounds the size of each level's orbit. If the
        samples reach all the bounds, as in the symmetric and alternating groups, nothing needs
        checking."""
        cdef bytes generator
        self.size, self.levels = size, len(base)
        self.elements, self.inverses = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        self.elements.zeroed(self.levels * size * size)
        self.inverses.zeroed(self.levels * size * size)
        for level in range(self.levels):
            self.base[level], self.most[level] = base[level], most[level]
        self.clear()
        self.fill_from(list(map(bytearray, samples)))
        if self.full_from:
            self.clear()
            for generator in [*samples, *generators]:
                self.add(0, generator, monitor)

    cdef int clear(self) except -1:
        cdef bytes identity = bytes(range(self.size))
        self.full_from, self.generators = self.levels, [[] for _ in range(self.levels)]
        memset(self.places, 0xFF, self.levels * sizeof(self.places[0]))
        memset(self.orbit_sizes, 0, sizeof(self.orbit_sizes))
        for level in reversed(range(self.levels)):
            self.add_point(level, identity)
        return 0

    cdef int fill_from(self, list samples) except -1:
        """Makes each level's orbit under the samples, and divides them down to the next level."""
        cdef u8 product[MOST_ITEMS]
        cdef u8* sample
        cdef const u8* factor
        cdef int level, place
        for level in range(self.levels):
            place = 0
            while place < self.orbit_sizes[level] < self.most[level]:
                for each in samples:
                    sample = <bytearray>each
                    factor = element_at(self, self.elements, level, place)
                    if self.places[level][sample[factor[self.base[level]]]] < 0:
                        multiply(self, sample, factor, product)
                        self.add_point(level, product)
                place += 1
            # A sample that is itself a stored element would leave nothing, so they are mixed first.
            for each, other in zip(samples * 3, (samples[5:] + samples[:5]) * 3):
                multiply(self, <bytearray>other, <bytearray>each, <bytearray>each)
            for each in samples:
                sample = <bytearray>each
                place = self.places[level][sample[self.base[level]]]
                multiply(self, element_at(self, self.inverses, level, place), sample, sample)
        return 0

    cdef int add(self, int level, const u8* element, Monitor monitor) except -1:
        cdef u8 product[MOST_ITEMS]
        cdef int index, place = 0, size = self.size
        if level >= self.full_from:
            return 0
        for index in range(level, self.levels):
            product[index] = element[self.base[index]]
        if sift(self, product, level, self.levels) >= 0:
            return 0
        cdef list generators = self.generators[level]
        cdef int known = self.orbit_sizes[level]
        generators.append(element[:size])
        while place < self.orbit_sizes[level]:
            monitor.poll()
            for each in generators[-1:] if place < known else generators:
                multiply(self, <bytes>each, element_at(self, self.elements, level, place), product)
                index = self.places[level][product[self.base[level]]]
                if index < 0:
                    self.add_point(level, product)
                else:
                    multiply(self, element_at(self, self.inverses, level, index), product, product)
                    self.add(level + 1, product, monitor)
            place += 1
        return 0

    cdef void add_point(self, int level, const u8* element) noexcept:
        cdef int index, place = self.orbit_sizes[level]
        for index in range(self.size):
            element_at(self, self.elements, level, place)[index] = element[index]
            element_at(self, self.inverses, level, place)[element[index]] = index
        self.places[level][element[self.base[level]]] = place
        self.orbit_sizes[level] += 1
        while self.full_from and (self.orbit_sizes[self.full_from - 1]
                                  == self.most[self.full_from - 1] > 0):
            self.full_from -= 1

    def order(self):
        """The number of elements."""
        return prod([self.orbit_sizes[level] for level in range(self.levels)])

    def factors(self, int level):
        return [element_at(self, self.elements, level, place)[:self.size]
                for place in range(self.orbit_sizes[level])]


cdef inline void multiply(StabilizerChain chain, const u8* second, const u8* first,
                          u8* product) noexcept:
    cdef int index
    for index in range(chain.size):
        product[index] = second[first[index]]
