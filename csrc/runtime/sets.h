/* Sets and frozensets, in two forms.

   A table places its elements just where CPython would, so that a faithful program meets them in
   the same order. Each operation below therefore adds, removes and resizes in CPython's order too.

   In any other program, a set starts as bits. The first 256 values that are put in any set get
   numbers, and a set of such values is a bit for each. It becomes a table when it gets another. */
#ifndef FEWEST_SETS_H
#define FEWEST_SETS_H

#include "dicts.h"
#include "sequences.h"

#define DELETED ((Value)2) /* with the hash -1, which no value has in a faithful program */
enum { SMALLEST_TABLE = 8, LINEAR_PROBES = 9, MOST_ELEMENTS = 64 * SET_WORDS };

typedef struct {
    Value key;
    uint64_t hash;
} SetEntry;
typedef struct {
    Object head; /* `data` is the table, or NULL */
    int64_t version;
    union {
        uint64_t bits[SET_WORDS];
        struct {
            uint64_t mask, fill, finger;
        }; /* `fill` counts deleted entries too */
    };
} Set;

static inline int64_t find_number(Runtime *rt, int group, uint64_t hash, Value value);
static int64_t add_number(Runtime *rt, int group, uint64_t hash, Value value);

static inline Set *set_of(Value value) { return (Set *)value; }
static inline SetEntry *table_of(Value set) { return object_of(set)->data; }
static inline bool is_active(const SetEntry *entry) { return entry->key && entry->key != DELETED; }
static inline bool has_bit(Value set, int64_t n) { return set_of(set)->bits[n / 64] >> n % 64 & 1; }

/* The next position, from this one, that holds an element; or -1. */
static int64_t next_position(Runtime *rt, Value set, int64_t at) {
    if (table_of(set)) {
        for (; at <= (int64_t)set_of(set)->mask; at++)
            if (is_active(table_of(set) + at)) return at;
        return -1;
    }
    for (; at < MOST_ELEMENTS; at = (at | 63) + 1) {
        uint64_t rest = set_of(set)->bits[at / 64] >> at % 64;
        if (rest) return at + lowest_bit(rest);
    }
    return -1;
}

static inline Value element_at(Runtime *rt, Value set, int64_t at) {
    return table_of(set) ? table_of(set)[at].key : rt->groups[ELEMENTS].values[at];
}

static inline uint64_t hash_at(Runtime *rt, Value set, int64_t at) {
    return table_of(set) ? table_of(set)[at].hash : hash_of(rt, element_at(rt, set, at));
}

/* A tuple of the elements. */
static Value list_elements(Runtime *rt, Value set) {
    Value tuple = new_sequence(rt, CLASS_TUPLE, length_of(set)), *item = items_of(tuple);
    const Value *elements = rt->groups[ELEMENTS].values;
    for (int word = 0; !table_of(set) && word < SET_WORDS; word++)
        for (uint64_t bits = set_of(set)->bits[word]; bits; bits &= bits - 1)
            *item++ = elements[64 * word + lowest_bit(bits)];
    for (uint64_t at = 0; table_of(set) && at <= set_of(set)->mask; at++)
        if (is_active(table_of(set) + at)) *item++ = table_of(set)[at].key;
    return tuple;
}

#define EACH_POSITION(at, set)                                                                     \
    for (int64_t at = next_position(rt, set, 0); at >= 0; at = next_position(rt, set, at + 1))

/* The entry of a key, or else the free one that ends its probe. `*deleted` becomes the last
   deleted entry on the way. With no key, it finds a free entry. */
