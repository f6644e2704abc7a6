/* Dicts: an array of entries in the order of insertion and, past a few, an index that leads to
   them by linear probing. `version` counts the changes of keys, so that a loop can notice one. */
#ifndef FEWEST_DICTS_H
#define FEWEST_DICTS_H

#include "hashing.h"

enum { SMALL_DICT = 8 };

static inline DictEntry *entries_of(Value dict) { return object_of(dict)->data; }
static inline uint32_t first_slot(const Dict *dict, uint64_t hash) {
    return (uint32_t)(hash * GOLDEN >> 32) & dict->mask;
}

static Value new_dict(Runtime *rt, int64_t cls, Value factory) {
    Dict *dict = (Dict *)new_object(rt, KIND_DICT, (int)cls, 0, sizeof(Dict),
                                    SMALL_DICT * sizeof(DictEntry));
    *dict = (Dict){dict->head, .capacity = SMALL_DICT, .factory = factory};
    return (Value)dict;
}

static inline DictEntry *find_entry(Runtime *rt, Value value, uint64_t hash, Value key) {
    const Dict *dict = (Dict *)value;
    DictEntry *entries = entries_of(value), *entry;
    if (!dict->index) {
        for (entry = entries; entry < entries + dict->used; entry++)
            if (entry->hash == hash && entry->key && is_match(rt, hash, entry->key, key))
                return entry;
        return NULL;
    }
    for (uint32_t slot = first_slot(dict, hash); dict->index[slot];
         slot = (slot + 1) & dict->mask) {
        entry = entries + dict->index[slot] - 1;
        if (entry->hash == hash && entry->key && is_match(rt, hash, entry->key, key)) return entry;
    }
    return NULL;
}

static inline void append_entry(Dict *dict, DictEntry entry) {
    entries_of((Value)dict)[dict->used++] = entry;
    if (!dict->index) return;
    uint32_t slot = first_slot(dict, entry.hash);
    while (dict->index[slot]) slot = (slot + 1) & dict->mask;
    dict->index[slot] = dict->used;
}

/* Moves the entries to new memory, with room for at least this many, and drops the deleted ones. */
static void rebuild_dict(Runtime *rt, Arena *arena, Dict *dict, int64_t wanted) {
    const DictEntry *old = entries_of((Value)dict), *end = old + dict->used;
    int64_t slots = 4 * SMALL_DICT;
    while (slots < 2 * wanted) slots *= 2;
    if (slots > INT32_MAX) abandon(rt, TOO_LARGE);
    dict->used = 0;
    dict->capacity = (uint32_t)wanted;
    dict->mask = (uint32_t)slots - 1;
    dict->head.data = allocate_in(rt, arena, wanted * sizeof(DictEntry));
    dict->index =
        wanted > SMALL_DICT ? memset(allocate_in(rt, arena, 4 * slots), 0, 4 * slots) : NULL;
    for (; old < end; old++)
        if (old->key) append_entry(dict, *old);
}

static Value dict_get(Runtime *rt, Value dict, Value key) {
    DictEntry *entry = find_entry(rt, dict, hash_of(rt, key), key);
    return entry ? entry->value : MISSING;
}

static Value dict_get_exact(Runtime *rt, Value dict, int64_t fingerprint) {
    DictEntry *entry = find_entry(rt, dict, scrambled(fingerprint) | EXACT_BIT, MISSING);
    return entry ? entry->value : MISSING;
}

static Value dict_set(Runtime *rt, Value value, Value key, Value item) {
    check_writable(rt, value);
    Dict *dict = (Dict *)value;
    uint64_t hash = hash_of(rt, key);
    DictEntry *entry = find_entry(rt, value, hash, key);
    if (entry) return entry->value = item;
    if (dict->used == dict->capacity)
        rebuild_dict(rt, &rt->scratch, dict, 3 * length_of(value) + 4);
    append_entry(dict, (DictEntry){hash, key, item});
    dict->head.length++;
    dict->version++;
    return item;
}

/* Returns the value that the key had, or MISSING. */
static Value dict_remove(Runtime *rt, Value dict, Value key) {
    DictEntry *entry = find_entry(rt, dict, hash_of(rt, key), key);
    if (!entry) return MISSING;
    check_writable(rt, dict);
    Value item = entry->value;
    entry->key = entry->value = MISSING;
    object_of(dict)->length--;
    ((Dict *)dict)->version++;
    return item;
}

static Value copy_dict(Runtime *rt, Value source, int64_t cls) {
    Dict *copy = memcpy(allocate(rt, sizeof(Dict)), object_of(source), sizeof(Dict));
    copy->head.flags = 0;
    copy->head.cls = (uint16_t)cls;
    rebuild_dict(rt, &rt->scratch, copy, length_of(source) + 2);
    return (Value)copy;
}

static bool dicts_equal(Runtime *rt, Value a, Value b) {
    if (length_of(a) != length_of(b)) return false;
    for (DictEntry *entry = entries_of(a); entry < entries_of(a) + ((Dict *)a)->used; entry++) {
        if (!entry->key) continue;
        DictEntry *other = find_entry(rt, b, entry->hash, entry->key);
        if (!other || !equal(rt, entry->value, other->value)) return false;
    }
    return true;
}

#endif
