"""One object holds all the limits of a search."""

cimport cython

from fewest._system.native cimport NO_LIMIT
from fewest._system.monitor cimport Monitor

from fewest._system.errors import counted, whole_number


cdef ceiling(name, value):
    return NO_LIMIT if value is None else min(whole_number(name, value), NO_LIMIT)


@cython.final
cdef class Limits(Monitor):
    def __init__(self, max_depth=None, max_expanded=None, max_seconds=None, max_memory=None,
                 jobs=None, progress=None, cancel=None):
        Monitor.__init__(self, max_seconds, max_memory, jobs, progress, cancel)
        self.max_depth = ceiling("max_depth", max_depth)
        self.max_expanded = ceiling("max_expanded", max_expanded)
        self.depth_limited = max_depth is not None

    def describe(self, limit):
        """The start of a sentence that says which limit was reached."""
        if limit == "depth":
            return f"Found no solution within the limit of {counted(self.max_depth, 'move')}"
        if limit == "expanded":
            return f"Stopped at the limit of {counted(self.max_expanded, 'expansion')}"
        if limit == "seconds":
            return f"Stopped at the time limit of {self.max_seconds:g} s"
        if limit == "memory":
            from fewest._system.machine import readable_size
            return f"Stopped for lack of memory (the limit is {readable_size(self.budget.limit())})"
        if limit == "width":
            return "The beam ran out of states, after it had dropped some"
        return "Stopped because the search was cancelled"

    def explain(self, reached):
        """Gives a LimitReached its message, for a caller that gets no Result."""
        reached.args = (f"{self.describe(reached.limit)}.",)
