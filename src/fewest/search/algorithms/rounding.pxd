# Sums of fractions differ in their last bits when they are added up in another order.

from libc.float cimport DBL_EPSILON
from libc.math cimport fabs

from fewest._system.native cimport i64


cdef inline bint same_but_for_rounding(double one, double other, i64 terms) noexcept nogil:
    """For two sums of so many costs. Whole numbers add up exactly, and so are never forgiven."""
    if not fabs(one - other) <= (terms + 2) * DBL_EPSILON * min(one, other):
        return one == other
    return one == other or (one < 2.0 ** 53 and not (one == <i64>one and other == <i64>other))
