"""The `cover` heuristic: over the minimal sets of lines that hold all diamonds, the least cost of
pieces that cover those lines' empty cells, where pieces may overlap anything.

It never overestimates: a diamond goes only when one of its lines is full, so each cell of that line
which is empty now must be covered at some time.

Covering is branch and bound on the first hole. Since pieces may overlap, most are never better than
some other (of the full set's 37 shapes, three remain), and since the first hole always goes next,
different questions end in the same ones, which a memo answers.
"""

cimport cython
from libc.math cimport INFINITY, ceil

from fewest._system.memory cimport Buffer, Meter, append
from fewest._system.native cimport NONE, u32, u64
from fewest.blocks.bitboard cimport (
    Bits, both, covers, either, first_of, from_bit, is_empty, no_bits, one_bit, overlap, size_of,
    without,
)
from fewest.blocks.rules cimport Rules
from fewest.search.limits cimport Limits
from fewest.search.space cimport Space
from fewest.search.table cimport Node, Place, Table, add, enter, locate, reserve

cdef enum:
    MEMO_CEILING = 1 << 22
    BYTES_PER_MEMO = 256  # five times its size, to leave the search most of a small budget
    POLL_EVERY = 1 << 10
cdef double JUST_UNDER = 1 - 1e-12


@cython.final
cdef class Coverings:
    """For each cell, the patches that are worth trying when all before it are covered."""

    def __init__(self, Rules rules):
        cdef u32 move
        self.rules, self.memory, self.per_cell = rules, Buffer(Meter()), INFINITY
        self.usable = Bits(low=~<u64>0, high=~<u64>0)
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
                cell // self.rules.columns if overlap(rows, one_bit(cell))
                else self.rules.rows + cell % self.rules.columns
            ], crossings)

    cdef int prepare(self, int cell) except -1 nogil:
        cdef Bits onward = both(self.usable, from_bit(cell)), under
        cdef u32 option, first = self.rules.option_starts[cell]
        cdef u32 end = self.rules.option_starts[cell + 1]
        cdef u32 count = self.memory.size // sizeof(Patch)
        cdef Patch* patches = <Patch*>self.memory.reserve((count + end - first) * sizeof(Patch))
        cdef Patch patch
        self.starts[cell], self.cheapest[cell], self.near[cell] = count, INFINITY, one_bit(cell)
        for option in range(first, end):
            patch.cells = self.rules.options[option].cells
            if overlap(patch.cells, self.walls):
                continue
            under, patch.cells = both(patch.cells, self.barring), both(patch.cells, onward)
            while not is_empty(under):
                patch.cells = without(patch.cells, self.barred[first_of(under)])
                under = without(under, one_bit(first_of(under)))
            if overlap(patch.cells, one_bit(cell)):
                patch.cost = self.rules.moves[self.rules.options[option].move].cost
                self.near[cell] = either(self.near[cell], patch.cells)
                self.cheapest[cell] = min(self.cheapest[cell], patch.cost)
                count = add_unless_beaten(patches, self.starts[cell], count, patch)
        self.ends[cell], self.memory.size = count, count * sizeof(Patch)
        self.prepared = either(self.prepared, one_bit(cell))
        return 0


cdef u32 add_unless_beaten(Patch* patches, u32 start, u32 end, Patch patch) noexcept nogil:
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


