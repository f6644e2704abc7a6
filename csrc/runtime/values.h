/* The values of compiled Python, and the memory in which they live.

   A Value is one word. An odd one is an int of 63 bits, and an even one points to an Object.
   Objects come from arenas, by moving a pointer, and are never freed one by one: the scratch arena
   is emptied before each call of a compiled method.

   No function here raises. What cannot be done exactly as Python does it, errors included, calls
   `abandon`, which jumps out of the compiled method. Python then does the whole call again. */
#ifndef FEWEST_VALUES_H
#define FEWEST_VALUES_H

#include <math.h>
#include <stdbool.h>

#include "../bits.h"
#include "../platform.h"

typedef int64_t Value;
#define MISSING ((Value)0)

/* clang-format off */
/* How an object is stored. Classes that are stored alike, such as list and deque, share a kind. */
enum Kind {
    KIND_SMALL_INT, KIND_BIG_INT, KIND_BOXED_INT, KIND_FLOAT, KIND_COMPLEX, KIND_FLOAT32, KIND_NONE,
    KIND_STR, KIND_BYTES, KIND_TUPLE, KIND_LIST, KIND_SET, KIND_DICT, KIND_INSTANCE, KIND_ARRAY,
    KIND_GENERATOR, KIND_OPAQUE
};

/* The classes that have fixed numbers, in the order of BUILT_IN in classes.py. */
enum BuiltInClass {
    CLASS_NONE, CLASS_BOOL, CLASS_INT, CLASS_FLOAT, CLASS_COMPLEX, CLASS_STR, CLASS_BYTES,
    CLASS_BYTEARRAY, CLASS_TUPLE, CLASS_LIST, CLASS_SET, CLASS_FROZENSET, CLASS_DICT,
    CLASS_GENERATOR, CLASS_OPAQUE, BUILT_IN_CLASSES
};

enum Flags {
    FROZEN = 1,     /* It must not change, because Python has it too. */
    PINNED = 2,     /* It stands for one Python object, whose identity matters. It has a Prefix. */
    LASTING = 4,    /* It lives as long as the Runtime. */
    IN_STATE = 8,   /* It lives as long as the stored state that it is part of. */
    GROUP_SHIFT = 4 /* The upper bits name the Numbering that holds it. It then has a Prefix. */
};

/* How the instances of a class are compared, or hashed. */
enum Rule { REFUSED, BY_IDENTITY, BY_FIELDS, BY_FIRST_FIELD, BY_METHOD, IN_PYTHON };

/* Why a call was abandoned. */
enum Reason {
    FINISHED, PYTHON_RAISES, WRONG_GUESS, INT_OVERFLOW, NEEDS_SET_ORDER, WRITES_FROZEN, TOO_LARGE,
    RARE_CASE, INTERRUPTED
};

/* What is asked of Python, in the order of OPERATIONS in operations.py. */
enum Operation {
    ADD, SUBTRACT, MULTIPLY, FLOOR_DIVIDE, MODULO, DIVIDE, POWER, SHIFT_LEFT, SHIFT_RIGHT, BIT_AND,
    BIT_OR, BIT_XOR, MATRIX_MULTIPLY, LESS, LESS_OR_EQUAL, EQUAL, NOT_EQUAL, GREATER,
    GREATER_OR_EQUAL, GET_ITEM, CONTAINS, TRUTH, LENGTH, HASH, HASHED_AS, REAL, ITERATE, NEXT,
    SORT, CALL, KEEP, ADD_DEFAULT, IN_PLACE /* plus one of the first: its form in an augmented assignment */
};
/* clang-format on */

typedef struct Object {
    uint8_t kind, flags;
    uint16_t cls;
    uint32_t length;
    union {
        Value *items;
        uint8_t *bytes;
        uint64_t *limbs;
        void *data;
        double real;
        int64_t integer;
    };
} Object;

typedef struct {
    uint64_t hash, number;
} Prefix; /* lies just before its object */
typedef struct {
    Object head;
    double imaginary;
} Complex;
typedef struct {
    Object head;
    int64_t capacity;
} List; /* also a bytearray */
typedef struct {
    Object head;
    int64_t shape[];
} Array; /* in C order, without gaps */

typedef struct Runtime Runtime;
typedef Value (*Method)(Runtime *, Value, Value, Value);

typedef struct {
    uint8_t kind, equality, hashing, is_ordered, is_immutable, item_size, dimensions;
    uint64_t compared, hashed; /* a bit for each field */
    Method equal, hash;        /* compiled, for BY_METHOD */
} Class;

typedef struct {
    char *top, *limit, *start; /* of the newest chunk; the word before `start` leads to the last */
    int64_t total;
} Arena;

