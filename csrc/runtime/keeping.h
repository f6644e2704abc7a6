/* Values that outlive a call: copies in the lasting arenas, numberings of values, and the memo. */
#ifndef FEWEST_KEEPING_H
#define FEWEST_KEEPING_H

#include "sets.h"

static inline int kept_flags(Runtime *rt, const Arena *arena) {
    return FROZEN | (arena == &rt->lasting ? LASTING : arena == &rt->state_memory ? IN_STATE : 0);
}

/* Whether `keep` can copy a hashable value. A copy of an object with an identity would be another.
 */
static bool can_be_kept(Runtime *rt, Value value) {
    if (!value || is_small(value) || object_of(value)->flags & (LASTING | PINNED)) return true;
    check_stack(rt);
    if (kind_of(value) == KIND_SET) {
        EACH_POSITION(at, value)
            if (!can_be_kept(rt, element_at(rt, value, at))) return false;
    } else if (kind_of(value) == KIND_TUPLE) {
        for (int64_t at = 0; at < length_of(value); at++)
            if (!can_be_kept(rt, items_of(value)[at])) return false;
    } else if (kind_of(value) == KIND_INSTANCE) { /* A mutable one may yet change in its set. */
        const Class *cls = &rt->classes[class_of(value)];
        if (cls->hashing != BY_FIELDS || !cls->is_immutable) return false;
        for (int64_t at = 0; at < length_of(value); at++)
            if (!can_be_kept(rt, items_of(value)[at])) return false;
    }
    return kind_of(value) <= KIND_INSTANCE && rt->classes[class_of(value)].hashing != REFUSED;
}

static Value keep(Runtime *rt, Arena *arena, Value value);

/* Copies an object to an arena, behind `lead` free bytes, and keeps all that it holds. */
static Value copy_object(Runtime *rt, Arena *arena, Value value, int64_t lead) {
    Object *object = object_of(value);
    int kind = object->kind;
    int64_t head = sizeof(Object), size = 0;
    check_stack(rt);
    if (kind == KIND_GENERATOR
        || (kind == KIND_INSTANCE && rt->classes[object->cls].equality == BY_IDENTITY))
        abandon(rt, RARE_CASE);
    if (kind == KIND_OPAQUE) ask_python(rt, KEEP, value, MISSING);
    if (kind == KIND_COMPLEX) head = sizeof(Complex);
    if (kind == KIND_DICT) head = sizeof(Dict);
    if (kind == KIND_SET)
        head = sizeof(Set),
        size = table_of(value) ? (set_of(value)->mask + 1) * sizeof(SetEntry) : 0;
    if (kind == KIND_ARRAY)
        head += 8 * rt->classes[object->cls].dimensions, size = array_size(rt, value);
    bool has_items = is_sequence(value) || kind == KIND_INSTANCE || kind == KIND_BIG_INT;
    if (has_items) size = object->length * (is_text(value) ? 1 : 8);

    Object *copy = memcpy((char *)allocate_in(rt, arena, lead + head + size) + lead, object, head);
    copy->flags = (uint8_t)kept_flags(rt, arena);
    if (size || has_items || kind == KIND_ARRAY)
        copy->data = memcpy((char *)copy + head, object->data, size);
    if (kind == KIND_TUPLE || kind == KIND_LIST || kind == KIND_INSTANCE) {
        for (uint32_t at = 0; at < copy->length; at++)
            copy->items[at] = keep(rt, arena, copy->items[at]);
    } else if (kind == KIND_SET && size) {
        EACH_POSITION(at, value)
            table_of((Value)copy)[at].key = keep(rt, arena, element_at(rt, value, at));
    } else if (kind == KIND_DICT) {
        rebuild_dict(rt, arena, (Dict *)copy, copy->length);
        ((Dict *)copy)->factory = keep(rt, arena, ((Dict *)copy)->factory);
        for (DictEntry *entry = copy->data; entry < entries_of((Value)copy) + copy->length;
             entry++) {
            entry->key = keep(rt, arena, entry->key);
            entry->value = keep(rt, arena, entry->value);
        }
    }
    return (Value)copy;
}

