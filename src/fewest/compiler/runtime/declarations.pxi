# Part of heap.pyx: what it uses of CPython and of csrc/runtime/.

cdef extern from "Python.h":
    ctypedef struct setentry:
        PyObject* key
        Py_ssize_t hash
    ctypedef struct PySetObject:
        Py_ssize_t fill, used, mask, finger
        setentry* table
    ctypedef struct PyHash_FuncDef:
        void* hash
    PyHash_FuncDef* PyHash_GetFuncDef()
    object PyFrozenSet_New(PyObject*)
    object PyUnicode_DecodeLatin1(const char*, Py_ssize_t, const char*)
    bint PyUnicode_IS_ASCII(object)
    void* PyUnicode_DATA(object)
    int Py_EnterRecursiveCall(const char*) except *
    void Py_LeaveRecursiveCall()

cdef extern from "runtime/runtime.h" nogil:
    ctypedef struct Export:
        const char* name
        i64 value
    ctypedef struct Prefix:
        u64 hash, number
    ctypedef struct Complex:
        double imaginary
    ctypedef struct Array:
        i64* shape
    ctypedef struct SetEntry:
        Value key
        u64 hash
    ctypedef struct Set:
        u64 mask, fill, finger
    ctypedef struct DictEntry:
        Value key, value
    ctypedef struct Dict:
        u32 used
        Value factory
    ctypedef struct Letters:
        pass
    enum:
        KIND_BIG_INT, KIND_BOXED_INT, KIND_FLOAT, KIND_COMPLEX, KIND_FLOAT32, KIND_NONE, KIND_STR
        KIND_BYTES, KIND_TUPLE, KIND_LIST, KIND_SET, KIND_DICT, KIND_INSTANCE, KIND_ARRAY
        KIND_GENERATOR, KIND_OPAQUE, CLASS_BOOL, CLASS_STR, CLASS_TUPLE, CLASS_FROZENSET
        FROZEN, PINNED, LASTING, GROUPS, FULL_TANK, OVERRUN, FINISHED, PYTHON_RAISES
        NEEDS_SET_ORDER, RARE_CASE, EQUAL, NOT_EQUAL, HASH, KEEP, ADD_DEFAULT, IN_PLACE, CALL
    const Value NONE_VALUE, DELETED
    const u64 EXACT_BIT
    int list_exports(Export*)
    Value protect(Runtime*, Method, Value, Value, Value)
    void release_arena(Runtime*, Arena*)
    Value bool_value(bint)
    Value small_value(i64)
    bint fits_bits(i64, int)
    bint is_ascii(Value)
    i64 next_position(Runtime*, Value, i64)
    Value element_at(Runtime*, Value, i64)
    i64 array_size(Runtime*, Value)
    Value allocate_3(Runtime*, Value, Value, Value)
    Value new_sequence_3(Runtime*, Value, Value, Value)
    Value new_dict_3(Runtime*, Value, Value, Value)
    Value dict_set_3(Runtime*, Value, Value, Value)
    Value new_set_3(Runtime*, Value, Value, Value)
    Value set_update_3(Runtime*, Value, Value, Value)
    Value any_next_3(Runtime*, Value, Value, Value)
    Value pack_3(Runtime*, Value, Value, Value)
    Value unpack_3(Runtime*, Value, Value, Value)
    Value forget_states(Runtime*, Value, Value, Value)
