/* Floats, complex numbers, and arithmetic on numbers of mixed types. */
#ifndef FEWEST_NUMBERS_H
#define FEWEST_NUMBERS_H

#include "ints.h"

/* No object holds a NaN. Python compares one in a container by its identity, which a copy loses. */
static inline Value float_value(Runtime *rt, double number) {
    if (isnan(number)) abandon(rt, RARE_CASE);
    Object *object = new_object(rt, KIND_FLOAT, CLASS_FLOAT, 0, sizeof(Object), 0);
    object->real = number;
    return (Value)object;
}

static inline bool is_int(Value value) { return kind_of(value) <= KIND_BIG_INT; }
static inline bool is_number(Value value) { return kind_of(value) <= KIND_COMPLEX; }
static inline double imaginary_part(Value value) {
    return kind_of(value) == KIND_COMPLEX ? ((Complex *)value)->imaginary : 0;
}

/* What a value is equal to: the int of a bool or a numpy int, or the value of an IntEnum. */
static inline Value plain(Runtime *rt, Value value) {
    if (is_small(value)) return value;
    Object *object = object_of(value);
    if (object->kind == KIND_BOXED_INT) return int_value(rt, object->integer);
    if (object->kind == KIND_INSTANCE && rt->classes[object->cls].equality == BY_FIRST_FIELD)
        return object->items[0];
    return value;
}

/* Finds the real part of a plain number, unless a float cannot hold it exactly. */
static inline bool read_real(Value value, double *real) {
    if (is_small(value)) {
        *real = (double)small_of(value);
        return fits_bits(small_of(value), 54);
    }
    *real = object_of(value)->real;
    return kind_of(value) == KIND_FLOAT || kind_of(value) == KIND_COMPLEX;
}

/* Python's remainder has the sign of the divisor, and C's has that of the dividend. */
static double float_modulo(Runtime *rt, double x, double y) {
    double rest = fmod(x, y);
    return rest == 0 ? copysign(0, y) : (rest < 0) != (y < 0) ? rest + y : rest;
}

static double float_floor_divide(Runtime *rt, double x, double y) {
    double rest = fmod(x, y), quotient = (x - rest) / y;
    if (rest != 0 && (rest < 0) != (y < 0)) quotient -= 1;
    if (quotient == 0) return copysign(0, x / y);
    return floor(quotient) + (quotient - floor(quotient) > 0.5);
}

/* A result that is not finite may be an error or a complex number, so Python must decide. */
static double float_power(Runtime *rt, double x, double y) {
    double result = pow(x, y);
    if (!isfinite(result)) abandon(rt, RARE_CASE);
    return result;
}

/* Arithmetic on built-in numbers. It returns MISSING for anything that Python must do. */
static inline Value number_arithmetic(Runtime *rt, int operation, Value a, Value b) {
    if (class_of(a) == CLASS_BOOL) {
        if (class_of(b) == CLASS_BOOL && operation >= BIT_AND && operation <= BIT_XOR)
            return bool_value(small_of(int_arithmetic(rt, operation, plain(rt, a), plain(rt, b))));
        a = plain(rt, a);
    }
    if (class_of(b) == CLASS_BOOL) b = plain(rt, b);
    if (is_int(a) && is_int(b) && operation != DIVIDE) return int_arithmetic(rt, operation, a, b);
    double x, y;
    if (class_of(a) > CLASS_FLOAT || class_of(b) > CLASS_FLOAT || !read_real(a, &x)
        || !read_real(b, &y))
        return MISSING;
    switch (operation) {
    case ADD: return float_value(rt, x + y);
    case SUBTRACT: return float_value(rt, x - y);
    case MULTIPLY: return float_value(rt, x * y);
    case DIVIDE: return y ? float_value(rt, x / y) : MISSING;
    case MODULO: return y ? float_value(rt, float_modulo(rt, x, y)) : MISSING;
    case FLOOR_DIVIDE: return y ? float_value(rt, float_floor_divide(rt, x, y)) : MISSING;
    case POWER: return isfinite(pow(x, y)) ? float_value(rt, pow(x, y)) : MISSING;
    }
    return MISSING;
}

#endif