/* A frozen copy that lasts as long as the arena. It shares whatever lasts that long already. */
static Value keep(Runtime *rt, Arena *arena, Value value) {
    if (!value || is_small(value)
        || object_of(value)->flags & (LASTING | (kept_flags(rt, arena) & IN_STATE)))
        return value;
    if (kind_of(value) == KIND_STR && length_of(value) == 1)
        return (Value)&rt->chars[*bytes_of(value)];
    return copy_object(rt, arena, value, 0);
}

/* A Numbering has a slot for each value, with linear probing: the upper half of a mixed hash, and
   the number plus one. A copy of the value has its hash and number in its Prefix, so that one which
   comes back unchanged needs no look-up. */
static inline uint64_t slot_tag(uint64_t hash) { return hash * GOLDEN >> 32; }

static inline int64_t find_number(Runtime *rt, int group, uint64_t hash, Value value) {
    const Numbering *numbering = &rt->groups[group];
    if (value && group_of(value) == group) return prefix_of(value)->number;
    if (!numbering->count) return -1;
    uint64_t tag = slot_tag(hash), slot;
    for (uint64_t at = tag; (slot = numbering->slots[at & numbering->mask]); at++) {
        if (slot >> 32 != tag) continue;
        Value stored = numbering->values[(uint32_t)slot - 1];
        if (hash_of(rt, stored) == hash && is_match(rt, hash, stored, value))
            return (uint32_t)slot - 1;
    }
    return -1;
}

/* The same, for a value that is not only equal but identical. It nearly always is. */
static inline int64_t find_identical(Runtime *rt, int group, uint64_t hash, Value value) {
    const Numbering *numbering = &rt->groups[group];
    uint64_t tag = slot_tag(hash), slot;
    for (uint64_t at = tag; numbering->count && (slot = numbering->slots[at & numbering->mask]);
         at++) {
        if (slot >> 32 != tag) continue;
        Value stored = numbering->values[(uint32_t)slot - 1];
        if (are_same_tuples(stored, value) || identical(rt, stored, value))
            return (uint32_t)slot - 1;
    }
    return -1;
}

static inline uint64_t *slot_holding(Numbering *numbering, uint64_t tag, uint64_t contents) {
    while (numbering->slots[tag & numbering->mask] != contents) tag++;
    return &numbering->slots[tag & numbering->mask];
}

static void grow_numbering(Runtime *rt, Numbering *numbering) {
    int64_t size = numbering->room ? 2 * (numbering->mask + 1) : 1024,
            old_size = numbering->mask + 1;
    int64_t room =
        size < 1 << 16 ? size / 4 : size * 5 / 8; /* One that fits the cache is sparse. */
    if (size > UINT32_MAX) size = INT64_MAX / 16; /* which reaches the limit on memory */
    numbering->values = resize_block(rt, numbering->values, 8 * room);
    uint64_t *old = numbering->slots;
    numbering->slots = memset(resize_block(rt, NULL, 8 * size), 0, 8 * size);
    numbering->mask = size - 1;
    numbering->room = room;
    if (!old) return;
    for (int64_t at = 0; at < old_size; at++)
        if (old[at]) *slot_holding(numbering, old[at] >> 32, 0) = old[at];
    rt->resize(rt, old, 0);
}

static inline void note_addition(Runtime *rt) {
    if (rt->is_sealed) abandon(rt, RARE_CASE);
    rt->additions++;
}

static int64_t add_number(Runtime *rt, int group, uint64_t hash, Value value) {
    Numbering *numbering = &rt->groups[group];
    Arena *arena = group == STATES ? &rt->state_memory : &rt->lasting;
    note_addition(rt);
    if (numbering->count == numbering->room) grow_numbering(rt, numbering);
    bool is_unique = is_small(value) || object_of(value)->flags & PINNED
                     || class_of(value) <= CLASS_BOOL
                     || (kind_of(value) == KIND_STR && length_of(value) == 1);
    if (is_unique) {
        value = keep(rt, arena, value);
    } else {
        value = copy_object(rt, arena, value, sizeof(Prefix));
        object_of(value)->flags |= group << GROUP_SHIFT;
        *prefix_of(value) = (Prefix){hash, numbering->count};
    }
    numbering->values[numbering->count++] = value;
    *slot_holding(numbering, slot_tag(hash), 0) = slot_tag(hash) << 32 | numbering->count;
    return numbering->count - 1;
}

