/* Ints of any size. A big one is an array of 64-bit limbs in two's complement, lowest first, which
   suits bitboards. It is always as short as can be, and never fits a small int. */
#ifndef FEWEST_INTS_H
#define FEWEST_INTS_H

#include "values.h"

enum { MOST_LIMBS = 1 << 12 }; /* Beyond this, Python's own algorithms are faster. */

/* Any int, seen as limbs. It must not be copied, since it may point into itself. */
typedef struct {
    const uint64_t *limbs;
    int64_t count;
    uint64_t sign, only; /* `sign` is what every limb past the last would be */
} Limbs;

static inline void read_limbs(Limbs *view, Value value) {
    view->only = (uint64_t)small_of(value);
    view->limbs = is_small(value) ? &view->only : object_of(value)->limbs;
    view->count = is_small(value) ? 1 : length_of(value);
    view->sign = (uint64_t)((int64_t)view->limbs[view->count - 1] >> 63);
}

static inline uint64_t limb_at(const Limbs *view, int64_t index) {
    return index < 0 ? 0 : index < view->count ? view->limbs[index] : view->sign;
}

static inline Object *new_big(Runtime *rt, int64_t count) {
    if (count > MOST_LIMBS) abandon(rt, TOO_LARGE);
    return new_object(rt, KIND_BIG_INT, CLASS_INT, count, sizeof(Object), 8 * count);
}

static inline Value shortened(Object *big) {
    const int64_t *limbs = (const int64_t *)big->limbs;
    while (big->length > 1 && limbs[big->length - 1] == limbs[big->length - 2] >> 63) big->length--;
    return big->length == 1 && fits_bits(limbs[0], 63) ? small_value(limbs[0]) : (Value)big;
}

static inline Value int_value(Runtime *rt, int64_t number) {
    if (fits_bits(number, 63)) return small_value(number);
    Object *big = new_big(rt, 1);
    big->limbs[0] = (uint64_t)number;
    return (Value)big;
}

static inline bool is_negative(Value value) {
    if (is_small(value)) return value < 0;
    return (int64_t)object_of(value)->limbs[length_of(value) - 1] < 0;
}

/* ADD, SUBTRACT, BIT_AND, BIT_OR or BIT_XOR. */
static inline Value combine_limbs(Runtime *rt, int operation, Value left, Value right) {
    Limbs a, b;
    read_limbs(&a, left);
    read_limbs(&b, right);
    int64_t count = (a.count > b.count ? a.count : b.count) + (operation <= SUBTRACT);
    Object *result = new_big(rt, count);
    uint64_t carry = operation == SUBTRACT;
    for (int64_t at = 0; at < count; at++) {
        uint64_t x = limb_at(&a, at), y = limb_at(&b, at), z;
        if (operation <= SUBTRACT) {
            z = x + (operation == ADD ? y : ~y) + carry;
            carry = z < x || (carry && z == x);
        } else {
            z = operation == BIT_AND ? x & y : operation == BIT_OR ? x | y : x ^ y;
        }
        result->limbs[at] = z;
    }
    return shortened(result);
}

static Value negated(Runtime *rt, Value value) {
    return combine_limbs(rt, SUBTRACT, small_value(0), value);
}

static Value magnitude(Runtime *rt, Value v) { return is_negative(v) ? negated(rt, v) : v; }

/* Shifts left by a positive distance, and right by a negative one. */
static Value shift_limbs(Runtime *rt, Value value, int64_t distance) {
    Limbs a;
    read_limbs(&a, value);
    int64_t whole = distance >> 6, count = a.count + whole + 1;
    int part = distance & 63;
    if (value == small_value(0) || count < 1) return small_value((int64_t)a.sign);
    Object *result = new_big(rt, count);
    for (int64_t at = 0; at < count; at++)
        result->limbs[at] =
            limb_at(&a, at - whole) << part | limb_at(&a, at - whole - 1) >> 1 >> (63 - part);
    return shortened(result);
}

static inline uint64_t half_limb(const Limbs *view, int64_t index) {
    return (uint32_t)(limb_at(view, index / 2) >> 32 * (index % 2));
}

