/* What compiled code may use of the runtime, by name: functions, offsets of fields and constants.
   Each function takes the Runtime first, except those of the C library. */
#ifndef FEWEST_RUNTIME_H
#define FEWEST_RUNTIME_H

#include "states.h"

/* The functions that heap.pyx calls through `protect`, which passes three arguments. */
static Value allocate_3(Runtime *rt, Value size, Value b, Value c) {
    return (Value)allocate(rt, size);
}
static Value dict_set_3(Runtime *rt, Value dict, Value key, Value item) {
    return dict_set(rt, dict, key, item);
}
static Value new_sequence_3(Runtime *rt, Value cls, Value length, Value c) {
    return new_sequence(rt, cls, length);
}
static Value new_dict_3(Runtime *rt, Value cls, Value factory, Value c) {
    return new_dict(rt, cls, factory);
}
static Value new_set_3(Runtime *rt, Value cls, Value least,
                       Value c) { /* a table, unless `least` is negative */
    Value set = new_set(rt, cls);
    if (least >= 0) resize_set(rt, set, least);
    return set;
}
static Value any_next_3(Runtime *rt, Value iterator, Value b, Value c) {
    return any_next(rt, iterator);
}
static Value pack_3(Runtime *rt, Value state, Value words, Value c) {
    return pack_state(rt, state, (uint64_t *)words);
}
static Value unpack_3(Runtime *rt, Value words, Value b, Value c) {
    return unpack_state(rt, (uint64_t *)words);
}
static Value set_update_3(Runtime *rt, Value set, Value keys, Value c) {
    return set_update(rt, set, keys);
}

typedef struct {
    const char *name;
    int64_t value;
} Export;

#define F(function) {#function, (int64_t)function}
#define C(constant) {#constant, (int64_t)(constant)}
#define AT(type, field) {#type "." #field, offsetof(type, field)}

static int list_exports(Export *target) {
    /* clang-format off */
    const Export all[] = {
        F(abandon_at), F(allocate_3), F(ask_python), F(check_depth), F(grow_scratch), F(refuel),
        F(int_bit_count), F(int_bit_length), F(int_value), F(float_floor_divide), F(float_modulo),
        F(float_power), F(acos), F(asin), F(atan), F(atan2), F(cos), F(exp), F(hypot), F(log),
        F(log10), F(log2), F(sin), F(tan), F(hash_value), F(concatenate), F(copy_array),
        F(copy_sequence), F(find_item), F(new_array), F(new_list), F(repeat), F(reserve_items),
        F(sort_items), F(splice), F(take_items), F(count_byte), F(find_text), F(int_text),
        F(join_text), F(replace_byte), F(copy_dict), F(dict_get), F(dict_get_exact), F(dict_remove),
        F(dict_set), F(new_dict), F(copy_set), F(element_at), F(is_subset), F(list_elements),
        F(new_set), F(next_position), F(set_add), F(set_add_exact), F(set_become),
        F(set_difference), F(set_discard), F(set_has), F(set_has_exact), F(set_intersection),
        F(set_pop), F(set_subtract), F(set_symmetric_difference), F(set_toggle), F(set_union),
        F(set_update), F(call_pure), F(recall), F(remember), F(any_binary), F(any_comparison),
        F(any_contains), F(any_equal), F(any_identical), F(any_in_place), F(any_index),
        F(any_iterator), F(any_real), F(any_step), F(any_is), F(any_item), F(any_kind),
        F(any_length), F(any_next), F(any_store), F(any_truth), F(more_room), F(pack_field),
        F(pack_state), F(unpack_field), F(unpack_state),

        AT(Runtime, scratch.top), AT(Runtime, scratch.limit), AT(Runtime, fuel),
        AT(Runtime, calls_left), AT(Runtime, site), AT(Runtime, exception), AT(Runtime, roots),
        AT(Runtime, chars), AT(Runtime, count), AT(Runtime, room), AT(Runtime, has_fraction),
        AT(Runtime, states), AT(Runtime, costs), AT(Runtime, result), AT(Runtime, layout),
        AT(Runtime, has_aliases), AT(Runtime, met_alias), AT(Runtime, code_points),
        AT(Runtime, groups), AT(Numbering, values), AT(List, capacity), AT(Dict, version),
        AT(Dict, used), AT(Dict, factory), AT(Set, version),

        C(sizeof(Field)), C(sizeof(Numbering)), C(sizeof(DictEntry)), C(NONE_VALUE),
        C(&bool_objects[0]), C(&bool_objects[1]), C(FROZEN), C(GROUP_SHIFT), C(GROUPS),
        C(FIRST_PART_GROUP), C(MOST_ELEMENTS), C(MOST_TEXT_WORDS),
    };
    /* clang-format on */
    memcpy(target, all, sizeof all);
    return (int)(sizeof all / sizeof *all);
}

#undef F
#undef C
#undef AT

#endif
