/* Two ways to hash. In both, equal values have equal hashes.

   A program in which the order of a set matters is "faithful", and uses CPython's own hashes.

   Any other program uses fingerprints. An odd fingerprint is exact: it holds the whole of a small
   value, so values that share it are equal, and a look-up need not compare them. The lowest bits
   say what it holds; lookups.py builds those of ints and of tuples of ints without a call.

       int                  value << 2 | 01
       one character        byte << 4 | 0111
       str of 0, or 2 to 7  bytes << 8 | length << 4 | 0011
       tuple of up to 8     the items' fingerprints, in 56 / length bits each, << 8 | length << 4 |
   1011 pair of 8-bit ints   the two bytes << 8 | 9 << 4 | 1011, which fits in another pair pinned
   object        serial number << 5 | 01111 whole complex        28 bits of each part << 8 | 11111
*/
#ifndef FEWEST_HASHING_H
#define FEWEST_HASHING_H

#include "comparing.h"

#define EXACT_BIT (UINT64_C(1) << 56) /* where `scrambled` puts the lowest bit */
#define SMALL_PAIR 9
#define HASH_MODULUS ((UINT64_C(1) << 61) - 1)

static uint64_t set_hash(Runtime *rt, Value set);
static uint64_t object_fingerprint(Runtime *rt, Value value);
static uint64_t python_hash(Runtime *rt, Value value);

static inline uint64_t inexact(uint64_t hash) { return hash << 1; }

/* One to one, and its lowest bits depend on all the others. */
static inline uint64_t scrambled(uint64_t fingerprint) { return swap_bytes(fingerprint * GOLDEN); }

static inline uint64_t unscrambled(uint64_t hash) {
    return swap_bytes(hash) * UINT64_C(0xF1DE83E19937733D); /* the inverse of GOLDEN */
}

static inline uint64_t fingerprint(Runtime *rt, Value value) {
    if (is_small(value)) return fits_bits(value, 63) ? (uint64_t)value * 2 - 1 : inexact(value);
    return is_shared_char(rt, value) ? (uint64_t)(value - (Value)rt->chars) | 7
                                     : object_fingerprint(rt, value);
}

static inline uint64_t hash_of(Runtime *rt, Value value) {
    if (group_of(value)) return prefix_of(value)->hash;
    return rt->is_faithful ? python_hash(rt, value) : scrambled(fingerprint(rt, value));
}

static inline bool is_match(Runtime *rt, uint64_t hash, Value stored, Value key) {
    return hash & rt->exact_bit || equal(rt, stored, key);
}

static inline uint64_t hash_of_bytes(const uint8_t *bytes, int64_t count) {
    uint64_t hash = count;
    for (; count >= 8; bytes += 8, count -= 8) hash = mix(hash, load_word(bytes));
    while (count--) hash = hash << 8 ^ hash >> 56 ^ *bytes++;
    return mix(hash, 0);
}

/* Of the fields that are hashed, as a tuple. */
static Value hashed_fields(Runtime *rt, Value instance) {
    uint64_t fields = rt->classes[class_of(instance)].hashed;
    int count = count_bits(fields);
    Object *tuple = new_object(rt, KIND_TUPLE, CLASS_TUPLE, count, sizeof(Object), 8 * count);
    for (Value *item = tuple->items; fields; fields &= fields - 1)
        if (!(*item++ = items_of(instance)[lowest_bit(fields)])) abandon(rt, PYTHON_RAISES);
    return (Value)tuple;
}

static uint64_t hash_from_python(Runtime *rt, Value value) {
    Limbs hash;
    read_limbs(&hash, ask_python(rt, HASH, value, MISSING));
    return hash.limbs[0];
}

static uint64_t real_fingerprint(Runtime *rt, Value value) {
    double real = object_of(value)->real;
    if (real != floor(real) || isinf(real)) return inexact(mix(0, load_word(&real)));
    if (fabs(real) < 0x1p62) return fingerprint(rt, small_value((int64_t)real));
    int exponent;
    Value digits = small_value((int64_t)ldexp(frexp(real, &exponent), 53));
    return fingerprint(rt, shift_limbs(rt, digits, exponent - 53));
}

