/* What str, bytes, bytearray, tuple, list and deque have in common. `data` points to the items,
   which are bytes or Values. A slice of an immutable sequence may point into the original. */
#ifndef FEWEST_SEQUENCES_H
#define FEWEST_SEQUENCES_H

#include "comparing.h"

static inline bool is_text(Value v) { return kind_of(v) == KIND_STR || kind_of(v) == KIND_BYTES; }
static inline bool is_sequence(Value v) {
    return kind_of(v) >= KIND_STR && kind_of(v) <= KIND_LIST;
}
static inline int64_t item_size(Value sequence) {
    return object_of(sequence)->kind < KIND_TUPLE ? 1 : 8;
}
static inline bool is_resizable(int kind, int cls) {
    return kind == KIND_LIST || cls == CLASS_BYTEARRAY;
}

/* Its items are not yet set. */
static inline Value new_sequence(Runtime *rt, int64_t cls, int64_t length) {
    int kind = rt->classes[cls].kind;
    if (length > INT64_C(1) << 40) abandon(rt, TOO_LARGE);
    int64_t size = length * (kind < KIND_TUPLE ? 1 : 8);
    if (!is_resizable(kind, (int)cls))
        return (Value)new_object(rt, kind, (int)cls, length, sizeof(Object), size);
    List *list = (List *)new_object(rt, kind, (int)cls, length, sizeof(List), size);
    list->capacity = length;
    return (Value)list;
}

/* An empty list or bytearray, with room for as many items as most get. */
static Value new_list(Runtime *rt, int64_t cls) {
    Value list = new_sequence(rt, cls, 64);
    object_of(list)->length = 0;
    return list;
}

/* The class of a slice or a sum: that of a NamedTuple is a plain tuple. */
static inline int base_class(Value v) {
    return kind_of(v) == KIND_TUPLE ? CLASS_TUPLE : class_of(v);
}

static inline Value item_at(Runtime *rt, Value sequence, int64_t at) {
    switch (object_of(sequence)->kind) {
    case KIND_STR: return (Value)&rt->chars[bytes_of(sequence)[at]];
    case KIND_BYTES: return small_value(bytes_of(sequence)[at]);
    }
    return items_of(sequence)[at];
}

static inline void spread_bytes(Value *items, const uint8_t *bytes, int64_t count, Value first,
                                const int step) {
    for (int64_t at = 0; at < count; at++) items[at] = first + bytes[at] * step;
}

/* A copy as another class with items of the same size, or a list or tuple of any sequence. */
static Value copy_sequence(Runtime *rt, Value source, int64_t cls) {
    int64_t length = length_of(source);
    Value copy = new_sequence(rt, cls, length);
    if (item_size(copy) == item_size(source))
        copy_to_end(bytes_of(copy), bytes_of(source), length * item_size(copy));
    else if (kind_of(source) == KIND_STR)
        spread_bytes(items_of(copy), bytes_of(source), length, (Value)rt->chars, sizeof(Object));
    else spread_bytes(items_of(copy), bytes_of(source), length, small_value(0), 2);
    return copy;
}

static Value concatenate(Runtime *rt, Value a, Value b) {
    int64_t size = item_size(a), first = length_of(a), second = length_of(b);
    Value sum = new_sequence(rt, base_class(a), first + second);
    if (size == 8 && first + second <= 32) { /* A wider read of words just written would stall. */
        volatile Value *target = items_of(sum);
        const Value *x = items_of(a), *y = items_of(b);
        for (int64_t at = 0; at < first + second; at++)
            target[at] = *(at < first ? x + at : y + (at - first));
        return sum;
    }
    copy_to_end(bytes_of(sum), bytes_of(a), first * size);
    copy_to_end(bytes_of(sum) + first * size, bytes_of(b), second * size);
    return sum;
}

