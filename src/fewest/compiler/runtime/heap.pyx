"""The memory of one compiled search, and its bridge to Python.

To "freeze" a Python object is to copy it into the runtime's form (csrc/runtime/values.h), and to
"thaw" a value is to make a Python object of it. What the program reads from outside is frozen once,
as the search begins. States, and the arguments and results of calls of Python, are copied as needed.

The runtime's functions jump out when they fail, so they are only called through `protect`. An
exception that a callback raises stays set during that jump, and is passed on from there.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITE
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Malloc
from cpython.memoryview cimport PyMemoryView_FromMemory
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.string cimport memcpy, memset

from fewest._system.memory cimport Buffer, known_limit
from fewest._system.native cimport clock_seconds, i64, u8, u32, u64
from fewest.search.limits cimport Limits

import sys
from collections import defaultdict
from enum import Enum

from fewest._system.errors import LimitReached
from fewest.compiler.runtime.classes import MOST_CLASSES, Opaque, Structure
from fewest.compiler.runtime.loans import Abandoned, Loan
from fewest.compiler.runtime.operations import OPERATIONS, OPERATION_NUMBERS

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
    int Py_EnterRecursiveCall(const char*) except -1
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
        KIND_GENERATOR, KIND_OPAQUE, CLASS_BOOL, CLASS_STR, CLASS_BYTES, CLASS_TUPLE, CLASS_FROZENSET
        FROZEN, PINNED, LASTING, GROUPS, FULL_TANK, OVERRUN, FINISHED, PYTHON_RAISES, NEEDS_SET_ORDER
        RARE_CASE, EQUAL, NOT_EQUAL, HASH, KEEP, ADD_DEFAULT, IN_PLACE, CALL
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
    Value set_add_3(Runtime*, Value, Value, Value)
    Value any_next_3(Runtime*, Value, Value, Value)
    Value pack_3(Runtime*, Value, Value, Value)
    Value unpack_3(Runtime*, Value, Value, Value)
    Value forget_states(Runtime*, Value, Value, Value)

cdef enum:
    MOST_MEMO = 1 << 27  # bytes; past that, the memo starts afresh
    SPARE_FRAMES = 20    # Python may be this much deeper when it does the same call.


cdef dict exports():
    cdef Export[256] found
    return {found[index].name.decode(): found[index].value for index in range(list_exports(found))}


cdef PyObject* deleted_entry():
    """What CPython leaves in a set's table in place of an element."""
    example = {0}
    example.discard(0)
    return (<PySetObject*>example).table[0].key


EXPORTS = exports()
cdef PyObject* DUMMY = deleted_entry()
cdef list FUNCTIONS = list(OPERATIONS.values())
assert (OPERATION_NUMBERS["+="], OPERATION_NUMBERS["call"]) == (IN_PLACE, CALL)