static inline SetEntry *probe(Runtime *rt, Value set, uint64_t hash, Value key, bool is_new,
                              SetEntry **deleted) {
    uint64_t mask = set_of(set)->mask, at = hash & mask;
    for (uint64_t perturb = hash;; perturb >>= 5, at = (at * 5 + 1 + perturb) & mask) {
        SetEntry *entry = table_of(set) + at;
        for (SetEntry *last = entry + (at + LINEAR_PROBES <= mask ? LINEAR_PROBES : 0);
             entry <= last; entry++) {
            if (!entry->key) return entry;
            if (is_new) continue;
            if (entry->key == DELETED) {
                if (deleted) *deleted = entry;
            } else if (entry->hash == hash && is_match(rt, hash, entry->key, key)) {
                return entry;
            }
        }
    }
}

/* Makes a table of more than `least` entries, without the deleted ones. */
static void resize_set(Runtime *rt, Value set, int64_t least) {
    Set old = *set_of(set);
    uint64_t size = SMALLEST_TABLE;
    while ((int64_t)size <= least) size *= 2;
    if (table_of(set) && size == SMALLEST_TABLE && old.mask == size - 1
        && old.fill == old.head.length)
        return;
    object_of(set)->data =
        memset(allocate(rt, size * sizeof(SetEntry)), 0, size * sizeof(SetEntry));
    set_of(set)->mask = size - 1;
    set_of(set)->fill = length_of(set);
    if (!old.head.data) set_of(set)->finger = 0;
    EACH_POSITION(at, (Value)&old) {
        SetEntry entry = {element_at(rt, (Value)&old, at), hash_at(rt, (Value)&old, at)};
        *probe(rt, set, entry.hash, MISSING, true, NULL) = entry;
    }
}

static void grow_set(Runtime *rt, Value set) {
    resize_set(rt, set, length_of(set) * (length_of(set) > 50000 ? 2 : 4));
}

static inline Value new_set(Runtime *rt, int64_t cls) {
    Set *set = allocate(rt, sizeof(Set));
    *set = (Set){{KIND_SET, 0, (uint16_t)cls, 0, {0}}, 0, {{0}}};
    if (rt->is_faithful) resize_set(rt, (Value)set, 0);
    return (Value)set;
}

/* The stored element that equals a key, or MISSING. */
static inline Value find_element(Runtime *rt, Value set, uint64_t hash, Value key) {
    if (table_of(set)) return probe(rt, set, hash, key, false, NULL)->key;
    int64_t number = find_number(rt, ELEMENTS, hash, key);
    return number >= 0 && has_bit(set, number) ? rt->groups[ELEMENTS].values[number] : MISSING;
}

/* The cache leads from an exact fingerprint to an element's number, without a branch that is hard
   to predict. An entry has the bits of the hash that its place does not imply, above these. */
enum { HAS_NUMBER = MOST_ELEMENTS, IS_PLAIN = 2 * HAS_NUMBER, IS_CACHED = 2 * IS_PLAIN };

static inline uint64_t *cache_place(Runtime *rt, uint64_t fingerprint) {
    return &rt->element_cache[fingerprint * GOLDEN >> (64 - CACHE_BITS)];
}

/* Whether a value is an int, a tuple of ints, or a str. Such values are identical if they are
 * equal. */
static inline bool is_plain_element(Value value) {
    if (class_of(value) != CLASS_TUPLE) return is_small(value) || class_of(value) == CLASS_STR;
    for (int64_t at = 0; at < length_of(value); at++)
        if (!is_small(items_of(value)[at])) return false;
    return true;
}

NO_INLINE static uint64_t fill_cache(Runtime *rt, uint64_t fingerprint) {
    int64_t number = find_number(rt, ELEMENTS, scrambled(fingerprint) | EXACT_BIT, MISSING);
    uint64_t entry = fingerprint * GOLDEN << CACHE_BITS | IS_CACHED;
    if (number >= 0)
        entry |=
            HAS_NUMBER | number | IS_PLAIN * is_plain_element(rt->groups[ELEMENTS].values[number]);
    return *cache_place(rt, fingerprint) = entry;
}

