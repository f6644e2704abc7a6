"""How risky a board is: the logarithm of its danger, which is the chance of losing soon.

That is a weighted sum of the FEATURES, which docs/blocks.md explains. The first few take only some
shifts of the whole board, and have weights of their own for a quick judgement. In the games that
have a network, its output is added to the sum. It sees the features, the cells, the number of
filled cells in each line, and for each shape how much room it has and whether it could complete a
line.
"""

cimport cython
from libc.math cimport INFINITY, sqrt
from libc.string cimport memcpy

from fewest._system.native cimport count_bits, lowest_bit, u8, u64
from fewest.search.structures.bitboard cimport (
    Bits, both, either, first_of, is_empty, no_bits, one_bit, overlap, size_of, without
)
from fewest.blocks.geometry cimport (
    Geometry, places_for_all, places_over, with_above_in, with_below_in, with_left_in,
    with_right_in,
)
from fewest.blocks.rules cimport BOX, Rules, kind_of

from array import array

FEATURES = (
    "filled", "filled_on_rim", "gaps", "corners", "squeezed", "jutting", "cramped", "used_boxes",
    "holes", "crowding", "spread_over_lines", "spread_over_boxes", "clearing_shapes",
    "little_room", "little_room_for_bars", "little_room_for_slabs", "little_room_for_square",
    "blocked_shapes", "gaps_along_boxes",
)

cdef enum:  # their places, from where they are not simply listed
    HOLES = 8
    CROWDING
    SPREAD_OVER_LINES
    SPREAD_OVER_BOXES
    CLEARING_SHAPES
    LITTLE_ROOM
    FOR_BARS
    FOR_SLABS
    FOR_SQUARE
    BLOCKED_SHAPES
    GAPS_ALONG_BOXES

cdef enum:
    LONGEST_SHAPE = 5
    CACHE_LINE = 64  # bytes
    FILLS = 10  # the numbers of filled cells that a line of a network's board can have

UNITS = FIRST_UNITS, SECOND_UNITS
cdef float FEATURE_SCALE = 0.1  # brings the features near the size of the other inputs
cdef float USUAL_OFFSET = -10


