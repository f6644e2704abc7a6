# All the tolerances for costs that are floats. Sums of fractions differ in their last bits when
# they are added up in another order.

from libc.float cimport DBL_EPSILON
from libc.math cimport ceil, fabs

from fewest._system.native cimport i64

cdef enum:
    HEURISTIC_STEPS = 16  # roundings that a heuristic's own arithmetic is forgiven


cdef inline bint same_but_for_rounding(double one, double other, i64 terms) noexcept nogil:
    """For two sums of so many costs. Whole numbers add up exactly, and so are never forgiven."""
    if not fabs(one - other) <= (terms + 2) * DBL_EPSILON * min(one, other):
        return one == other
    return one == other or (one < 2.0 ** 53 and not (one == <i64>one and other == <i64>other))


cdef inline bint overestimates(double estimate, double cost, i64 terms) noexcept nogil:
    """Whether an estimate exceeds a sum of so many costs by more than rounding explains."""
    return estimate > cost * (1 + (HEURISTIC_STEPS + terms) * DBL_EPSILON)


cdef inline double just_under(double cost) noexcept nogil:
    """A cost must be at most this to count as cheaper."""
    return cost * (1 - 2 * DBL_EPSILON)


cdef inline double just_over(double cost) noexcept nogil:
    """A cost must be at least this to count as dearer."""
    return cost * (1 + 2 * DBL_EPSILON)


cdef inline double slack() noexcept nogil:
    """A wide margin, for where forgiving too much is harmless."""
    return 1e-9


cdef inline double round_up(double bound) noexcept nogil:
    """The least whole cost that a lower bound allows. The bound may be a sum of fractions."""
    return max(ceil(bound - slack()), 0.0)