@cython.final
cdef class Cover:
    def __init__(self, Rules rules, Limits limits):
        cdef int cell
        self.rules, self.coverings, self.limits = rules, Coverings(rules), limits
        self.memo = Table(Space(limits, None, 1 if rules.cells <= 64 else 2, 0), True)
        self.ceiling = MEMO_CEILING
        if limits.meter.allowed >= 0:
            self.ceiling = min(limits.meter.allowed // BYTES_PER_MEMO, MEMO_CEILING)
        by_rows = rules.rows <= rules.columns
        self.main_count = min(rules.rows, rules.columns)
        self.main_lines = &rules.lines[0 if by_rows else rules.rows]
        for cell in range(rules.cells):
            self.crossing[cell] = rules.lines[
                rules.rows + cell % rules.columns if by_rows else cell // rules.columns
            ]

    cdef int list_targets(self, Bits diamonds, Buffer out) except -1 nogil:
        """Appends the minimal sets of lines that hold these diamonds."""
        return choose_lines(self, diamonds, 0, 0, no_bits(), out)

    cdef Bits lines_of(self, Target target, Bits diamonds) noexcept nogil:
        """The cells of those lines of a target that still hold a diamond."""
        cdef Bits cells = no_bits()
        cdef int line
        for line in range(self.main_count):
            if target >> line & 1 and overlap(self.main_lines[line], diamonds):
                cells = either(cells, self.main_lines[line])
        return either(cells, crossing_lines(self, without(diamonds, cells)))

    cdef double cost(self, Bits holes, double budget) except -1 nogil:
        """The least cost to cover the holes if that is within the budget, else a bound above it."""
        if self.memo.count > self.ceiling:
            self.memo.clear()
        return search(self, holes, budget)


cdef inline Bits crossing_lines(Cover cover, Bits diamonds) noexcept nogil:
    cdef Bits cells = no_bits()
    while not covers(cells, diamonds):
        cells = either(cells, cover.crossing[first_of(without(diamonds, cells))])
    return cells


cdef int choose_lines(Cover cover, Bits diamonds, int line, Target chosen, Bits crossed,
                      Buffer out) except -1 nogil:
    """Each main line is chosen, or its diamonds are crossed. A chosen line must stay needed."""
    cdef int earlier
    if line == cover.main_count:
        (<Target*>append(out, sizeof(Target)))[0] = chosen
        return 0
    cdef Bits left = without(both(diamonds, cover.main_lines[line]), crossed)
    if is_empty(left):
        return choose_lines(cover, diamonds, line + 1, chosen, crossed, out)
    choose_lines(cover, diamonds, line + 1, chosen | 1 << line, crossed, out)
    crossed = either(crossed, crossing_lines(cover, left))
    for earlier in range(line):
        if chosen >> earlier & 1 and covers(crossed, both(diamonds, cover.main_lines[earlier])):
            return 0
    return choose_lines(cover, diamonds, line + 1, chosen, crossed, out)


cdef inline double first_bound(Cover cover, Bits holes) except -1 nogil:
    """By area, and by holes so far apart that no piece covers two."""
    cdef double by_area = size_of(holes) * cover.coverings.per_cell * JUST_UNDER, apart = 0
    cdef int cell
    while not is_empty(holes):
        cell = first_of(holes)
        if not overlap(cover.coverings.prepared, one_bit(cell)):
            cover.coverings.prepare(cell)
        apart += cover.coverings.cheapest[cell]
        holes = without(holes, cover.coverings.near[cell])
    return max(apart, ceil(by_area) if cover.rules.whole_costs else by_area)


cdef double search(Cover cover, Bits holes, double budget) except -1 nogil:
    # In the memo, Node.g is a lower bound, and Node.link says that it is the exact cost.
    if is_empty(holes):
        return 0
    cdef double least = first_bound(cover, holes)
    if least > budget or least == INFINITY:
        return least
    reserve(cover.memo, 1)
    cdef Place place = locate(cover.memo, <const u64*>&holes)
    if place.node == NONE:
        place.node = add(cover.memo, <const u64*>&holes,
                         Node(g=least, parent=0, label=0, depth=0, link=False))
        enter(place, place.node)
    least = cover.memo.nodes[place.node].g
    if least > budget or cover.memo.nodes[place.node].link:
        return least
    cover.until_poll -= 1
    if cover.until_poll < 0:
        cover.until_poll = POLL_EVERY
        cover.limits.poll()

    cdef int cell = first_of(holes)
    cdef int index, count = cover.coverings.ends[cell] - cover.coverings.starts[cell]
    cdef const Patch* patches
    cdef double price
    cdef double best = INFINITY, total, wanted = budget
    cdef bint exact = False
    for index in range(count):
        # Preparing another cell may have moved the patches.
        patches = <const Patch*>cover.coverings.memory.data + cover.coverings.starts[cell]
        if not is_beaten(patches, count, index, holes):
            price = patches[index].cost
            total = search(cover, without(holes, patches[index].cells), wanted - price)
            # Compared before adding, so that rounding cannot pass off a bound as a cost.
            if total <= wanted - price:
                best, exact = total + price, True
                if best <= least:
                    break
                wanted = best * JUST_UNDER
            elif not exact:
                best = min(best, total + price)
    cover.memo.nodes[place.node].g, cover.memo.nodes[place.node].link = best, exact
    return best


cdef inline bint is_beaten(const Patch* patches, int count, int index, Bits holes) noexcept nogil:
    """Whether another patch does as much for these holes. Of equals, the first is kept."""
    cdef Bits mine = both(patches[index].cells, holes)
    cdef int other
    for other in range(count):
        if covers(patches[other].cells, mine) and patches[other].cost <= patches[index].cost and (
            other < index or patches[other].cost < patches[index].cost
            or not covers(mine, both(patches[other].cells, holes))
        ):
            return True
    return False