@cython.final
cdef class Heap:
    def __init__(self, Limits limits not None, classes, bint is_faithful, layout):
        self.limits, self.classes = limits, classes
        self.blocks, self.bytes_of_letters, self.lasting, self.originals = {}, {}, {}, {}
        self.pinned, self.temporaries, self.unfilled, self.default_dicts = [], [], [], []
        self.letters, self.callbacks = [chr(byte) for byte in range(128)], {}
        self.class_memory, self.char_memory = Buffer(limits.budget), Buffer(limits.budget)
        self.root_memory, self.layout_memory = Buffer(limits.budget), Buffer(limits.budget)
        self.letter_memory = Buffer(limits.budget)
        self.rt.owner, self.rt.resize, self.rt.ask_python = <void*>self, <void*>resize, <void*>ask_python
        self.rt.poll, self.rt.make_room = <void*>poll, <void*>make_room
        self.rt.classes = <Class*>self.class_memory.zeroed(MOST_CLASSES * sizeof(Class))
        self.rt.is_faithful, self.rt.exact_bit = is_faithful, 0 if is_faithful else EXACT_BIT
        self.rt.hash_bytes, self.rt.none_hash = PyHash_GetFuncDef().hash, <i64>hash(None)
        self.rt.chars = <Object*>self.char_memory.zeroed(256 * sizeof(Object) + 256 + OVERRUN)
        cdef u8* all_bytes = <u8*>(self.rt.chars + 256)
        cdef int byte
        for byte in range(256):
            all_bytes[byte] = self.rt.code_points[byte] = byte
            fill_header(&self.rt.chars[byte], KIND_STR, CLASS_STR, 1).flags = FROZEN | LASTING
            self.rt.chars[byte].bytes = all_bytes + byte
            if byte < 128:
                self.rt.char_hashes[byte] = <i64>hash(self.letters[byte])
        cdef bytes fields = layout.table()
        self.rt.layout = memcpy(self.layout_memory.resize(len(fields)), <char*>fields, len(fields))
        self.rt.letter_codes = <u8*>self.letter_memory.zeroed(GROUPS * sizeof(Letters))
        self.rt.width, self.rt.has_bounds = layout.width, layout.bounds is not None
        self.most_memo = min(<i64>MOST_MEMO, known_limit(limits.budget) // 4)
        frame, depth = sys._getframe(), 0
        while frame is not None:
            frame, depth = frame.f_back, depth + 1
        self.most_calls = sys.getrecursionlimit() - depth - SPARE_FRAMES
        learn_classes(self)

    def load(self, roots, callbacks, exceptions):
        """Readies it for some machine code. `callbacks` has the __eq__ and __hash__ of classes, and
        `exceptions` has those that the code can catch, by their numbers."""
        self.exceptions = exceptions
        self.callbacks, self.class_count = {}, 0  # They may need the roots.
        learn_classes(self)
        cdef Value* frozen = <Value*>self.root_memory.zeroed((len(roots) + 1) * sizeof(Value))
        for index, root in enumerate(roots):
            frozen[<Py_ssize_t>index] = freeze_outside(self, root)
        self.rt.roots, self.callbacks, self.class_count = frozen, callbacks, 0
        learn_classes(self)
        forget_memo(self)

    def culprit(self):
        """The value that was not of the expected type, in the last call that was abandoned."""
        return thaw(self, self.rt.culprit)

    def add_defaults(self):
        """Copies the keys that Python has added to any defaultdict outside."""
        cdef Value frozen
        for frozen in self.default_dicts:
            original, known = self.originals[frozen], (<Object*>frozen).length
            for key, item in list(original.items())[known:] if len(original) > known else ():
                add_lasting_item(self, frozen, key, item)

    cdef int run(self, Method method, const u64* state) except -1 nogil:
        start_call(self)
        if protect(&self.rt, method, <Value>state, 0, 0):
            return True
        return -1 if self.rt.reason == INTERRUPTED else 0

    cdef int pack(self, state, u64* packed, bint only_look) except -1:
        start_call(self)
        self.rt.is_only_looking = only_look
        try:
            protected(self, pack_3, freeze_whole(self, state), <Value>packed, 0)
        except Abandoned:
            return False
        finally:
            self.rt.is_only_looking = False
        return True

    cdef object unpack(self, const u64* packed):
        start_call(self)
        return thaw(self, protected(self, unpack_3, <Value>packed, 0, 0))

    cdef int forget_states(self, i64 count) except -1 nogil:
        if self.rt.groups[STATES].count > count and not self.rt.has_aliases:
            protect(&self.rt, forget_states, count, 0, 0)
        return 0


cdef inline void start_call(Heap heap) noexcept nogil:
    heap.rt.scratch.top = heap.rt.scratch.start
    heap.rt.fuel, heap.rt.calls_left, heap.rt.exception = FULL_TANK, heap.most_calls, 0
    heap.rt.site = 0
    heap.calls += 1
    if heap.rt.memo_memory.total > heap.most_memo:
        forget_memo(heap)


cdef void forget_memo(Heap heap) noexcept nogil:
    release_arena(&heap.rt, &heap.rt.memo_memory)
    heap.rt.memo = NULL


cdef inline Value protected(Heap heap, Method function, Value a, Value b, Value c) except 0:
    cdef Value result = protect(&heap.rt, function, a, b, c)
    if not result and heap.rt.reason != INTERRUPTED:
        raise Abandoned(heap.rt.reason)
    return result


cdef int learn_classes(Heap heap) except -1:
    cdef Class* row
    for each in heap.classes.in_order[heap.class_count:]:
        row = heap.rt.classes + <Py_ssize_t>each.number
        row.kind, row.equality, row.hashing = each.kind, each.equality, each.hashing
        row.is_ordered, row.is_immutable = each.is_ordered, each.is_immutable
        row.compared, row.hashed = each.compared, each.hashed
        row.item_size, row.dimensions = each.item_size, getattr(each.cls, "dimensions", 0) if row.kind == KIND_ARRAY else 0
        row.equal = <void*><size_t>heap.callbacks.get((each.cls, "__eq__"), 0)
        row.hash = <void*><size_t>heap.callbacks.get((each.cls, "__hash__"), 0)
        heap.class_count += 1
    return 0


# The callbacks.

cdef void* resize(Runtime* rt, void* block, i64 size) except NULL with gil:
    cdef Heap heap = <Heap>rt.owner
    cdef Buffer memory = heap.blocks[<size_t>block] if block else Buffer(heap.limits.budget)
    cdef void* moved = memory.resize(size)
    heap.blocks.pop(<size_t>block, None)
    if size:
        heap.blocks[<size_t>moved] = memory
    return moved


cdef int poll(Runtime* rt) except 0 nogil:
    (<Heap>rt.owner).limits.poll()
    return True


cdef int make_room(Runtime* rt) except 0 nogil:
    (<Heap>rt.owner).grow_output((<Heap>rt.owner).space)
    return True


cdef Value ask_python(Runtime* rt, i64 operation, Value a, Value b) except? 0 with gil:
    cdef Heap heap = <Heap>rt.owner
    cdef Value answer
    cdef i64 reason = INTERRUPTED
    cdef double started = clock_seconds()
    heap.python_calls += 1
    outer, heap.loan = heap.loan, Loan(sees_order=operation not in (EQUAL, NOT_EQUAL, HASH))
    try:
        if operation == KEEP:
            keep_alive(heap, thaw(heap, a))
            return NONE_VALUE
        if outer is None and heap.temporaries and heap.temporaries[0] != heap.calls:
            heap.temporaries.clear()
        if operation == ADD_DEFAULT:
            heap.originals[a][thaw(heap, b)]
            heap.add_defaults()
            return NONE_VALUE
        arguments = (thaw(heap, a), thaw(heap, b)) if b else (thaw(heap, a),)
        try:
            result = FUNCTIONS[operation](*arguments)
        except Exception as error:
            if operation != CALL or not arguments[0][2] or type(error) not in heap.exceptions:
                raise
            result, rt.exception, heap.loan.may_remember = None, heap.exceptions.index(type(error)), False
        heap.loan.settle(result)
        answer = freeze_whole(heap, result)
        rt.may_remember = heap.loan.may_remember
        for lent in heap.loan.thawed if heap.loan.outlives_call else ():
            (<Object*><Value>lent).flags |= FROZEN
        return answer
    except Abandoned as abandoned:
        reason = abandoned.reason
    except LimitReached:
        raise
    except Exception:
        reason = PYTHON_RAISES
    finally:
        rt.reason, heap.loan = reason, outer
        heap.python_seconds += clock_seconds() - started
    return 0


cdef int keep_alive(Heap heap, thing) except -1:
    if type(thing).__name__ == "ndarray" and thing.base is not None:
        raise Abandoned(RARE_CASE)  # It may be a view of scratch memory.
    heap.originals[id(thing), "kept"] = thing
    return 0


@cython.final
cdef class CompiledIterator:
    """A generator of compiled code, as Python sees it during one call."""

    cdef Heap heap
    cdef Value generator
    cdef i64 call

    def __iter__(self):
        return self

    def __next__(self):
        if self.call != self.heap.calls:
            raise Abandoned(RARE_CASE)
        cdef Value item = protect(&self.heap.rt, any_next_3, self.generator, 0, 0)
        if self.heap.rt.reason == INTERRUPTED:
            pass_on_exception()
        if self.heap.rt.reason != FINISHED or self.heap.rt.exception:
            raise Abandoned(self.heap.rt.reason or PYTHON_RAISES)
        if not item:
            raise StopIteration
        return thaw(self.heap, item)


cdef int pass_on_exception() except -1:
    return -1


# Freezing.

cdef inline Object* fill_header(Object* frozen, int kind, int cls, i64 length) noexcept:
    frozen.kind, frozen.flags, frozen.cls, frozen.length = kind, 0, cls, length
    return frozen


cdef Object* new_object(Heap heap, description, i64 length, i64 size, bint has_prefix=False) except NULL:
    """With `size` bytes behind it, which `data` points to."""
    cdef i64 lead = sizeof(Prefix) if has_prefix else 0
    cdef Object* frozen = <Object*>(protected(heap, allocate_3, lead + sizeof(Object) + size, 0, 0) + lead)
    fill_header(frozen, description.kind, description.number, length).data = frozen + 1
    return frozen


cdef Value freeze_outside(Heap heap, thing) except 0:
    """A copy that lasts as long as the heap, and cannot be changed."""
    cdef bint was_outside = heap.is_freezing_outside
    if not was_outside:
        heap.rt.scratch, heap.outside, heap.is_freezing_outside = heap.outside, heap.rt.scratch, True
    loan, heap.loan = heap.loan, None
    try:
        return freeze(heap, thing) if was_outside else freeze_whole(heap, thing)
    finally:
        heap.loan = loan
        if not was_outside:
            heap.rt.scratch, heap.outside, heap.is_freezing_outside = heap.outside, heap.rt.scratch, False


cdef int add_lasting_item(Heap heap, Value frozen, key, item) except -1:
    cdef Value frozen_key = freeze_outside(heap, key), frozen_item = freeze_outside(heap, item)
    heap.rt.scratch, heap.outside = heap.outside, heap.rt.scratch
    (<Object*>frozen).flags = 0
    try:
        protected(heap, dict_set_3, frozen, frozen_key, frozen_item)
    finally:
        (<Object*>frozen).flags = FROZEN | LASTING
        heap.rt.scratch, heap.outside = heap.outside, heap.rt.scratch
    return 0


cdef Value freeze_whole(Heap heap, thing) except 0:
    """Objects with an identity are filled in last, since a graph of them may be very deep."""
    cdef Value frozen = freeze(heap, thing)
    while heap.unfilled and heap.is_freezing_outside and heap.loan is None:
        fill_fields(heap, *heap.unfilled.pop())
    return frozen


cdef Value freeze(Heap heap, thing) except 0:
    cdef int overflow = 0
    cdef i64 number
    cdef Value frozen
    cls = type(thing)
    if cls is int:
        number = PyLong_AsLongLongAndOverflow(thing, &overflow)
        if not overflow and fits_bits(number, 63):
            return small_value(number)
    elif thing is None or cls is bool:
        return NONE_VALUE if thing is None else bool_value(thing is True)
    elif cls is str and len(<str>thing) == 1 and PyUnicode_IS_ASCII(thing):
        return <Value>&heap.rt.chars[(<u8*>PyUnicode_DATA(thing))[0]]
    cdef bint is_plain = cls is tuple or cls is str or cls is frozenset
    if not is_plain or (heap.is_freezing_outside and (cls is not tuple or len(<tuple>thing) > 2)):
        known = heap.lasting.get(id(thing))
        if known is None and heap.loan is not None:
            known = heap.loan.frozen.get(id(thing))
        if known is not None:
            return known[0]
    Py_EnterRecursiveCall(" while copying a value for compiled code")
    try:
        frozen = freeze_object(heap, thing, cls)
    finally:
        Py_LeaveRecursiveCall()
    if heap.is_freezing_outside and heap.loan is None:
        (<Object*>frozen).flags |= FROZEN | LASTING
    return frozen


cdef inline int note_frozen(Heap heap, thing, Value frozen, bint can_change) except -1:
    if heap.is_freezing_outside and heap.loan is None:
        heap.lasting[id(thing)] = frozen, thing
    elif heap.loan is not None and can_change:
        heap.loan.note_result(thing, frozen)
    return 0


cdef Value freeze_object(Heap heap, thing, cls) except 0:
    cdef Value frozen
    cdef Py_ssize_t index
    cdef Object* made
    if cls is tuple:
        frozen = protected(heap, new_sequence_3, CLASS_TUPLE, len(<tuple>thing), 0)
        for index in range(len(<tuple>thing)):
            (<Object*>frozen).items[index] = freeze(heap, (<tuple>thing)[index])
        if len(<tuple>thing) > 2:
            note_frozen(heap, thing, frozen, False)
        return frozen
    if cls is str:
        return freeze_str(heap, thing)
    description = heap.classes.of(thing)
    cdef int kind = description.kind, number = description.number
    if number >= heap.class_count:
        learn_classes(heap)
    if kind == KIND_ARRAY:
        return freeze_array(heap, thing, description)
    if kind == KIND_OPAQUE or (kind == KIND_INSTANCE and description.has_identity):
        return freeze_identity(heap, thing, description)
    if kind == KIND_SET:
        return freeze_set(heap, thing, number)
    if kind == KIND_BIG_INT:
        index = (thing if thing >= 0 else ~thing).bit_length() // 64 + 1
        made = new_object(heap, description, index, 8 * index)
        digits = thing.to_bytes(8 * index, "little", signed=True)
        memcpy(made.data, <char*>digits, 8 * index)
        return <Value>made
    if kind == KIND_BOXED_INT:
        if not fits_bits(int(thing), 63):
            return freeze_identity(heap, thing, heap.classes.describe(Opaque))
        made = new_object(heap, description, 0, 0)
        made.integer = int(thing)
        return <Value>made
    if kind <= KIND_FLOAT32:
        if thing != thing:
            return freeze_identity(heap, thing, heap.classes.describe(Opaque))
        made = new_object(heap, description, 0, sizeof(double))
        made.real, (<Complex*>made).imaginary = thing.real, thing.imag
        return <Value>made
    if kind == KIND_INSTANCE:
        frozen = <Value>new_instance(heap, description, False)
        note_frozen(heap, thing, frozen, not description.is_immutable)
        fill_fields(heap, thing, frozen)
        return frozen
    if kind == KIND_DICT:
        frozen = protected(heap, new_dict_3, number, freeze_outside(heap, thing.default_factory) if cls is defaultdict else 0, 0)
        note_frozen(heap, thing, frozen, True)
        for key, item in thing.items():
            protected(heap, dict_set_3, frozen, freeze(heap, key), freeze(heap, item))
        if cls is defaultdict and heap.is_freezing_outside:
            heap.originals[frozen] = thing
            heap.default_dicts.append(frozen)
        return frozen
    frozen = protected(heap, new_sequence_3, number, len(thing), 0)
    note_frozen(heap, thing, frozen, not description.is_immutable)
    if kind == KIND_BYTES:
        memcpy((<Object*>frozen).data, <char*>thing, len(thing))
    else:
        for index, item in enumerate(thing):
            (<Object*>frozen).items[index] = freeze(heap, item)
    return frozen


cdef Value freeze_str(Heap heap, str text) except 0:
    cdef Value frozen = protected(heap, new_sequence_3, CLASS_STR, len(text), 0)
    cdef Py_ssize_t index
    if PyUnicode_IS_ASCII(text):
        memcpy((<Object*>frozen).data, PyUnicode_DATA(text), len(text))
    else:
        for index, letter in enumerate(text):
            if letter >= "\x80" and letter not in heap.bytes_of_letters:
                if len(heap.letters) == 256:
                    return freeze_identity(heap, text, heap.classes.describe(Opaque))
                heap.rt.code_points[len(heap.letters)] = ord(letter)
                heap.bytes_of_letters[letter] = len(heap.letters)
                heap.letters.append(letter)
            (<Object*>frozen).bytes[index] = heap.bytes_of_letters.get(letter) or ord(letter)
    if len(text) == 1:
        return <Value>&heap.rt.chars[(<Object*>frozen).bytes[0]]
    note_frozen(heap, text, frozen, False)
    return frozen


cdef Value freeze_set(Heap heap, thing, int number) except 0:
    cdef PySetObject* source = <PySetObject*>thing
    cdef Py_ssize_t index
    cdef SetEntry* table
    cdef i64 least = source.mask if heap.rt.is_faithful else (8 if source.used < 1024 else 3) * source.used if heap.is_freezing_outside else -1
    cdef Value frozen = protected(heap, new_set_3, number, least, 0)
    note_frozen(heap, thing, frozen, number != CLASS_FROZENSET)
    if not heap.rt.is_faithful:
        for item in thing:
            protected(heap, set_add_3, frozen, freeze(heap, item), 0)
        return frozen
    table = <SetEntry*>(<Object*>frozen).data
    for index in range(source.mask + 1):
        if source.table[index].key != NULL:
            table[index].hash = source.table[index].hash
            table[index].key = DELETED if source.table[index].key == DUMMY else freeze(heap, <object>source.table[index].key)
    (<Object*>frozen).length, (<Set*>frozen).fill = source.used, source.fill
    (<Set*>frozen).finger = source.finger
    return frozen


cdef Value freeze_array(Heap heap, array, description) except 0:
    """One from outside is read in place. So is a view of one that was lent to Python."""
    cdef bint is_outside = heap.is_freezing_outside and heap.loan is None
    cdef bint is_view = heap.loan is not None and heap.loan.shares_memory(array)
    if len(array) >> 31 or not (is_outside or array.flags.c_contiguous):
        return freeze_identity(heap, array, heap.classes.describe(type(array)))
    cdef Py_ssize_t axis, shape_size = 8 * array.ndim, size = 0 if is_outside or is_view else array.nbytes
    cdef Object* frozen = new_object(heap, description, len(array), shape_size + size)
    for axis in range(array.ndim):
        (<Array*>frozen).shape[axis] = array.shape[axis]
    compact = array if array.flags.c_contiguous and array.flags.aligned else array.copy()
    frozen.data = <void*><size_t>compact.ctypes.data
    if size or not (is_outside or is_view):
        frozen.data = memcpy(<char*>(frozen + 1) + shape_size, frozen.data, size)
    if is_outside:
        heap.originals[<Value>frozen] = array, compact
    frozen.flags = 0 if array.flags.writeable else FROZEN
    note_frozen(heap, array, <Value>frozen, True)
    return <Value>frozen


cdef Object* new_instance(Heap heap, description, bint is_pinned) except NULL:
    cdef Py_ssize_t count = len(description.fields)
    cdef Object* frozen = new_object(heap, description, count, 8 * count, is_pinned)
    memset(frozen.data, 0, 8 * count)
    return frozen


cdef Value freeze_identity(Heap heap, thing, description) except 0:
    cdef Object* frozen
    cdef bint is_opaque = description.kind == KIND_OPAQUE
    if description.number >= heap.class_count:
        learn_classes(heap)
    if heap.loan is not None and not isinstance(thing, Enum):
        heap.loan.note_object(thing, is_result=True)
    if not heap.is_freezing_outside or heap.loan is not None:
        if not is_opaque:
            return freeze_outside(heap, thing)
        heap.temporaries += [heap.calls, thing]
        frozen = new_object(heap, description, 0, 0)
        frozen.data = <void*>thing
        return <Value>frozen
    frozen = new_instance(heap, description, True)
    frozen.flags = PINNED
    (<Prefix*>frozen - 1).number = len(heap.pinned)
    heap.pinned.append(thing)
    note_frozen(heap, thing, <Value>frozen, False)
    if is_opaque:
        frozen.data = <void*>thing
        return <Value>frozen
    if type(thing).__hash__ in (object.__hash__, Enum.__hash__):
        (<Prefix*>frozen - 1).hash = <i64>hash(thing)
    if isinstance(thing, Enum):
        fill_fields(heap, thing, <Value>frozen)
    else:
        heap.unfilled.append((thing, <Value>frozen))
    return <Value>frozen


def fill_fields(Heap heap, thing, Value frozen):
    cdef Py_ssize_t index
    own = getattr(thing, "__dict__", None)
    for index, name in enumerate(heap.classes.of(thing).fields):
        if own is not None and name in own:
            (<Object*>frozen).items[index] = freeze(heap, own[name])
        elif type(getattr(type(thing), name, None)).__name__ == "member_descriptor" and hasattr(thing, name):
            (<Object*>frozen).items[index] = freeze(heap, getattr(thing, name))


# Thawing.

cdef object thaw(Heap heap, Value value):
    if value & 1:
        return value >> 1
    cdef Object* frozen = <Object*>value
    cdef int kind = frozen.kind
    if kind == KIND_STR:
        text = PyUnicode_DecodeLatin1(<char*>frozen.bytes, frozen.length, NULL)
        return text if is_ascii(value) else text.translate(heap.letters)
    if kind == KIND_NONE or frozen.cls == CLASS_BOOL:
        return None if kind == KIND_NONE else frozen.integer != 0
    if kind == KIND_OPAQUE or frozen.flags & PINNED:
        thing = <object>frozen.data if kind == KIND_OPAQUE else heap.pinned[(<Prefix*>frozen - 1).number]
        if heap.loan is not None and not isinstance(thing, Enum):
            heap.loan.note_object(thing, is_result=False)
        return thing
    if heap.loan is not None and value in heap.loan.thawed:
        return heap.loan.thawed[value]
    Py_EnterRecursiveCall(" while copying a value from compiled code")
    try:
        thing = thaw_object(heap, frozen)
    finally:
        Py_LeaveRecursiveCall()
    if heap.loan is not None and (kind == KIND_GENERATOR or not heap.rt.classes[frozen.cls].is_immutable):
        heap.loan.lend(thing, value, frozen.flags & FROZEN)
    return thing


cdef tuple thaw_items(Heap heap, Object* frozen):
    cdef tuple items = PyTuple_New(frozen.length)
    cdef Py_ssize_t index
    for index in range(frozen.length):
        item = thaw(heap, frozen.items[index])
        Py_INCREF(item)
        PyTuple_SET_ITEM(items, index, item)
    return items


cdef object thaw_object(Heap heap, Object* frozen):
    cdef int kind = frozen.kind
    cdef Py_ssize_t index
    cdef DictEntry* entries
    cdef CompiledIterator iterator
    if frozen.cls == CLASS_TUPLE:
        return thaw_items(heap, frozen)
    description = heap.classes.in_order[frozen.cls]
    cls = description.cls
    if kind == KIND_BIG_INT:
        return int.from_bytes(frozen.bytes[:8 * frozen.length], "little", signed=True)
    if kind == KIND_BOXED_INT:
        return cls(frozen.integer)
    if kind <= KIND_FLOAT32:
        return complex(frozen.real, (<Complex*>frozen).imaginary) if kind == KIND_COMPLEX else cls(frozen.real)
    if kind == KIND_BYTES:
        return cls(frozen.bytes[:frozen.length])
    if kind == KIND_TUPLE:
        return tuple.__new__(cls, thaw_items(heap, frozen))
    if kind == KIND_LIST:
        return cls(thaw_items(heap, frozen))
    if kind == KIND_SET:
        return thaw_set(heap, frozen, cls)
    if kind == KIND_ARRAY:
        return thaw_array(heap, frozen, cls)
    if kind == KIND_GENERATOR:
        iterator = CompiledIterator.__new__(CompiledIterator)
        iterator.heap, iterator.generator, iterator.call = heap, <Value>frozen, heap.calls
        return iterator
    if kind == KIND_DICT:
        thing = cls(thaw(heap, (<Dict*>frozen).factory)) if cls is defaultdict else cls()
        entries = <DictEntry*>frozen.data
        for index in range((<Dict*>frozen).used):
            if entries[index].key:
                thing[thaw(heap, entries[index].key)] = thaw(heap, entries[index].value)
        return thing
    if cls in (range, slice) or issubclass(cls, Structure):
        values = [thaw(heap, frozen.items[index]) for index in range(frozen.length) if frozen.items[index]]
        return getattr(cls, "rebuild", cls)(*values)
    thing = object.__new__(cls)
    if heap.loan is not None:
        heap.loan.thawed[<Value>frozen] = thing  # It may refer to itself.
    for index, name in enumerate(description.fields):
        if frozen.items[index]:
            object.__setattr__(thing, name, thaw(heap, frozen.items[index]))
    return thing


cdef object thaw_set(Heap heap, Object* frozen, cls):
    """In a faithful program the set gets the very same table, and so the same order."""
    cdef i64 at = next_position(&heap.rt, <Value>frozen, 0)
    items = []
    while at >= 0:
        items.append(thaw(heap, element_at(&heap.rt, <Value>frozen, at)))
        at = next_position(&heap.rt, <Value>frozen, at + 1)
    if not heap.rt.is_faithful:
        if len(items) > 1 and heap.loan is not None and heap.loan.sees_order:
            raise Abandoned(NEEDS_SET_ORDER)
        return cls(items)
    cdef SetEntry* source = <SetEntry*>frozen.data
    cdef Py_ssize_t index, mask = (<Set*>frozen).mask
    cdef list hashes = [hash(item) for item in items]
    if hashes != [<i64>source[index].hash for index in range(mask + 1) if source[index].key > DELETED or source[index].key & 1]:
        return cls(items)  # They are hashed by their addresses, which are new.
    thing = set() if cls is set else PyFrozenSet_New(NULL)
    cdef PySetObject* target = <PySetObject*>thing
    cdef setentry* table = <setentry*>PyMem_Malloc((mask + 1) * sizeof(setentry)) if mask != target.mask else target.table
    if table == NULL:
        raise MemoryError
    items.reverse()
    for index in range(mask + 1):
        table[index].hash, table[index].key = source[index].hash, DUMMY if source[index].key else NULL
        if source[index].key and source[index].key != DELETED:
            item = items.pop()
            Py_INCREF(item)
            table[index].key = <PyObject*>item
    target.table, target.mask, target.used = table, mask, frozen.length
    target.fill, target.finger = (<Set*>frozen).fill, (<Set*>frozen).finger
    return thing


cdef object thaw_array(Heap heap, Object* frozen, cls):
    """Python gets a view while it is called, so that it can change the array. Otherwise, a copy."""
    import numpy

    if <Value>frozen in heap.originals:
        array = heap.originals[<Value>frozen][0].view()
    else:
        shape = [(<Array*>frozen).shape[axis] for axis in range(cls.dimensions)]
        array = numpy.ndarray(shape, cls.dtype, PyMemoryView_FromMemory(<char*>frozen.data, array_size(&heap.rt, <Value>frozen), PyBUF_WRITE))
    if heap.loan is None:
        return array.copy()
    if frozen.flags & FROZEN:
        array.flags.writeable = False
    return array
