"""The Monitor of a long job: its time, memory and threads, Ctrl-C, cancelling and progress.

Kernels call `poll` often. On the thread that owns the job it reads the clock, and takes the GIL
only a hundred times a second; on a helper thread it reads one flag, which the owner sets.
"""

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY

from fewest._system.memory cimport MemoryBudget, stop
from fewest._system.native cimport NO_LIMIT, clock_seconds, shared_read, shared_write

from fewest._system.errors import InputError, real_number, whole_number
from fewest._system.progress import Progress, log_once

cdef extern from "Python.h":
    unsigned long PyThread_get_thread_ident() nogil

SLOW_AFTER = 5.0  # seconds
cdef double VISIT_EVERY = 0.01
cdef double REPORT_EVERY = 0.1
cdef enum:
    MAX_JOBS = 1024
    ALL_CORES = 0  # They are counted only when threads are wanted.


def checked_jobs(jobs):
    """The number of threads to use; None is all cores."""
    if jobs is None:
        from fewest._system.machine import cores
        return cores()
    return min(whole_number("jobs", jobs, 1), MAX_JOBS)


cdef class Monitor:
    """`reporter`, while set, is a function that returns the stage and the fields of a Progress.
    `adviser` is asked once, if the job is slow, for what would speed it up."""

    def __init__(self, max_seconds=None, max_memory=None, jobs=None, progress=None, cancel=None):
        if max_seconds is not None:
            max_seconds = real_number("max_seconds", max_seconds, 0, INFINITY)
        if progress is not None and not callable(progress):
            raise InputError("`progress` must be a function that takes one Progress.")
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise InputError("`cancel` must be a threading.Event.")
        if max_memory is not None:
            max_memory = whole_number("max_memory", max_memory)
        self.budget = MemoryBudget(max_memory)
        self.jobs = ALL_CORES if jobs is None else checked_jobs(jobs)
        self.max_seconds, self.progress, self.cancel = max_seconds, progress, cancel
        self.owner = PyThread_get_thread_ident()
        self.started = clock_seconds()
        self.deadline = INFINITY if max_seconds is None else self.started + max_seconds
        # An event that is set from the start stops even the shortest job.
        self.next_visit = self.started + (VISIT_EVERY if cancel is None else 0)
        self.next_report, self.reporting_since = self.started + REPORT_EVERY, INFINITY

    def threads(self):
        return checked_jobs(None) if self.jobs == ALL_CORES else self.jobs

    cdef int poll(self) except -1 nogil:
        """Raises LimitReached, or what a signal handler raises, if the job must end."""
        if PyThread_get_thread_ident() != self.owner:
            return stop("cancelled") if shared_read(&self.halted) else 0
        cdef double now = clock_seconds()
        if now >= self.deadline:
            stop("seconds")
        if now >= self.next_visit:
            self.next_visit = now + VISIT_EVERY
            with gil:
                self.visit()
        return 0

    cdef int visit(self) except -1:
        self.has_raised = True
        PyErr_CheckSignals()
        if self.cancel is not None and self.cancel.is_set():
            stop("cancelled")
        if self.reporter is not None and clock_seconds() >= self.next_report:
            self.report()
        if self.adviser is not None and self.seconds() >= SLOW_AFTER:
            self.advise()
        self.has_raised = False
        return 0

    def advise(self):
        adviser, self.adviser = self.adviser, None
        if advice := adviser():
            (log_once if self.progress is None else self.report)(f"To go faster, {advice}.")

    def check(self):
        """`poll`, for Python."""
        self.poll()

    def halt(self):
        """Stops the helper threads at their next poll."""
        shared_write(&self.halted, True)

    def report(self, note=None):
        self.next_report = clock_seconds() + REPORT_EVERY
        if self.progress is not None and self.reporter is not None:
            stage, fields = self.reporter()
            self.reporting_since = clock_seconds()
            try:
                self.progress(Progress(stage, self.seconds(), note=note, **fields))
            finally:
                self.reporting_since = INFINITY

    def seconds_in_report(self):
        """How long the job has now been waiting for the caller's progress function."""
        return max(clock_seconds() - self.reporting_since, 0.0)

    cpdef double seconds(self) noexcept:
        return (self.paused_at if self.is_paused else clock_seconds()) - self.started

    def lift(self):
        """Ends the job's limits, for what is later asked of its result, and by this thread."""
        self.deadline, self.cancel, self.progress, self.reporter = INFINITY, None, None, None
        self.budget.allowed, self.owner = NO_LIMIT, PyThread_get_thread_ident()
        self.adviser, self.halted = None, False

    def spend(self, double seconds):
        """Counts the time of an earlier phase."""
        self.started -= seconds
        self.deadline -= seconds

    cpdef void pause(self) noexcept:
        """Stops the clock, between the steps of a search."""
        self.paused_at, self.is_paused = clock_seconds(), True

    cpdef void resume(self) noexcept:
        cdef double gap = clock_seconds() - self.paused_at
        self.started += gap
        self.deadline += gap
        self.is_paused = False
        self.owner = PyThread_get_thread_ident()
        if self.cancel is not None:
            self.next_visit = 0