/* Drops the newest states, down to this many, as a depth-first search backs up. */
static Value forget_states(Runtime *rt, Value count, Value unused, Value also_unused) {
    Numbering *states = &rt->groups[STATES];
    Arena *arena = &rt->state_memory;
    for (; states->count > count; states->count--) {
        Value state = states->values[states->count - 1];
        uint64_t tag = slot_tag(hash_of(rt, state));
        uint64_t *hole = slot_holding(states, tag, tag << 32 | states->count), *slot;
        *hole = 0; /* The slots behind it may belong before it, so they are placed again. */
        for (int64_t at = hole - states->slots + 1; *(slot = &states->slots[at & states->mask]);
             at++) {
            uint64_t moved = *slot;
            *slot = 0;
            *slot_holding(states, moved >> 32, 0) = moved;
        }
        if (group_of(state) != STATES) continue;
        char *first = (char *)prefix_of(state);
        bool is_in_chunk =
            (uintptr_t)first - (uintptr_t)arena->start < (uintptr_t)(arena->limit - arena->start);
        if (is_in_chunk) arena->top = first;
    }
    return NONE_VALUE;
}

/* The memo has the results of pure calls, under a tuple of the function and its arguments. Keys
   match only if they are identical, and they may hold lists and arrays. */
typedef struct Memo {
    int64_t count, mask;
    DictEntry entries[];
} Memo;

static uint64_t memo_hash(Runtime *rt, Value value) {
    if (!value || is_small(value)) return value;
    Object *object = object_of(value);
    uint64_t hash = object->length;
    /* At worst, a copy of a lasting container gets an entry of its own. */
    if (object->flags & LASTING && object->kind >= KIND_TUPLE) return value;
    check_stack(rt);
    switch (object->kind) {
    case KIND_STR:
    case KIND_BYTES: return hash_of_bytes(object->bytes, object->length);
    case KIND_BIG_INT: return hash_words(object->limbs, object->length);
    case KIND_ARRAY: return hash_of_bytes(object->bytes, array_size(rt, value));
    case KIND_COMPLEX:
        return mix(mix(0, object->integer), load_word(&((Complex *)value)->imaginary));
    case KIND_SET: return set_hash(rt, value);
    case KIND_DICT:
        for (uint32_t at = 0; at < ((Dict *)value)->used; at++)
            hash =
                mix(hash + entries_of(value)[at].hash, memo_hash(rt, entries_of(value)[at].value));
        return hash;
    case KIND_TUPLE:
    case KIND_LIST:
    case KIND_INSTANCE:
        for (uint32_t at = 0; at < object->length; at++)
            hash = mix(hash, memo_hash(rt, object->items[at]));
        return hash;
    }
    return swap_bytes(object->integer) ^ object->integer;
}

static DictEntry *memo_entry(Runtime *rt, uint64_t hash, Value key) {
    for (uint64_t at = slot_tag(hash);; at++) {
        DictEntry *entry = &rt->memo->entries[at & rt->memo->mask];
        if (!entry->key || (key && entry->hash == hash && identical(rt, entry->key, key)))
            return entry;
    }
}

static Value recall(Runtime *rt, Value key) {
    return rt->memo ? memo_entry(rt, memo_hash(rt, key), key)->value : MISSING;
}

static Value remember(Runtime *rt, Value key, Value result) {
    Memo *old = rt->memo;
    if (!old || 2 * old->count > old->mask) {
        int64_t count = old ? 2 * (old->mask + 1) : 64,
                size = sizeof(Memo) + count * sizeof(DictEntry);
        rt->memo = memset(allocate_in(rt, &rt->memo_memory, size), 0, size);
        rt->memo->mask = count - 1;
        rt->memo->count = old ? old->count : 0;
        for (int64_t at = 0; old && at <= old->mask; at++)
            if (old->entries[at].key)
                *memo_entry(rt, old->entries[at].hash, MISSING) = old->entries[at];
    }
    DictEntry entry = {memo_hash(rt, key), keep(rt, &rt->memo_memory, key),
                       keep(rt, &rt->memo_memory, result)};
    *memo_entry(rt, entry.hash, MISSING) = entry;
    rt->memo->count++;
    return entry.value;
}

#endif
