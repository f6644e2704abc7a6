/* The two steps of 256 breadth-first searches at once: see words/graph/all_pairs.pyx. They are in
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

#define SOURCE_WORDS 4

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

ALSO_FOR_AVX2 static void offer_to_neighbors(const Wavefront *wave) {
    const uint32_t *row_starts = wave->row_starts, *neighbors = wave->neighbors;
    Sources *offered = wave->offered;
    uint64_t *touched = wave->touched;
    for (uint32_t place = 0, size = wave->size; place < size; place++) {
        const Sources arrivals = wave->arrivals[place];
        uint32_t node = wave->frontier[place];
        for (uint32_t edge = row_starts[node], end = row_starts[node + 1]; edge < end; edge++) {
            uint32_t other = neighbors[edge];
            for (int i = 0; i < SOURCE_WORDS; i++) offered[other].bits[i] |= arrivals.bits[i];
            touched[other / 64] |= UINT64_C(1) << other % 64;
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