/* Numbers values in the order in which they are first seen. See numbering.h. */
typedef struct {
    uint64_t *slots;
    Value *values;
    int64_t count, room, mask;
} Numbering;

enum {
    GROUPS = 16,
    ELEMENTS = 1,
    STATES = 2,
    FIRST_PART_GROUP = 3,
    SET_WORDS = 4,
    CACHE_BITS = 11,
    FULL_TANK = 1 << 14,
    OVERRUN = 32,           /* bytes past the end of an object that a copy may touch */
    MOST_SCRATCH = 1 << 28, /* bytes in one call; beyond that, Python's collector does better */
    MOST_STACK = 3 << 17    /* bytes; a thread on macOS has 512 KB */
};

struct Runtime {
    Arena scratch, lasting, state_memory, memo_memory;
    int64_t fuel;       /* loop turns until the limits are next checked */
    int64_t calls_left; /* until Python's recursion limit */
    int64_t site;       /* the place in the program that is running */
    int64_t exception;  /* one that compiled code will catch, or 0 */
    Value *roots;       /* the constants, globals and attributes that the program reads */
    Object *chars;      /* the 256 strings of one character */

    /* The successors that a call has found. */
    int64_t count, room, has_fraction;
    uint64_t *states;
    double *costs, result;

    const struct Field *layout;
    uint8_t *letter_codes; /* for states.h */
    int64_t width, has_aliases, met_alias, has_bounds;
    bool is_only_looking; /* Packing adds no state. */
    bool is_sealed;       /* It reads the numberings of another Runtime, and cannot add to them. */
    int64_t additions;    /* to the numberings */

    int64_t reason;
    Value culprit;
    Jump *exit;
    uintptr_t stack_limit;

    bool is_faithful;   /* Hashes, and so the order of sets, are CPython's own. */
    uint64_t exact_bit; /* see hashing.h */
    Class *classes;
    Numbering groups[GROUPS];
    uint64_t element_cache[1 << CACHE_BITS]; /* see sets.h */
    struct Memo *memo;
    bool may_remember; /* the last call of Python: it involved only plain data, and changed none */
    uint32_t code_points[256]; /* of the bytes of a str; see text.h */
    uint64_t char_hashes[128], none_hash;
    int64_t (*hash_bytes)(const void *, int64_t);

    /* These return 0 if they fail, and have then set `reason`. */
    void *owner;
    void *(*resize)(Runtime *, void *block, int64_t size);
    Value (*ask_python)(Runtime *, int64_t operation, Value, Value);
    int (*poll)(Runtime *);
    int (*make_room)(Runtime *);
};

static Object none_object = {KIND_NONE, FROZEN | LASTING, CLASS_NONE, 0, {0}};
static Object bool_objects[2] = {
    {KIND_BOXED_INT, FROZEN | LASTING, CLASS_BOOL, 0, {.integer = 0}},
    {KIND_BOXED_INT, FROZEN | LASTING, CLASS_BOOL, 0, {.integer = 1}},
};
#define NONE_VALUE ((Value) & none_object)

static inline Value bool_value(bool truth) { return (Value)&bool_objects[truth]; }
static inline bool is_small(Value value) { return value & 1; }
static inline int64_t small_of(Value value) { return value >> 1; }
static inline Value small_value(int64_t number) { return (Value)((uint64_t)number << 1 | 1); }
static inline bool fits_bits(int64_t number, int bits) {
    return (int64_t)((uint64_t)number << (64 - bits)) >> (64 - bits) == number;
}
static inline Object *object_of(Value value) { return (Object *)value; }
static inline Prefix *prefix_of(Value value) { return (Prefix *)value - 1; }
static inline int kind_of(Value v) { return is_small(v) ? KIND_SMALL_INT : object_of(v)->kind; }
static inline int class_of(Value v) { return is_small(v) ? CLASS_INT : object_of(v)->cls; }
static inline int group_of(Value v) { return is_small(v) ? 0 : object_of(v)->flags >> GROUP_SHIFT; }
static inline int64_t length_of(Value value) { return object_of(value)->length; }
static inline Value *items_of(Value value) { return object_of(value)->items; }
static inline uint8_t *bytes_of(Value value) { return object_of(value)->bytes; }

/* Whether an object is one of the ASCII strings in `chars`, whose addresses are in their order. */
static inline bool is_shared_char(Runtime *rt, Value value) {
    return (uint64_t)value - (uint64_t)rt->chars < 128 * sizeof(Object);
}

NO_RETURN static void abandon(Runtime *rt, int64_t reason) {
    rt->reason = reason;
    jump_back(rt->exit);
}

