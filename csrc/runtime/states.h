/* Packs a state into the engine's words, by a layout that layout.py has chosen from a sample.

   Equal states get equal words, and unequal ones different words. A state that does not fit the
   layout is numbered whole, and its words are that number and ESCAPE. Whether a state fits
   depends only on what it is equal to, and never changes during a search.

   A state may fit and yet not come back the same, as (True, 2.0) comes back as (1, 2). It is then
   an "alias": it is numbered whole too, and is expanded in place of the state that its words give.
 */
#ifndef FEWEST_STATES_H
#define FEWEST_STATES_H

#include "generic.h"

enum { ESCAPE = 1 }; /* the first bit, which a layout without bounds leaves free */

enum FieldKind {
    INT_FIELD,    /* an int or bool from `lowest`, of fewer than `count` values */
    PART_FIELD,   /* any value, by its number in the Numbering `group` */
    TEXT_FIELD,   /* a str or bytes of `count` letters, which are numbered and take `bits` each */
    SET_FIELD,    /* a frozenset, as `bits` bits; more than 64 are whole words */
    RECORD_FIELD, /* a tuple or dataclass, whose `count` fields follow; `bits` if all are ints */
    WHOLE_FIELD   /* the only field of a layout in which every state is numbered whole */
};

typedef struct Field {
    int64_t kind, cls, count, lowest, group, bits, word, shift, size;
} Field;

/* For each group of TEXT_FIELDs: the code of each letter, the letter of each code, and their
 * number. */
typedef struct {
    uint16_t codes[256];
    uint8_t letters[256];
    int64_t count;
} Letters;
enum { HAS_CODE = 256, MOST_TEXT_WORDS = 64 };

static inline uint64_t low_bits(int64_t bits) {
    return bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
}
static inline Letters *letters_of(Runtime *rt, const Field *field) {
    return (Letters *)rt->letter_codes + field->group;
}

static inline int64_t number_in(Runtime *rt, int group, Value value) {
    if (group_of(value) == group) return prefix_of(value)->number;
    uint64_t hash = hash_of(rt, value);
    int64_t number = find_identical(rt, group, hash, value);
    if (number >= 0) return number;
    number = find_number(rt, group, hash, value);
    if (number < 0 && rt->is_only_looking) abandon(rt, RARE_CASE);
    if (number < 0) return add_number(rt, group, hash, value);
    if (group != STATES) rt->met_alias = true;
    return number;
}

static bool pack_int(Runtime *rt, const Field *field, Value value, uint64_t *words) {
    if (class_of(value) != field->cls) rt->met_alias = true;
    value = plain(rt, value);
    if (!is_small(value)) {
        if (rt->has_bounds) return false;
        if (has_own_comparison(rt, value)) value = ask_python(rt, HASHED_AS, value, MISSING);
        double real;
        if (!is_small(value) && is_number(value) && read_real(value, &real)
            && imaginary_part(value) == 0 && real == floor(real) && fabs(real) < 0x1p62)
            value = small_value((int64_t)real);
    }
    uint64_t offset = (uint64_t)small_of(value) - field->lowest;
    if (!is_small(value) || offset >= (uint64_t)field->count) return false;
    words[field->word] |= offset << field->shift;
    return true;
}

/* Packs letters that all have codes, and says whether they had. `bits` is a constant. */
static ALWAYS_INLINE bool pack_letters(const Field *field, const uint16_t *codes,
                                       const uint8_t *text, uint64_t *words, const int bits) {
    uint64_t all = HAS_CODE, packed[MOST_TEXT_WORDS], *word = packed;
    for (int64_t left = field->count, shift = field->shift; left; shift = 0) {
        int64_t count = (64 - shift) / bits < left ? (64 - shift) / bits : left, at = count;
        uint64_t sum = 0;
        for (; at >= 4; at -= 4) {
            uint64_t a = codes[text[at - 1]], b = codes[text[at - 2]];
            uint64_t c = codes[text[at - 3]], d = codes[text[at - 4]];
            all &= a & b & c & d;
            sum = sum << 4 * bits | (uint64_t)(uint8_t)a << 3 * bits | (uint8_t)b << 2 * bits
                  | (uint8_t)c << bits | (uint8_t)d;
        }
        for (; at; at--) {
            all &= codes[text[at - 1]];
            sum = sum << bits | (uint8_t)codes[text[at - 1]];
        }
        *word++ = count ? sum << shift : 0;
        text += count;
        left -= count;
    }
    for (int64_t at = 0; all && at < word - packed; at++) words[field->word + at] |= packed[at];
    return all;
}

