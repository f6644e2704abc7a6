/* A small neural network: two hidden layers of rectified units, and one output. Each unit adds its
   terms in the same order whatever the width of the vectors, so every processor gets the same sum. */
#ifndef FEWEST_NETWORK_H
#define FEWEST_NETWORK_H

#include <stdint.h> /* for __GLIBC__ */

/* Left to find the vectors itself, gcc makes these loops several times as slow. */
#ifdef __GNUC__
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
#define INLINED inline __attribute__((always_inline))
#else
typedef float Lanes;
#define INLINED inline
#endif
#define LANES (int)(sizeof(Lanes) / sizeof(float))
#define BLOCK 64 /* sums, which fit in the registers */

#define FIRST_UNITS 128
#define SECOND_UNITS 32
#define MOST_INPUTS 256

typedef struct { /* the inputs that are not zero */
    int count, places[MOST_INPUTS];
    float values[MOST_INPUTS];
} Inputs;

typedef struct {
    float last_bias, last[SECOND_UNITS];
    float second_biases[SECOND_UNITS], second[FIRST_UNITS * SECOND_UNITS];
    float first_biases[FIRST_UNITS], first[]; /* a row for each input */
} Network;

static inline void add_input(Inputs *inputs, int place, float value) {
    inputs->places[inputs->count] = place;
    inputs->values[inputs->count] = value;
    inputs->count += value != 0;
}

static INLINED void add_up(const Inputs *inputs, const float *weights, int stride,
                           const float *biases, float *units, int count) {
    Lanes sums[BLOCK / LANES];
    for (int at = 0; at < count / LANES; at++) sums[at] = ((const Lanes *)biases)[at];
    for (int input = 0; input < inputs->count; input++) {
        const Lanes *row = (const Lanes *)(weights + inputs->places[input] * stride);
        for (int at = 0; at < count / LANES; at++) sums[at] += inputs->values[input] * row[at];
    }
    for (int at = 0; at < count / LANES; at++) ((Lanes *)units)[at] = sums[at];
}

static INLINED float run_layers(const Network *network, const Inputs *inputs) {
    float first[FIRST_UNITS], second[SECOND_UNITS], total = network->last_bias;
    for (int at = 0; at < FIRST_UNITS; at += BLOCK)
        add_up(inputs, network->first + at, FIRST_UNITS, network->first_biases + at, first + at, BLOCK);
    Inputs active;
    int count = 0;
    for (int unit = 0; unit < FIRST_UNITS; unit++) {
        active.places[count] = unit;
        active.values[count] = first[unit];
        count += first[unit] > 0;
    }
    active.count = count;
    add_up(&active, network->second, SECOND_UNITS, network->second_biases, second, SECOND_UNITS);
    for (int unit = 0; unit < SECOND_UNITS; unit++) second[unit] = second[unit] > 0 ? second[unit] : 0;
    for (int unit = 0; unit < SECOND_UNITS; unit++) total += second[unit] * network->last[unit];
    return total;
}

#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__)
__attribute__((target("avx2"))) static float run_with_avx2(const Network *network, const Inputs *inputs) {
    return run_layers(network, inputs);
}
static float output_of(const Network *network, const Inputs *inputs) {
    return __builtin_cpu_supports("avx2") ? run_with_avx2(network, inputs) : run_layers(network, inputs);
}
#else
static float output_of(const Network *network, const Inputs *inputs) { return run_layers(network, inputs); }
#endif

#endif
