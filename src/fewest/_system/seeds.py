"""Seeded randomness."""

from random import Random

from fewest._system.errors import whole_number


def seeded(seed: int | None) -> Random:
    """Also takes numpy's integers, which Random does not."""
    return Random(None if seed is None else whole_number("seed", seed, -(1 << 63)))
