/* Searching and building str and bytes.

   A str has one byte for each character. The bytes below 128 are ASCII, and the others are given
   to other characters as they are first met; `code_points` leads back. A str with a character that
   came too late to get a byte stays a Python object. */
#ifndef FEWEST_TEXT_H
#define FEWEST_TEXT_H

#include "sequences.h"

/* The first position of `part` in text[start:end], whose ends are in range, or -1. */
static int64_t find_text(Runtime *rt, Value text, Value part, int64_t start, int64_t end) {
    const uint8_t *bytes = bytes_of(text), *wanted = bytes_of(part);
    int64_t size = length_of(part), last = end - size;
    if (size == 0) return start <= last ? start : -1;
    for (int64_t at = start; at <= last; at++) {
        if (last - at >= 8) {
            const uint8_t *found = memchr(bytes + at, *wanted, last - at + 1);
            if (!found) return -1;
            at = found - bytes;
        }
        if (bytes[at] == *wanted && (size == 1 || !memcmp(bytes + at, wanted, size))) return at;
    }
    return -1;
}

static int64_t count_byte(Runtime *rt, Value text, int64_t byte) {
    uint32_t count = 0, length = object_of(text)->length;
    const uint8_t *bytes = bytes_of(text);
    for (size_t at = 0; at < length; at++) count += bytes[at] == (uint8_t)byte;
    return count;
}

/* Replaces each occurrence of a byte by another or, if that is negative, by nothing. */
static Value replace_byte(Runtime *rt, Value text, int64_t old, int64_t new) {
    int64_t length = length_of(text), kept = 0;
    Value result = new_sequence(rt, class_of(text), length);
    const uint8_t *source = bytes_of(text);
    uint8_t *target = bytes_of(result);
    if (new >= 0) {
        for (int64_t at = 0; at < length; at++)
            target[at] = source[at] == (uint8_t)old ? (uint8_t)new : source[at];
        return result;
    }
    for (int64_t at = 0; at < length; at++) {
        target[kept] = source[at];
        kept += source[at] != old;
    }
    object_of(result)->length = (uint32_t)kept;
    return result;
}

/* The items of a tuple or list, with the separator between them. */
static Value join_text(Runtime *rt, Value separator, Value parts) {
    int64_t count = length_of(parts), gap = length_of(separator), length = 0;
    const Value *items = items_of(parts);
    if (gap == 0 && kind_of(separator) == KIND_STR) { /* Most often, it makes a board of cells. */
        Value text = new_sequence(rt, CLASS_STR, count);
        uint8_t *target = bytes_of(text);
        uint64_t first = (uint64_t)rt->chars, all = 0;
        for (int64_t at = 0; at < count; at++) {
            all |= items[at] - first;
            target[at] = (uint8_t)((items[at] - first) / sizeof(Object));
        }
        if ((all & ~(255 * sizeof(Object))) == 0) return text;
    }
    for (int64_t at = 0; at < count; at++) {
        if (kind_of(items[at]) != kind_of(separator)) abandon(rt, RARE_CASE);
        length += length_of(items[at]) + (at ? gap : 0);
    }
    Value text = new_sequence(rt, class_of(separator), length);
    uint8_t *target = bytes_of(text);
    for (int64_t at = 0; at < count; at++) {
        if (at) copy_to_end(target, bytes_of(separator), gap), target += gap;
        copy_to_end(target, bytes_of(items[at]), length_of(items[at]));
        target += length_of(items[at]);
    }
    return text;
}

/* The digits of an int, in a base of up to 16. */
static Value int_text(Runtime *rt, int64_t number, int64_t base) {
    Object *text = object_of(new_sequence(rt, CLASS_STR, base == 10 ? 20 : 65));
    uint8_t *end = text->bytes + text->length, *first = end;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do {
        uint64_t higher = base == 10 ? rest / 10 : rest / base;
        *--first = "0123456789abcdef"[rest - higher * base];
        rest = higher;
    } while (rest);
    if (number < 0) *--first = '-';
    text->bytes = first;
    text->length = (uint32_t)(end - first);
    return (Value)text;
}

#endif