static uint64_t tuple_fingerprint(Runtime *rt, const Value *items, int64_t count) {
    static const uint8_t BITS[] = {56, 56, 28, 18, 14, 11, 9, 8, 7};
    if (count == 2 && is_small(items[0] & items[1]) && fits_bits(items[0], 9)
        && fits_bits(items[1], 9))
        return (items[0] >> 1 & 255) << 16 | (items[1] >> 1 & 255) << 8 | SMALL_PAIR << 4 | 11;
    bool is_exact = count <= 8;
    int bits = is_exact ? BITS[count] : 1;
    uint64_t packed = 0, hash = count;
    for (int64_t at = 0; at < count; at++) {
        uint64_t item = fingerprint(rt, items[at]);
        is_exact &= (item & 1) && fits_bits((int64_t)item, bits);
        packed = packed << bits | (item & ((UINT64_C(1) << bits) - 1));
        hash = (hash << 23 ^ hash >> 41 ^ item) * GOLDEN;
    }
    if (is_exact && count == 2) { /* It may be equal to a pair of small ints. */
        int64_t x = (int64_t)(packed << 8) >> 36, y = (int64_t)(packed << 36) >> 36;
        if ((x & 3) == 1 && (y & 3) == 1 && fits_bits(x, 10) && fits_bits(y, 10))
            return (x >> 2 & 255) << 16 | (y >> 2 & 255) << 8 | SMALL_PAIR << 4 | 11;
    }
    return is_exact ? packed << 8 | count << 4 | 11 : inexact(hash ^ hash >> 32);
}

static uint64_t object_fingerprint(Runtime *rt, Value value) {
    Object *object = object_of(value);
    uint64_t length = object->length;
    if (object->kind == KIND_STR) {
        if (length == 1) return (uint64_t)*object->bytes << 4 | 7;
        if (length > 7) return inexact(hash_of_bytes(object->bytes, length));
        return (load_word(object->bytes) & ((UINT64_C(1) << 8 * length) - 1)) << 8 | length << 4
               | 3;
    }
    if (group_of(value)) return unscrambled(prefix_of(value)->hash);
    check_stack(rt);
    if (object->kind == KIND_TUPLE) return tuple_fingerprint(rt, object->items, length);
    int rule = rt->classes[object->cls].hashing;
    if (rule == REFUSED) abandon(rt, PYTHON_RAISES);
    if (rule >= BY_METHOD) { /* Such an object may be equal to a number, as a Fraction may. */
        Value number = ask_python(rt, HASHED_AS, value, MISSING);
        return number == NONE_VALUE ? inexact(hash_from_python(rt, value))
                                    : fingerprint(rt, number);
    }
    if (rule == BY_IDENTITY)
        return object->flags & PINNED ? (prefix_of(value)->number + 1) << 5 | 15 : inexact(value);
    switch (object->kind) {
    case KIND_NONE: return 15;
    case KIND_FLOAT: return real_fingerprint(rt, value);
    case KIND_BYTES: return inexact(hash_of_bytes(object->bytes, length));
    case KIND_BIG_INT: return inexact(hash_words(object->limbs, (int)length));
    case KIND_SET: return inexact(set_hash(rt, value));
    case KIND_COMPLEX: {
        double x = object->real, y = imaginary_part(value);
        if (y == 0) return real_fingerprint(rt, value);
        if (!(fabs(x) < 1 << 27 && fabs(y) < 1 << 27 && x == (int)x && y == (int)y))
            return inexact(mix(real_fingerprint(rt, value), load_word(&y)));
        return (uint64_t)(int)x << 36 | ((uint64_t)(int)y & 0xFFFFFFF) << 8 | 31;
    }
    }
    if (object->kind == KIND_BOXED_INT || rule == BY_FIRST_FIELD)
        return fingerprint(rt, plain(rt, value));
    value = hashed_fields(rt, value);
    return inexact(tuple_fingerprint(rt, items_of(value), length_of(value)));
}