static inline uint64_t cached_element(Runtime *rt, uint64_t fingerprint) {
    uint64_t entry = *cache_place(rt, fingerprint);
    bool is_hit = (entry ^ (fingerprint * GOLDEN << CACHE_BITS | IS_CACHED)) < IS_CACHED;
    return is_hit ? entry : fill_cache(rt, fingerprint);
}

NO_INLINE static bool probe_exact(Runtime *rt, Value set, uint64_t hash) {
    return probe(rt, set, hash | EXACT_BIT, MISSING, false, NULL)->key != MISSING;
}

static int64_t set_has_exact(Runtime *rt, Value set, int64_t fingerprint) {
    if (!table_of(set)) {
        uint64_t entry = cached_element(rt, fingerprint);
        return has_bit(set, entry % HAS_NUMBER) & entry / HAS_NUMBER;
    }
    uint64_t hash = scrambled(fingerprint);
    const SetEntry *first = table_of(set) + (hash & set_of(set)->mask);
    uint64_t difference = first->hash ^ hash, key = first->key;
    bool is_settled = (difference < key ? difference : key) == 0; /* one branch, and not two */
    return is_settled ? (key != MISSING) & (key != DELETED) : probe_exact(rt, set, hash);
}

static int64_t set_has(Runtime *rt, Value set, Value key) {
    if (class_of(key) == CLASS_SET)
        abandon(rt, RARE_CASE); /* Python looks for it as a frozenset. */
    if (rt->is_faithful || group_of(key))
        return find_element(rt, set, hash_of(rt, key), key) != MISSING;
    uint64_t code = fingerprint(rt, key);
    return code & 1 ? set_has_exact(rt, set, code)
                    : find_element(rt, set, scrambled(code), key) != MISSING;
}

static inline void set_bit(Value set, int64_t number) {
    bool is_new = !has_bit(set, number);
    object_of(set)->length += is_new;
    set_of(set)->version += is_new;
    set_of(set)->bits[number / 64] |= UINT64_C(1) << number % 64;
}

static bool can_be_kept(Runtime *rt, Value value);

/* The number of an element, which gets one if any are left; or -1. */
static inline int64_t element_number(Runtime *rt, uint64_t hash, Value key) {
    int64_t number = find_number(rt, ELEMENTS, hash, key);
    if (number >= 0 || rt->groups[ELEMENTS].count == MOST_ELEMENTS || !can_be_kept(rt, key))
        return number;
    number = add_number(rt, ELEMENTS, hash, key);
    *cache_place(rt, unscrambled(hash)) = 0;
    return number;
}

static void add_hashed(Runtime *rt, Value set, uint64_t hash, Value key) {
    if (!table_of(set)) {
        int64_t number = element_number(rt, hash, key);
        if (number >= 0
            && (has_bit(set, number) || identical(rt, key, element_at(rt, set, number)))) {
            set_bit(set, number);
            return;
        }
        resize_set(rt, set, 4 * length_of(set));
    }
    SetEntry *deleted = NULL, *entry = probe(rt, set, hash, key, false, &deleted);
    if (entry->key) return;
    *(deleted ? deleted : entry) = (SetEntry){key, hash};
    object_of(set)->length++;
    set_of(set)->version++;
    if (!deleted && ++set_of(set)->fill * 5 >= set_of(set)->mask * 3) grow_set(rt, set);
}

/* Adds a plain element by its fingerprint, if that is enough. Says whether it was. */
static int64_t set_add_exact(Runtime *rt, Value set, int64_t fingerprint) {
    if (table_of(set) || object_of(set)->flags & FROZEN) return false;
    uint64_t entry = fingerprint & 1 ? cached_element(rt, fingerprint) : 0;
    if (entry & IS_PLAIN) set_bit(set, entry % HAS_NUMBER);
    return entry & IS_PLAIN;
}

