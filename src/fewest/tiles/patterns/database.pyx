"""Additive pattern databases for one shape of board (Korf and Felner, 2002).

A table has one bit for each entry (see building.pyx), so a value is found by walking downhill to
the goal and counting the steps. A search does that once, and then follows each move.
"""

cimport cython

from fewest._system.native cimport count_bits, lowest_bit, mix, u8, u16, u32, u64
from fewest._system.checksummed cimport address_of
from fewest.tiles.patterns.index cimport MAX_PATTERN_CELLS, PatternIndex, cohort_of
from fewest.tiles.grid cimport WALL, Grid, distance

cdef enum:
    MAX_VALUE = 1000


@cython.final
cdef class Database:
    """`parts` are (a bit for each tile's home, PatternIndex, the table's bytes)."""

    def __init__(self, Grid grid, parts):
        cdef PatternIndex cohorts
        cdef int cell, view, number
        self.grid, self.count, self.owners = grid, len(parts), []
        symmetric = grid.row[grid.blank_home] == grid.column[grid.blank_home]
        self.views = 2 if grid.rows == grid.columns and symmetric else 1
        for cell in range(grid.cells):
            self.reflected[0][cell] = cell
            self.reflected[1][cell] = grid.column[cell] * grid.columns + grid.row[cell]
        for number in range(self.count):
            homes, cohorts, table = parts[number]
            table = memoryview(table)
            self.owners.append((cohorts, table))
            self.patterns[number] = Pattern(index=cohorts.index, homes=homes,
                                            table=<const u8*>address_of(table))
            for view in range(self.views):
                for cell in range(grid.cells):
                    if homes >> self.reflected[view][cell] & 1:
                        self.pattern_of[view][cell] = number

    cdef int evaluate(self, const u16* tiles, int view, Entry* entries,
                      MemoEntry* memo) except -1 nogil:
        """Fills in each pattern's entry, and gives the sum. `memo` may be NULL."""
        cdef const u8* reflected = self.reflected[view]
        cdef const Pattern* pattern
        cdef int number, cell, tile, blank = 0, total = 0, steps
        cdef u32 occupied, rank, later
        for cell in range(self.grid.cells):
            if tiles[cell] == self.grid.blank_home:
                blank = reflected[cell]
        for number in range(self.count):
            pattern = &self.patterns[number]
            occupied, rank, steps, later = 0, 0, 0, pattern.homes
            for cell in range(self.grid.cells):
                tile = reflected[tiles[reflected[cell]]]
                if later >> tile & 1:
                    rank = rank * count_bits(later) + count_bits(later & (<u32>1 << tile) - 1)
                    later ^= <u32>1 << tile
                    occupied |= <u32>1 << cell
                    steps += distance(self.grid, cell, tile)
            entries[number] = Entry(occupied=occupied, rank=rank, value=0)
            entries[number].value = descend(self.grid, pattern, entries[number], blank, steps % 2,
                                            memo)
            total += entries[number].value
        return total


cdef int descend(Grid grid, const Pattern* pattern, Entry entry, int blank, int parity,
                 MemoEntry* memo) except -1 nogil:
    """An entry's value, which has the parity of the tiles' Manhattan distance."""
    cdef u32 cohort = cohort_of(&pattern.index, entry.occupied, blank)
    cdef u64 place = <u64>cohort * pattern.index.stride + entry.rank
    cdef u64 goal = <u64>cohort_of(&pattern.index, pattern.homes, grid.blank_home)
    cdef u64 key = place * MAX_PATTERN_CELLS + lowest_bit(pattern.homes) + 1
    cdef MemoEntry* known = NULL
    if memo != NULL:
        known = &memo[mix(0, key) % MEMO_SIZE]
        if known.key == key:
            return known.value
    cdef int steps = 0
    cdef int low_bits = parity + 2 * (pattern.table[place // 8] >> place % 8 & 1)
    while place != goal * pattern.index.stride:
        if steps == MAX_VALUE or not step_down(grid, pattern, &entry, &place, low_bits):
            with gil:
                raise RuntimeError("a pattern database does not lead to its goal")
        steps, low_bits = steps + 1, (low_bits + 3) % 4
    if known != NULL:
        known.key, known.value = key, steps
    return steps


cdef bint step_down(Grid grid, const Pattern* pattern, Entry* entry, u64* place,
                    int low_bits) noexcept nogil:
    cdef u32 tiles = entry.occupied
    cdef u32 region = pattern.index.cohorts[place[0] // pattern.index.stride].region
    cdef int cell, direction, target
    cdef Entry moved
    cdef u64 next_place
    while tiles:
        cell = lowest_bit(tiles)
        tiles &= tiles - 1
        for direction in range(4):
            target = grid.beside[cell][direction]
            if target != WALL and region >> target & 1:
                moved = entry[0]
                next_place = slide(pattern, &moved, cell, target)
                if change_at(pattern, next_place, low_bits) < 0:
                    entry[0], place[0] = moved, next_place
                    return True
    return False
