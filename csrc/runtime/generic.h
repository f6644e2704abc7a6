/* Operations on values whose types the compiler did not know. What is not here goes to Python. */
#ifndef FEWEST_GENERIC_H
#define FEWEST_GENERIC_H

#include "keeping.h"
#include "text.h"

static inline bool is_built_in(Value value) {
    return class_of(value) < CLASS_GENERATOR || kind_of(value) == KIND_TUPLE;
}
static inline bool is_plain_sequence(Value value) {
    return is_sequence(value) && is_built_in(value);
}

static Value any_binary(Runtime *rt, int64_t operation, Value a, Value b) {
    Value result = is_small(a & b) && operation != DIVIDE ? int_arithmetic(rt, (int)operation, a, b)
                   : is_number(a) && is_number(b) ? number_arithmetic(rt, (int)operation, a, b)
                                                  : MISSING;
    if (result) return result;
    if (is_plain_sequence(a) && operation == ADD && base_class(a) == base_class(b))
        return concatenate(rt, a, b);
    if (is_plain_sequence(a) && operation == MULTIPLY && is_small(b))
        return repeat(rt, a, small_of(b));
    if (kind_of(a) == KIND_SET && kind_of(b) == KIND_SET) {
        if (operation == BIT_OR) return set_union(rt, a, b);
        if (operation == BIT_AND) return set_intersection(rt, a, b);
        if (operation == BIT_XOR) return set_symmetric_difference(rt, a, b);
        if (operation == SUBTRACT) return set_difference(rt, a, b);
    }
    return ask_python(rt, operation, a, b);
}

/* As in `a += b`, which differs only where `a` can change. */
static Value any_in_place(Runtime *rt, int64_t operation, Value a, Value b) {
    int kind = kind_of(a), cls = class_of(a);
    if (kind <= KIND_TUPLE ? cls != CLASS_BYTEARRAY : cls == CLASS_FROZENSET)
        return any_binary(rt, operation, a, b);
    if (cls == CLASS_LIST && operation == ADD
        && (kind_of(b) == KIND_TUPLE || kind_of(b) == KIND_LIST))
        return splice(rt, a, length_of(a), 0, b);
    return ask_python(rt, IN_PLACE + operation, a, b);
}

static Value any_comparison(Runtime *rt, int64_t operation, Value a, Value b) {
    if (!is_small(a & b)) {
        bool is_special = has_own_comparison(rt, a) || has_own_comparison(rt, b)
                          || is_numpy_number(a) || is_numpy_number(b);
        if (is_special) return ask_python(rt, operation, a, b);
    }
    if (operation == EQUAL || operation == NOT_EQUAL)
        return bool_value(equal(rt, a, b) == (operation == EQUAL));
    if (kind_of(a) == KIND_SET && kind_of(b) == KIND_SET) {
        if ((operation == LESS || operation == GREATER) && length_of(a) == length_of(b))
            return bool_value(false);
        return bool_value(operation <= LESS_OR_EQUAL ? is_subset(rt, a, b) : is_subset(rt, b, a));
    }
    int order = order_of(rt, a, b);
    if (order == UNORDERED) return ask_python(rt, operation, a, b);
    return bool_value(order == 0 ? operation == LESS_OR_EQUAL || operation == GREATER_OR_EQUAL
                                 : (order < 0) == (operation <= LESS_OR_EQUAL));
}

static int64_t any_equal(Runtime *rt, Value a, Value b) { return equal(rt, a, b); }
static int64_t any_identical(Runtime *rt, Value a, Value b) { return identical(rt, a, b); }

static int64_t any_truth(Runtime *rt, Value value) {
    switch (kind_of(value)) {
    case KIND_SMALL_INT: return value != small_value(0);
    case KIND_BOXED_INT: return object_of(value)->integer != 0;
    case KIND_FLOAT:
    case KIND_FLOAT32:
    case KIND_COMPLEX: return object_of(value)->real != 0 || imaginary_part(value) != 0;
    case KIND_GENERATOR: return true;
    case KIND_INSTANCE:
    case KIND_ARRAY:
    case KIND_OPAQUE: return python_says(rt, TRUTH, value, MISSING);
    }
    return length_of(value) != 0;
}

/* `is`. Python may or may not share one object between equal immutable values, so it must say. */
static int64_t any_is(Runtime *rt, Value a, Value b) {
    if (class_of(a) != class_of(b)) return false;
    if (kind_of(a) == KIND_OPAQUE) return object_of(a)->data == object_of(b)->data;
    const Class *cls = &rt->classes[class_of(a)];
    if (class_of(a) <= CLASS_BOOL || cls->equality == BY_IDENTITY) return a == b;
    if (!is_small(a) && object_of(a)->flags & object_of(b)->flags & PINNED) return a == b;
    bool is_local = !is_small(a | b) && !((object_of(a)->flags | object_of(b)->flags) & FROZEN);
    if (is_local && !cls->is_immutable && kind_of(a) != KIND_ARRAY) return a == b;
    if (identical(rt, a, b)) abandon(rt, RARE_CASE);
    return false;
}

static inline bool has_length(Value value) {
    return kind_of(value) >= KIND_STR && kind_of(value) <= KIND_DICT;
}

