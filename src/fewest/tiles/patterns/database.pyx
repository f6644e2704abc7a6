"""Additive pattern databases for one shape of board (Korf and Felner, 2002).

A table has one bit for each entry (see building.pyx), so a value is found by walking downhill to
the goal and counting the steps. A search does that once, and then follows each move.
"""

cimport cython

from fewest._system.checksummed cimport address_of
from fewest._system.memory cimport Buffer, MemoryBudget
from fewest._system.native cimport count_bits, lowest_bit, mix, u8, u16, u32, u64
from fewest.tiles.grid cimport WALL, Grid, distance
from fewest.tiles.patterns.index cimport (
    MAX_PATTERN_CELLS, Index, PatternIndex, cohort_of, place_of, shift_for
)

cdef enum:
    MAX_VALUE = 1000
    MOST_PATTERNS = 1 << 16


@cython.final
cdef class Database:
    """`partitions` are of equally many patterns. `sources` has for each of those (the symmetry that
    takes it to its table's, PatternIndex, the table's bytes)."""

    def __init__(self, Grid grid, partitions, sources):
        cdef PatternIndex cohorts
        cdef Pattern* pattern
        cdef Buffer own_slides
        cdef u32 homes
        cdef int cell, number, part
        self.grid, self.parts = grid, len(partitions[0])
        self.pattern_count, self.partition_count = len(sources), len(partitions)
        budget, numbers, slides = MemoryBudget(), {}, {}
        self.owners = [slides]
        self.pattern_memory, self.partition_memory = Buffer(budget), Buffer(budget)
        self.patterns = <Pattern*>self.pattern_memory.zeroed(len(sources) * sizeof(Pattern))
        for number, (homes, (symmetry, cohorts, table)) in enumerate(sources.items()):
            numbers[homes], pattern, table = number, &self.patterns[number], memoryview(table)
            self.owners.append((cohorts, table))
            if symmetry not in slides:
                slides[symmetry] = slides_under(grid, symmetry)
            own_slides = slides[symmetry]
            pattern.index, pattern.table = cohorts.index, <const u8*>address_of(table)
            pattern.slides = <const Slide*>own_slides.data
            lay_out(pattern, grid, homes, symmetry)

        self.partitions = <Partition*>self.partition_memory.zeroed(
            len(partitions) * sizeof(Partition)
        )
        for number, partition in enumerate(partitions):
            for part, homes in enumerate(partition):
                self.partitions[number].patterns[part] = numbers[homes]
                for cell in range(grid.cells):
                    if homes >> cell & 1:
                        self.partitions[number].part_with[cell] = part

    cdef Entry entry_of(self, const u16* tiles, int number, MemoEntry* memo) except * nogil:
        """Of the pattern with this number. `memo` may be NULL."""
        cdef const Pattern* pattern = &self.patterns[number]
        cdef u8 seen[MAX_PATTERN_CELLS]
        cdef int cell, tile, blank = 0, steps = 0
        cdef u32 occupied = 0, rank = 0, later = pattern.homes
        for cell in range(self.grid.cells):
            seen[pattern.symmetry[cell]] = pattern.symmetry[tiles[cell]]
            if tiles[cell] == self.grid.blank_home:
                blank = pattern.symmetry[cell]
        for cell in range(self.grid.cells):
            tile = seen[cell]
            if later >> tile & 1:
                rank = rank * count_bits(later) + count_bits(later & (<u32>1 << tile) - 1)
                later ^= <u32>1 << tile
                occupied |= <u32>1 << cell
                steps += distance(self.grid, cell, tile)

        cdef Entry entry = Entry(occupied=occupied, rank=rank, value=0)
        cdef u64 place = place_of(&pattern.index, cohort_of(&pattern.index, occupied, blank), rank)
        cdef MemoEntry known = MemoEntry(key=place * MOST_PATTERNS + number + 1, value=0)
        if memo != NULL:
            memo += mix(0, known.key) % MEMO_SIZE
        if memo != NULL and memo.key == known.key:
            entry.value = memo.value
            return entry
        entry.value = known.value = descend(self.grid, pattern, entry, place, steps % 2)
        if memo != NULL:
            memo[0] = known
        return entry

    cdef int estimate(self, const u16* tiles, int partition, MemoEntry* memo) except -1 nogil:
        cdef int part, total = 0
        for part in range(self.parts):
            total += self.entry_of(tiles, self.partitions[partition].patterns[part], memo).value
        return total


cdef void lay_out(Pattern* pattern, Grid grid, u32 homes, const u8* symmetry) noexcept:
    cdef int cell
    for cell in range(grid.cells):
        pattern.symmetry[cell] = symmetry[cell]
        pattern.homes |= (homes >> cell & 1) << symmetry[cell]
    for cell in range(grid.cells):
        pattern.tile_offset[cell] = (
            pattern.index.ways * count_bits(pattern.homes & (<u32>1 << symmetry[cell]) - 1)
        )
    pattern.rank_stride = pattern.index.ways * pattern.index.tiles
    pattern.goal = cohort_of(&pattern.index, pattern.homes, symmetry[grid.blank_home])  # rank 0


cdef Buffer slides_under(Grid grid, const u8* symmetry):
    cdef Buffer memory = Buffer(MemoryBudget())
    cdef Slide* slides = <Slide*>memory.zeroed(4 * grid.cells * sizeof(Slide))
    cdef int move, source, target, passed, occupied
    for move in range(4 * grid.cells):
        if grid.beside[move // 4][move % 4] != WALL:
            source, target = symmetry[grid.beside[move // 4][move % 4]], symmetry[move // 4]
            slides[move].cells = <u32>1 << source | <u32>1 << target
            slides[move].source, slides[move].first_passed = source, min(source, target) + 1
            for occupied in range(PASSED):
                passed = count_bits(occupied % (1 << abs(source - target) - 1))
                slides[move].way[occupied] = (
                    grid.columns - 1 + (passed if source < target else -passed)
                )
    return memory


cdef int descend(Grid grid, const Pattern* pattern, Entry entry, u64 place,
                 int parity) except -1 nogil:
    """An entry's value, which has the parity of the tiles' Manhattan distance."""
    cdef int steps = 0
    cdef int low_bits = parity + 2 * (pattern.table[place // 8] >> place % 8 & 1)
    while place != pattern.goal:
        if steps == MAX_VALUE or not step_down(grid, pattern, &entry, &place, low_bits):
            with gil:
                raise RuntimeError("a pattern database does not lead to its goal")
        steps, low_bits = steps + 1, (low_bits + 3) % 4
    return steps


cdef bint step_down(Grid grid, const Pattern* pattern, Entry* entry, u64* place,
                    int low_bits) noexcept nogil:
    cdef const Index* index = &pattern.index
    cdef u32 tiles = entry.occupied, occupied, rank
    cdef u32 region = index.cohorts[place[0] - place_of(index, 0, entry.rank)].region
    cdef int cell, direction, target
    cdef const u16* shift
    cdef u64 next_place
    while tiles:
        cell = lowest_bit(tiles)
        tiles &= tiles - 1
        for direction in range(4):
            target = grid.beside[cell][direction]
            if target != WALL and region >> target & 1:
                shift = shift_for(index, entry.occupied, cell, target)
                rank = entry.rank if shift == NULL else shift[entry.rank]
                occupied = entry.occupied ^ <u32>1 << cell ^ <u32>1 << target
                next_place = place_of(index, cohort_of(index, occupied, cell), rank)
                if falls_at(pattern.table, next_place, low_bits):
                    entry.occupied, entry.rank, place[0] = occupied, rank, next_place
                    return True
    return False
