cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u8, u16, u32, u64
from fewest.search.limits cimport Limits

cdef extern from "runtime/values.h" nogil:
    ctypedef i64 Value
    ctypedef struct Object:
        u8 kind, flags
        u16 cls
        u32 length
        Value* items
        u8* bytes
        void* data
        double real
        i64 integer
    ctypedef struct Arena:
        char* top
        char* start
        i64 total
    ctypedef struct Numbering:
        i64 count
    ctypedef struct Class:
        u8 kind, equality, hashing, is_ordered, is_immutable, item_size, dimensions
        u64 compared, hashed
        void* equal
        void* hash
    ctypedef struct Runtime:
        Arena scratch, lasting, state_memory, memo_memory
        i64 fuel, calls_left, site, exception, count, room, has_fraction, width, has_aliases
        i64 has_bounds, reason, additions
        Value culprit
        Value* roots
        Object* chars
        u64* states
        double* costs
        double result
        const void* layout
        u8* letter_codes
        bint is_only_looking, is_sealed, is_faithful, may_remember
        u64 exact_bit, none_hash
        Class* classes
        Numbering groups[16]
        void* memo
        u32 code_points[256]
        u64 char_hashes[128]
        void* hash_bytes
        void* owner
        void* resize
        void* ask_python
        void* poll
        void* make_room
    ctypedef Value (*Method)(Runtime*, Value, Value, Value) noexcept nogil
    enum:
        STATES, INTERRUPTED


@cython.final
cdef class Heap:
    cdef Runtime rt
    cdef Limits limits
    cdef object classes
    cdef Py_ssize_t class_count
    cdef Buffer class_memory, char_memory, root_memory, layout_memory, letter_memory
    cdef dict records  # (number, class, fields), by the first two, of those that are `is_record`
    cdef dict blocks, bytes_of_letters, lasting, originals, callbacks
    cdef list exceptions, letters, pinned, temporaries, unfilled, default_dicts
    cdef Arena outside          # where lasting copies of Python's objects go
    cdef bint is_freezing_outside
    cdef object loan            # the call of Python that is under way
    cdef i64 calls, most_calls, most_memo
    cdef readonly i64 python_calls
    cdef double python_seconds  # in those calls
    cdef void* space
    cdef int (*grow_output)(void*, Heap) except -1 nogil

    cdef Heap sealed_copy(self)
    cdef int follow(self, Heap original) except -1
    cdef int run(self, Method method, const u64* state) except -1 nogil  # False if it abandons
    cdef int pack(self, state, u64* packed, bint only_look) except -1    # False if it cannot
    cdef object unpack(self, const u64* packed)
    cdef int forget_states(self, i64 count) except -1 nogil
