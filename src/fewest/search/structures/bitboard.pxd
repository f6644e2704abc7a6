# A row of 128 bits. As a set of cells, it has cell (row, column) in bit row * columns + column.

from fewest._system.native cimport u64

cdef extern from "bitboard.h" nogil:
    ctypedef struct Bits:
        u64 low
        u64 high

    Bits no_bits()
    Bits one_bit(int index)
    Bits from_bit(int index)  # it and all higher ones
    Bits shifted_down(Bits a, int by)  # towards bit 0, by up to 127
    Bits shifted_up(Bits a, int by)
    Bits either(Bits a, Bits b)
    Bits both(Bits a, Bits b)
    Bits without(Bits a, Bits b)
    bint has_bit(Bits a, int index)
    bint is_empty(Bits a)
    bint overlap(Bits a, Bits b)
    bint covers(Bits a, Bits b)
    int size_of(Bits a)
    int first_of(Bits a)  # which must not be empty