static Value repeat(Runtime *rt, Value sequence, int64_t times) {
    int64_t length = length_of(sequence), size = length * item_size(sequence);
    if (times < 0 || length == 0) times = 0;
    if (times > (INT64_C(1) << 40) / (length + 1)) abandon(rt, TOO_LARGE);
    Value result = new_sequence(rt, base_class(sequence), length * times);
    if (size == 1) memset(bytes_of(result), *bytes_of(sequence), times);
    for (int64_t at = 0; size > 1 && at < times; at++)
        copy_to_end(bytes_of(result) + at * size, bytes_of(sequence), size);
    rt->fuel -= times / 16;
    return result;
}

/* The items from `start`, which is in range unless `count` is 0, and then every `step`th. */
static Value take_items(Runtime *rt, Value sequence, int64_t start, int64_t count, int64_t step) {
    Value result = new_sequence(rt, base_class(sequence), count);
    int64_t size = item_size(sequence);
    const Object from = *object_of(sequence), to = *object_of(result);
    if (step == 1) copy_to_end(to.bytes, from.bytes + start * size, count * size);
    else if (size == 1)
        for (int64_t at = 0; at < count; at++) to.bytes[at] = from.bytes[start + at * step];
    else
        for (int64_t at = 0; at < count; at++) to.items[at] = from.items[start + at * step];
    return result;
}

/* The first position from `start` of an item of a tuple or list, or -1. */
static int64_t find_item(Runtime *rt, Value sequence, Value item, int64_t start) {
    rt->fuel -= length_of(sequence) / 16;
    for (int64_t at = start; at < length_of(sequence); at++)
        if (equal(rt, items_of(sequence)[at], item)) return at;
    return -1;
}

static Value reserve_items(Runtime *rt, Value list, int64_t length) {
    if (length <= ((List *)list)->capacity) return list;
    if (length > INT32_MAX) abandon(rt, TOO_LARGE);
    int64_t capacity = 2 * length + 4, size = item_size(list);
    object_of(list)->data =
        memcpy(allocate(rt, capacity * size), bytes_of(list), length_of(list) * size);
    ((List *)list)->capacity = capacity;
    return list;
}

/* Replaces `count` items of a list or bytearray, from `start`, by all those of a sequence with
   items of the same size. */
static Value splice(Runtime *rt, Value list, int64_t start, int64_t count, Value items) {
    check_writable(rt, list);
    if (items == list) items = copy_sequence(rt, items, class_of(items));
    int64_t size = item_size(list), added = length_of(items),
            rest = length_of(list) - start - count;
    if (start == 0 && added == 0) { /* A queue loses its first items without a copy. */
        object_of(list)->bytes += count * size;
        ((List *)list)->capacity -= count;
    } else {
        uint8_t *place = bytes_of(reserve_items(rt, list, start + added + rest)) + start * size;
        memmove(place + added * size, place + count * size, rest * size);
        memmove(place, bytes_of(items), added * size);
    }
    object_of(list)->length = (uint32_t)(start + added + rest);
    return list;
}

/* A merge sort of `items` by `keys`, which move too and may be the same array. It returns false,
   with the arrays in some order, if it meets keys that have no total order. */
static bool merge_sort(Runtime *rt, Value *keys, Value *items, int64_t count, int sign) {
    if (count <= 16) {
        for (int64_t next = 1, at; next < count; next++) {
            Value key = keys[next], item = items[next];
            for (at = next; at > 0; at--) {
                int order = order_of(rt, key, keys[at - 1]);
                if (order == UNORDERED) return false;
                if (order != -sign) break;
                keys[at] = keys[at - 1];
                items[at] = items[at - 1];
            }
            keys[at] = key;
            items[at] = item;
        }
        return true;
    }
    int64_t half = count / 2, left = 0, right = half;
    if (!merge_sort(rt, keys, items, half, sign)
        || !merge_sort(rt, keys + half, items + half, count - half, sign))
        return false;
    Value *left_keys = memcpy(allocate(rt, 8 * half), keys, 8 * half);
    Value *left_items = memcpy(allocate(rt, 8 * half), items, 8 * half);
    for (int64_t at = 0; left < half; at++) {
        int order = right < count ? order_of(rt, keys[right], left_keys[left]) : 0;
        if (order == UNORDERED) return false;
        bool takes_right = order == -sign;
        keys[at] = takes_right ? keys[right] : left_keys[left];
        items[at] = takes_right ? items[right++] : left_items[left++];
    }
    if ((rt->fuel -= count) < 0) refuel(rt);
    return true;
}

