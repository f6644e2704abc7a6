# Part of space.pyx: the copies of a JitSpace that other threads use.
#
# A copy runs the same machine code on the original's data, with scratch memory of its own. It
# cannot add to that data, as a new letter or set element would. For such a call, and for any that
# Python must redo or check, it stops all the copies and borrows the original.

cdef enum:
    MOST_COPIES = 64
    SEAT_SPACING = 32      # so that no two seats share a cache line
    CALLS_PER_DELAY = 100  # at least; borrowing takes about as long as this many calls
    LEAST_CALLS = 2000     # for an estimate of that rate


@cython.final
cdef class Sharing:
    """A copy holds its seat during each call. A borrower holds the lock, and all the seats."""

    cdef u32[MOST_COPIES * SEAT_SPACING] seats
    cdef int copies
    cdef object lock
    cdef i64 version       # of the original's data
    cdef i64 calls, redos  # `calls` are those of the copies
    cdef i64 earlier_calls, earlier_delays
    cdef bint were_delays_rare

    def __cinit__(self):
        self.lock = Lock()

    cdef bint are_delays_rare(self, i64 calls, i64 delays) noexcept:
        """Judges by the calls since it last did. It takes the original's totals."""
        calls, delays = calls + self.calls, delays + self.redos
        if calls - self.earlier_calls >= LEAST_CALLS:
            self.were_delays_rare = (
                (delays - self.earlier_delays) * CALLS_PER_DELAY <= calls - self.earlier_calls
            )
            self.earlier_calls, self.earlier_delays = calls, delays
        return self.were_delays_rare


@cython.final
cdef class JitCopy(Space):
    cdef JitSpace original
    cdef Sharing sharing
    cdef Heap heap
    cdef u32* seat
    cdef Method[4] methods
    cdef i64 version, calls, expansions, python_calls
    cdef char gap[64]  # from the next object

    def __init__(self, JitSpace original):
        Space.__init__(self, original.limits, original.start, original.width, 16)
        self.original, self.sharing, self.version = original, original.sharing, -1
        self.seat = self.sharing.seats + self.sharing.copies % MOST_COPIES * SEAT_SPACING
        self.sharing.copies += 1
        self.heap = original.heap.sealed_copy()
        self.heap.space, self.heap.grow_output = <void*>self, grow_output
        widen_output(self, self.heap, 0)

    def catch_up(self):
        self.sharing.calls += self.calls
        self.sharing.redos += self.heap.python_calls - self.python_calls
        self.calls, self.python_calls = 0, self.heap.python_calls
        self.follow()

    cdef int follow(self) except -1 with gil:
        self.heap.follow(self.original.heap)
        self.methods, self.version = self.original.methods, self.sharing.version
        return 0

    cdef inline int run(self, Role role, const u64* state) except -1 nogil:
        """Says whether the machine code has done the call."""
        while not replace_slot(self.seat, 0, 1):
            with gil, self.sharing.lock:
                pass
        try:
            if self.version != self.sharing.version:
                self.follow()
            self.heap.rt.count = 0
            self.calls += 1
            return self.methods[<int>role] != NULL and self.heap.run(self.methods[<int>role], state)
        finally:
            release_slot(self.seat)

    cdef int borrow(self, Role role, const u64* state) except -1 with gil:
        """Has the original do the call, and leaves its answer where the machine code would."""
        cdef int seated = 0, seats = min(self.sharing.copies, <int>MOST_COPIES)
        with self.sharing.lock:
            try:
                with nogil:
                    while seated < seats:
                        seated += replace_slot(self.sharing.seats + seated * SEAT_SPACING, 0, 1)
                self.sharing.version += 1
                self.ask_original(role, state)
            finally:
                for seated in range(seats):
                    release_slot(self.sharing.seats + seated * SEAT_SPACING)
        return 0

    cdef int ask_original(self, Role role, const u64* state) except -1:
        cdef JitSpace original = self.original
        if role >= IS_GOAL:
            self.heap.rt.result = (original.is_goal(state) if role == IS_GOAL
                                   else original.estimate(state))
            return 0
        if self.expansions % LONGEST_GAP == 0:
            original.expansions = max(original.expansions, original.next_check)
        cdef int count = original.collect(role, state)
        widen_output(self, self.heap, count)
        memcpy(self.out.states, original.out.states, count * self.width * sizeof(u64))
        memcpy(self.out.costs, original.out.costs, count * sizeof(double))
        self.heap.rt.count = count
        return 0

    cdef int is_goal(self, const u64* state) except -1 nogil:
        if self.original.one_goal:
            return same_state(state, self.original.spare_state(0), self.width)
        if not self.run(IS_GOAL, state):
            self.borrow(IS_GOAL, state)
        return self.heap.rt.result != 0

    cdef double estimate(self, const u64* state) except -1 nogil:
        if not self.original.informed:
            return 0
        if not self.run(HEURISTIC, state) or isnan(self.heap.rt.result):
            self.borrow(HEURISTIC, state)
        return max(self.heap.rt.result, 0.0)

    cdef int expand(self, const u64* state) except -1 nogil:
        return self.collect(SUCCESSORS, state)

    cdef int expand_backward(self, const u64* state) except -1 nogil:
        return self.collect(PREDECESSORS, state)

    cdef inline int collect(self, Role role, const u64* state) except -1 nogil:
        self.expansions += 1
        if self.expansions % LONGEST_GAP == 0 or not self.run(role, state):
            self.borrow(role, state)
        elif self.heap.rt.has_fraction and not self.original.heap.rt.has_fraction:
            self.borrow(role, state)  # The original must learn of that too.
        return self.original.finish_moves(&self.out, self.heap.rt.count)
