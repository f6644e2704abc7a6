"""Memory for kernels: a Buffer owns a growable block, and charges it to a job's MemoryBudget.

Running out, of the budget or of the machine, raises LimitReached("memory").
"""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdlib cimport calloc, free, realloc

from fewest._system.native cimport (
    NO_LIMIT, i64, installed_memory, prefer_huge_pages, resident_memory, shared_add
)

from fewest._system.errors import OutOfMemory, LimitReached

cdef enum:
    ALWAYS_SAFE = 1 << 24  # a job this small does not ask the machine what it has
    HUGE_PAGES_FROM = 1 << 21

# Where an empty Buffer points: C allows no arithmetic on NULL, not even adding zero.
cdef i64 nowhere


cdef int stop(const char* limit) except -1 nogil:
    with gil:
        raise (OutOfMemory if <bytes>limit == b"memory" else LimitReached)(limit.decode("ascii"))


def process_memory():
    """The bytes that this process has in memory now."""
    return resident_memory()


@cython.final
cdef class MemoryBudget:
    """Counts a job's bytes against a budget; None is the machine's safe default."""

    def __init__(self, allowed=None):
        self.allowed = NOT_LOOKED_UP if allowed is None else min(allowed, NO_LIMIT)

    cdef int charge(self, i64 size) except -1 nogil:
        cdef i64 used = shared_add(&self.used, size)
        if self.allowed == NOT_LOOKED_UP:
            if used <= ALWAYS_SAFE:
                return 0
            with gil:
                self.limit()
        if used > self.allowed and size > 0:
            shared_add(&self.used, -size)
            stop("memory")
        return 0

    cpdef i64 limit(self) except -1:
        if self.allowed == NOT_LOOKED_UP:
            from fewest._system.machine import safe_memory
            self.allowed = safe_memory(installed_memory())
        return self.allowed

    def reserve(self, size):
        """Charges memory that is held elsewhere, until the job ends."""
        self.charge(size)

    def spare(self):
        return self.limit() - self.used


@cython.final
@cython.no_gc
cdef class Buffer:
    """A block of bytes. Python reads it through memoryview, once it has stopped changing."""

    def __cinit__(self, MemoryBudget budget not None):
        self.budget, self.data = budget, <char*>&nowhere

    def __dealloc__(self):
        self.release()

    def __len__(self):
        return self.size

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.data, self.size, True, flags)

    cdef void* reserve(self, size_t capacity) except NULL nogil:
        """Grows the block to at least this capacity, keeping its contents."""
        if capacity <= self.capacity:
            return self.data
        self.budget.charge(capacity - self.capacity)
        return adopt(self, realloc(self.data if self.capacity else NULL, capacity), capacity)

    cdef void* resize(self, size_t size) except NULL nogil:
        self.reserve(size)
        self.size = size
        return self.data

    cdef void* zeroed(self, size_t size) except NULL nogil:
        """Replaces the contents with this many zero bytes."""
        self.release()
        if size:
            self.budget.charge(size)
            adopt(self, calloc(size, 1), size)
        self.size = size
        return self.data

    cdef void release(self) noexcept nogil:
        if self.capacity:
            free(self.data)
            shared_add(&self.budget.used, -<i64>self.capacity)
        self.data = <char*>&nowhere
        self.size = self.capacity = 0


cdef void* adopt(Buffer buffer, void* block, size_t capacity) except NULL nogil:
    """Takes over a block whose size is already charged, or refunds a failed allocation."""
    if block == NULL:
        buffer.budget.charge(<i64>buffer.capacity - <i64>capacity)
        stop("memory")
    if capacity >= HUGE_PAGES_FROM:
        prefer_huge_pages(block, capacity)
    buffer.data = <char*>block
    buffer.capacity = capacity
    return block