NO_RETURN static void abandon_at(Runtime *rt, int64_t reason, int64_t site, Value culprit) {
    rt->site = site;
    rt->culprit = culprit;
    abandon(rt, reason);
}

/* Calls a function that may abandon, and returns MISSING if it does. `reason` then says why. */
NO_INLINE static Value protect(Runtime *rt, Method function, Value a, Value b, Value c) {
    Jump here, *outer = rt->exit;
    if (!outer) rt->stack_limit = stack_position() - MOST_STACK;
    rt->exit = &here;
    rt->reason = FINISHED;
    if (set_jump(here)) {
        rt->exit = outer;
        return MISSING;
    }
    Value result = function(rt, a, b, c);
    rt->exit = outer;
    return result;
}

static Value ask_python(Runtime *rt, int64_t operation, Value a, Value b) {
    Value answer = rt->ask_python(rt, operation, a, b);
    if (!answer) abandon(rt, rt->reason);
    return answer;
}

static bool python_says(Runtime *rt, int operation, Value a, Value b) {
    Value answer = ask_python(rt, operation, a, b);
    if (class_of(answer) != CLASS_BOOL) answer = ask_python(rt, TRUTH, answer, MISSING);
    return object_of(answer)->integer;
}

static Value refuel(Runtime *rt) {
    rt->fuel = FULL_TANK;
    if (!rt->poll(rt)) abandon(rt, INTERRUPTED);
    return 0;
}

static inline void check_stack(Runtime *rt) {
    if (stack_position() < rt->stack_limit) abandon(rt, TOO_LARGE);
}

/* Called by every compiled function that is not inlined, since only those can recurse. */
static Value check_depth(Runtime *rt) {
    if (rt->calls_left <= 0) abandon(rt, TOO_LARGE);
    check_stack(rt);
    return --rt->fuel < 0 ? refuel(rt) : 0;
}

static void *resize_block(Runtime *rt, void *block, int64_t size) {
    block = rt->resize(rt, block, size);
    if (!block) abandon(rt, INTERRUPTED);
    return block;
}

/* Starts a new chunk, and allocates from it. The old chunks stay where they are. */
NO_INLINE static void *grow_arena(Runtime *rt, Arena *arena, int64_t size) {
    bool is_scratch = arena == &rt->scratch;
    int64_t chunk = size + (is_scratch ? arena->total : arena->total / 4) + (1 << 15);
    if (is_scratch && size < MOST_SCRATCH && arena->total + size > 2 * (int64_t)MOST_SCRATCH)
        abandon(rt, TOO_LARGE);
    chunk = (chunk + 7) & ~7;
    char **block = resize_block(rt, NULL, sizeof(char *) + chunk + OVERRUN);
    *block = arena->start;
    arena->start = (char *)(block + 1);
    arena->top = arena->start + size;
    arena->limit = arena->start + chunk;
    arena->total += chunk;
    return arena->start;
}

static void release_arena(Runtime *rt, Arena *arena) {
    while (arena->start) {
        char **block = (char **)arena->start - 1;
        arena->start = *block;
        rt->resize(rt, block, 0);
    }
    *arena = (Arena){0};
}

static Value grow_scratch(Runtime *rt, int64_t size) {
    return (Value)grow_arena(rt, &rt->scratch, size);
}

static inline void *allocate_in(Runtime *rt, Arena *arena, int64_t size) {
    size = (size + 7) & ~7;
    if (size > (intptr_t)arena->limit - (intptr_t)arena->top) return grow_arena(rt, arena, size);
    arena->top += size;
    return arena->top - size;
}

static inline void *allocate(Runtime *rt, int64_t size) {
    return allocate_in(rt, &rt->scratch, size);
}

/* An object whose `data` points to `extra` bytes behind a struct of `size` bytes. */
static inline Object *new_object(Runtime *rt, int kind, int cls, int64_t length, int64_t size,
                                 int64_t extra) {
    Object *object = allocate(rt, size + extra);
    if (length > INT32_MAX) abandon(rt, TOO_LARGE);
    *object = (Object){kind, 0, cls, (uint32_t)length, {.data = (char *)object + size}};
    return object;
}

/* Copies into the end of the newest object, and may write past it. Most copies are short, and
   for those a call of memcpy would cost more than the copy. */
static inline void copy_to_end(void *target, const void *source, int64_t size) {
    if (size > 256) {
        memcpy(target, source, size);
        return;
    }
    for (int64_t at = 0; at < size; at += 16) {
        char piece[16];
        memcpy(piece, (const char *)source + at, 16);
        memcpy((char *)target + at, piece, 16);
    }
}

static inline void check_writable(Runtime *rt, Value value) {
    if (object_of(value)->flags & FROZEN) abandon(rt, WRITES_FROZEN);
}

#endif
