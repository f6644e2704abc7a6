"""The threads of one search, each with its own copy of the space.

They start only once the search has lasted a while, so a small search never pays for them. That
moment depends on the clock. An algorithm must therefore give the same answer with them as without.
"""

cimport cython

from fewest._system.native cimport clock_seconds, i64
from fewest.search.space cimport Space

from functools import partial

from fewest._system.errors import OutOfMemory

STARTS_AFTER = 0.01  # seconds; starting threads and copying a compiled problem take about 1 ms
LEAST_STEP = 0.0005  # seconds of work that are worth sharing; waking the threads takes about 0.1 ms
cdef enum:
    MOST_THREADS = 64


@cython.final
cdef class Team:
    def __init__(self, Space space not None):
        self.space, self.limits, self.is_disbanded = space, space.limits, not space.compiled
        self.least_step, self.next_offer = LEAST_STEP, STARTS_AFTER

    cdef int is_due(self, i64 parents, i64 expanded) except -1 nogil:
        """Whether threads should expand this many states, in a search that has done so many.
        If so, `spaces` is ready."""
        if self.is_disbanded or parents < 2 or expanded == 0:
            return False
        cdef double seconds = clock_seconds() - self.limits.started
        if seconds < self.next_offer or parents * seconds < self.least_step * expanded:
            return False
        with gil:
            if self.limits.threads() == 1:
                self.disband()
            elif not self.space.suits_threads():
                self.next_offer = 1.1 * seconds
                return False
            elif not self.has_begun:
                self.begin()
        return not self.is_disbanded

    def begin(self):
        from fewest._system.threads import Crew

        try:
            self.crew = Crew(min(self.limits.threads(), MOST_THREADS) - 1)
            self.copies = [self.space.copy() for _ in range(len(self.crew.threads) + 1)]
            self.has_begun = True
        except OutOfMemory:
            self.disband()

    def spaces(self):
        """One for each thread. The search's own is not among them."""
        return self.copies

    def run(self, works):
        """Calls each on a thread of its own, and waits for all. The first runs on this one, which
        has then started long before a sleeping thread could wake."""
        for space in self.copies:
            space.catch_up()
        try:
            self.crew.run_all(works[1:], self.limits, works[0])
        except BaseException:
            self.disband()
            raise

    def share(self, work, i64 count):
        """Calls `work(first, end)` for equal parts of a range."""
        threads = len(self.copies)
        bounds = [count * part // threads for part in range(threads + 1)]
        self.run([partial(work, first, end) for first, end in zip(bounds, bounds[1:])])

    def disband(self):
        """The search goes on alone, or has ended."""
        if self.crew is not None:
            self.crew.close()
        self.crew, self.copies, self.has_begun, self.is_disbanded = None, None, False, True
