"""The `cover` heuristic: over the minimal sets of lines that hold all diamonds, the least cost of
pieces that cover those lines' empty cells, where pieces may overlap anything.

It never overestimates: a diamond goes only when one of its lines is full, so each cell of that line
which is empty now must be covered at some time.

Covering is branch and bound:

    cost({}) = 0
    cost(holes) = the least, over each patch on the first hole, of its price + cost(holes - patch)

Since the first hole always goes next, different questions end in the same ones, which a memo
answers.
"""

cimport cython
from libc.math cimport INFINITY, ceil

from fewest._system.memory cimport Buffer, append, known_limit
from fewest._system.native cimport u32
from fewest._system.rounding cimport just_under
from fewest.search.structures.bitboard cimport (
    Bits, both, covers, either, first_of, has_bit, is_empty, no_bits, overlap, size_of, without
)
from fewest.blocks.diamonds.coverings cimport Coverings, Patch
from fewest.blocks.rules cimport Rules
from fewest.search.limits cimport Limits
from fewest.search.structures.registry cimport StateRegistry, intern

cdef enum:
    MEMO_CEILING = 1 << 22
    BYTES_PER_MEMO = 256  # five times its size, to leave the search most of a small budget
    POLL_EVERY = 1 << 10

cdef struct Memo:
    double cost
    bint is_exact  # and else a lower bound


@cython.final
cdef class Cover:
    def __init__(self, Rules rules, Limits limits):
        cdef int cell
        self.rules, self.coverings, self.limits = rules, Coverings(rules), limits
        self.memo = StateRegistry(limits, 1 if rules.cells <= 64 else 2, sizeof(Memo))
        self.ceiling = min(known_limit(limits.budget) // BYTES_PER_MEMO, MEMO_CEILING)
        by_rows = rules.rows <= rules.columns
        self.main_count = min(rules.rows, rules.columns)
        self.main_lines = &rules.lines[0 if by_rows else rules.rows]
        self.box_count = rules.line_count - rules.rows - rules.columns
        self.boxes = &rules.lines[0] + rules.rows + rules.columns
        for cell in range(rules.cells):
            self.crossing[cell] = rules.lines[
                rules.rows + cell % rules.columns if by_rows else cell // rules.columns
            ]

    cdef int list_targets(self, Bits diamonds, Buffer out) except -1 nogil:
        """Appends the minimal sets of lines that hold these diamonds."""
        return choose_boxes(self, diamonds, diamonds, 0, 0, out)

    cdef Bits lines_of(self, Target target, Bits diamonds) noexcept nogil:
        """The cells of those lines of a target that still hold a diamond."""
        cdef Bits cells = no_bits()
        cdef int line
        if target >> FIRST_BOX:
            for line in range(self.box_count):
                if target >> FIRST_BOX + line & 1 and overlap(self.boxes[line], diamonds):
                    cells = either(cells, self.boxes[line])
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


cdef int choose_boxes(Cover cover, Bits diamonds, Bits left, int box, Target chosen,
                      Buffer out) except -1 nogil:
    """Each box is chosen, or its diamonds are `left` to the rows and columns."""
    if box < cover.box_count:
        choose_boxes(cover, diamonds, left, box + 1, chosen, out)
        if overlap(cover.boxes[box], diamonds):
            choose_boxes(cover, diamonds, without(left, cover.boxes[box]), box + 1,
                         chosen | 1 << FIRST_BOX + box, out)
        return 0
    cdef size_t index, kept = out.size // sizeof(Target), first = kept
    choose_lines(cover, left, 0, chosen, no_bits(), out)
    cdef Target* targets = <Target*>out.data
    if chosen:
        for index in range(first, out.size // sizeof(Target)):
            targets[kept] = targets[index]
            kept += needs_its_boxes(cover, targets[kept], diamonds, left)
        out.size = kept * sizeof(Target)
    return 0


cdef bint needs_its_boxes(Cover cover, Target target, Bits diamonds, Bits left) noexcept nogil:
    cdef Bits beyond_lines = without(diamonds, cover.lines_of(target % (1 << FIRST_BOX), left))
    cdef int box
    for box in range(cover.box_count):
        if target >> FIRST_BOX + box & 1 and not overlap(cover.boxes[box], beyond_lines):
            return False
    return True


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
    cdef double by_area = just_under(size_of(holes) * cover.coverings.per_cell), apart = 0
    cdef int cell
    while not is_empty(holes):
        cell = first_of(holes)
        if not has_bit(cover.coverings.prepared, cell):
            cover.coverings.prepare(cell)
        apart += cover.coverings.cheapest[cell]
        holes = without(holes, cover.coverings.reach[cell])
    return max(apart, ceil(by_area) if cover.rules.whole_costs else by_area)


cdef inline Memo* memo_of(Cover cover, u32 id) noexcept nogil:
    return <Memo*>cover.memo.records + id


cdef double search(Cover cover, Bits holes, double budget) except -1 nogil:
    if is_empty(holes):
        return 0
    cdef double least = first_bound(cover, holes)
    if least > budget or least == INFINITY:
        return least
    cdef bint is_new
    cdef u32 id = intern(cover.memo, &holes, &is_new)
    if is_new:
        memo_of(cover, id)[0] = Memo(cost=least, is_exact=False)
    least = memo_of(cover, id).cost
    if least > budget or memo_of(cover, id).is_exact:
        return least
    cover.branchings += 1
    if cover.branchings % POLL_EVERY == 0:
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
        if not is_dominated(patches, count, index, holes):
            price = patches[index].cost
            total = search(cover, without(holes, patches[index].cells), wanted - price)
            # Compared before adding, so that rounding cannot pass off a bound as a cost.
            if total <= wanted - price:
                best, exact = total + price, True
                if best <= least:
                    break
                wanted = just_under(best)
            elif not exact:
                best = min(best, total + price)
    memo_of(cover, id)[0] = Memo(cost=best, is_exact=exact)
    return best


cdef inline bint is_dominated(const Patch* patches, int count, int index,
                              Bits holes) noexcept nogil:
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