/* Of equal keys the first stays, so keys that come in no particular order must be identical. */
static Value set_add(Runtime *rt, Value set, Value key, int64_t is_unordered) {
    check_writable(rt, set);
    uint64_t hash = hash_of(rt, key);
    if (!table_of(set) && class_of(key) == CLASS_STR && set_add_exact(rt, set, unscrambled(hash)))
        return set;
    int64_t length = length_of(set);
    add_hashed(rt, set, hash, key);
    if (is_unordered && length == length_of(set)
        && !identical(rt, key, find_element(rt, set, hash, key)))
        abandon(rt, NEEDS_SET_ORDER);
    return set;
}

static void remove_at(Value set, int64_t at) {
    if (table_of(set)) table_of(set)[at] = (SetEntry){DELETED, UINT64_MAX};
    else set_of(set)->bits[at / 64] &= ~(UINT64_C(1) << at % 64);
    object_of(set)->length--;
    set_of(set)->version++;
}

static bool discard_hashed(Runtime *rt, Value set, uint64_t hash, Value key) {
    int64_t at = table_of(set) ? probe(rt, set, hash, key, false, NULL) - table_of(set)
                               : find_number(rt, ELEMENTS, hash, key);
    bool is_there = table_of(set) ? table_of(set)[at].key != MISSING : at >= 0 && has_bit(set, at);
    if (is_there) remove_at(set, at);
    return is_there;
}

static int64_t set_discard(Runtime *rt, Value set, Value key) {
    check_writable(rt, set);
    if (class_of(key) == CLASS_SET) abandon(rt, RARE_CASE);
    return discard_hashed(rt, set, hash_of(rt, key), key);
}

/* The set is not empty. */
static Value set_pop(Runtime *rt, Value set) {
    check_writable(rt, set);
    int64_t at =
        table_of(set) ? next_position(rt, set, set_of(set)->finger & set_of(set)->mask) : -1;
    if (at < 0) at = next_position(rt, set, 0);
    Value key = element_at(rt, set, at);
    remove_at(set, at);
    if (table_of(set)) set_of(set)->finger = at + 1;
    return key;
}

/* Gives a set the elements of a new one, which is not used again. */
static Value set_become(Runtime *rt, Value set, Value other) {
    check_writable(rt, set);
    uint64_t finger = table_of(set) ? set_of(set)->finger : 0;
    memcpy(set_of(set)->bits, set_of(other)->bits, sizeof set_of(set)->bits);
    object_of(set)->data = table_of(other);
    object_of(set)->length = object_of(other)->length;
    set_of(set)->version++;
    if (table_of(set)) set_of(set)->finger = finger;
    return set;
}

static inline bool are_bits(Value a, Value b) {
    return !table_of(a) && !table_of(b) && kind_of(b) == KIND_SET;
}

/* `result` may be `a`. */
static inline Value combine_bits(Value result, int operation, Value a, Value b) {
    uint32_t length = 0;
    for (int word = 0; word < SET_WORDS; word++) {
        uint64_t x = set_of(a)->bits[word], y = set_of(b)->bits[word];
        x = operation == BIT_OR    ? x | y
            : operation == BIT_AND ? x & y
            : operation == BIT_XOR ? x ^ y
                                   : x & ~y;
        set_of(result)->bits[word] = x;
        if (x) length += count_bits(x);
    }
    object_of(result)->length = length;
    set_of(result)->version++;
    return result;
}

/* The operations below take as `other` a set, a dict or a sequence. This walks any of them. */
typedef struct {
    int64_t at;
    uint64_t hash;
    Value key;
} Walk;

