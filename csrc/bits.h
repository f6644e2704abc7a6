/* Bit tricks and hashing, in portable C. */
#ifndef FEWEST_BITS_H
#define FEWEST_BITS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

static inline uint64_t count_bits_by_byte(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
}

/* Wheels may not assume a popcount instruction, and the compiler's stand-in is a slower call. */
static inline int count_bits(uint64_t bits) {
    return (int)(count_bits_by_byte(bits) * UINT64_C(0x0101010101010101) >> 56);
}

/* Transposes 64 rows of 64 bits, by swapping ever smaller blocks across the diagonal. */
static inline void transpose_bits(uint64_t *rows) {
    uint64_t mask = UINT32_MAX;
    for (int side = 32; side; side /= 2, mask ^= mask << side) {
        for (int first = 0; first < 64; first += 2 * side) {
            for (int row = first; row < first + side; row++) {
                uint64_t differing = (rows[row] >> side ^ rows[row + side]) & mask;
                rows[row] ^= differing << side;
                rows[row + side] ^= differing;
            }
        }
    }
}

static inline uint64_t load_word(const void *address) {
    uint64_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

/* Stirs a word into a hash. For a fixed hash no two words give one result, and the reverse. */
static inline uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * GOLDEN;
    return hash ^ hash >> 32;
}

static inline uint64_t hash_words(const uint64_t *words, int count) {
    uint64_t hash = mix(0, words[0]);
    for (int i = 1; i < count; i++) hash = mix(hash, words[i]);
    return mix(hash, 0);
}

/* The checksum of saved files (docs/formats.md). `size` is a multiple of 32. Four lanes hide the
   latency of the multiplication; a change to any one word always changes the sum. */
static inline uint64_t checksum(const uint8_t *bytes, size_t size, uint64_t seed) {
    uint64_t a = 1, b = 2, c = 3, d = 4;
    for (size_t at = 0; at < size; at += 32) {
        a = mix(a, load_word(bytes + at));
        b = mix(b, load_word(bytes + at + 8));
        c = mix(c, load_word(bytes + at + 16));
        d = mix(d, load_word(bytes + at + 24));
    }
    return mix(mix(mix(mix(seed, a), b), c), d);
}

#endif