static bool pack_text(Runtime *rt, const Field *field, Value value, uint64_t *words) {
    if (class_of(value) != field->cls) rt->met_alias = true, value = plain(rt, value);
    if (class_of(value) != field->cls || length_of(value) != field->count) return false;
    Letters *letters = letters_of(rt, field);
    const uint8_t *text = bytes_of(value);
    while (true) {
        switch (field->bits) {
#define WITH(bits)                                                                                 \
    case bits:                                                                                     \
        if (pack_letters(field, letters->codes, text, words, bits)) return true;                   \
        break;
            WITH(2)
            WITH(3)
            WITH(4)
            WITH(5)
            WITH(6)
            WITH(7)
            WITH(8)
#undef WITH
        }
        for (int64_t at = 0; at < field->count; at++) {
            if (letters->codes[text[at]]) continue;
            if (letters->count >> field->bits) return false;
            note_addition(rt);
            letters->letters[letters->count] = text[at];
            letters->codes[text[at]] = (uint16_t)(HAS_CODE | letters->count++);
        }
    }
}

static bool pack_set(Runtime *rt, const Field *field, Value value, uint64_t *words) {
    if (class_of(value) != CLASS_FROZENSET) return false;
    uint64_t found[SET_WORDS] = {0}, *bits = table_of(value) ? found : set_of(value)->bits;
    if (table_of(value)) {
        EACH_KEY(walk, value) {
            if (!can_be_kept(rt, walk.key))
                keep(rt, &rt->lasting, walk.key); /* Python may make it. */
            int64_t number = element_number(rt, walk.hash, walk.key);
            if (number < 0) return false;
            if (!identical(rt, walk.key, rt->groups[ELEMENTS].values[number])) rt->met_alias = true;
            found[number / 64] |= UINT64_C(1) << number % 64;
        }
    }
    for (int64_t at = 0, room = field->bits; at < SET_WORDS; at++, room -= 64) {
        if (bits[at] & ~(room > 0 ? low_bits(room) : 0)) return false;
        if (room > 0) words[field->word + at] |= bits[at] << field->shift;
    }
    return true;
}

/* A quick way for a record of ints. It says whether they all were plain ints that fit. */
static bool pack_ints(const Field *part, int64_t count, const Value *items, uint64_t *words) {
    uint64_t sum = 0, fits = 1;
    for (int64_t at = 0; at < count; at++)
        fits &= items[at] & ((uint64_t)small_of(items[at]) - part[at].lowest < (uint64_t)part[at].count);
    for (int64_t at = 0; fits && at < count; at++, part++) {
        sum |= ((uint64_t)small_of(items[at]) - part->lowest) << part->shift;
        if (at + 1 == count || part[1].word != part->word) words[part->word] |= sum, sum = 0;
    }
    return fits;
}

/* Adds a value's bits to the words, and says whether it fits. */
static int64_t pack_field(Runtime *rt, const Field *field, Value value, uint64_t *words) {
    if (!value) abandon(rt, PYTHON_RAISES);
    switch (field->kind) {
    case INT_FIELD: return pack_int(rt, field, value, words);
    case TEXT_FIELD: return pack_text(rt, field, value, words);
    case SET_FIELD: return pack_set(rt, field, value, words);
    case PART_FIELD: {
        uint64_t number = number_in(rt, (int)field->group, value);
        if (number >> field->bits) return false;
        words[field->word] |= number << field->shift;
        return true;
    }
    }
    if (class_of(value) != field->cls) {
        if (kind_of(value) != KIND_TUPLE || rt->classes[field->cls].kind != KIND_TUPLE)
            return false;
        rt->met_alias = true;
    }
    if (length_of(value) != field->count) return false;
    const Field *part = field + 1;
    if (field->bits && pack_ints(part, field->count, items_of(value), words)) return true;
    for (int64_t at = 0; at < field->count; at++, part += part->size)
        if (!pack_field(rt, part, items_of(value)[at], words)) return false;
    return true;
}

