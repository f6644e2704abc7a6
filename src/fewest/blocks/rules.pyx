"""The rules of a level, with every way to put down a piece worked out as a mask.

Rules are immutable, and are shared by levels that differ only in their boards.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeASCII

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport u32, u64
from fewest.search.structures.bitboard cimport (
    Bits, either, first_of, has_bit, is_empty, no_bits, one_bit, shifted_up, without
)

from fewest._system.errors import InputError, quoted
from fewest.blocks.pieces import Placement, Position

JUDGED_GOALS = ("survive", "score")
TRAY_GOALS = ("tray", "collect", *JUDGED_GOALS)
GOALS = ("diamonds", "empty", *TRAY_GOALS)


cpdef int box_of(int row, int column) noexcept:
    """On a 9x9 board, in reading order."""
    return row // 3 * 3 + column // 3


cpdef double points_for(int cells, int lines, double combo, bint is_emptied) noexcept nogil:
    """Those of one piece, given the combo that its lines have already raised."""
    if not lines:
        return cells
    return cells + combo * 10 * max(1, lines * (lines - 1)) + 300 * is_emptied


cdef Bits bits_of(number):
    return Bits(low=number & 0xFFFFFFFFFFFFFFFF, high=number >> 64)


@cython.final
cdef class Rules:
    def __init__(self, int rows, int columns, tuple pieces, bint vanish, goal, bint boxes=False):
        cdef int cell, line
        self.rows, self.columns, self.cells = rows, columns, rows * columns
        self.pieces, self.vanish, self.goal = pieces, vanish, GOALS.index(goal)
        self.is_tray, self.boxes = goal in TRAY_GOALS, boxes
        self.is_judged = goal in JUDGED_GOALS
        self.line_count, self.kind_count = rows + columns + rows * boxes, len(pieces)
        for cell in range(self.cells):
            self.lines[cell // columns] = either(self.lines[cell // columns], one_bit(cell))
            self.lines[rows + cell % columns] = either(self.lines[rows + cell % columns],
                                                       one_bit(cell))
            if boxes:
                line = rows + columns + box_of(cell // columns, cell % columns)
                self.lines[line] = either(self.lines[line], one_bit(cell))
        self.counts = tuple([1 if p.count is None and self.is_tray else p.count for p in pieces])
        costs = {cost for piece in pieces for cost in piece.costs}
        self.whole_costs = self.is_tray or all([cost.is_integer() for cost in costs])
        self.equal_costs = not self.is_tray and len(costs) == 1
        self.rectangles = not any(["." in "".join(piece.shapes[0]) for piece in pieces])
        self.move_memory, self.option_memory = Buffer(MemoryBudget()), Buffer(MemoryBudget())
        lay_out_stock(self)
        for piece in range(len(pieces)):
            add_moves(self, piece)
        index_by_cell(self)
        sizes = [-self.kinds[piece].size for piece in range(len(pieces))]
        for place, piece in enumerate(sorted(range(len(pieces)), key=sizes.__getitem__)):
            self.largest_first[place] = piece

    cdef Board pack(self, object position) except *:
        cdef Board board = Board(filled=no_bits(), diamonds=no_bits(), stock=no_bits())
        cdef int cell, piece
        cdef Py_UCS4 mark
        cdef str marks = "".join(position.rows) if isinstance(position, Position) else ""
        if len(marks) != self.cells or len(position.counts) != self.kind_count:
            raise InputError(f"{quoted(position)} is not a state of this level. Give a Position.")
        for cell in range(self.cells):
            mark = marks[cell]
            if mark in "#*":
                board.filled = either(board.filled, one_bit(cell))
            if mark in "o*":
                board.diamonds = either(board.diamonds, one_bit(cell))
        for piece in range(self.kind_count):
            if self.counts[piece]:
                count = position.counts[piece]
                if not isinstance(count, int) or not 0 <= count <= self.counts[piece]:
                    raise InputError(
                        f"The counts {quoted(position.counts)} do not fit this level's pieces."
                    )
                board.stock.low += self.kinds[piece].unit.low * <u64>count
                board.stock.high += self.kinds[piece].unit.high * <u64>count
        return board

    cdef object unpack(self, const Board* board):
        cdef char marks[MAX_CELLS]
        cdef const char* symbols = ".#o*"
        cdef int cell, row, piece
        for cell in range(self.cells):
            marks[cell] = symbols[has_bit(board.filled, cell) + 2 * has_bit(board.diamonds, cell)]
        rows = tuple([
            PyUnicode_DecodeASCII(marks + row * self.columns, self.columns, NULL)
            for row in range(self.rows)
        ])
        counts = tuple([
            None if self.counts[piece] is None else count_in(board.stock, &self.kinds[piece])
            for piece in range(self.kind_count)
        ])
        return tuple.__new__(Position, (rows, counts))

    cdef object placement(self, u32 move):
        cdef const Move* made = &self.moves[move]
        shape = self.pieces[made.piece].shapes[made.orientation]
        return tuple.__new__(Placement, (made.piece, shape, made.row, made.column))

    cdef tuple replay(self, Board board, const u32* moves, int count):
        """The states, the placements and the cost of these moves, played by the plain rules."""
        cdef double cost = 0
        cdef int step
        states, placements = [self.unpack(&board)], []
        for step in range(count):
            play_move(self, &board, &self.moves[moves[step]])
            cost += self.moves[moves[step]].cost
            states.append(self.unpack(&board))
            placements.append(self.placement(moves[step]))
        return states, placements, tray_cost(self, &board) if self.is_tray else cost


cdef void lay_out_stock(Rules rules) except *:
    offset = 0
    for piece, count in enumerate(rules.counts):
        if count is not None:
            width = max(count.bit_length(), 1)
            offset = 64 if offset < 64 < offset + width else offset
            if offset + width > 128:
                raise InputError(
                    "The counts of the pieces take over 128 bits in all. Give fewer pieces a "
                    "count."
                )
            rules.kinds[piece].field = bits_of((2 ** width - 1) << offset)
            rules.kinds[piece].unit = one_bit(offset)
            offset += width


cdef void add_moves(Rules rules, int number) except *:
    cdef Kind* kind = &rules.kinds[number]
    cdef Move move
    cdef Bits outline
    cdef int row, column, offset, axis
    piece = rules.pieces[number]
    kind.first_move, move.piece = rules.move_count, number
    for orientation, (shape, cost) in enumerate(zip(piece.shapes, piece.costs)):
        offsets = [
            down * rules.columns + across
            for down, marks in enumerate(shape) for across, mark in enumerate(marks) if mark == "#"
        ]
        kind.size = kind.reach[<int>BOX] = len(offsets)
        for axis, lines in ((ROW, shape), (COLUMN, zip(*shape))):
            kind.reach[axis] = max(kind.reach[axis], max([marks.count("#") for marks in lines]))
        outline = no_bits()
        if len(shape) <= rules.rows and len(shape[0]) <= rules.columns:
            for offset in offsets:
                outline = either(outline, one_bit(offset))
        move.orientation, move.cost = orientation, cost
        move.height, move.width = len(shape), len(shape[0])
        for row in range(rules.rows - move.height + 1):
            for column in range(rules.columns - move.width + 1):
                move.row, move.column = row, column
                move.cells = shifted_up(outline, row * rules.columns + column)
                (<Move*>append(rules.move_memory, sizeof(Move)))[0] = move
                rules.move_count += 1
    kind.end_move = rules.move_count
    rules.moves = <Move*>rules.move_memory.data


cdef void index_by_cell(Rules rules) except *:
    """A counting sort, which keeps the moves of each cell in their order."""
    cdef u32 ends[MAX_CELLS]
    cdef u32 move
    cdef int cell
    cdef Bits cells
    for move in range(rules.move_count):
        cells = rules.moves[move].cells
        while not is_empty(cells):
            rules.option_starts[first_of(cells) + 1] += 1
            cells = without(cells, one_bit(first_of(cells)))
    for cell in range(rules.cells):
        ends[cell] = rules.option_starts[cell]
        rules.option_starts[cell + 1] += ends[cell]
    rules.options = <Option*>rules.option_memory.resize(
        rules.option_starts[rules.cells] * sizeof(Option)
    )
    for move in range(rules.move_count):
        cells = rules.moves[move].cells
        while not is_empty(cells):
            cell = first_of(cells)
            rules.options[ends[cell]] = Option(cells=rules.moves[move].cells, move=move)
            ends[cell] += 1
            cells = without(cells, one_bit(cell))
