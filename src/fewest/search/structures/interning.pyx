"""Interns Python's states: numbers them in the order met, and can forget the newest.

A dict could do it, but here a look-up reads one slot and then the state, and makes no Python int.
The slots are probed linearly. States enter them in order, so no state's probe passes a newer one,
and the newest is forgotten by just freeing its slot.
"""

cimport cython
from cpython.object cimport Py_EQ, PyObject_RichCompareBool

from fewest._system.memory cimport Buffer, MemoryBudget, append
from fewest._system.native cimport UINT32_MAX, mix, u32

from fewest.search.problem import unhashable

cdef enum:
    FIRST_SLOTS = 64


@cython.final
cdef class Interner:
    def __init__(self, MemoryBudget budget not None):
        self.states, self.codes, self.slots = [], Buffer(budget), Buffer(budget)
        rebuild(self, FIRST_SLOTS)

    cdef u32 number_of(self, object state) except? UINT32_MAX:
        cdef u32 code = code_of(state)
        cdef Slot* slot = slot_for(self, state, code)
        if slot.number != FREE:
            return slot.number - 1
        (<u32*>append(self.codes, sizeof(u32)))[0] = code
        self.states.append(state)
        slot.code, slot.number = code, len(self.states)
        if 2 * <size_t>len(self.states) > self.mask:
            rebuild(self, 2 * (self.mask + 1))
        return len(self.states) - 1

    cdef object find(self, object state):
        """Its number, or None."""
        cdef Slot* slot = slot_for(self, state, code_of(state))
        return None if slot.number == FREE else slot.number - 1

    cdef int forget_from(self, Py_ssize_t first) except -1:
        while len(self.states) > first:
            slot_holding(self, len(self.states) - 1, len(self.states)).number = FREE
            self.codes.size -= sizeof(u32)
            self.states.pop()
        return 0


cdef u32 code_of(state) except? UINT32_MAX:
    try:
        return mix(0, <size_t>hash(state)) >> 32
    except TypeError as error:
        if error.__traceback__.tb_next is not None:  # from the user's own __hash__
            raise
        raise unhashable(state) from None


cdef inline Slot* slot_at(Interner self, size_t position) noexcept:
    return <Slot*>self.slots.data + (position & self.mask)


cdef inline Slot* slot_for(Interner self, state, u32 code) except NULL:
    """The state's, or the free one where it would go."""
    cdef size_t position = code
    cdef Slot* slot = slot_at(self, position)
    while slot.number != FREE and not (
        slot.code == code and PyObject_RichCompareBool(self.states[slot.number - 1], state, Py_EQ)
    ):
        position += 1
        slot = slot_at(self, position)
    return slot


cdef inline Slot* slot_holding(Interner self, size_t number, u32 contents) noexcept:
    """The first slot along a state's probe whose `number` is this."""
    cdef size_t position = (<u32*>self.codes.data)[number]
    while slot_at(self, position).number != contents:
        position += 1
    return slot_at(self, position)


cdef int rebuild(Interner self, size_t slot_count) except -1:
    cdef size_t number
    self.slots.zeroed(slot_count * sizeof(Slot))
    self.mask = slot_count - 1
    for number in range(<size_t>len(self.states)):
        slot_holding(self, number, FREE)[0] = Slot(code=(<u32*>self.codes.data)[number],
                                                   number=number + 1)
    return 0
