/* Equality and order, as Python defines them. */
#ifndef FEWEST_COMPARING_H
#define FEWEST_COMPARING_H

#include "numbers.h"

typedef struct {
    uint64_t hash;
    Value key, value;
} DictEntry; /* The key is MISSING once deleted. */
typedef struct {
    Object head; /* `data` has the DictEntries, in the order of insertion */
    uint32_t version, used, capacity, mask;
    uint32_t *index; /* NULL while a dict is so small that it is searched from end to end */
    Value factory;   /* of a defaultdict */
} Dict;

static bool sets_equal(Runtime *rt, Value a, Value b);
static bool sets_identical(Runtime *rt, Value a, Value b);
static bool dicts_equal(Runtime *rt, Value a, Value b);
static bool objects_equal(Runtime *rt, Value a, Value b);
static bool objects_identical(Runtime *rt, Value a, Value b);

/* Equality as containers test it, for which an object is always equal to itself. */
static inline bool equal(Runtime *rt, Value a, Value b) {
    return a == b || (!is_small(a & b) && objects_equal(rt, a, b));
}

/* Whether nothing but `is` can tell two values apart. So 1, 1.0 and True all differ. */
static inline bool identical(Runtime *rt, Value a, Value b) {
    return a == b || (a && b && !is_small(a | b) && objects_identical(rt, a, b));
}

/* Whether two values are tuples of one class with the very same items. */
static inline bool are_same_tuples(Value a, Value b) {
    if (is_small(a | b) || kind_of(a) != KIND_TUPLE) return false;
    if (class_of(a) != class_of(b) || length_of(a) != length_of(b)) return false;
    Value difference = 0;
    for (int64_t at = 0; at < length_of(a); at++) difference |= items_of(a)[at] ^ items_of(b)[at];
    return !difference;
}

static inline bool same_bytes(Value a, Value b) {
    if (length_of(a) != length_of(b)) return false;
    if (length_of(a) == 1) return *bytes_of(a) == *bytes_of(b);
    return memcmp(bytes_of(a), bytes_of(b), length_of(a)) == 0;
}

/* The position of the first items that differ, or else the shorter length. */
static inline int64_t first_difference(Runtime *rt, Value a, Value b) {
    int64_t at = 0, count = length_of(a) < length_of(b) ? length_of(a) : length_of(b);
    while (at < count && equal(rt, items_of(a)[at], items_of(b)[at])) at++;
    return at;
}

/* Whether a value may have an __eq__ or __lt__ that treats values of other classes as it likes. */
static inline bool has_own_comparison(Runtime *rt, Value value) {
    return rt->classes[class_of(value)].equality >= BY_METHOD;
}

static inline bool is_numpy_number(Value value) {
    return is_number(value) && class_of(value) >= BUILT_IN_CLASSES;
}

static bool instances_equal(Runtime *rt, Value a, Value b) {
    const Class *cls = &rt->classes[class_of(a)];
    if (cls->equality != BY_FIELDS) return false;
    for (uint64_t fields = cls->compared; fields; fields &= fields - 1) {
        Value x = items_of(a)[lowest_bit(fields)], y = items_of(b)[lowest_bit(fields)];
        if (!x || !y) abandon(rt, PYTHON_RAISES);
        if (!equal(rt, x, y)) return false;
    }
    return true;
}

static bool objects_equal(Runtime *rt, Value a, Value b) {
    int kind = kind_of(a);
    if (kind == kind_of(b)) {
        if (kind == KIND_STR || kind == KIND_BYTES) return same_bytes(a, b);
        if (group_of(a) && group_of(a) == group_of(b)) return a == b;
        check_stack(rt);
        if (kind == KIND_TUPLE || (kind == KIND_LIST && class_of(a) == class_of(b)))
            return length_of(a) == length_of(b) && first_difference(rt, a, b) == length_of(a);
        if (kind == KIND_SET) return sets_equal(rt, a, b);
    }
    if (has_own_comparison(rt, a) || has_own_comparison(rt, b)) {
        const Class *cls = &rt->classes[class_of(a)];
        if (class_of(a) == class_of(b) && cls->equal) return cls->equal(rt, a, b, MISSING);
        return python_says(rt, EQUAL, a, b);
    }
    Value x = plain(rt, a), y = plain(rt, b);
    if (is_number(x) && is_number(y)) {
        double left, right;
        if (is_int(x) && is_int(y)) return compare_ints(x, y) == 0;
        if (!read_real(x, &left) || !read_real(y, &right)) return python_says(rt, EQUAL, a, b);
        return left == right && imaginary_part(x) == imaginary_part(y);
    }
    if ((is_numpy_number(a) && kind_of(y) > KIND_STR)
        || (is_numpy_number(b) && kind_of(x) > KIND_STR))
        return python_says(rt, EQUAL, a, b); /* numpy compares with each item of a sequence. */
    if (kind_of(x) != kind_of(y)) return false;
    if (kind_of(x) == KIND_DICT) return dicts_equal(rt, x, y);
    if (x != a || y != b) return equal(rt, x, y);
    return a == b
           || (kind == KIND_INSTANCE && class_of(a) == class_of(b) && instances_equal(rt, a, b));
}