static int64_t any_length(Runtime *rt, Value value) {
    return has_length(value) ? length_of(value) : small_of(ask_python(rt, LENGTH, value, MISSING));
}

/* It returns MISSING where Python raises an IndexError or a KeyError. */
static Value any_item(Runtime *rt, Value container, Value key) {
    if (is_sequence(container) && is_small(key)) {
        int64_t at = small_of(key) + (key < 0 ? length_of(container) : 0);
        return at >= 0 && at < length_of(container) ? item_at(rt, container, at) : MISSING;
    }
    if (kind_of(container) == KIND_DICT) {
        Value item = dict_get(rt, container, key);
        if (item || class_of(container) == CLASS_DICT) return item;
    }
    return ask_python(rt, GET_ITEM, container, key);
}

static Value any_store(Runtime *rt, Value container, Value key, Value item) {
    if (class_of(container) == CLASS_DICT) return dict_set(rt, container, key, item);
    if (class_of(container) != CLASS_LIST || !is_small(key) || !any_item(rt, container, key))
        abandon(rt, RARE_CASE);
    check_writable(rt, container);
    return items_of(container)[small_of(key) + (key < 0 ? length_of(container) : 0)] = item;
}

static int64_t any_contains(Runtime *rt, Value container, Value item) {
    switch (kind_of(container)) {
    case KIND_TUPLE:
    case KIND_LIST: return find_item(rt, container, item, 0) >= 0;
    case KIND_SET: return set_has(rt, container, item);
    case KIND_DICT: return dict_get(rt, container, item) != MISSING;
    case KIND_STR:
        if (kind_of(item) == KIND_STR)
            return find_text(rt, container, item, 0, length_of(container)) >= 0;
    }
    return python_says(rt, CONTAINS, container, item);
}

/* A generator's `data` is its compiled code, which returns MISSING once it has ended. */
static Value any_next(Runtime *rt, Value iterator) {
    if (kind_of(iterator) == KIND_GENERATOR)
        return ((Value (*)(Runtime *, Value))object_of(iterator)->integer)(rt, iterator);
    Value item =
        ask_python(rt, NEXT, iterator, MISSING); /* in a tuple, which is empty at the end */
    return length_of(item) ? items_of(item)[0] : MISSING;
}

/* What `any_step` can go through: a sequence, or else an iterator. The keys of a set or a dict are
   listed first, and it is frozen, since a change during the loop would not be noticed. */
static Value any_iterator(Runtime *rt, Value items) {
    int kind = kind_of(items);
    if ((is_sequence(items) && is_built_in(items)) || kind == KIND_GENERATOR) return items;
    if (kind != KIND_SET && kind != KIND_DICT) return ask_python(rt, ITERATE, items, MISSING);
    if (kind == KIND_SET && !rt->is_faithful && length_of(items) > 1) abandon(rt, NEEDS_SET_ORDER);
    if (class_of(items) != CLASS_FROZENSET) object_of(items)->flags |= FROZEN;
    Value keys = new_sequence(rt, CLASS_TUPLE, length_of(items)), *key = items_of(keys);
    EACH_KEY(walk, items) *key++ = walk.key;
    return keys;
}

static Value any_step(Runtime *rt, Value items, int64_t at) {
    if (!is_sequence(items)) return any_next(rt, items);
    return at < length_of(items) ? item_at(rt, items, at) : MISSING;
}

/* Calls a function of Python's whose result depends only on its arguments, unless the memo has that
   result. The caller gets a copy of its own of a list or an array. */
static Value call_pure(Runtime *rt, Value function, Value arguments) {
    Object *key = new_object(rt, KIND_TUPLE, CLASS_TUPLE, 2, sizeof(Object), 16);
    key->items[0] = function;
    key->items[1] = arguments;
    Value result = recall(rt, (Value)key);
    if (!result) {
        result = ask_python(rt, CALL, function, arguments);
        if (rt->may_remember) remember(rt, (Value)key, result);
        return result;
    }
    if (kind_of(result) == KIND_LIST) return copy_sequence(rt, result, class_of(result));
    return kind_of(result) == KIND_ARRAY ? copy_array(rt, result) : result;
}

static int64_t any_index(Runtime *rt, Value value) {
    bool is_numpy_bool = is_numpy_number(value) && rt->classes[class_of(value)].item_size == 0;
    if (is_numpy_bool || !is_small(plain(rt, value))) abandon(rt, RARE_CASE);
    return small_of(plain(rt, value));
}

/* The bits of the double for a cost or an estimate. */
static int64_t any_real(Runtime *rt, Value value, int64_t is_cost) {
    double real;
    Value number = plain(rt, value);
    if (kind_of(number) == KIND_COMPLEX || !read_real(number, &real)) {
        number = ask_python(rt, REAL, value, MISSING);
        if (!read_real(number, &real)) abandon(rt, RARE_CASE);
    }
    if (is_cost && !is_small(number) && isfinite(real)) rt->has_fraction = true;
    return (int64_t)load_word(&real);
}

static int64_t any_kind(Runtime *rt, Value value) { return kind_of(value); }

#endif