static inline uint64_t never_minus_one(uint64_t hash) { return hash - (hash == UINT64_MAX); }

/* "Hashing of numeric types", in Python's manual: the value modulo 2^61 - 1, with its sign. */
static uint64_t python_hash_of_int(Runtime *rt, Value value) {
    Limbs a;
    read_limbs(&a, is_small(value) && value > 0 ? value : magnitude(rt, value));
    uint64_t hash = 0;
    for (int64_t at = a.count - 1; at >= 0; at--) /* 2^64 is 8 */
        hash = (hash * 8 % HASH_MODULUS + a.limbs[at] % HASH_MODULUS) % HASH_MODULUS;
    return never_minus_one(is_negative(value) ? 0 - hash : hash);
}

static uint64_t python_hash_of_real(double real) {
    if (isinf(real)) return real > 0 ? 314159 : (uint64_t)-314159;
    int exponent;
    uint64_t digits = (uint64_t)ldexp(frexp(fabs(real), &exponent), 53);
    int turn = ((exponent - 53) % 61 + 61) % 61; /* Doubling rotates the 61 bits. */
    uint64_t hash = (digits << turn & HASH_MODULUS) | digits >> (61 - turn);
    return never_minus_one(real < 0 ? 0 - hash : hash);
}

/* A round of xxHash for each item. */
static uint64_t python_hash_of_tuple(Runtime *rt, Value tuple) {
    const uint64_t FIRST = UINT64_C(2870177450012600261);
    uint64_t hash = FIRST;
    for (int64_t at = 0; at < length_of(tuple); at++) {
        hash += python_hash(rt, items_of(tuple)[at]) * UINT64_C(14029467366897019727);
        hash = (hash << 31 | hash >> 33) * UINT64_C(11400714785074694791);
    }
    hash += length_of(tuple) ^ FIRST ^ 3527539;
    return hash == UINT64_MAX ? 1546275796 : hash;
}

static bool is_ascii(Value text) {
    uint8_t all = 0;
    for (int64_t at = 0; at < length_of(text); at++) all |= bytes_of(text)[at];
    return all < 128;
}

static uint64_t python_hash(Runtime *rt, Value value) {
    if (is_small(value))
        return fits_bits(value, 61) ? never_minus_one(small_of(value))
                                    : python_hash_of_int(rt, value);
    Object *object = object_of(value);
    const Class *cls = &rt->classes[object->cls];
    if (cls->hashing == REFUSED) abandon(rt, PYTHON_RAISES);
    if (cls->hash) return python_hash_of_int(rt, cls->hash(rt, value, MISSING, MISSING));
    if (cls->hashing >= BY_METHOD) return hash_from_python(rt, value);
    if (cls->hashing == BY_IDENTITY)
        return object->flags & PINNED ? prefix_of(value)->hash : (uint64_t)value >> 4;
    check_stack(rt);
    switch (object->kind) {
    case KIND_NONE: return rt->none_hash;
    case KIND_TUPLE: return python_hash_of_tuple(rt, value);
    case KIND_SET: return rt->is_faithful ? set_hash(rt, value) : hash_from_python(rt, value);
    case KIND_BIG_INT: return python_hash_of_int(rt, value);
    case KIND_FLOAT:
    case KIND_COMPLEX:
        return never_minus_one(python_hash_of_real(object->real)
                               + 1000003 * python_hash_of_real(imaginary_part(value)));
    case KIND_STR:
        if (!is_ascii(value)) return hash_from_python(rt, value);
        if (object->length == 1) return rt->char_hashes[*object->bytes];
        /* fall through */
    case KIND_BYTES:
        return object->length ? never_minus_one(rt->hash_bytes(object->bytes, object->length)) : 0;
    }
    if (object->kind == KIND_BOXED_INT || cls->hashing == BY_FIRST_FIELD)
        return python_hash(rt, plain(rt, value));
    return python_hash_of_tuple(rt, hashed_fields(rt, value));
}

/* The builtin `hash`. That of an object which compiled code has made could not be Python's. */
static Value hash_value(Runtime *rt, Value value) { return int_value(rt, python_hash(rt, value)); }

#endif