/* Sorts a few small ints, if that is what they are, by inserting each without a branch. */
static inline bool sort_small_ints(Value *items, int64_t count, bool is_reversed) {
    Value all = count <= 24, flip = is_reversed ? -2 : 0;
    for (int64_t at = 0; all && at < count; at++) all &= items[at];
    if (!all) return false;
    for (int64_t next = 0; next < count; next++) {
        Value larger = items[next] ^ flip;
        for (int64_t at = 0; at < next; at++) {
            Value other = items[at];
            items[at] = other < larger ? other : larger;
            larger = other < larger ? larger : other;
        }
        items[next] = larger;
    }
    for (int64_t at = 0; is_reversed && at < count; at++) items[at] ^= flip;
    return true;
}

/* A list of the items in the order of their keys. In a total order all stable sorts agree; for any
   other, Python sorts. If the items came from a set in no particular order, they may not tie. */
static Value sort_items(Runtime *rt, Value items, Value keys, int64_t is_reversed,
                        int64_t is_unordered) {
    Value result = copy_sequence(rt, items, CLASS_LIST);
    if (keys == items && sort_small_ints(items_of(result), length_of(result), is_reversed))
        return result;
    Value *sorted =
        keys == items ? items_of(result) : items_of(copy_sequence(rt, keys, CLASS_TUPLE));
    if (merge_sort(rt, sorted, items_of(result), length_of(result), is_reversed ? -1 : 1)) {
        for (int64_t at = 1; is_unordered && at < length_of(result); at++)
            if (order_of(rt, sorted[at - 1], sorted[at]) == 0
                && !identical(rt, items_of(result)[at - 1], items_of(result)[at]))
                abandon(rt, NEEDS_SET_ORDER);
        return result;
    }
    if (is_unordered) abandon(rt, NEEDS_SET_ORDER);
    Value positions = ask_python(rt, SORT, keys, bool_value(is_reversed));
    for (int64_t at = 0; at < length_of(result); at++)
        items_of(result)[at] = items_of(items)[small_of(items_of(positions)[at])];
    return result;
}

/* An array of class `cls`, filled with zeros, whose shape is a tuple of small ints. */
static Value new_array(Runtime *rt, int64_t cls, Value shape) {
    int64_t dimensions = length_of(shape), size = rt->classes[cls].item_size;
    for (int64_t axis = 0; axis < dimensions; axis++) {
        Value side = items_of(shape)[axis];
        if (!is_small(side) || side < 0 || !fits_bits(side, 32) || size >> 32)
            abandon(rt, RARE_CASE);
        size *= small_of(side);
    }
    Array *array = (Array *)new_object(rt, KIND_ARRAY, (int)cls, small_of(items_of(shape)[0]),
                                       sizeof(Array) + 8 * dimensions, size);
    for (int64_t axis = 0; axis < dimensions; axis++)
        array->shape[axis] = small_of(items_of(shape)[axis]);
    memset(array->head.data, 0, size);
    return (Value)array;
}

static Value copy_array(Runtime *rt, Value array) {
    int64_t head = sizeof(Array) + 8 * rt->classes[class_of(array)].dimensions;
    int64_t size = array_size(rt, array);
    Object *copy = memcpy(allocate(rt, head + size), object_of(array), head);
    copy->flags = 0;
    copy->data = memcpy((char *)copy + head, bytes_of(array), size);
    return (Value)copy;
}

#endif
