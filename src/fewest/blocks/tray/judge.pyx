"""How risky a board is: the logarithm of the chance of losing soon, but for a constant.

That is a weighted sum of the FEATURES, which docs/blocks.md explains. The first few take only some
shifts of the whole board, and have weights of their own for a quick judgement.
"""

cimport cython
from libc.math cimport sqrt

from fewest._system.native cimport count_bits, u64
from fewest.blocks.bitboard cimport (
    Bits, both, either, first_of, is_empty, one_bit, overlap, size_of, without
)
from fewest.blocks.geometry cimport (
    Geometry, places_for, places_over, with_above_in, with_below_in, with_left_in, with_right_in
)
from fewest.blocks.rules cimport BOX, Rules, kind_of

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


@cython.final
cdef class Judge:
    """For the board of these rules, in a game that deals these shapes."""

    def __init__(self, Rules rules, shapes, quick_weights, weights):
        self.rules, self.geometry = rules, Geometry(rules.rows, rules.columns, shapes)
        self.quick_weights, self.weights = quick_weights, weights
        cdef int number, cell
        shapes = [s for s in shapes if len(s) <= rules.rows and len(s[0]) <= rules.columns]
        for number, shape in enumerate(shapes[:MAX_SHAPES]):
            sides, size = sorted([len(shape), len(shape[0])]), "".join(shape).count("#")
            self.scarcity_of[number] = (
                FOR_SQUARE if size == 9 else FOR_BARS if sides[1] > 3
                else FOR_SLABS if sides[0] == 3 or size == 6 else LITTLE_ROOM
            )
            for cell in range(rules.cells):
                self.covering[number][cell] = places_over(self.geometry, number, cell)
        for cell in range(rules.cells if rules.boxes else 0):
            if cell % 9 in (3, 6):
                self.box_lefts = either(self.box_lefts, one_bit(cell))
            if cell // 9 in (3, 6):
                self.box_tops = either(self.box_tops, one_bit(cell))
        for number in range(rules.line_count):
            self.lengths[number] = size_of(rules.lines[number])

    def features(self, position):
        cdef float values[ALL_FEATURES]
        cdef Bits filled = self.rules.pack(position).filled
        count_quickly(self, filled, values)
        count_the_rest(self, filled, values)
        return values

    cdef float quick_risk(self, Bits filled) noexcept nogil:
        cdef float values[QUICK_FEATURES]
        count_quickly(self, filled, values)
        return dot(values, self.quick_weights, QUICK_FEATURES)

    cdef float risk(self, Bits filled) noexcept nogil:
        cdef float values[ALL_FEATURES]
        count_quickly(self, filled, values)
        count_the_rest(self, filled, values)
        return dot(values, self.weights, ALL_FEATURES)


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


cdef inline void count_the_rest(Judge judge, Bits filled, float* values) noexcept nogil:
    cdef Bits empty = without(judge.geometry.board, filled), places, cells
    cdef int number, line, holes, index, shape_count = judge.geometry.shape_count
    cdef Bits fitting[MAX_SHAPES]
    cdef int cells_to_fill[LONGEST_SHAPE]
    cdef u64 clearing = 0  # a bit for each shape
    for number in range(HOLES, ALL_FEATURES):
        values[number] = 0
    values[<int>HOLES] = size_of(without(empty, either(
        either(with_left_in(judge.geometry, empty), with_right_in(judge.geometry, empty)),
        either(with_above_in(judge.geometry, empty), with_below_in(judge.geometry, empty)),
    )))
    values[<int>CROWDING] = values[0] * values[0] / judge.rules.cells
    for number in range(shape_count):
        fitting[number] = places_for(judge.geometry, number, empty)
        values[judge.scarcity_of[number]] += <float>3 / (3 + size_of(fitting[number]))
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
        for index in range(holes):
            cells_to_fill[index] = first_of(cells)
            cells = without(cells, one_bit(cells_to_fill[index]))
        for number in range(shape_count):
            places = fitting[number]
            for index in range(holes):
                places = both(places, judge.covering[number][cells_to_fill[index]])
            clearing |= <u64>(not is_empty(places)) << number
    values[<int>CLEARING_SHAPES] = count_bits(clearing)