/* Long multiplication of half limbs. Both factors have their signs extended to the full length. */
static Value multiply_limbs(Runtime *rt, Value left, Value right) {
    Limbs a, b;
    read_limbs(&a, left);
    read_limbs(&b, right);
    int64_t halves = 2 * (a.count + b.count);
    Object *result = new_big(rt, halves / 2);
    uint32_t *sums = memset(allocate(rt, 4 * halves), 0, 4 * halves);
    for (int64_t i = 0; i < halves; i++) {
        uint64_t carry = 0, factor = half_limb(&a, i);
        for (int64_t j = 0; factor && i + j < halves; j++) {
            carry += factor * half_limb(&b, j) + sums[i + j];
            sums[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    rt->fuel -= halves * halves / 64;
    memcpy(result->limbs, sums, 4 * halves);
    return shortened(result);
}

/* Short division of an int that is not negative, by a positive one of up to 32 bits. */
static Value divide_limbs(Runtime *rt, int operation, Value value, uint64_t divisor) {
    Limbs a;
    read_limbs(&a, value);
    Object *result = new_big(rt, a.count);
    uint64_t rest = 0;
    for (int64_t at = a.count - 1; at >= 0; at--) {
        uint64_t high = rest << 32 | half_limb(&a, 2 * at + 1);
        uint64_t low = high % divisor << 32 | half_limb(&a, 2 * at);
        result->limbs[at] = high / divisor << 32 | low / divisor;
        rest = low % divisor;
    }
    return operation == MODULO ? small_value((int64_t)rest) : shortened(result);
}

static int compare_ints(Value left, Value right) {
    Limbs a, b;
    read_limbs(&a, left);
    read_limbs(&b, right);
    if (a.sign != b.sign) return a.sign ? -1 : 1;
    for (int64_t at = a.count > b.count ? a.count : b.count; at-- > 0;)
        if (limb_at(&a, at) != limb_at(&b, at)) return limb_at(&a, at) < limb_at(&b, at) ? -1 : 1;
    return 0;
}

static int64_t int_bit_length(Runtime *rt, Value value) {
    Limbs a;
    read_limbs(&a, magnitude(rt, value));
    for (int64_t at = a.count - 1; at >= 0; at--)
        if (a.limbs[at]) return 64 * at + highest_bit(a.limbs[at]) + 1;
    return 0;
}

static int64_t int_bit_count(Runtime *rt, Value value) {
    Limbs a;
    read_limbs(&a, magnitude(rt, value));
    int64_t count = 0;
    for (int64_t at = 0; at < a.count; at++) count += count_bits(a.limbs[at]);
    return count;
}

static Value multiply_ints(Runtime *rt, Value a, Value b) {
    if (is_small(a & b) && fits_bits(small_of(a), 32) && fits_bits(small_of(b), 32))
        return int_value(rt, small_of(a) * small_of(b));
    return multiply_limbs(rt, a, b);
}

/* Arithmetic on two ints. It returns MISSING for what Python must do, such as raising. */
static inline Value int_arithmetic(Runtime *rt, int operation, Value a, Value b) {
    bool are_small = is_small(a & b);
    int64_t x = small_of(a), y = small_of(b);
    switch (operation) {
    case ADD: return are_small ? int_value(rt, x + y) : combine_limbs(rt, ADD, a, b);
    case SUBTRACT: return are_small ? int_value(rt, x - y) : combine_limbs(rt, SUBTRACT, a, b);
    case BIT_AND: return are_small ? a & b : combine_limbs(rt, BIT_AND, a, b);
    case BIT_OR: return are_small ? a | b : combine_limbs(rt, BIT_OR, a, b);
    case BIT_XOR: return are_small ? (a ^ b) | 1 : combine_limbs(rt, BIT_XOR, a, b);
    case MULTIPLY: return multiply_ints(rt, a, b);
    case SHIFT_LEFT:
        if (!is_small(b) || y < 0) return MISSING;
        if (are_small && y < 62 && fits_bits(x, 63 - (int)y)) return small_value(x * (1LL << y));
        return shift_limbs(rt, a, y);
    case SHIFT_RIGHT:
        if (!is_small(b) || y < 0) return MISSING;
        return are_small ? small_value(x >> (y < 63 ? y : 63)) : shift_limbs(rt, a, -y);
    case FLOOR_DIVIDE:
    case MODULO:
        if (are_small && y) {
            bool rounds_down = x % y && (x ^ y) < 0;
            return int_value(rt,
                             operation == MODULO ? x % y + rounds_down * y : x / y - rounds_down);
        }
        if (!is_small(b) || y <= 0 || y > UINT32_MAX || is_negative(a)) return MISSING;
        return divide_limbs(rt, operation, a, (uint64_t)y);
    case POWER: {
        if (!is_small(b) || y < 0) return MISSING;
        Value result = small_value(1);
        for (; y; y >>= 1) {
            if (y & 1) result = multiply_ints(rt, result, a);
            if (y > 1) a = multiply_ints(rt, a, a);
        }
        return result;
    }
    }
    return MISSING;
}

#endif