@cython.final
cdef class Judge:
    """For the board of these rules, in a game that deals these shapes."""

    def __init__(self, Rules rules, shapes, quick_weights, weights):
        self.rules, self.geometry = rules, Geometry(rules.rows, rules.columns, shapes)
        self.quick_weights, self.weights = quick_weights, weights
        cdef int number, cell, other
        shapes = [s for s in shapes if len(s) <= rules.rows and len(s[0]) <= rules.columns]
        for number, shape in enumerate(shapes[:MAX_SHAPES]):
            sides, size = sorted([len(shape), len(shape[0])]), "".join(shape).count("#")
            self.scarcity_of[number] = (
                FOR_SQUARE if size == 9 else FOR_BARS if sides[1] > 3
                else FOR_SLABS if sides[0] == 3 or size == 6 else LITTLE_ROOM
            )
            for cell in range(rules.cells):
                self.covering[cell][number] = places_over(self.geometry, number, cell)
                for other in range(cell + 1):
                    if overlap(self.covering[other][number], self.covering[cell][number]):
                        self.spanning[other][cell] |= <u64>1 << number
        for cell in range(rules.cells if rules.boxes else 0):
            if cell % 9 in (3, 6):
                self.box_lefts = either(self.box_lefts, one_bit(cell))
            if cell // 9 in (3, 6):
                self.box_tops = either(self.box_tops, one_bit(cell))
        for number in range(rules.line_count):
            self.lengths[number] = size_of(rules.lines[number])
        self.quick_offset = self.offset = USUAL_OFFSET
        self.alarm = INFINITY
        self.input_count = (ALL_FEATURES + rules.cells + FILLS * rules.line_count
                            + 2 * self.geometry.shape_count)

    def learn(self, float[::1] numbers):
        """Takes the alarm, the quick weights and their offset, and then a Network."""
        cdef int start = QUICK_FEATURES + 2
        cdef int size = start + sizeof(Network) // sizeof(float) + self.input_count * FIRST_UNITS
        if len(numbers) != size or max(self.rules.rows, self.rules.columns) >= FILLS:
            raise ValueError("This network was made for another board.")
        self.alarm, self.quick_offset = numbers[0], numbers[start - 1]
        self.quick_weights = list(numbers[1:start - 1])
        # The rows of weights follow one lone bias, and are read fastest from whole cache lines.
        self.network_memory = array("f", bytes(size * sizeof(float) + CACHE_LINE))
        cdef char* copy = <char*>&self.network_memory[1]
        copy += -<size_t>copy % CACHE_LINE - sizeof(float)
        memcpy(copy, &numbers[start], (size - start) * sizeof(float))
        self.network = <Network*>copy

    def features(self, position):
        cdef Sight sight
        look(self, self.rules.pack(position).filled, &sight)
        return sight.features

    def write_risks(self, const u8[:, ::1] boards, float[::1] risks):
        """Each row of `boards` has 1 for a filled cell."""
        cdef int row
        for row in range(len(boards)):
            risks[row] = self.risk(filled_in(&boards[row, 0], self.rules.cells))

    def write_inputs(self, const u8[:, ::1] boards, float[:, ::1] rows, float[::1] sums):
        """Gives the network's inputs, in `rows` of zeros, and the sums that its outputs add to."""
        cdef Sight sight
        cdef Inputs inputs
        cdef Bits filled
        cdef int row, index
        for row in range(len(boards)):
            filled = filled_in(&boards[row, 0], self.rules.cells)
            look(self, filled, &sight)
            gather_inputs(self, filled, &sight, &inputs)
            sums[row] = self.offset + dot(sight.features, self.weights, ALL_FEATURES)
            for index in range(inputs.count):
                rows[row, inputs.places[index]] = inputs.values[index]

    cdef float quick_risk(self, Bits filled) noexcept nogil:
        cdef float values[QUICK_FEATURES]
        count_quickly(self, filled, values)
        return self.quick_offset + dot(values, self.quick_weights, QUICK_FEATURES)

    cdef float risk(self, Bits filled) noexcept nogil:
        cdef Sight sight
        cdef Inputs inputs
        look(self, filled, &sight)
        cdef float total = self.offset + dot(sight.features, self.weights, ALL_FEATURES)
        if self.network == NULL:
            return total
        gather_inputs(self, filled, &sight, &inputs)
        return total + output_of(self.network, &inputs)


cdef inline Bits filled_in(const u8* marks, int count) noexcept nogil:
    cdef Bits filled = no_bits()
    cdef int cell
    for cell in range(min(count, 64)):
        filled.low |= <u64>marks[cell] << cell
    for cell in range(64, count):
        filled.high |= <u64>marks[cell] << (cell - 64)
    return filled


cdef inline void gather_inputs(Judge judge, Bits filled, const Sight* sight,
                               Inputs* inputs) noexcept nogil:
    cdef int index, start = ALL_FEATURES
    inputs.count = 0
    for index in range(ALL_FEATURES):
        add_input(inputs, index, FEATURE_SCALE * sight.features[index])
    for index in range(judge.rules.line_count):
        add_input(inputs, start + size_of(both(judge.rules.lines[index], filled)), 1)
        start += FILLS
    for index in range(judge.geometry.shape_count):
        add_input(inputs, start + index, sight.scarcities[index])
    start += judge.geometry.shape_count
    add_bits(inputs, start, sight.clearing)
    start += judge.geometry.shape_count
    add_bits(inputs, start, filled.low)
    add_bits(inputs, start + 64, filled.high)


cdef inline void add_bits(Inputs* inputs, int start, u64 bits) noexcept nogil:
    while bits:
        add_input(inputs, start + lowest_bit(bits), 1)
        bits &= bits - 1


cdef inline Bits differing(Bits one, Bits other) noexcept nogil:
    return without(either(one, other), both(one, other))


cdef inline float dot(const float* values, const float* weights, int count) noexcept nogil:
    cdef float total = 0
    cdef int index
    for index in range(count):
        total += values[index] * weights[index]
    return total