static Value pack_state(Runtime *rt, Value state, uint64_t *words) {
    if (rt->layout->kind == WHOLE_FIELD) {
        words[0] = number_in(rt, STATES, state);
        return NONE_VALUE;
    }
    memset(words, 0, 8 * rt->width);
    rt->met_alias = false;
    if (!pack_field(rt, rt->layout, state, words)) {
        if (rt->has_bounds) abandon(rt, PYTHON_RAISES);
        memset(words, 0, 8 * rt->width);
        words[0] = number_in(rt, STATES, state) << 1 | ESCAPE;
    } else if (rt->met_alias && !rt->has_bounds && !rt->is_only_looking) {
        if (!rt->has_aliases) note_addition(rt);
        number_in(rt, STATES, state);
        rt->has_aliases = true;
    }
    rt->met_alias = false;
    return NONE_VALUE;
}

static Value unpack_text(Runtime *rt, const Field *field, const uint64_t *words) {
    Value value = new_sequence(rt, field->cls, field->count);
    const uint8_t *letters = letters_of(rt, field)->letters;
    uint8_t *text = bytes_of(value);
    int64_t bits = field->bits, shift = field->shift, left = field->count;
    for (words += field->word; left; shift = 0, words++)
        for (uint64_t word = *words, mask = low_bits(bits); left && shift + bits <= 64;
             left--, shift += bits)
            *text++ = letters[word >> shift & mask];
    return value;
}

static Value unpack_field(Runtime *rt, const Field *field, const uint64_t *words) {
    uint64_t number = words[field->word] >> field->shift & low_bits(field->bits);
    switch (field->kind) {
    case INT_FIELD:
        return field->cls == CLASS_BOOL ? bool_value(number) : small_value(number + field->lowest);
    case PART_FIELD: return rt->groups[field->group].values[number];
    case TEXT_FIELD: return unpack_text(rt, field, words);
    case SET_FIELD: {
        Value set = new_set(rt, CLASS_FROZENSET);
        set_of(set)->bits[0] = number;
        for (int64_t at = 1; at < field->bits / 64; at++)
            set_of(set)->bits[at] = words[field->word + at];
        return combine_bits(set, BIT_OR, set, set);
    }
    }
    Object *record = new_object(rt, rt->classes[field->cls].kind, (int)field->cls, field->count,
                                sizeof(Object), 8 * field->count);
    const Field *part = field + 1;
    Value *items = record->items;
    for (const Field *end = part + field->count; field->bits && part < end; part++) {
        uint64_t offset = words[part->word] >> part->shift & ~(UINT64_MAX << part->bits);
        *items++ = small_value(offset + part->lowest);
    }
    for (int64_t at = 0; !field->bits && at < field->count; at++, part += part->size)
        items[at] = unpack_field(rt, part, words);
    return (Value)record;
}

static Value unpack_state(Runtime *rt, const uint64_t *words) {
    const Numbering *states = &rt->groups[STATES];
    if (rt->layout->kind == WHOLE_FIELD) return states->values[words[0]];
    if (words[0] & ESCAPE && !rt->has_bounds) return states->values[words[0] >> 1];
    Value state = unpack_field(rt, rt->layout, words);
    int64_t alias = rt->has_aliases ? find_number(rt, STATES, hash_of(rt, state), state) : -1;
    return alias < 0 ? state : states->values[alias];
}

static Value more_room(Runtime *rt) {
    if (!rt->make_room(rt)) abandon(rt, INTERRUPTED);
    return NONE_VALUE;
}

#endif
