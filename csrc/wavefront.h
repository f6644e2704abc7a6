/* The two steps of 512 breadth-first searches at once: see words/graph/all_pairs.pyx. They are in
   C so that each can also be compiled for AVX2, which the loader picks where the processor has it. */
#ifndef FEWEST_WAVEFRONT_H
#define FEWEST_WAVEFRONT_H

#include "bits.h"
#include "platform.h"

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__) && \
    !defined(__SANITIZE_ADDRESS__)
#define ALSO_FOR_AVX2 __attribute__((target_clones("avx2", "default")))
#else
#define ALSO_FOR_AVX2
#endif

#define SOURCE_WORDS 8
#define ROW_STRIDE 16 /* So many zeros must follow the last row. */
#define LIST_LENGTH 1024

typedef struct {
    uint64_t bits[SOURCE_WORDS];
} Sources;

typedef struct {
    const uint32_t *row_starts, *neighbors;
    Sources *seen, *offered; /* by node: the searches that have reached it, and those that may next */
    uint64_t *touched;       /* a bit for each node with an offer */
    uint32_t *frontier;      /* the nodes that some searches have just reached, */
    Sources *arrivals;       /* and those searches */
    uint32_t size, *farthest;
} Wavefront;

/* Rows are short and uneven, so the processor would guess the end of each wrongly, and wait for
   memory each time. They are first copied, a fixed length at a time, into one flat list. */
ALSO_FOR_AVX2 static void offer_to_neighbors(const Wavefront *wave) {
    const Wavefront own = *wave;
    uint32_t targets[LIST_LENGTH + 2 * ROW_STRIDE] = {0}, places[LIST_LENGTH + ROW_STRIDE];
    uint32_t place = 0, done = 0; /* of that node's neighbors */
    while (place < own.size) {
        uint32_t length = 0;
        while (length < LIST_LENGTH && place < own.size) {
            const uint32_t *row = own.row_starts + own.frontier[place];
            uint32_t left = row[1] - row[0] - done, goes_on = left > ROW_STRIDE;
            memcpy(targets + length, own.neighbors + row[0] + done, ROW_STRIDE * sizeof(uint32_t));
            for (int i = 0; i < ROW_STRIDE; i++) places[length + i] = place;
            if (goes_on) {
                length += ROW_STRIDE, done += ROW_STRIDE;
            } else {
                length += left, done = 0, place++;
            }
        }
        for (uint32_t at = 0; at < length; at++) {
            prefetch(own.offered + targets[at + ROW_STRIDE]);
            const Sources arrivals = own.arrivals[places[at]];
            uint32_t other = targets[at];
            for (int i = 0; i < SOURCE_WORDS; i++) own.offered[other].bits[i] |= arrivals.bits[i];
            own.touched[other / 64] |= UINT64_C(1) << other % 64;
        }
    }
}

/* Makes the next frontier from the nodes in [first, end). Gives the number of arrivals. */
ALSO_FOR_AVX2 static uint64_t take_offers(Wavefront *wave, uint32_t first, uint32_t end,
                                          uint32_t distance) {
    const Wavefront own = *wave;
    uint64_t total = 0;
    uint32_t size = 0;
    for (uint32_t block = first / 64; block < (end + 63) / 64; block++) {
        for (uint64_t nodes = own.touched[block]; nodes; nodes &= nodes - 1) {
            uint32_t node = 64 * block + (uint32_t)lowest_bit(nodes), count = 0;
            Sources fresh = own.offered[node], seen = own.seen[node];
            for (int i = 0; i < SOURCE_WORDS; i++) {
                fresh.bits[i] &= ~seen.bits[i];
                seen.bits[i] |= fresh.bits[i];
            }
            own.seen[node] = seen;
            own.arrivals[size] = fresh;
            for (int i = 0; i < SOURCE_WORDS; i++) count += count_bits(own.arrivals[size].bits[i]);
            /* Whether any arrived is hard to predict, so this writes the node down either way. */
            uint32_t reached = count ? distance : 0;
            own.farthest[node] = reached > own.farthest[node] ? reached : own.farthest[node];
            own.frontier[size] = node;
            size += count != 0;
            total += count;
        }
        own.touched[block] = 0;
    }
    wave->size = size;
    return total;
}

#endif
