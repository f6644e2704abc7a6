"""The memory of one compiled search, and its bridge to Python.

To "freeze" a Python object is to copy it into the runtime's form (csrc/runtime/values.h), and to
"thaw" a value is to make a Python object of it. What the program reads from outside is frozen once,
as the search begins. States, and what goes to and from a call of Python, are copied as needed.

The runtime's functions jump out when they fail, so they are only called through `protect`. An
exception that a callback raises stays set during that jump, and is passed on from there.
"""

cimport cython
from cpython.buffer cimport PyBUF_WRITE
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.mem cimport PyMem_Malloc
from cpython.memoryview cimport PyMemoryView_FromMemory
from cpython.object cimport PyObject, PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.string cimport memcpy, memset

from fewest._system.memory cimport Buffer, known_limit
from fewest._system.native cimport clock_seconds, i64, u8, u32, u64
from fewest.search.limits cimport Limits

import sys
from collections import defaultdict
from enum import Enum
from types import MemberDescriptorType as Slot

from fewest._system.errors import LimitReached
from fewest.compiler.refusal import Unsupported
from fewest.compiler.runtime.classes import MOST_CLASSES, Opaque, Structure
from fewest.compiler.runtime.loans import Abandoned, Loan
from fewest.compiler.runtime.operations import OPERATIONS, OPERATION_NUMBERS

include "declarations.pxi"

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
cdef object new_tuple = tuple.__new__, new_instance_of = object.__new__
cdef list FUNCTIONS = list(OPERATIONS.values())
assert (OPERATION_NUMBERS["+="], OPERATION_NUMBERS["call"]) == (IN_PLACE, CALL)


@cython.final
cdef class Heap:
    def __init__(self, Limits limits not None, classes, bint is_faithful, layout):
        self.limits, self.classes = limits, classes
        self.blocks, self.bytes_of_letters, self.lasting, self.originals = {}, {}, {}, {}
        self.pinned, self.temporaries, self.unfilled, self.default_dicts = [], [], [], []
        self.letters, self.callbacks, self.records = [chr(byte) for byte in range(128)], {}, {}
        self.class_memory, self.char_memory = Buffer(limits.budget), Buffer(limits.budget)
        self.root_memory, self.layout_memory = Buffer(limits.budget), Buffer(limits.budget)
        self.letter_memory = Buffer(limits.budget)
        self.rt.owner, self.rt.resize = <void*>self, <void*>resize
        self.rt.ask_python = <void*>ask_python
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
        try:
            for index, root in enumerate(roots):
                frozen[<Py_ssize_t>index] = freeze_outside(self, root)
        except (Abandoned, RecursionError):
            raise Unsupported(
                "its data is nested too deeply, or has objects of one class with different "
                "attributes"
            ) from None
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

    cdef Heap sealed_copy(self):
        """A heap for another thread. It shares all that lasts, and abandons a call that would add
        to that. It must `follow` this one before its first call, and after each change."""
        cdef Heap copy = Heap.__new__(Heap)
        copy.limits, copy.classes, copy.records = self.limits, self.classes, self.records
        copy.lasting, copy.originals, copy.pinned = self.lasting, self.originals, self.pinned
        copy.letters, copy.bytes_of_letters = self.letters, self.bytes_of_letters
        copy.blocks, copy.temporaries, copy.unfilled = {}, [], []
        copy.most_calls, copy.most_memo = self.most_calls, self.most_memo // self.limits.threads()
        return copy

    cdef int follow(self, Heap original) except -1:
        if self.exceptions is not original.exceptions:  # It has loaded other code.
            forget_memo(self)
        cdef Runtime own = self.rt
        self.rt, self.exceptions = original.rt, original.exceptions
        self.class_count = original.class_count
        self.rt.scratch, self.rt.lasting = own.scratch, own.lasting
        self.rt.state_memory, self.rt.memo_memory = own.state_memory, own.memo_memory
        self.rt.memo, self.rt.room = own.memo, own.room
        self.rt.states, self.rt.costs = own.states, own.costs
        self.rt.owner, self.rt.is_sealed = <void*>self, True
        return 0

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


cdef inline int refuse_if_sealed(Heap heap) except -1:
    if heap.rt.is_sealed:
        raise Abandoned(RARE_CASE)
    return 0


cdef int learn_classes(Heap heap) except -1:
    cdef Class* row
    refuse_if_sealed(heap)
    for each in heap.classes.in_order[heap.class_count:]:
        row = heap.rt.classes + <Py_ssize_t>each.number
        row.kind, row.equality, row.hashing = each.kind, each.equality, each.hashing
        row.is_ordered, row.is_immutable = each.is_ordered, each.is_immutable
        row.compared, row.hashed = each.compared, each.hashed
        row.item_size = each.item_size
        row.dimensions = each.cls.dimensions if row.kind == KIND_ARRAY else 0
        row.equal = <void*><size_t>heap.callbacks.get((each.cls, "__eq__"), 0)
        row.hash = <void*><size_t>heap.callbacks.get((each.cls, "__hash__"), 0)
        if each.is_record:
            heap.records[each.cls] = heap.records[each.number] = each.number, each.cls, each.fields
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
    (<Heap>rt.owner).grow_output((<Heap>rt.owner).space, <Heap>rt.owner)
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
            refuse_if_sealed(heap)
            heap.originals[a][thaw(heap, b)]
            heap.add_defaults()
            return NONE_VALUE
        arguments = (thaw(heap, a), thaw(heap, b)) if b else (thaw(heap, a),)
        try:
            result = FUNCTIONS[operation](*arguments)
        except Exception as error:
            if operation != CALL or not arguments[0][2] or type(error) not in heap.exceptions:
                raise
            result, heap.loan.may_remember = None, False
            rt.exception = heap.exceptions.index(type(error))
        heap.loan.settle(result)
        answer = freeze_whole(heap, result)
        heap.loan.close()
        rt.may_remember = heap.loan.may_remember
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


include "freezing.pxi"
include "thawing.pxi"
