"""The rules of a level, with every way to put down a piece worked out as a mask.

Rules are immutable, and are shared by levels that differ only in their boards.
"""

cimport cython
from cpython.unicode cimport PyUnicode_DecodeASCII

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport u32, u64
from fewest.blocks.bitboard cimport Bits, either, has_bit, no_bits, one_bit

from fewest._system.errors import InputError, quoted
from fewest.blocks.pieces import Placement, Position

GOALS = ("diamonds", "empty", "tray")


cdef Bits bits_of(number):
    return Bits(low=number & 0xFFFFFFFFFFFFFFFF, high=number >> 64)


@cython.final
cdef class Rules:
    def __init__(self, int rows, int columns, tuple pieces, bint vanish, goal):
        cdef int cell
        self.rows, self.columns, self.cells = rows, columns, rows * columns
        self.pieces, self.vanish, self.goal = pieces, vanish, GOALS.index(goal)
        self.line_count, self.kind_count = rows + columns, len(pieces)
        for cell in range(self.cells):
            self.lines[cell // columns] = either(self.lines[cell // columns], one_bit(cell))
            self.lines[rows + cell % columns] = either(self.lines[rows + cell % columns],
                                                       one_bit(cell))
        self.counts = tuple([1 if p.count is None and goal == "tray" else p.count for p in pieces])
        costs = {cost for piece in pieces for cost in piece.costs}
        self.whole_costs = goal == "tray" or all([cost.is_integer() for cost in costs])
        self.equal_costs = goal != "tray" and len(costs) == 1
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
            raise InputError(f"{quoted(position)} is no state of this level; give a Position.")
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
                    raise InputError(f"The counts {quoted(position.counts)} are not of this level.")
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


cdef void lay_out_stock(Rules rules) except *:
    offset = 0
    for piece, count in enumerate(rules.counts):
        if count is not None:
            width = max(count.bit_length(), 1)
            offset = 64 if offset < 64 < offset + width else offset
            if offset + width > 128:
                raise InputError(
                    "The counts of the pieces take over 128 bits in all; give fewer pieces a count."
                )
            rules.kinds[piece].field = bits_of((2 ** width - 1) << offset)
            rules.kinds[piece].unit = one_bit(offset)
            offset += width


cdef void add_moves(Rules rules, int number) except *:
    cdef Kind* kind = &rules.kinds[number]
    cdef Move move
    cdef int row, column, offset
    piece = rules.pieces[number]
    kind.first_move, move.piece = rules.move_count, number
    for orientation, (shape, cost) in enumerate(zip(piece.shapes, piece.costs)):
        offsets = [
            down * rules.columns + across
            for down, marks in enumerate(shape) for across, mark in enumerate(marks) if mark == "#"
        ]
        kind.size = len(offsets)
        kind.reach[0] = max(kind.reach[0], max([marks.count("#") for marks in shape]))
        kind.reach[1] = max(kind.reach[1], max([marks.count("#") for marks in zip(*shape)]))
        move.orientation, move.cost = orientation, cost
        move.height, move.width = len(shape), len(shape[0])
        for row in range(rules.rows - move.height + 1):
            for column in range(rules.columns - move.width + 1):
                move.row, move.column, move.cells = row, column, no_bits()
                for offset in offsets:
                    move.cells = either(move.cells, one_bit(row * rules.columns + column + offset))
                (<Move*>append(rules.move_memory, sizeof(Move)))[0] = move
                rules.move_count += 1
    kind.end_move = rules.move_count
    rules.moves = <Move*>rules.move_memory.data


cdef void index_by_cell(Rules rules) except *:
    cdef int cell
    cdef u32 move, count = 0
    for cell in range(rules.cells):
        for move in range(rules.move_count):
            if has_bit(rules.moves[move].cells, cell):
                (<Option*>append(rules.option_memory, sizeof(Option)))[0] = Option(
                    cells=rules.moves[move].cells, move=move
                )
                count += 1
        rules.option_starts[cell + 1] = count
    rules.options = <Option*>rules.option_memory.data
