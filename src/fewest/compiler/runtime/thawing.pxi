# Part of heap.pyx: makes Python's objects from the runtime's values.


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
        thing = (<object>frozen.data if kind == KIND_OPAQUE
                 else heap.pinned[(<Prefix*>frozen - 1).number])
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
    cdef bint can_change = kind == KIND_GENERATOR or not heap.rt.classes[frozen.cls].is_immutable
    if heap.loan is not None and can_change:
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
    if frozen.cls == CLASS_FROZENSET:
        return thaw_set(heap, frozen, frozenset)
    if frozen.cls in heap.records:
        _, cls, fields = heap.records[frozen.cls]
        if kind == KIND_TUPLE:
            return new_tuple(cls, thaw_items(heap, frozen))
        return with_fields(heap, frozen, new_instance_of(cls), fields)
    description = heap.classes.in_order[frozen.cls]
    cls = description.cls
    if kind == KIND_BIG_INT:
        return int.from_bytes(frozen.bytes[:8 * frozen.length], "little", signed=True)
    if kind == KIND_BOXED_INT:
        return cls(frozen.integer)
    if kind == KIND_COMPLEX:
        return complex(frozen.real, (<Complex*>frozen).imaginary)
    if kind <= KIND_FLOAT32:
        return cls(frozen.real)
    if kind == KIND_BYTES:
        return cls(frozen.bytes[:frozen.length])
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
        values = [thaw(heap, frozen.items[index]) for index in range(frozen.length)
                  if frozen.items[index]]
        return getattr(cls, "rebuild", cls)(*values)
    return with_fields(heap, frozen, new_instance_of(cls), description.fields)


cdef object with_fields(Heap heap, Object* frozen, thing, tuple fields):
    cdef Py_ssize_t index
    if heap.loan is not None:
        heap.loan.thawed[<Value>frozen] = thing  # It may refer to itself.
    for index in range(len(fields)):
        if frozen.items[index]:
            PyObject_GenericSetAttr(thing, fields[index], thaw(heap, frozen.items[index]))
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
    if hashes != [<i64>source[index].hash for index in range(mask + 1)
                  if source[index].key and source[index].key != DELETED]:
        return cls(items)  # They are hashed by their addresses, which are new.
    thing = set() if cls is set else PyFrozenSet_New(NULL)
    cdef PySetObject* target = <PySetObject*>thing
    cdef setentry* table = target.table
    if mask != target.mask:
        table = <setentry*>PyMem_Malloc((mask + 1) * sizeof(setentry))
    if table == NULL:
        raise MemoryError
    items.reverse()
    for index in range(mask + 1):
        table[index].hash = source[index].hash
        table[index].key = DUMMY if source[index].key else NULL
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
        memory = PyMemoryView_FromMemory(<char*>frozen.data, array_size(&heap.rt, <Value>frozen),
                                         PyBUF_WRITE)
        array = numpy.ndarray(shape, cls.dtype, memory)
    if heap.loan is None:
        return array.copy()
    if frozen.flags & FROZEN:
        array.flags.writeable = False
    return array