cdef inline void count_quickly(Judge judge, Bits filled, float* values) noexcept nogil:
    cdef Bits empty = without(judge.geometry.board, filled)
    cdef Bits left = with_left_in(judge.geometry, empty)
    cdef Bits right = with_right_in(judge.geometry, empty)
    cdef Bits above = with_above_in(judge.geometry, empty)
    cdef Bits below = with_below_in(judge.geometry, empty)
    # The middles of three empty cells in a row, and in a column.
    cdef Bits wide = both(empty, both(left, right)), tall = both(empty, both(above, below))
    cdef Bits corners = without(empty, either(wide, tall))
    cdef Bits squeezed = without(empty, both(either(left, right), either(above, below)))
    wide = either(wide, either(with_left_in(judge.geometry, wide),
                               with_right_in(judge.geometry, wide)))
    tall = either(tall, either(with_above_in(judge.geometry, tall),
                               with_below_in(judge.geometry, tall)))
    cdef int line, used_boxes = 0
    for line in range(judge.rules.rows + judge.rules.columns, judge.rules.line_count):
        used_boxes += overlap(judge.rules.lines[line], filled)
    values[0], values[1] = size_of(filled), size_of(both(filled, judge.geometry.rim))
    values[2] = size_of(without(empty, left)) + size_of(without(empty, above))
    values[3], values[4] = size_of(corners), size_of(squeezed)
    values[5] = size_of(both(filled, both(either(left, right), either(above, below))))
    values[6], values[7] = size_of(without(empty, both(wide, tall))), used_boxes


cdef void look(Judge judge, Bits filled, Sight* sight) noexcept nogil:
    cdef float* values = sight.features
    cdef Bits empty = without(judge.geometry.board, filled), cells
    cdef const Bits* over[LONGEST_SHAPE - 1]
    cdef int number, line, holes, index, first, last, shape_count = judge.geometry.shape_count
    cdef Bits fitting[MAX_SHAPES]
    cdef u64 shapes
    count_quickly(judge, filled, values)
    sight.clearing = 0
    for number in range(HOLES, ALL_FEATURES):
        values[number] = 0
    values[<int>HOLES] = size_of(without(empty, either(
        either(with_left_in(judge.geometry, empty), with_right_in(judge.geometry, empty)),
        either(with_above_in(judge.geometry, empty), with_below_in(judge.geometry, empty)),
    )))
    values[<int>CROWDING] = values[0] * values[0] / judge.rules.cells
    places_for_all(judge.geometry, empty, fitting)
    for number in range(shape_count):
        sight.scarcities[number] = <float>3 / (3 + size_of(fitting[number]))
        values[judge.scarcity_of[number]] += sight.scarcities[number]
        values[<int>BLOCKED_SHAPES] += is_empty(fitting[number])
    values[<int>BLOCKED_SHAPES] = sqrt(values[<int>BLOCKED_SHAPES])
    values[<int>GAPS_ALONG_BOXES] = (
        size_of(both(judge.box_lefts, differing(empty, with_left_in(judge.geometry, empty))))
        + size_of(both(judge.box_tops, differing(empty, with_above_in(judge.geometry, empty))))
    )
    for line in range(judge.rules.line_count):
        cells = both(judge.rules.lines[line], empty)
        holes = size_of(cells)
        values[SPREAD_OVER_LINES + (kind_of(judge.rules, line) == BOX)] += (
            <float>holes * (judge.lengths[line] - holes) / judge.lengths[line]
        )
        if not 0 < holes < LONGEST_SHAPE:
            continue
        first = last = first_of(cells)
        for index in range(LONGEST_SHAPE - 1):  # Of fewer holes, the last is taken again.
            last = last if is_empty(cells) else first_of(cells)
            over[index], cells = judge.covering[last], without(cells, one_bit(last))
        shapes = judge.spanning[first][last] & ~sight.clearing
        while shapes:
            number, shapes = lowest_bit(shapes), shapes & shapes - 1
            sight.clearing |= <u64>overlap(
                both(both(over[0][number], over[1][number]), fitting[number]),
                both(over[2][number], over[3][number]),
            ) << number
    values[<int>CLEARING_SHAPES] = count_bits(sight.clearing)
