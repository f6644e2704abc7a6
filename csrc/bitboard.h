/* A set of up to 128 things, as two words: MSVC has no 128-bit integer. */
#ifndef FEWEST_BITBOARD_H
#define FEWEST_BITBOARD_H

#include "bits.h"
#include "platform.h"

typedef struct {
    uint64_t low, high;
} Bits;

static inline Bits no_bits(void) { return (Bits){0, 0}; }
static inline Bits one_bit(int index) {
    return (Bits){(uint64_t)(index < 64) << (index & 63), (uint64_t)(index >= 64) << (index & 63)};
}
static inline Bits from_bit(int index) {
    uint64_t tail = ~UINT64_C(0) << (index & 63);
    return index < 64 ? (Bits){tail, ~UINT64_C(0)} : (Bits){0, tail};
}
/* By 0 to 127 places. A shift by 64 is undefined, so the carry goes in two steps. */
static inline Bits shifted_down(Bits a, int by) {
    if (by >= 64) return (Bits){a.high >> (by - 64), 0};
    return (Bits){a.low >> by | a.high << 1 << (63 - by), a.high >> by};
}
static inline Bits shifted_up(Bits a, int by) {
    if (by >= 64) return (Bits){0, a.low << (by - 64)};
    return (Bits){a.low << by, a.high << by | a.low >> 1 >> (63 - by)};
}
static inline Bits either(Bits a, Bits b) { return (Bits){a.low | b.low, a.high | b.high}; }
static inline Bits both(Bits a, Bits b) { return (Bits){a.low & b.low, a.high & b.high}; }
static inline Bits without(Bits a, Bits b) { return (Bits){a.low & ~b.low, a.high & ~b.high}; }
static inline int has_bit(Bits a, int index) { return (index < 64 ? a.low : a.high) >> (index & 63) & 1; }
static inline int is_empty(Bits a) { return !(a.low | a.high); }
static inline int overlap(Bits a, Bits b) { return !is_empty(both(a, b)); }
static inline int covers(Bits a, Bits b) { return is_empty(without(b, a)); }
static inline int size_of(Bits a) {
#ifdef __POPCNT__
    return __builtin_popcountll(a.low) + __builtin_popcountll(a.high);
#else
    uint64_t by_byte = count_bits_by_byte(a.low) + (a.high ? count_bits_by_byte(a.high) : 0);
    return (int)(by_byte * UINT64_C(0x0101010101010101) >> 56);
#endif
}
static inline int first_of(Bits a) { return a.low ? lowest_bit(a.low) : 64 + lowest_bit(a.high); }

#endif