static inline int64_t array_size(Runtime *rt, Value array) {
    const Class *cls = &rt->classes[class_of(array)];
    int64_t size = cls->item_size;
    for (int axis = 0; axis < cls->dimensions; axis++) size *= ((Array *)array)->shape[axis];
    return size;
}

static bool objects_identical(Runtime *rt, Value a, Value b) {
    Object *x = object_of(a), *y = object_of(b);
    if (x->cls != y->cls || x->length != y->length) return false;
    check_stack(rt);
    switch (x->kind) {
    case KIND_STR:
    case KIND_BYTES: return same_bytes(a, b);
    case KIND_BIG_INT: return compare_ints(a, b) == 0;
    case KIND_COMPLEX: return memcmp(&x->real, &y->real, 2 * sizeof(double)) == 0;
    case KIND_SET: return sets_identical(rt, a, b);
    case KIND_GENERATOR: return false;
    case KIND_INSTANCE:
        if ((x->flags | y->flags) & PINNED || rt->classes[x->cls].equality == BY_IDENTITY)
            return false;
        /* fall through */
    case KIND_TUPLE:
    case KIND_LIST:
        for (uint32_t at = 0; at < x->length; at++)
            if (!identical(rt, x->items[at], y->items[at])) return false;
        return true;
    case KIND_DICT: {
        const DictEntry *one = x->data, *other = y->data;
        if (((Dict *)a)->used != ((Dict *)b)->used) return false;
        for (uint32_t at = 0; at < ((Dict *)a)->used; at++)
            if (!identical(rt, one[at].key, other[at].key)
                || !identical(rt, one[at].value, other[at].value))
                return false;
        return true;
    }
    case KIND_ARRAY:
        return !memcmp(((Array *)a)->shape, ((Array *)b)->shape, 8 * rt->classes[x->cls].dimensions)
               && !memcmp(x->data, y->data, array_size(rt, a));
    }
    return x->integer == y->integer;
}

static int compare_text(Runtime *rt, Value a, Value b) {
    const uint8_t *x = bytes_of(a), *y = bytes_of(b);
    int64_t count = length_of(a) < length_of(b) ? length_of(a) : length_of(b);
    for (int64_t at = 0; at < count; at++) {
        if (x[at] == y[at]) continue;
        if (kind_of(a) == KIND_BYTES) return x[at] < y[at] ? -1 : 1;
        return rt->code_points[x[at]] < rt->code_points[y[at]] ? -1 : 1;
    }
    return (length_of(a) > count) - (length_of(b) > count);
}

enum { UNORDERED = 2 };
static int order_of_objects(Runtime *rt, Value a, Value b);

static inline bool are_ordered_as_words(Runtime *rt, Value a, Value b) {
    return is_small(a & b) || (!is_small(a | b) && is_shared_char(rt, a) && is_shared_char(rt, b));
}

/* -1, 0 or 1, if the two belong to one total order. Otherwise UNORDERED, and Python must decide. */
static inline int order_of(Runtime *rt, Value a, Value b) {
    if (are_ordered_as_words(rt, a, b)) return (a > b) - (a < b);
    if (kind_of(a) == KIND_TUPLE && kind_of(b) == KIND_TUPLE && length_of(a) && length_of(b)) {
        Value x = *items_of(a), y = *items_of(b); /* The first items often decide. */
        if (x != y && are_ordered_as_words(rt, x, y)) return (x > y) - (x < y);
    }
    return order_of_objects(rt, a, b);
}

/* The order of the first items that differ. Equal items need not have an order, as None has not. */
static inline int order_of_items(Runtime *rt, Value a, Value b) {
    if (a == b) return 0;
    int order = order_of(rt, a, b);
    return order == UNORDERED && equal(rt, a, b) ? 0 : order;
}

static int order_of_objects(Runtime *rt, Value a, Value b) {
    int kind = kind_of(a), order = 0;
    if (kind == kind_of(b) && (kind == KIND_STR || kind == KIND_BYTES))
        return compare_text(rt, a, b);
    if (kind == kind_of(b)
        && (kind == KIND_TUPLE || (kind == KIND_LIST && class_of(a) == class_of(b)))) {
        check_stack(rt);
        int64_t count = length_of(a) < length_of(b) ? length_of(a) : length_of(b);
        for (int64_t at = 0; at < count; at++)
            if ((order = order_of_items(rt, items_of(a)[at], items_of(b)[at]))) return order;
        return (length_of(a) > count) - (length_of(b) > count);
    }
    const Class *cls = &rt->classes[class_of(a)];
    if (kind == KIND_INSTANCE && class_of(a) == class_of(b) && cls->is_ordered) {
        check_stack(rt);
        for (uint64_t fields = cls->compared; fields && !order; fields &= fields - 1) {
            Value x = items_of(a)[lowest_bit(fields)], y = items_of(b)[lowest_bit(fields)];
            order = x && y ? order_of_items(rt, x, y) : UNORDERED;
        }
        return order;
    }
    Value x = plain(rt, a), y = plain(rt, b);
    double left, right;
    if (is_int(x) && is_int(y)) return compare_ints(x, y);
    if (kind_of(x) == KIND_STR && kind_of(y) == KIND_STR) return compare_text(rt, x, y);
    if (kind_of(x) <= KIND_FLOAT && kind_of(y) <= KIND_FLOAT && read_real(x, &left)
        && read_real(y, &right))
        return (left > right) - (left < right);
    return UNORDERED;
}

#endif