static inline bool walk_on(Runtime *rt, Value other, Walk *walk) {
    if (kind_of(other) == KIND_SET) {
        if ((walk->at = next_position(rt, other, walk->at)) < 0) return false;
        walk->key = element_at(rt, other, walk->at);
        walk->hash = hash_at(rt, other, walk->at);
    } else if (kind_of(other) == KIND_DICT) {
        while (walk->at < ((Dict *)other)->used && !entries_of(other)[walk->at].key) walk->at++;
        if (walk->at == ((Dict *)other)->used) return false;
        walk->key = entries_of(other)[walk->at].key;
        walk->hash = entries_of(other)[walk->at].hash;
    } else {
        if (walk->at == length_of(other)) return false;
        walk->key = item_at(rt, other, walk->at);
        walk->hash = hash_of(rt, walk->key);
    }
    walk->at++;
    return true;
}

#define EACH_KEY(walk, other) for (Walk walk = {0, 0, 0}; walk_on(rt, other, &walk);)

static inline bool is_set_or_dict(Value v) {
    return kind_of(v) == KIND_SET || class_of(v) == CLASS_DICT;
}

static Value set_update(Runtime *rt, Value set, Value other) {
    check_writable(rt, set);
    if (are_bits(set, other)) return combine_bits(set, BIT_OR, set, other);
    if (set == other) return set;
    int64_t count = length_of(other);
    rt->fuel -= count;
    bool is_table = kind_of(other) == KIND_SET && table_of(other);
    if (!table_of(set) && is_table && count > 32) resize_set(rt, set, 2 * length_of(set));
    if (table_of(set) && is_set_or_dict(other) && (count || !is_table)) {
        Set *target = set_of(set);
        if ((target->fill + count) * 5 >= target->mask * 3)
            resize_set(rt, set, (length_of(set) + count) * 2);
        if (is_table && target->fill == 0) {
            if (target->mask == set_of(other)->mask && set_of(other)->fill == (uint64_t)count)
                memcpy(table_of(set), table_of(other), (target->mask + 1) * sizeof(SetEntry));
            else
                EACH_KEY(walk, other)
                    *probe(rt, set, walk.hash, MISSING, true, NULL) =
                        (SetEntry){walk.key, walk.hash};
            target->fill = target->head.length = (uint32_t)count;
            target->version++;
            return set;
        }
    }
    if (is_sequence(other) && !table_of(set)) {
        for (int64_t at = 0; at < count; at++) {
            Value key = item_at(rt, other, at);
            if (group_of(key) == ELEMENTS && !table_of(set)) set_bit(set, prefix_of(key)->number);
            else if (!is_plain_element(key) || !set_add_exact(rt, set, fingerprint(rt, key)))
                add_hashed(rt, set, hash_of(rt, key), key);
        }
        return set;
    }
    EACH_KEY(walk, other) add_hashed(rt, set, walk.hash, walk.key);
    return set;
}

static Value copy_set(Runtime *rt, Value other, int64_t cls) {
    if (kind_of(other) == KIND_SET && !table_of(other)) {
        Set *copy = allocate(rt, sizeof(Set));
        *copy = *set_of(other);
        copy->head = (Object){KIND_SET, 0, (uint16_t)cls, object_of(other)->length, {0}};
        return (Value)copy;
    }
    return set_update(rt, new_set(rt, cls), other);
}

static Value set_union(Runtime *rt, Value set, Value other) {
    if (are_bits(set, other)) return combine_bits(new_set(rt, class_of(set)), BIT_OR, set, other);
    Value result = copy_set(rt, set, class_of(set));
    return set == other ? result : set_update(rt, result, other);
}

static Value set_intersection(Runtime *rt, Value set, Value other) {
    if (set == other) return copy_set(rt, set, class_of(set));
    Value result = new_set(rt, class_of(set));
    if (are_bits(set, other)) return combine_bits(result, BIT_AND, set, other);
    if (kind_of(other) == KIND_SET && length_of(other) > length_of(set)) {
        Value larger = other;
        other = set;
        set = larger;
    }
    EACH_KEY(walk, other)
        if (find_element(rt, set, walk.hash, walk.key)) add_hashed(rt, result, walk.hash, walk.key);
    return result;
}

