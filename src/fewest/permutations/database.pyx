"""Pattern databases (Culberson and Schaeffer, 1998), as the searches read them.

A pattern is a few pieces. Its table has the fewest moves that solve those pieces from any
positions.
"""

cimport cython

from fewest._system.checksummed cimport address_of
from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport u8, u32


@cython.final
cdef class Database:
    def __init__(self, rules, patterns, tables):
        cdef Pattern* pattern
        cdef u32 weight
        self.tables, self.count = list(map(memoryview, tables)), len(patterns)
        self.memory = Buffer(MemoryBudget())
        self.patterns = <Pattern*>self.memory.zeroed(self.count * sizeof(Pattern))
        for position, orbit in rules.orbit_of.items():
            self.digits[position] = orbit.index(position)
        for number, pieces in enumerate(patterns):
            pattern, weight = self.patterns + <int>number, 1
            pattern.depths, pattern.size = <const u8*>address_of(self.tables[number]), len(pieces)
            for place in reversed(range(pattern.size)):
                pattern.pieces[place], pattern.weights[place] = pieces[place], weight
                weight *= len(rules.orbit_of[pieces[place]])
