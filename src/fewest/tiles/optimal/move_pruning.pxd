# Only inline code: cimporting a class would load this module, and the registry, at start-up.

from fewest._system.native cimport u8, u32

cdef enum:
    LONGEST = 10  # Measured: a fifth fewer nodes, for 8 ms; 12 saves 5% more, and takes 140 ms.
    HISTORIES = 1 << 2 * LONGEST


cdef inline u32 followed_by(u32 history, int moves, int direction) noexcept nogil:
    """A history has two bits for each move, the newest lowest. The first move is written as if it
    undid the one before: no longer duplicate has that in it."""
    return (history << 2 if moves else <u32>(3 - direction) * 0x55555554) | direction


cdef inline u32 pruned_after(const u8* table, u32 history, int moves) noexcept nogil:
    """A bit for each direction that would complete a duplicate sequence."""
    history %= HISTORIES // 4
    return table[history // 2] >> 4 * (history % 2) & 15 if moves else 0
