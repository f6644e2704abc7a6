"""The ways to cover each cell, for `cover`: a patch is a move, less the cells that do not count.

Since pieces may overlap there, most patches are never better than some other, and are dropped. Of
the full set's 37 shapes, three remain.
"""

cimport cython
from libc.math cimport INFINITY

from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport u32
from fewest.search.structures.bitboard cimport (
    Bits, both, covers, either, first_of, from_bit, has_bit, is_empty, no_bits, one_bit, overlap,
    size_of, without,
)
from fewest.blocks.rules cimport Rules


@cython.final
cdef class Coverings:
    """For each cell, the patches that are worth trying when all before it are covered."""

    def __init__(self, Rules rules):
        cdef u32 move
        self.rules, self.memory, self.per_cell = rules, Buffer(MemoryBudget()), INFINITY
        self.usable = from_bit(0)
        for move in range(rules.move_count):
            self.per_cell = min(self.per_cell,
                                rules.moves[move].cost / size_of(rules.moves[move].cells))

    cdef void restrict_to(self, Bits rows, Bits columns, Bits filled) noexcept nogil:
        """Assumes that only these rows and columns are ever cleared. A filled cell outside them is
        then a wall. One in just one of them goes only with that line, so a piece that lies on it
        comes too late to help the line."""
        cdef Bits crossings = both(rows, columns), cells
        cdef int cell
        self.usable, self.prepared, self.memory.size = either(rows, columns), no_bits(), 0
        self.walls = without(filled, self.usable)
        self.barring = cells = without(both(filled, self.usable), crossings)
        while not is_empty(cells):
            cell = first_of(cells)
            cells = without(cells, one_bit(cell))
            self.barred[cell] = without(self.rules.lines[
                cell // self.rules.columns if has_bit(rows, cell)
                else self.rules.rows + cell % self.rules.columns
            ], crossings)

    cdef int prepare(self, int cell) except -1 nogil:
        cdef Bits onward = both(self.usable, from_bit(cell)), under
        cdef u32 option, first = self.rules.option_starts[cell]
        cdef u32 end = self.rules.option_starts[cell + 1]
        cdef u32 count = self.memory.size // sizeof(Patch)
        cdef Patch* patches = <Patch*>self.memory.reserve((count + end - first) * sizeof(Patch))
        cdef Patch patch
        self.starts[cell], self.cheapest[cell], self.reach[cell] = count, INFINITY, one_bit(cell)
        for option in range(first, end):
            patch.cells = self.rules.options[option].cells
            if overlap(patch.cells, self.walls):
                continue
            under, patch.cells = both(patch.cells, self.barring), both(patch.cells, onward)
            while not is_empty(under):
                patch.cells = without(patch.cells, self.barred[first_of(under)])
                under = without(under, one_bit(first_of(under)))
            if has_bit(patch.cells, cell):
                patch.cost = self.rules.moves[self.rules.options[option].move].cost
                self.reach[cell] = either(self.reach[cell], patch.cells)
                self.cheapest[cell] = min(self.cheapest[cell], patch.cost)
                count = add_unless_dominated(patches, self.starts[cell], count, patch)
        self.ends[cell], self.memory.size = count, count * sizeof(Patch)
        self.prepared = either(self.prepared, one_bit(cell))
        return 0


cdef u32 add_unless_dominated(Patch* patches, u32 start, u32 end, Patch patch) noexcept nogil:
    cdef u32 index, kept = start
    for index in range(start, end):
        if covers(patches[index].cells, patch.cells) and patches[index].cost <= patch.cost:
            return end
    for index in range(start, end):
        if not (covers(patch.cells, patches[index].cells) and patch.cost <= patches[index].cost):
            patches[kept] = patches[index]
            kept += 1
    patches[kept] = patch
    return kept + 1