static Value set_subtract(Runtime *rt, Value set, Value other) {
    check_writable(rt, set);
    if (are_bits(set, other)) return combine_bits(set, SUBTRACT, set, other);
    if (set == other) return set_become(rt, set, new_set(rt, CLASS_SET));
    EACH_KEY(walk, other) discard_hashed(rt, set, walk.hash, walk.key);
    if (table_of(set) && set_of(set)->fill - length_of(set) > set_of(set)->mask / 4)
        grow_set(rt, set);
    return set;
}

static Value set_difference(Runtime *rt, Value set, Value other) {
    if (are_bits(set, other)) return combine_bits(new_set(rt, class_of(set)), SUBTRACT, set, other);
    if (!is_set_or_dict(other) || length_of(set) / 4 > length_of(other))
        return set_subtract(rt, copy_set(rt, set, class_of(set)), other);
    Value result = new_set(rt, class_of(set));
    EACH_KEY(walk, set)
        if (kind_of(other) == KIND_SET ? !find_element(rt, other, walk.hash, walk.key)
                                       : !find_entry(rt, other, walk.hash, walk.key))
            add_hashed(rt, result, walk.hash, walk.key);
    return result;
}

static Value set_toggle(Runtime *rt, Value set, Value other) {
    check_writable(rt, set);
    if (set == other) return set_become(rt, set, new_set(rt, CLASS_SET));
    if (!is_set_or_dict(other)) other = copy_set(rt, other, CLASS_SET);
    if (are_bits(set, other)) return combine_bits(set, BIT_XOR, set, other);
    EACH_KEY(walk, other)
        if (!discard_hashed(rt, set, walk.hash, walk.key)) add_hashed(rt, set, walk.hash, walk.key);
    return set;
}

static Value set_symmetric_difference(Runtime *rt, Value set, Value other) {
    return set_toggle(rt, copy_set(rt, other, class_of(set)), set);
}

static int64_t is_subset(Runtime *rt, Value a, Value b) {
    if (length_of(a) > length_of(b)) return false;
    if (are_bits(a, b)) {
        uint64_t extra = 0;
        for (int word = 0; word < SET_WORDS; word++)
            extra |= set_of(a)->bits[word] & ~set_of(b)->bits[word];
        return !extra;
    }
    EACH_KEY(walk, a)
        if (!find_element(rt, b, walk.hash, walk.key)) return false;
    return true;
}

static bool sets_equal(Runtime *rt, Value a, Value b) {
    return length_of(a) == length_of(b) && is_subset(rt, a, b);
}

/* The two have the same length. In a faithful program their tables must be alike too. */
static bool sets_identical(Runtime *rt, Value a, Value b) {
    if (are_bits(a, b)) return is_subset(rt, a, b);
    if (!rt->is_faithful) {
        EACH_KEY(walk, a)
            if (!identical(rt, walk.key, find_element(rt, b, walk.hash, walk.key))) return false;
        return true;
    }
    if (set_of(a)->mask != set_of(b)->mask) return false;
    for (uint64_t at = 0; at <= set_of(a)->mask; at++) {
        SetEntry *x = table_of(a) + at, *y = table_of(b) + at;
        if (is_active(x) && is_active(y) ? !identical(rt, x->key, y->key) : x->key != y->key)
            return false;
    }
    return true;
}

/* CPython's hash of a frozenset, from whichever hashes its elements have. */
static uint64_t set_hash(Runtime *rt, Value set) {
    uint64_t hash = (length_of(set) + 1) * UINT64_C(1927868237);
    EACH_POSITION(at, set) {
        uint64_t element = hash_at(rt, set, at);
        hash ^= (element ^ 89869747 ^ element << 16) * UINT64_C(3644798167);
    }
    hash = (hash ^ hash >> 11 ^ hash >> 25) * 69069 + 907133923;
    return hash == UINT64_MAX ? 590923713 : hash;
}

#endif
