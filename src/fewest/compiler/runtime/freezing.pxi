# Part of heap.pyx: copies Python's objects into the runtime.


cdef inline Object* fill_header(Object* frozen, int kind, int cls, i64 length) noexcept:
    frozen.kind, frozen.flags, frozen.cls, frozen.length = kind, 0, cls, length
    return frozen


cdef Object* new_object(Heap heap, description, i64 length, i64 size,
                        bint has_prefix=False) except NULL:
    """With `size` bytes behind it, which `data` points to."""
    cdef i64 lead = sizeof(Prefix) if has_prefix else 0
    cdef Value block = protected(heap, allocate_3, lead + sizeof(Object) + size, 0, 0)
    cdef Object* frozen = <Object*>(block + lead)
    fill_header(frozen, description.kind, description.number, length).data = frozen + 1
    return frozen


cdef inline void switch_arenas(Heap heap) noexcept:
    """The runtime builds everything in `scratch`, so that is swapped for the lasting arena."""
    heap.rt.scratch, heap.outside = heap.outside, heap.rt.scratch
    heap.is_freezing_outside = not heap.is_freezing_outside


cdef Value freeze_outside(Heap heap, thing) except 0:
    """A copy that lasts as long as the heap, and cannot be changed."""
    cdef bint was_outside = heap.is_freezing_outside
    refuse_if_sealed(heap)
    if not was_outside:
        switch_arenas(heap)
    loan, heap.loan = heap.loan, None
    try:
        return freeze(heap, thing) if was_outside else freeze_whole(heap, thing)
    finally:
        heap.loan = loan
        if not was_outside:
            switch_arenas(heap)


cdef int add_lasting_item(Heap heap, Value frozen, key, item) except -1:
    cdef Value frozen_key = freeze_outside(heap, key), frozen_item = freeze_outside(heap, item)
    switch_arenas(heap)
    (<Object*>frozen).flags = 0
    try:
        protected(heap, dict_set_3, frozen, frozen_key, frozen_item)
    finally:
        (<Object*>frozen).flags = FROZEN | LASTING
        switch_arenas(heap)
    return 0


cdef Value freeze_whole(Heap heap, thing) except 0:
    """Objects with an identity are filled in last, since a graph of them may be very deep."""
    cdef Value frozen = freeze(heap, thing)
    while heap.unfilled and heap.is_freezing_outside and heap.loan is None:
        instance, address = heap.unfilled.pop()
        fill_fields(heap, instance, address)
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
    cdef bint is_plain = cls is tuple or cls is str or cls is frozenset or cls in heap.records
    if not is_plain or (heap.is_freezing_outside and (cls is not tuple or len(<tuple>thing) > 2)):
        known = heap.lasting.get(id(thing))
        if known is None and heap.loan is not None:
            known = heap.loan.frozen.get(id(thing))
            if known is not None:  # The memo would keep a copy, and not that very object.
                heap.loan.may_remember = False
        if known is not None:
            return known[0]
    Py_EnterRecursiveCall(" while copying a value for compiled code")
    try:
        frozen = freeze_object(heap, thing, cls)
    finally:
        Py_LeaveRecursiveCall()
    if heap.is_freezing_outside and heap.loan is None:
        (<Object*>frozen).flags |= FROZEN | LASTING
    elif heap.loan is not None and heap.loan.involves_objects:
        (<Object*>frozen).flags |= FROZEN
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
    if cls is frozenset:
        return freeze_set(heap, thing, CLASS_FROZENSET)
    if cls in heap.records:
        return freeze_record(heap, thing, heap.records[cls])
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
        made = new_object(heap, description, 0, 0)
        made.integer = int(thing)
        return <Value>made
    if kind <= KIND_FLOAT32:
        made = new_object(heap, description, 0, sizeof(double))
        made.real, (<Complex*>made).imaginary = thing.real, thing.imag
        return <Value>made
    if kind == KIND_INSTANCE:
        frozen = <Value>new_instance(heap, description, False)
        note_frozen(heap, thing, frozen, not description.is_immutable)
        fill_fields(heap, thing, frozen)
        return frozen
    if kind == KIND_DICT:
        frozen = freeze_outside(heap, thing.default_factory) if cls is defaultdict else 0
        frozen = protected(heap, new_dict_3, number, frozen, 0)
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


cdef Value freeze_record(Heap heap, thing, tuple record) except 0:
    """States are often records, so these have a quick way."""
    cdef tuple fields = record[2]
    cdef Py_ssize_t index, number = record[0]
    cdef Object* frozen = <Object*>protected(heap, new_sequence_3, CLASS_TUPLE, len(fields), 0)
    memset(frozen.data, 0, 8 * len(fields))
    fill_header(frozen, heap.rt.classes[number].kind, number, len(fields))
    note_frozen(heap, thing, <Value>frozen, False)
    for index in range(len(fields)):
        if frozen.kind == KIND_TUPLE:
            frozen.items[index] = freeze(heap, (<tuple>thing)[index])
        elif (item := getattr(thing, fields[index], fields)) is not fields:
            frozen.items[index] = freeze(heap, item)
    return <Value>frozen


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
                refuse_if_sealed(heap)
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
    cdef PyObject* key
    cdef Object* items
    cdef i64 least = source.mask if heap.rt.is_faithful else -1
    if heap.is_freezing_outside and not heap.rt.is_faithful:  # A sparse table is faster.
        least = (8 if source.used < 1024 else 3) * source.used
    cdef Value frozen = protected(heap, new_set_3, number, least, 0)
    note_frozen(heap, thing, frozen, number != CLASS_FROZENSET)
    if not heap.rt.is_faithful:
        items = <Object*>protected(heap, new_sequence_3, CLASS_TUPLE, source.used, 0)
        for index, item in enumerate(thing):
            items.items[index] = freeze(heap, item)
        return protected(heap, set_update_3, frozen, <Value>items, 0)
    table = <SetEntry*>(<Object*>frozen).data
    for index in range(source.mask + 1):
        key = source.table[index].key
        if key != NULL:
            table[index].hash = source.table[index].hash
            table[index].key = DELETED if key == DUMMY else freeze(heap, <object>key)
    (<Object*>frozen).length, (<Set*>frozen).fill = source.used, source.fill
    (<Set*>frozen).finger = source.finger
    return frozen


cdef Value freeze_array(Heap heap, array, description) except 0:
    """One from outside is read in place. So is a view of one that was lent to Python."""
    cdef bint is_outside = heap.is_freezing_outside and heap.loan is None
    cdef bint is_view = heap.loan is not None and heap.loan.shares_memory(array)
    if len(array) >> 31 or not (is_outside or array.flags.c_contiguous):
        return freeze_identity(heap, array, heap.classes.describe(type(array)))
    cdef Py_ssize_t axis, shape_size = 8 * array.ndim
    cdef Py_ssize_t size = 0 if is_outside or is_view else array.nbytes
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


cdef int fill_fields(Heap heap, thing, Value frozen) except -1:
    cdef Py_ssize_t index
    own = getattr(thing, "__dict__", None)
    description = heap.classes.of(thing)
    if own and not description.can_hold(own):
        raise Abandoned(RARE_CASE)
    for index, name in enumerate(description.fields):
        if own is not None and name in own:
            (<Object*>frozen).items[index] = freeze(heap, own[name])
        elif type(getattr(type(thing), name, None)) is Slot and hasattr(thing, name):
            (<Object*>frozen).items[index] = freeze(heap, getattr(thing, name))
    return 0
