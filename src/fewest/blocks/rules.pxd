cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport lowest_bit, u8, u16, u32
from fewest.search.structures.bitboard cimport (
    Bits, covers, either, is_empty, no_bits, overlap, size_of, without
)

cdef enum:
    MAX_CELLS = 128
    MAX_LINES = MAX_CELLS + 1
    MAX_PIECES = 256

cdef enum Goal:
    DIAMONDS
    EMPTY
    TRAY
    COLLECT
    SURVIVE
    SCORE

cdef enum LineKind:
    ROW
    COLUMN
    BOX

cdef struct Board:
    Bits filled
    Bits diamonds
    Bits stock  # a field for each piece that has a count; none straddles the two words

cdef struct Kind:  # of piece
    Bits field  # in the stock; empty where there is no end of them
    Bits unit   # its lowest bit
    int size
    int reach[3]  # by LineKind: no fewer than the cells that it can put into such a line
    u32 first_move, end_move

cdef struct Move:
    Bits cells
    double cost
    u16 piece
    u8 orientation, row, column, height, width

cdef struct Option:  # a move, in the list of those through one cell
    Bits cells
    u32 move


@cython.final
cdef class Rules:
    cdef readonly int rows, columns
    cdef readonly Goal goal
    cdef readonly bint is_tray  # The goal is to place every piece.
    cdef readonly bint is_judged  # No cost says which way to place them is best.
    cdef readonly bint vanish, boxes, whole_costs, equal_costs
    cdef bint rectangles  # no piece has a gap in its bounding box
    cdef readonly tuple pieces, counts
    cdef int cells, line_count, kind_count
    cdef readonly u32 move_count
    cdef Bits lines[MAX_LINES]  # the rows, the columns, and then any boxes
    cdef Kind kinds[MAX_PIECES]
    cdef u8 largest_first[MAX_PIECES]  # the pieces, in that order
    cdef Move* moves
    cdef Option* options
    cdef u32 option_starts[MAX_CELLS + 1]
    cdef Buffer move_memory, option_memory
    cdef Board pack(self, object position) except *
    cdef object unpack(self, const Board* board)
    cdef object placement(self, u32 move)
    cdef tuple replay(self, Board board, const u32* moves, int count)


cpdef double points_for(int cells, int lines, double combo, bint is_emptied) noexcept nogil


cdef inline bint in_stock(Rules rules, const Board* board, int piece) noexcept nogil:
    return is_empty(rules.kinds[piece].field) or overlap(rules.kinds[piece].field, board.stock)


cdef inline void put(Rules rules, Board* board, const Move* move) noexcept nogil:
    board.filled = either(board.filled, move.cells)
    board.stock.low -= rules.kinds[move.piece].unit.low
    board.stock.high -= rules.kinds[move.piece].unit.high


cdef inline Bits full_lines(Rules rules, Bits filled) noexcept nogil:
    cdef Bits full = no_bits()
    cdef int line
    for line in range(rules.line_count):
        if covers(filled, rules.lines[line]):
            full = either(full, rules.lines[line])
    return full


cdef inline void clear_lines(Rules rules, Board* board, Bits lines) noexcept nogil:
    board.diamonds = without(board.diamonds, lines)
    if rules.vanish:
        board.filled = without(board.filled, lines)


cdef inline void play_move(Rules rules, Board* board, const Move* move) noexcept nogil:
    put(rules, board, move)
    clear_lines(rules, board, full_lines(rules, board.filled))


cdef inline Bits wanted_gone(Rules rules, const Board* board) noexcept nogil:
    """What stands between a board and the goal: diamonds, filled cells, or pieces."""
    if rules.goal == DIAMONDS:
        return board.diamonds
    return board.filled if rules.goal == EMPTY else board.stock


cdef inline int tray_cost(Rules rules, const Board* board) noexcept nogil:
    return size_of(board.diamonds if rules.goal == COLLECT else board.filled)


cdef inline LineKind kind_of(Rules rules, int line) noexcept nogil:
    return ROW if line < rules.rows else COLUMN if line < rules.rows + rules.columns else BOX


cdef inline Bits lines_filled_by(Rules rules, const Move* move, Bits filled) noexcept nogil:
    """As `full_lines`, but only among those near a move that has just been made."""
    cdef Bits full = no_bits()
    cdef int line
    for line in range(move.row, move.row + move.height):
        if covers(filled, rules.lines[line]):
            full = either(full, rules.lines[line])
    for line in range(rules.rows + move.column, rules.rows + move.column + move.width):
        if covers(filled, rules.lines[line]):
            full = either(full, rules.lines[line])
    for line in range(rules.rows + rules.columns, rules.line_count):
        if covers(filled, rules.lines[line]):
            full = either(full, rules.lines[line])
    return full


cdef inline u32 count_in(Bits stock, const Kind* kind) noexcept nogil:
    """How many are left, of a piece that has a count."""
    return ((stock.low & kind.field.low) | (stock.high & kind.field.high)) >> lowest_bit(
        kind.unit.low | kind.unit.high
    )
